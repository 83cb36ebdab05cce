package audit_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sitemapctl/sitemapctl/internal/testkit/proptest"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

func TestEveryLinkThatDoesNotReturnIsFound(t *testing.T) {
	languages := []string{"es", "en", "fr", "de"}
	page := rapid.IntRange(0, len(languages)-1)
	proptest.Check(t, func(t *rapid.T) {
		// Few sets of links, so that pages often share one, as translations do.
		sets := rapid.SliceOfN(rapid.SliceOfNDistinct(page, 1, len(languages), rapid.ID), 1, 2).Draw(t, "sets")
		pages := rapid.SliceOfN(page, 1, 5).Draw(t, "pages")
		links := rapid.SliceOfN(rapid.SampledFrom(sets), len(pages), len(pages)).Draw(t, "links")
		named := map[int][]int{}
		for i, from := range pages {
			named[from] = append(named[from], links[i]...)
		}
		want := 0
		for i, from := range pages {
			for _, to := range links[i] {
				if back, isListed := named[to]; isListed && !slices.Contains(back, from) {
					want++
				}
			}
		}
		data := document(len(pages), func(i int) string {
			entry := fmt.Sprintf("<url><loc>https://shop.example/%d</loc>", pages[i])
			for _, to := range links[i] {
				entry += fmt.Sprintf(`<xhtml:link rel="alternate" hreflang="%s" href="https://shop.example/%d"/>`, languages[to], to)
			}
			return entry + "</url>\n"
		})
		got := 0
		for _, finding := range runOn(t, data).Report(words.English).Files[0].Findings {
			if finding.Rule == "hreflang-no-return" {
				got += finding.Count
			}
		}
		if got != want {
			t.Fatalf("%d links do not return, and %d were found", want, got)
		}
	})
}
