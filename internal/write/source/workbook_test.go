package source

import (
	"strings"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/testkit/workbooktest"
)

func TestWorkbook(t *testing.T) {
	day := time.Date(2024, 3, 5, 23, 30, 0, 0, time.UTC)
	notes := workbooktest.Sheet{Name: "Notas", Margin: 1, Rows: [][]any{{"Hecho para", site + "/"}}}
	products := workbooktest.Sheet{Name: "Productos", Margin: 1, Rows: [][]any{{"Catálogo"}, {}, {"URL", "Fecha", "Prioridad"}, {site + "/a", day, 0.1 + 0.7, "aside"}}}
	blog := workbooktest.Sheet{Name: "Blog", Margin: 1, Rows: [][]any{{"Enlace"}, {site + "/b"}}}
	old := workbooktest.Sheet{Name: "Viejo", Hidden: true, Margin: 1, Rows: [][]any{{"URL"}, {site + "/old"}}}
	expect(t, "~/a 2024-03-05 0.8 | ~/b", workbooktest.Of(t, false, notes, products, old, blog), workbooktest.Of(t, true, products, blog))
	expect(t, "~/a | ~/b", workbooktest.Of(t, false, workbooktest.Sheet{Name: "Lista", Margin: 1, Rows: [][]any{{"Mi lista"}, {site + "/a"}, {site + "/b"}}}))

	if _, err := read(workbooktest.Of(t, false, workbooktest.Sheet{Name: "Precios", Margin: 1, Rows: [][]any{{"Mesa", 100}}})); err == nil || !strings.Contains(err.Error(), "no column holds") {
		t.Errorf("a workbook without URLs gave %v", err)
	}
}
