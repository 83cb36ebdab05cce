package generate

import (
	"context"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/publish"
	"github.com/sitemapctl/sitemapctl/internal/write/source"
)

// Doubt takes what a crawl could not see.
func (g *generator) Doubt(doubts source.Doubts) { g.doubts = doubts }

// findFalseRemovals makes a gap of each doubt that the sitemap now in the folder confirms.
func (g *generator) findFalseRemovals(ctx context.Context) error {
	if len(g.doubts.Refused) == 0 && !g.doubts.NeedsScript {
		return nil
	}
	refused, listed := map[string]bool{}, 0
	for _, loc := range g.doubts.Refused {
		u, _ := weburl.Parse(loc)
		refused[u.Strict().Raw] = true
	}
	err := publish.EachListed(ctx, g.Publish, g.Format, func(u *weburl.URL) {
		listed++
		if refused[u.Strict().Raw] {
			g.Gap(words.New("generate.refused-page", words.Text("url", strings.Clone(u.Raw))))
		}
	})
	if g.doubts.NeedsScript && listed > g.set.Len() {
		g.Gap(words.New("generate.hidden-links", words.Number("found", g.set.Len()), words.Number("listed", listed)))
	}
	return err
}
