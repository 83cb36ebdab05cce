package redirects

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

func readMap(text string) (*Map, error) {
	home, _ := weburl.Parse(newSite + "/")
	return ReadMap(strings.NewReader(text), home)
}

func TestAMapIsReadAsPeopleSaveIt(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("Old\tNew\r\n/año\t/b\r\n/c\t/d\r\n")
	for name, text := range map[string]string{
		"commas":            "/año,/b\n/c,/d",
		"Excel in Spain":    "sep=;\r\nURL antigua;URL nueva\r\n/a\xf1o;/b\r\n/c;/d\r\n;\r\n",
		"UTF-16":            wide,
		"quotes and a mark": "\ufeff\"from\",\"to\",\"confidence\"\n\"/año\",\"/b\",0.9\n\"/c\",\"/d\",1",
		"URLs":              "https://example.com/a%C3%B1o|https://example.com/b\nhttp://www.example.com/c|/d",
		"no scheme":         "example.com/año,example.com/b\nwww.example.com/c,//example.com/d",
		"no slash":          "source,target\naño,b\nc,d",
		"new first":         "Destino;Origen\n/b;/año\n/d;/c",
		"one known heading": "New URL,Address\n/b,/año\n/d,/c",
		"unknown headings":  "Avant,Après\n/año,/b\n/c,/d",
		"title and notes":   "Plan de migración\n\nid;Redirect from;code;Redirect to;seen at\n1;/año;301;/b;/x\n2;/c;301;/d;/y",
		"Apache":            "# The blog\nRedirect 301 /año /b\n#Redirect 301 /c /x\nRedirect  301   /c   /d",
		"Netlify":           "/año     /b   301\n/c /d",
		"nginx":             "/año /b;\n/c /d;",
		"arrows":            "/año -> /b\n/c -> /d",
		"repeats":           "from,to\n/año,/b\nfrom,to\n/a%c3%b1o,https://example.com/b\n/c,/d",
		"left for later":    "/año,/b\n/e,\n,/g\n/h\n/c,/d",
	} {
		t.Run(name, func(t *testing.T) {
			m, err := readMap(text)
			if err != nil {
				t.Fatal(err)
			}
			e := m.match(nil, nil)
			for from, want := range map[string]string{"/año": "/b", "/c": "/d"} {
				if address, _ := weburl.Parse(newSite + from); e.of(address) != newSite+want {
					t.Errorf("%s leads to %q", from, e.of(address))
				}
			}
			if len(m.rows) != 2 {
				t.Errorf("the rows are %v", m.rows)
			}
		})
	}
}

func TestAMapWithOnlyItsHeadingsSaysNothing(t *testing.T) {
	if m, err := readMap("\ufefffrom,to,confidence\r\n"); err != nil || len(m.rows) > 0 {
		t.Error(m, err)
	}
}

func TestABadMapIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"from,to\n/a,/b\n/c,/d\n/a,/e":        "line 2 sends /a to https://example.com/b, but line 4 sends it to https://example.com/e",
		"/a,/b\nhttps://example.com/a#top,/e": "line 1 sends",
		"/a,/b\n/c,ask the client\n/e,/f":     `line 2 has "ask the client"`,
		"/a,/b\n/c,/d\n/e;/f":                 "line 3 has a different separator",
		"/a,/b\n/c,/d\n\"/e,/f\n/g,/h":        "line 3 opens a quote",
		"/a,/b\n/c,TBD":                       `line 2 has "TBD"`,
		"/a,/b\n/a,410":                       "line 2 sends it to 410",
		"/a,/b,/c":                            "3 of its columns",
		"/a\n/b":                              "needs one column of old addresses",
		"":                                    "needs one column of old addresses",
		"\x89PNG\x00\x01\x02\x03\x04\x05\x06\x07": "needs one column of old addresses",
	} {
		if _, err := readMap(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}
