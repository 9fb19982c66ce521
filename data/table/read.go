package table

import (
	"context"
	"io"
	"slices"

	"bplab/data/phrase"
	"bplab/data/table/internal/cell"
	"bplab/data/table/internal/form"
	"bplab/data/table/internal/layout"
)

// Options are the user's choices about how a file is read.
type Options struct {
	Label    string   // a column's name, or its number from 1
	Ignore   []string // likewise
	Encoding string   // "" is utf-8

	// Progress counts bytes, and may be nil. Its total is 0 if the size is
	// unknown. It is called from another goroutine.
	Progress func(done, total int64)
}

// CheckEncoding reports whether Options.Encoding may be name.
func CheckEncoding(name string) bool {
	_, err := form.FindEncoding(name)
	return err == nil
}

// Clean makes a user's text safe for a terminal: it removes escape codes,
// control characters and invisible ones such as bidi overrides, and turns
// tabs and line ends into spaces.
func Clean(s string) string { return cell.Clean(s) }

// Read reads a table to train on. The size is in bytes, or 0 if it is unknown.
// If the user must name the label, the error is an *UnclearLabel.
func Read(ctx context.Context, r io.Reader, size int64, o Options) (*Table, error) {
	return untilCancelled(ctx, func() (*Table, error) {
		g, err := readGrid(ctx, r, size, o, layout.Known{})
		if err != nil {
			return nil, err
		}
		return g.interpret(o)
	})
}

// untilCancelled returns at once on cancellation, even while read waits for a
// pipe. The abandoned read ends with its next block of input.
func untilCancelled(ctx context.Context, read func() (*Table, error)) (*Table, error) {
	var t *Table
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		t, err = read()
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return t, err
}

// interpret gives each column its role, and each row its class.
func (g *grid) interpret(o Options) (*Table, error) {
	g.columns = g.columns[:g.filledWidth()]
	if len(g.columns) < 2 {
		return nil, g.errNoTable(true)
	}
	if len(g.rows) < 2 {
		return nil, phrase.Errorf("there is only one row: the table needs one row for each sample, and at least two classes")
	}
	if err := g.ignore(o.Ignore); err != nil {
		return nil, err
	}
	g.leaveOutUseless()
	label, err := g.findLabel(o.Label)
	if err != nil {
		return nil, err
	}
	g.dropUnlabelled(label)
	g.leaveOutCopies(label)
	t := &Table{Label: label.index, Columns: make([]Column, len(g.columns)), rows: g.rows, lines: g.lines}
	if err := g.codeLabel(t, label); err != nil {
		return nil, err
	}
	if err := g.codeInputs(t); err != nil {
		return nil, err
	}
	for r, row := range t.rows {
		t.rows[r] = row[:len(t.Columns)]
	}
	t.Notes = slices.Concat(g.notes, g.notationNotes(t))
	if err := t.checkInputs(); err != nil {
		return nil, err
	}
	return t, nil
}
