package redirects

import (
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// A map that is accepted has only valid targets, and no two rows that send one address to different places.
func FuzzReadMap(f *testing.F) {
	for _, seed := range []string{
		"/año,/b\n/c,410\n/a%C3%B1o,/b#x", "sep=;\r\nURL antigua;URL nueva\r\n/a\xf1o;b.html\r\n/c;\r\n", "Destino|Origen\n//example.com/b|www.example.com/a?b=1",
		"# A\nRedirect 301 /a https://example.com/b\nRedirect 301 /c /d", "/a /b;\n/c /d;", "/a -> /b\n\"/c",
	} {
		f.Add(seed)
	}
	home, _ := weburl.Parse("https://example.com/shop/")
	f.Fuzz(func(t *testing.T, text string) {
		m, err := ReadMap(strings.NewReader(text), home)
		if err != nil {
			return
		}
		for _, row := range m.rows {
			if _, problem := weburl.Parse(row.to); problem != weburl.None && !isRemoval(row.to) {
				t.Errorf("%q leads to %q, which is no URL", row.from, row.to)
			}
		}
		for _, rows := range m.byPath {
			first := m.rows[rows[0]]
			for _, i := range rows[1:] {
				if row := m.rows[i]; row.origin == first.origin && !isSameTarget(row.to, first.to) {
					t.Errorf("%q leads to both %q and %q", row.from, first.to, row.to)
				}
			}
		}
	})
}
