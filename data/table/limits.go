package table

import (
	"bplab/data/phrase"
	"bplab/data/table/internal/form"
)

// The limits on what is read. All lie above full MNIST as CSV, 70,000 × 785.
const (
	MaxBytes         = form.MaxBytes         // of a file
	MaxUnpackedBytes = form.MaxUnpackedBytes // of a workbook, once unpacked
	MaxLineBytes     = form.MaxLineBytes     // of one line
	MaxColumns       = form.MaxColumns       // in the file
	MaxRows          = 1_000_000             // of data
	MaxClasses       = 256                   // of the label
	MaxInputs        = 10_000                // after one-hot coding
	MaxCells         = 56_000_000            // rows × columns, and rows × inputs
	MaxTexts         = 1_000_000             // different texts in all columns together
)

// checkRows refuses a table that has too many rows for its width, or that
// plainly will have, given the share of the file that these rows took.
func checkRows(rows, width int, shareRead float64) error {
	most := min(MaxRows, MaxCells/max(width, 1))
	const margin = 1.5 // later rows may be longer
	if rows > most || rows > most/20 && float64(rows) > margin*shareRead*float64(most) {
		return phrase.Errorf("the file has too many rows: with %d columns the limit is %d, so use a part of them", width, most)
	}
	return nil
}

// checkInputs refuses a table that one-hot coding would make too large.
func (t *Table) checkInputs() error {
	inputs, widest := 0, 0
	for c, column := range t.Columns {
		if column.Role == Numeric {
			inputs++
		}
		if inputs += len(column.Categories); len(column.Categories) > len(t.Columns[widest].Categories) {
			widest = c
		}
	}
	if most := min(MaxInputs, MaxCells/t.Rows()); inputs > most {
		return phrase.Errorf("one-hot coding gives %d inputs, and with %d rows the limit is %d: %s has %d categories, so try --ignore %d",
			inputs, t.Rows(), most, mention(widest, t.Columns[widest].Name), len(t.Columns[widest].Categories), widest+1)
	}
	return nil
}
