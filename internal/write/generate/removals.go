package generate

import (
	"context"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/publish"
	"github.com/sitemapctl/sitemapctl/internal/write/source"
)

// BlindSpots takes what a crawl could not see.
func (g *generator) BlindSpots(blindSpots source.BlindSpots) {
	g.blindSpots.Refused = append(g.blindSpots.Refused, blindSpots.Refused...)
	g.blindSpots.Blank = append(g.blindSpots.Blank, blindSpots.Blank...)
	g.blindSpots.NeedsScript = g.blindSpots.NeedsScript || blindSpots.NeedsScript
	g.blindSpots.HomeIsPlaceholder = g.blindSpots.HomeIsPlaceholder || blindSpots.HomeIsPlaceholder
	g.hasCrawled = true
}

// fewestGone is how many pages must be lost before a share of them means anything.
const fewestGone = 3

// findFalseRemovals compares a crawl or a built site with the sitemap that is now in the folder. It speaks up wherever
// listed pages seem to be missing only because the crawl could not see them, or because of a wrong setting of the site.
func (g *generator) findFalseRemovals(ctx context.Context) error {
	if !g.hasCrawled && g.withheld.all.total() < fewestGone {
		return nil
	}
	// unseen has the key of the message about each page that the crawl did not get.
	unseen := map[string]string{}
	for why, locs := range map[string][]string{"generate.refused-page": g.blindSpots.Refused, "generate.blank-page": g.blindSpots.Blank} {
		for _, loc := range locs {
			u, _ := weburl.Parse(loc)
			unseen[u.Key()] = why
		}
	}
	var listed publish.Previous
	err := publish.EachListed(ctx, g.Publish, g.Format, func(u *weburl.URL) {
		if why := unseen[u.Key()]; why != "" {
			g.Gap(words.New(why, words.Text("url", strings.Clone(u.Raw))))
		}
		if g.isChosen(u) {
			_, survives := g.set.Position(u.Strict().Raw)
			listed.Add(u, survives)
			if !survives {
				g.withheld.noteGone(u)
			}
		}
	})
	found := g.set.Len()
	counts := []words.Arg{words.Number("found", found), words.Number("listed", listed.Pages), words.Number("gone", listed.Gone), words.Text("url", listed.FirstGone)}
	withheld := g.withheld.listed.total()
	switch {
	case g.blindSpots.NeedsScript && listed.Pages > found:
		g.Gap(words.New("generate.hidden-links", counts[:2]...))
	case g.blindSpots.HomeIsPlaceholder && listed.Gone > 0:
		g.Gap(words.New("generate.placeholder-home", counts[1:]...))
	case hasCollapsed(listed, found) && 2*withheld > listed.Gone:
		g.isShrinkingExplained = true
		why := words.New("generate.withheld.listed", words.Number("gone", withheld), words.Number("listed", listed.Pages),
			words.Text("url", g.withheld.firstListed), words.Nested("advice", g.withheld.listed.advice()))
		// A folder is read whole, so its sitemap is true to the build. A crawl may have met a passing fault.
		if g.hasCrawled {
			g.Gap(why)
		} else {
			g.Note(why)
		}
	case hasCollapsed(listed, found) && g.hasCrawled:
		g.Gap(words.New("generate.crawl-collapsed", counts[1:]...))
	}
	// A first run has no sitemap to compare with, and a build often deletes the last one.
	if !g.isShrinkingExplained && g.withheld.areNearlyAll(found) {
		g.Note(words.New("generate.withheld.nearly-all", words.Nested("advice", g.withheld.all.advice())))
	}
	if !g.hasCrawled {
		return ctx.Err() // A built site may replace a sitemap that cannot be read.
	}
	return err
}

// hasCollapsed reports whether the new sitemap has under half the pages of the previous one.
// In a tiny site that is an ordinary change.
func hasCollapsed(previous publish.Previous, pages int) bool {
	return 2*pages < previous.Pages && previous.Gone >= fewestGone
}

// goneNotes tell of the URLs that have left the sitemap.
func (g *generator) goneNotes(previous publish.Previous, pages int) []words.Message {
	if previous.Gone == 0 {
		return nil
	}
	notes := []words.Message{words.New("generate.gone", words.Count(previous.Gone), words.Number("listed", previous.Pages), words.Text("url", previous.FirstGone))}
	if hasCollapsed(previous, pages) && !g.isShrinkingExplained {
		notes = append(notes, words.New("generate.collapsed"))
	}
	return notes
}
