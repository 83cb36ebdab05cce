package source

import (
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

type sheet struct {
	name   string
	hidden bool
	rows   [][]any
}

func workbookOf(t *testing.T, from1904 bool, sheets ...sheet) string {
	t.Helper()
	book := excelize.NewFile()
	failure := book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904})
	for _, s := range sheets {
		_, err := book.NewSheet(s.name)
		for i, row := range s.rows {
			err = errors.Join(err, book.SetSheetRow(s.name, "B"+strconv.Itoa(i+2), &row))
		}
		failure = errors.Join(failure, err, book.SetSheetVisible(s.name, !s.hidden))
	}
	data, err := book.WriteToBuffer()
	if err := errors.Join(failure, err); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestWorkbook(t *testing.T) {
	day := time.Date(2024, 3, 5, 23, 30, 0, 0, time.UTC)
	notes := sheet{name: "Notas", rows: [][]any{{"Hecho para", site + "/"}}}
	products := sheet{name: "Productos", rows: [][]any{{"Catálogo"}, {}, {"URL", "Fecha", "Prioridad"}, {site + "/a", day, 0.1 + 0.7, "aside"}}}
	blog := sheet{name: "Blog", rows: [][]any{{"Enlace"}, {site + "/b"}}}
	old := sheet{name: "Viejo", hidden: true, rows: [][]any{{"URL"}, {site + "/old"}}}
	expect(t, "~/a 2024-03-05 0.8 | ~/b", workbookOf(t, false, notes, products, old, blog), workbookOf(t, true, products, blog))
	expect(t, "~/a | ~/b", workbookOf(t, false, sheet{name: "Lista", rows: [][]any{{"Mi lista"}, {site + "/a"}, {site + "/b"}}}))

	if _, err := read(workbookOf(t, false, sheet{name: "Precios", rows: [][]any{{"Mesa", 100}}})); err == nil || !strings.Contains(err.Error(), "no column holds") {
		t.Errorf("a workbook without URLs gave %v", err)
	}
}
