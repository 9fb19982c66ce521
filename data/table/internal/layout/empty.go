package layout

import "bplab/data/table/internal/form"

// emptyRows holds the lines of only separators until a row of data follows,
// which shows that they are not the padding below a table.
type emptyRows struct {
	wanted  bool
	waiting []int // their lines
	inTable int   // a line of the header or the data; 0 until there is one

	kept, firstKept int
}

func (e *emptyRows) remember(record form.Record) {
	const most = 1 << 20 // more rows than any table may have
	if e.wanted && len(record.Cells) > 1 && len(e.waiting) < most {
		e.waiting = append(e.waiting, record.Line)
	}
}

// handUpTo calls use with the empty rows of the table above a line of data.
func (e *emptyRows) handUpTo(line int, use func(form.Record) error) error {
	for ; len(e.waiting) > 0 && e.waiting[0] < line; e.waiting = e.waiting[1:] {
		if e.inTable == 0 || e.waiting[0] < e.inTable {
			continue
		}
		if e.kept++; e.kept == 1 {
			e.firstKept = e.waiting[0]
		}
		if err := use(form.Record{Line: e.waiting[0]}); err != nil {
			return err
		}
	}
	e.inTable = line
	return nil
}
