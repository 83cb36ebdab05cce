package audit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// The first entry is on line 3.
func TestVerdicts(t *testing.T) {
	type run struct {
		count int
		entry string // with %d for a number of its own
	}
	const (
		good      = "<url><loc>https://shop.example/%d</loc></url>\n"
		relative  = "<url><loc>/%d</loc></url>\n"
		ampersand = "<url><loc>https://shop.example/%d?a&b</loc></url>\n"
		badDate   = "<url><loc>https://shop.example/%d</loc><lastmod>ayer</lastmod></url>\n"
		upperCase = "<URL><loc>https://shop.example/%d</loc></URL>\n"
	)
	for _, c := range []struct {
		runs           []run
		yandex, google string
	}{
		{[]run{{3, good}}, "accepted 3", "accepted 3"},
		{[]run{{3, badDate}}, "accepted 3", "accepted 3"},
		{[]run{{3, relative}}, "rejected 0", "rejected 0"},
		{[]run{{3, good}, {1, upperCase}}, "partial 3", "partial 3"},
		{[]run{{1, good}, {100, relative}, {1, good}}, "partial 2", "partial 2"},
		{[]run{{1, good}, {101, relative}, {1, good}}, "stopped 1 too-many-errors@104 hides 1", "partial 2"},
		{[]run{{9, relative}, {1, good}}, "partial 1", "partial 1"},
		{[]run{{11, relative}, {1, good}}, "stopped 0 leading-invalid-urls@12 hides 1", "partial 1"},
		{[]run{{2000, badDate}, {2, ampersand}, {3, relative}}, "rejected 0 not-well-formed@2003 hides 4", "rejected 0 not-well-formed@2003 hides 4"},
		{[]run{{1, good}, {2000, relative}, {1, ampersand}}, "rejected 0 too-many-errors@104 hides 1901", "rejected 0 not-well-formed@2004 hides 0"},
	} {
		var entries []string
		for _, r := range c.runs {
			entries = append(entries, slices.Repeat([]string{r.entry}, r.count)...)
		}
		data := document(len(entries), func(i int) string { return strings.Replace(entries[i], "%d", fmt.Sprint(i), 1) })
		verdicts := runOn(t, data).Report(words.English).Files[0].Verdicts
		for engine, want := range map[report.Engine]string{report.Yandex: c.yandex, report.Google: c.google} {
			v := verdicts[engine]
			got := fmt.Sprint(v.Status, " ", v.Usable)
			if v.Stop != nil {
				got += fmt.Sprintf(" %s@%d hides %d", v.Stop.Reason, v.Stop.Line, v.Stop.Hidden)
			}
			if got != want {
				t.Errorf("%v, %s: got %q, want %q", c.runs, engine, got, want)
			}
		}
	}
}
