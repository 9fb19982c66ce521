package layout

import (
	"bytes"
	"slices"
	"strings"

	"bplab/data/table/internal/cell"
	"bplab/data/table/internal/form"
)

// A row is a record that is kept for a closer look.
type row struct {
	form.Record
	texts []string // tidy, without the empty cells at the end
}

func keep(record form.Record) row {
	r := row{Record: form.Record{Line: record.Line}}
	for _, raw := range record.Cells {
		r.Cells = append(r.Cells, bytes.Clone(raw))
		r.texts = append(r.texts, cell.Tidy(string(raw)))
	}
	for len(r.texts) > 0 && r.texts[len(r.texts)-1] == "" {
		r.texts = r.texts[:len(r.texts)-1]
	}
	return r
}

func (r row) text(c int) string {
	if c < len(r.texts) {
		return r.texts[c]
	}
	return ""
}

func (r row) filled() int { return filledCells(r.Cells) }

func (r row) distinct() int {
	texts := slices.DeleteFunc(slices.Sorted(slices.Values(r.texts)), func(text string) bool { return text == "" })
	return len(slices.Compact(texts))
}

func (r row) excerpt() string { return cell.Excerpt(strings.Join(r.texts, " ")) }

// isBlank also counts the end-of-file mark of DOS as nothing.
func isBlank(raw []byte) bool {
	return len(raw) == 0 || (raw[0] <= ' ' || raw[0] > '~') && cell.Tidy(string(raw)) == ""
}

func filledCells(cells [][]byte) int {
	count := 0
	for _, raw := range cells {
		if !isBlank(raw) {
			count++
		}
	}
	return count
}

// firstFilled returns the index of the first cell that is not blank, or -1.
func firstFilled(cells [][]byte) int {
	return slices.IndexFunc(cells, func(raw []byte) bool { return !isBlank(raw) })
}
