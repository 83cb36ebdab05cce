package source

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/charmap"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// A workbook, like a JSON array, is held in memory whole.
const maxWhole, maxUnpacked = 256 << 20, 1 << 30

func readWhole(from io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(from, maxWhole+1))
	if len(data) > maxWhole {
		return nil, words.Fail("source.too-large", words.Size("limit", maxWhole))
	}
	return data, err
}

// workbook reads every visible sheet that has a named column of URLs or, if
// none has, the first with a column of them.
func (r *reader) workbook(from io.Reader) error {
	book, err := openWorkbook(from)
	if err != nil {
		return r.unreadable(err)
	}
	defer book.Close()
	tables, err := r.findTables(book)
	if err != nil {
		return r.unreadable(err)
	}
	for _, t := range tables {
		if sheets := book.GetSheetList(); len(sheets) > 1 {
			t.source += " [" + t.sheet + "]"
			r.sink.Note(words.New("source.sheet", words.Text("sheet", t.sheet)))
		}
		rows, err := openSheet(book, t.sheet)
		if err != nil {
			return r.unreadable(err)
		}
		if err := errors.Join(t.read(rows), rows.Close()); err != nil {
			return err
		}
	}
	return nil
}

func openWorkbook(from io.Reader) (*excelize.File, error) {
	data, err := readWhole(from)
	if err != nil {
		return nil, err
	}
	if err := verifyWorkbook(data); err != nil {
		return nil, err
	}
	// Past UnzipXMLSizeLimit excelize would read each shared string from a temporary file.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
	if err != nil {
		return nil, words.Wrap(err, "source.damaged-workbook")
	}
	return book, nil
}

// verifyWorkbook reads the sheets to their end, because excelize takes a fault in one for its last row.
func verifyWorkbook(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return words.Wrap(err, "source.damaged-workbook")
	}
	var unpacked uint64
	for _, part := range archive.File {
		unpacked += min(part.UncompressedSize64, maxUnpacked+1)
		if unpacked > maxUnpacked {
			return words.Fail("source.too-large", words.Size("limit", maxUnpacked))
		}
	}
	sheets := slices.DeleteFunc(archive.File, func(part *zip.File) bool {
		name := strings.ToLower(part.Name)
		return !strings.Contains(name, "worksheets") || !strings.HasSuffix(name, ".xml")
	})
	if len(sheets) == 0 {
		return words.Fail("source.not-a-workbook")
	}
	for _, part := range sheets {
		if err := verifyXML(part); err != nil {
			return words.Wrap(err, "source.damaged-workbook")
		}
	}
	return nil
}

func verifyXML(part *zip.File) error {
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	for decoder := xml.NewDecoder(content); err == nil; {
		_, err = decoder.Token()
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

type sheetTable struct {
	*table
	sheet string
}

func (r *reader) findTables(book *excelize.File) ([]sheetTable, error) {
	properties, err := book.GetWorkbookProps()
	if err != nil {
		return nil, err
	}
	var named, bare []sheetTable
	empty := true
	for _, sheet := range book.GetSheetList() {
		rows, err := openSheet(book, sheet)
		if err != nil {
			continue // a chart
		}
		t := &table{reader: r, source: r.name, cleaner: cleaner{legacy: charmap.Windows1252}, from1904: properties.Date1904 != nil && *properties.Date1904}
		sample := sampleOf(rows, &t.cleaner)
		if err := errors.Join(rows.err(), rows.Close()); err != nil {
			return nil, err
		}
		if visible, _ := book.GetSheetVisible(sheet); !visible {
			continue
		}
		var ok bool
		t.layout, ok = namedLayout(sample, isAddress)
		if ok {
			named = append(named, sheetTable{t, sheet})
		} else if t.layout, ok = bareLayout(sample); ok {
			bare = append(bare, sheetTable{t, sheet})
		} else if t.layout, ok = namedLayout(sample, isAnything); ok && t.layout.slugs {
			named = append(named, sheetTable{t, sheet})
		}
		t.ragged, empty = true, empty && len(sample) == 0
	}
	if named == nil && bare == nil && !empty {
		return nil, words.Fail("source.no-url-column")
	}
	if named != nil {
		return named, nil
	}
	return bare[:min(len(bare), 1)], nil
}

// sheetRows gives cells as stored: a formatted date would be ambiguous.
type sheetRows struct {
	*excelize.Rows
	number  int
	failure error
}

func openSheet(book *excelize.File, name string) (*sheetRows, error) {
	rows, err := book.Rows(name)
	return &sheetRows{Rows: rows}, err
}

func (s *sheetRows) next() (record, bool) {
	if !s.Next() {
		s.failure = s.Error()
		return record{}, false
	}
	s.number++
	row := record{line: s.number}
	row.cells, s.failure = s.Columns(excelize.Options{RawCellValue: true})
	for i, cell := range row.cells {
		row.cells[i] = asShown(cell)
	}
	return row, s.failure == nil
}

func (s *sheetRows) err() error { return s.failure }

// asShown spells a stored number, such as 0.80000000000000004 or 4.5356E4, with the 15 digits that Excel shows.
func asShown(cell string) string {
	const digits = 15
	if len(cell) <= digits && !strings.ContainsAny(cell, "eE") || strings.Trim(cell, "0123456789.eE+-") != "" {
		return cell
	}
	x, err := strconv.ParseFloat(cell, 64)
	if err != nil {
		return cell
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
	return strconv.FormatFloat(x, 'f', -1, 64)
}
