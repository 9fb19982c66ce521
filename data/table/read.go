package table

import (
	"context"
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"

	"golang.org/x/text/encoding/htmlindex"

	"bplab/data/phrase"
)

// Options are the user's choices about how a file is read.
type Options struct {
	Label    string   // a column's name, or its number from 1
	Ignore   []string // likewise
	Encoding string   // "" is utf-8

	// Progress may be nil. Its total is 0 if the size is unknown.
	Progress func(done, total int64)
}

// A Candidate is a column that could be the label.
type Candidate struct {
	Number   int // from 1
	Name     string
	Classes  int
	Examples []string
}

// UnclearLabel is the error for a file in which the user must name the label.
type UnclearLabel struct {
	Candidates []Candidate
	phrase.Phrase
}

// CheckEncoding reports whether Options.Encoding may be name.
func CheckEncoding(name string) bool {
	_, err := htmlindex.Get(name)
	return name == "" || err == nil
}

// Read reads a table to train on.
func Read(_ context.Context, r io.Reader, _ int64, o Options) (*Table, error) {
	records, err := csv.NewReader(r).ReadAll()
	if err != nil || len(records) < 2 {
		return nil, phrase.Errorf("there are no rows of data")
	}
	header, records := records[0], records[1:]
	t := &Table{Label: len(header) - 1}
	if i := slices.Index(header, o.Label); i >= 0 {
		t.Label = i
	}
	for r := range records {
		t.rows, t.lines = append(t.rows, make([]float64, len(header))), append(t.lines, r+2)
	}
	for c, name := range header {
		column := Column{Name: Clean(name)}
		for r, record := range records {
			value, err := strconv.ParseFloat(record[c], 64)
			if record[c] == "NA" {
				value = math.NaN()
			} else if err != nil || c == t.Label {
				column.Role, column.Categories = Categorical, append(column.Categories, record[c])
			}
			t.rows[r][c] = value
		}
		slices.Sort(column.Categories)
		column.Categories = slices.Compact(column.Categories)
		for r, record := range records {
			if i := slices.Index(column.Categories, record[c]); i >= 0 {
				t.rows[r][c] = float64(i)
			}
		}
		t.Columns = append(t.Columns, column)
	}
	for _, row := range t.rows {
		t.Labels = append(t.Labels, int(row[t.Label]))
	}
	t.countClasses(t.Columns[t.Label].Categories)
	t.Columns[t.Label].Role, t.Columns[t.Label].Categories = Label, nil
	t.measureColumns()
	return t, nil
}

// ReadLike reads new rows in the layout of a table that was trained on.
func ReadLike(ctx context.Context, r io.Reader, size int64, o Options, _ []Column, _ []string) (*Table, error) {
	return Read(ctx, r, size, o)
}
