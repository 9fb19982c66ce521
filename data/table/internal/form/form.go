// Package form turns the bytes of a file into records of cells. It tells text
// tables, ARFF and workbooks apart by their content.
package form

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"regexp"

	"bplab/data/phrase"
)

// The limits that keep a file from taking all memory.
const (
	MaxBytes         = 512 << 20
	MaxUnpackedBytes = 256 << 20
	MaxLineBytes     = 4 << 20
	MaxColumns       = 10_000
)

// A Kind is one of the forms that a table is stored in.
type Kind int

// The kinds of file.
const (
	Text Kind = iota
	ARFF
	Workbook
)

// A Record is one row of the file.
type Record struct {
	Line  int // from 1
	Cells [][]byte
}

// A File is a table being read.
type File struct {
	Kind       Kind
	Separator  Separator       // of Text
	Attributes []Attribute     // of ARFF
	Notes      []phrase.Phrase // on what is not read

	// Next returns the next record, or io.EOF. It reuses the record's memory.
	Next func() (Record, error)

	meter *meter
}

// A Source is where a file's bytes come from.
type Source struct {
	Reader   io.Reader
	Size     int64 // 0 if unknown
	Encoding string
	Progress func(done, total int64) // may be nil
}

// Open reads as much of the source as it needs to tell its form.
func Open(ctx context.Context, source Source) (*File, error) {
	if source.Size > MaxBytes {
		return nil, errTooLarge()
	}
	file := &File{meter: &meter{ctx: ctx, Source: source}}
	content := bufio.NewReader(file.meter)
	magic, _ := content.Peek(4) // the meter repeats its error to the next reader
	switch {
	case bytes.HasPrefix(magic, []byte("PK\x03\x04")):
		return file, file.openWorkbook(ctx, content)
	case bytes.HasPrefix(magic, []byte("\xD0\xCF\x11\xE0")):
		return nil, phrase.Errorf("this is an old .xls workbook, or one with a password: save it as .xlsx or CSV, without a password")
	case bytes.HasPrefix(magic, []byte("\x1F\x8B")):
		return nil, phrase.Errorf("this file is compressed: unpack it first")
	}
	return file, file.openText(content, source.Encoding)
}

var markup = regexp.MustCompile(`(?i)^\s*(\{\s*"|\[\s*[\[{]|<\?xml|<!doctype|<html|<table)`)

// libsvm matches a first line such as "1 3:0.5 7:2", or the start of a long one.
var libsvm = regexp.MustCompile(`^(\s*#.*\n)*\s*[-+\d.,]+((` + libsvmPair + `)+[ \t]*([#\r\n]|$)|(` + libsvmPair + `){8})`)

const libsvmPair = `[ \t]+(\d+|qid):[-+\d.eE]+`

func (f *File) openText(content io.Reader, encoding string) error {
	text, err := newLines(content, encoding)
	switch {
	case err != nil:
		return err
	case bytes.Count(text.head, []byte{0}) > len(text.head)/8:
		return phrase.Errorf("this is not a text table, ARFF or .xlsx: save it as CSV, or for UTF-16 text add --encoding utf-16le")
	case markup.Match(text.head):
		return phrase.Errorf("this is JSON, XML or a web page, not a table: save or download the data as CSV")
	case libsvm.Match(text.head):
		return phrase.Errorf("this is the LIBSVM format (label index:value …), which is not read: save the data as CSV, with one column for each index")
	case isARFF(text.head):
		return f.openARFF(text)
	}
	return f.openDelimited(text)
}

// ShareRead returns how much of the file has become records, at most; it is 1
// if that is not known.
func (f *File) ShareRead() float64 {
	if f.meter.Size <= 0 {
		return 1
	}
	return min(1, float64(f.meter.done)/float64(f.meter.Size))
}

// A meter counts the bytes that pass, and stops at the limit or when cancelled.
type meter struct {
	Source
	ctx  context.Context
	done int64
	err  error
}

func (m *meter) Read(p []byte) (n int, err error) {
	if m.err == nil {
		m.err = m.ctx.Err()
	}
	if m.err != nil {
		return 0, m.err
	}
	n, m.err = m.Reader.Read(p)
	if m.done += int64(n); m.done > MaxBytes {
		m.err = errTooLarge()
	}
	if m.Progress != nil && m.ctx.Err() == nil {
		m.Progress(m.done, m.Size)
	}
	return n, m.err
}

func errTooLarge() error {
	return phrase.Errorf("the file is larger than the limit of %d MB: use a part of its rows", MaxBytes>>20)
}

func errTooWide(line int) error {
	return phrase.Errorf("line %d passes the limit of %d columns: use fewer columns, with one sample in each row", line, MaxColumns)
}

// toBytes copies texts into cells, reusing the cells' memory.
func toBytes(cells [][]byte, texts []string) [][]byte {
	for len(cells) < len(texts) {
		cells = append(cells, nil)
	}
	for i, text := range texts {
		cells[i] = append(cells[i][:0], text...)
	}
	return cells
}

// ErrRagged is the error for a row with too few or too many cells.
func ErrRagged(line, cells, width int) error {
	return phrase.Errorf("line %d has %d cells where the table has %d columns: add or remove cells, write ? for a missing one, and quote text that holds the separator", line, cells, width)
}
