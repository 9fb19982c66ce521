package form

import (
	"archive/zip"
	"bytes"
	"context"
	"io"
	"slices"

	"github.com/xuri/excelize/v2"

	"bplab/data/phrase"
	"bplab/data/table/internal/cell"
)

// sheet reads a worksheet twice over. Numbers are taken as stored, because
// they are shown rounded; dates and booleans as shown, because they are stored
// as numbers.
type sheet struct {
	ctx           context.Context
	stored, shown *excelize.Rows
	needsShown    bool
	line, filled  int
	cells         [][]byte
}

// rowsToFindDates is how many rows without a date or boolean end the second reading.
const rowsToFindDates = 200

func (f *File) openWorkbook(ctx context.Context, content io.Reader) (err error) {
	packed, err := io.ReadAll(content)
	if err != nil {
		return err
	}
	if err := checkUnpackedSize(packed); err != nil {
		return err
	}
	defer recoverDamaged(&err)
	// With both limits equal, excelize writes no temporary files to be closed.
	book, err := excelize.OpenReader(bytes.NewReader(packed),
		excelize.Options{UnzipSizeLimit: MaxUnpackedBytes, UnzipXMLSizeLimit: MaxUnpackedBytes})
	if err != nil {
		return errDamaged()
	}
	names := slices.DeleteFunc(book.GetSheetList(), func(name string) bool {
		visible, err := book.GetSheetVisible(name)
		return err != nil || !visible
	})
	if len(names) == 0 {
		return errDamaged()
	}
	if len(names) > 1 {
		f.Notes = append(f.Notes, phrase.New("only the first of the workbook's %d sheets, %q, is read", len(names), cell.Excerpt(names[0])))
	}
	s := &sheet{ctx: ctx}
	if s.stored, err = book.Rows(names[0]); err != nil {
		return errDamaged()
	}
	if s.shown, err = book.Rows(names[0]); err != nil {
		return errDamaged()
	}
	f.Kind, f.Next = Workbook, s.next
	return nil
}

// checkUnpackedSize can trust the sizes: archive/zip reads no further than they say.
func checkUnpackedSize(packed []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return errDamaged()
	}
	room := uint64(MaxUnpackedBytes)
	for _, part := range archive.File {
		if part.UncompressedSize64 > room {
			return phrase.Errorf("unpacked, this workbook is larger than the limit of %d MB: save the sheet as CSV", MaxUnpackedBytes>>20)
		}
		room -= part.UncompressedSize64
	}
	return nil
}

func (s *sheet) next() (record Record, err error) {
	if err := s.ctx.Err(); err != nil {
		return Record{}, err
	}
	defer recoverDamaged(&err)
	if !s.stored.Next() {
		if s.stored.Error() != nil {
			return Record{}, errDamaged()
		}
		return Record{}, io.EOF
	}
	s.line++
	texts, err := s.stored.Columns(excelize.Options{RawCellValue: true})
	if err != nil {
		return Record{}, errDamaged()
	}
	if len(texts) > MaxColumns {
		return Record{}, errTooWide(s.line)
	}
	if (s.needsShown || s.filled < rowsToFindDates) && s.shown.Next() {
		shown, err := s.shown.Columns()
		if err != nil {
			return Record{}, errDamaged()
		}
		for c, text := range shown[:min(len(shown), len(texts))] {
			if text != texts[c] && (text == "TRUE" || text == "FALSE" || cell.IsDate(text)) {
				texts[c], s.needsShown = text, true
			}
		}
	}
	if len(texts) > 0 {
		s.filled++
	}
	s.cells = toBytes(s.cells, texts)
	return Record{Line: s.line, Cells: s.cells[:len(texts)]}, nil
}

// recoverDamaged guards against excelize, which indexes by numbers from the file.
func recoverDamaged(err *error) {
	if recover() != nil {
		*err = errDamaged()
	}
}

func errDamaged() error {
	return phrase.Errorf("this is a damaged workbook, or another kind of zip archive: unpack it, or save the table again as .xlsx or CSV")
}
