package xlsx

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/sitemapctl/sitemapctl/internal/render/grid"
	"github.com/sitemapctl/sitemapctl/internal/testkit/captest"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

func workbookOf(t *testing.T, rows int, cell grid.Cell) *bytes.Reader {
	t.Helper()
	table := grid.Table{Title: words.New("grid.yes"), Columns: columns(1), Rows: func(yield func([]grid.Cell) bool) {
		for range rows {
			if !yield([]grid.Cell{cell}) {
				return
			}
		}
	}}
	var data bytes.Buffer
	if err := Write(&data, words.English, table); err != nil {
		t.Fatal(err)
	}
	return bytes.NewReader(data.Bytes())
}

func TestACellIsCutAtExcelsLimit(t *testing.T) {
	const most = 32_767
	for size, want := range map[int]string{most: strings.Repeat("a", most), most + 1: strings.Repeat("a", most-1) + "…"} {
		book := must(excelize.OpenReader(workbookOf(t, 1, grid.Text(strings.Repeat("a", size)))))
		if got := must(book.GetCellValue("yes", "A2")); got != want {
			t.Errorf("%d characters became %d bytes", size, len(got))
		}
	}
}

func TestLargeTableFillsASheet(t *testing.T) {
	captest.Large(t)
	captest.Cap{MB: 400, CPU: time.Minute}.Test(t, func() {
		const belowTheHeading = 1_048_576 - 1
		for rows, want := range map[int]int{belowTheHeading: 1, belowTheHeading + 1: 2} {
			data := workbookOf(t, rows, grid.Number(1))
			if sheets := must(fs.Glob(must(zip.NewReader(data, data.Size())), "xl/worksheets/*.xml")); len(sheets) != want {
				t.Errorf("%d rows gave the sheets %q", rows, sheets)
			}
		}
	})
}
