package source

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/klauspost/compress/flate"
	"github.com/xuri/excelize/v2"
)

// book has a header, a sound row, and whatever fill adds.
func book(t *testing.T, header string, fill func(*excelize.File) error) string {
	t.Helper()
	f := excelize.NewFile()
	err := errors.Join(f.SetSheetRow("Sheet1", "A1", &[]string{header, "Price"}), f.SetSheetRow("Sheet1", "A2", &[]string{site + "/a", "1"}), fill(f))
	data, failure := f.WriteToBuffer()
	if err := errors.Join(err, failure); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestAFormulaWithNoResultIsNamed(t *testing.T) {
	expect(t, "~/a | line 3 uncomputed | ~/d", book(t, "URL", func(f *excelize.File) error {
		return errors.Join(f.SetCellFormula("Sheet1", "A3", `A2&"b"`), f.SetCellFormula("Sheet1", "B2", "1+1"),
			f.SetCellFormula("Sheet1", "A4", `HYPERLINK("`+site+`/d","See")`))
	}))
}

func TestFormulasAreNoTitles(t *testing.T) {
	expect(t, "line 1 uncomputed | ~/a", book(t, "", func(f *excelize.File) error {
		return errors.Join(f.RemoveRow("Sheet1", 1), f.InsertRows("Sheet1", 1, 1), f.SetCellFormula("Sheet1", "A1", "C1"))
	}))
}

func TestAHyperlinkIsReadWhereTheTextIsNoURL(t *testing.T) {
	for _, header := range []string{"URL", "Product"} {
		expect(t, "~/a | ~/b | ~/c", book(t, header, func(f *excelize.File) error {
			return errors.Join(f.SetCellHyperLink("Sheet1", "A2", site+"/stale", "External"),
				f.SetCellStr("Sheet1", "A3", "Oak table"), f.SetCellHyperLink("Sheet1", "A3", site+"/b", "External"),
				f.SetCellStr("Sheet1", "A4", "Chair"), f.SetCellHyperLink("Sheet1", "A4", site+"/c", "External"))
		}))
	}
}

// padded puts 40 MB of filler before the end of the first sheet's rows.
func padded(t *testing.T, filler string) string {
	t.Helper()
	plain := book(t, "URL", func(*excelize.File) error { return nil })
	parts, failure := zip.NewReader(strings.NewReader(plain), int64(len(plain)))
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	for _, part := range parts.File {
		from, _ := part.Open()
		content, _ := io.ReadAll(from)
		to, _ := archive.Create(part.Name)
		_, err := to.Write(bytes.Replace(content, []byte("</sheetData>"), []byte(strings.Repeat(filler, 40<<20/len(filler))+"</sheetData>"), 1))
		failure = errors.Join(failure, err)
	}
	if err := errors.Join(failure, archive.Close()); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestPaddingTakesNoMemory(t *testing.T) {
	data := padded(t, " ")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	expect(t, "~/a", data)
	runtime.ReadMemStats(&after)
	if taken := after.TotalAlloc - before.TotalAlloc; taken > 20<<20 {
		t.Errorf("it took %d bytes", taken)
	}
	if _, err := read(padded(t, "<!---->")); err == nil || !strings.Contains(err.Error(), "100 times") {
		t.Errorf("a swollen workbook gave %v", err)
	}
}
