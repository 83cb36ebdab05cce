package urllist

import (
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
)

func list(t *testing.T, format Format, terminal bool, entries ...entry.Entry) string {
	t.Helper()
	var out strings.Builder
	w := NewWriter(&out, format, terminal)
	for _, e := range entries {
		if err := w.Write(e, "s.xml"); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func video(title string) entry.Element {
	return entry.Element{Space: entry.VideoSpace, Name: "video", Children: []entry.Element{{Space: entry.VideoSpace, Name: "title", Text: title}}}
}

func TestTextIsExactButInert(t *testing.T) {
	tests := []struct{ loc, piped, onTerminal string }{
		{"https://example.com/año a@2x", "https://example.com/año a@2x\n", "https://example.com/año a@2x\n"},
		{"https://example.com/a\u200cb", "https://example.com/a\u200cb\n", `https://example.com/a\u200cb` + "\n"},
		{"a\nb\x1b[2J\u009b", `a\nb\x1b[2J\u009b` + "\n", `a\nb\x1b[2J\u009b` + "\n"},
		{"a\x9b", `a\x9b` + "\n", `a\x9b` + "\n"},
		{"", "", ""},
	}
	for _, test := range tests {
		for terminal, want := range map[bool]string{false: test.piped, true: test.onTerminal} {
			if got := list(t, Text, terminal, entry.Entry{Loc: test.loc}); got != want {
				t.Errorf("terminal %v: got %q, want %q", terminal, got, want)
			}
		}
	}
}

func TestCSV(t *testing.T) {
	got := list(t, CSV, false, entry.Entry{Loc: "=1+1", Priority: "-1"}, entry.Entry{
		Loc: "https://example.com/a,b", LastMod: "2024-03-05",
		Extensions: []entry.Element{
			entry.Image("https://example.com/1.jpg"), entry.Image("https://example.com/2.jpg"),
			entry.Alternate{Hreflang: "es", Href: "https://example.com/es"}.Element(), video("T"),
		},
	})
	want := `loc,lastmod,changefreq,priority,sitemap,images,alternates,videos,news
'=1+1,,,'-1,s.xml,,,,
"https://example.com/a,b",2024-03-05,,,s.xml,https://example.com/1.jpg https://example.com/2.jpg,es=https://example.com/es,"[{""title"":""T""}]",
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestPasswordsAreMaskedAndProseIsNot(t *testing.T) {
	const secret, prose = "https://ana:hunter2@example.com/", "Contact: ana@example.com or https://example.com/"
	e := entry.Entry{Loc: secret, Extensions: []entry.Element{entry.Image(secret), entry.Alternate{Hreflang: "es", Href: secret}.Element(), video(prose)}}
	for _, format := range []Format{Text, CSV, JSONLines} {
		got := list(t, format, false, e)
		if strings.Contains(got, "hunter2") || format != Text && !strings.Contains(got, prose) {
			t.Errorf("%s: %s", format, got)
		}
	}
	if e.Images()[0] != secret || e.Alternates()[0].Href != secret {
		t.Error("the caller's entry was changed")
	}
}
