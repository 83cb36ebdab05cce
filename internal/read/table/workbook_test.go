package table

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/testkit/workbooktest"
)

// cutParts ends every part of a workbook at the marker, within a sound archive.
func cutParts(t *testing.T, workbook, marker string) string {
	t.Helper()
	parts, failure := zip.NewReader(strings.NewReader(workbook), int64(len(workbook)))
	if failure != nil {
		t.Fatal(failure)
	}
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, part := range parts.File {
		from, _ := part.Open()
		content, _ := io.ReadAll(from)
		content, _, _ = bytes.Cut(content, []byte(marker))
		to, _ := archive.Create(part.Name)
		_, err := to.Write(content)
		failure = errors.Join(failure, err)
	}
	if err := errors.Join(failure, archive.Close()); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

// archiveOf has one empty part, which claims to unpack to size bytes.
func archiveOf(t *testing.T, name string, size uint64) string {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: size})
	if err := errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestVisibleSheetsAreTables(t *testing.T) {
	file := open(t, workbooktest.Of(t, false,
		workbooktest.Sheet{Name: "Old", Hidden: true, Rows: [][]any{{"x"}}},
		workbooktest.Sheet{Name: "Prices", Rows: [][]any{{"# note"}, {}, {" nin\u0303o ", nil, 0.30000000000000004}, {"4.5356E4", "5e"}}},
	))
	tables := tablesOf(t, file)
	if len(tables) != 2 || file.SheetCount() != 3 {
		t.Fatalf("%d of %d sheets are tables", len(tables), file.SheetCount())
	}
	if empty := tables[0]; empty.Sheet != "Sheet1" || len(empty.Sample) != 0 {
		t.Errorf("the first sheet is %q, with %v", empty.Sheet, empty.Sample)
	}
	prices := tables[1]
	if prices.Sheet != "Prices" || len(prices.Sample) != 2 || describe(&prices.Sample[0]) != "3[niño¦¦0.3]" {
		t.Errorf("the second sheet is %q, with %v", prices.Sheet, prices.Sample)
	}
	if got := dataOf(t, prices); got != "3[niño¦¦0.3] 4[45356¦5e]" {
		t.Errorf("its rows are %s", got)
	}
}

func TestDaysCountFromTheWorkbooksEpoch(t *testing.T) {
	dates := workbooktest.Sheet{Name: "Sheet1", Rows: [][]any{{time.Date(2024, 3, 5, 23, 30, 0, 0, time.UTC)}}}
	for _, daysFrom1904 := range []bool{false, true} {
		table := tablesOf(t, open(t, workbooktest.Of(t, daysFrom1904, dates)))[0]
		if got := table.ConvertDayNumber(table.Sample[0].Cell(0)); got != "2024-03-05" {
			t.Errorf("from 1904 %t: got %s", daysFrom1904, got)
		}
	}
}

func TestWorkbooksThatAreRefused(t *testing.T) {
	whole := workbooktest.Of(t, false, workbooktest.Sheet{Name: "Sheet1", Rows: [][]any{{"a"}, {"b"}, {"c"}}})
	for name, c := range map[string]struct{ data, want string }{
		"an .xls":         {"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls workbook"},
		"a cut archive":   {whole[:len(whole)/2], "damaged"},
		"a cut sheet":     {cutParts(t, whole, `<row r="3"`), "damaged"},
		"another archive": {archiveOf(t, "Pages.csv", 0), "not an .xlsx workbook"},
		"a huge sheet":    {archiveOf(t, "xl/worksheets/sheet1.xml", maxUnpacked+1), "over the limit"},
	} {
		file, err := Open(strings.NewReader(c.data))
		if err == nil {
			_, err = file.Tables()
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gave %v, want %q", name, err, c.want)
		}
	}
}
