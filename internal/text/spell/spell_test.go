package spell_test

import (
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/text/spell"
)

func TestNearest(t *testing.T) {
	tags := []string{"url", "loc", "lastmod", "changefreq", "priority", "año"}
	for word, want := range map[string]string{
		"lastmod":                  "lastmod",
		"LASTMOD":                  "lastmod",
		"last_mod":                 "lastmod",
		"lsatmod":                  "lastmod",
		"lco":                      "loc",
		"urls":                     "url",
		"changefrequency":          "changefreq",
		"prioirty":                 "priority",
		"ano":                      "año",
		"title":                    "",
		"lo":                       "",
		"":                         "",
		strings.Repeat("l", 1<<20): "",
	} {
		if got, ok := spell.Nearest(word, tags); got != want || ok != (want != "") {
			t.Errorf("Nearest(%.20q) = %q, %v; want %q", word, got, ok, want)
		}
	}
}

func TestNearestPrefersTheCloserThenTheFirst(t *testing.T) {
	if got, _ := spell.Nearest("format", []string{"formula", "forms", "formal", "formats"}); got != "formal" {
		t.Errorf("got %q, want formal", got)
	}
}
