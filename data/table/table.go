// Package table reads a table of samples as people really save it: a text
// file, an .xlsx workbook or Weka's ARFF. It works out which column is the
// label and which columns are of use, and says what it did or why it stopped.
package table

import (
	"bplab/data/phrase"
)

// A Role is what a column is used for.
type Role int

// The roles of a column. Saved networks hold these numbers.
const (
	Numeric Role = iota
	Categorical
	Label
	LeftOut
)

// A Column describes one column of the file.
type Column struct {
	Name       string // "" if the file has no header
	Role       Role
	Reason     phrase.Phrase // why it is left out
	Categories []string      // of a categorical column, sorted
	Min, Max   float64       // of a numeric column
	Missing    int           // cells without a value
}

// A Class is one value of the label, and the number of rows that have it.
type Class struct {
	Name string
	Rows int
}

// A Table is a file as it was read.
type Table struct {
	Columns []Column        // every column of the file, in file order
	Label   int             // index into Columns; -1 from ReadLike if the file has no label
	Classes []Class         // sorted by name, numerically where all are numbers
	Labels  []int           // each row's class
	Notes   []phrase.Phrase // what else the reading did

	rows  [][]float64
	lines []int
}

// Rows returns the number of rows.
func (t *Table) Rows() int { return len(t.Labels) }

// Row returns one value for each column: the number, or the index into
// Categories, or NaN for a missing cell. The values of the label and of
// left-out columns mean nothing. The slice is the table's own.
func (t *Table) Row(r int) []float64 { return t.rows[r] }

// Line returns the row's line in the file, or its row in the sheet, from 1.
func (t *Table) Line(r int) int { return t.lines[r] }

func (t *Table) countClasses(names []string) {
	t.Classes = make([]Class, len(names))
	for i, name := range names {
		t.Classes[i].Name = name
	}
	for _, class := range t.Labels {
		if class >= 0 {
			t.Classes[class].Rows++
		}
	}
}
