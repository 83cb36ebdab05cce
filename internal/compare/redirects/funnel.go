package redirects

import (
	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// A funnel is the old URLs that all redirect to one page, although the map does not ask for that.
const (
	// smallestCatchAll is how many of them must match another page of the sitemap better before they count as lost.
	smallestCatchAll = 3
	// smallestSharedTarget is how many different old pages make a funnel get a note, even if none of them matches another page better.
	smallestSharedTarget = 5
)

// funnelsOf gathers the funnels, by the page at which each ends.
func funnelsOf(urls []URL) map[string][]*URL {
	mayBeInFunnel := func(u *URL) bool {
		return len(u.Hops) > 1 && u.Expected == "" && (u.Outcome == Moved || u.Outcome == Temporary || u.Outcome == Chain || u.Outcome == Unlisted)
	}
	counts := map[string]int32{}
	for i := range urls {
		if mayBeInFunnel(&urls[i]) {
			counts[urls[i].Final()]++
		}
	}
	funnels := map[string][]*URL{}
	for i := range urls {
		if u := &urls[i]; mayBeInFunnel(u) && counts[u.Final()] >= smallestCatchAll && isRenamed(u) {
			funnels[u.Final()] = append(funnels[u.Final()], u)
		}
	}
	return funnels
}

// judgeFunnel tells pages that were merged from pages that a catch-all rule redirects, which is a soft 404. The
// evidence for a catch-all is that several of them match another page of the sitemap better, or are listed themselves.
func (s *suggester) judgeFunnel(final string, members []*URL) {
	position := s.site.positionOf(final)
	var elsewhere, unknown []*URL
	for _, u := range members {
		// A URL that ends at a page with its own name or number has moved, even if other pages are like it.
		old, _ := weburl.Parse(u.URL)
		if position != inventory.Absent && s.index.Names(old, position) {
			continue
		}
		switch match, found := s.find(old); {
		case s.isStillListed(u), found && match.Position != position:
			elsewhere = append(elsewhere, u)
		case !found:
			unknown = append(unknown, u)
		}
	}
	switch {
	case len(elsewhere) < smallestCatchAll:
		noteSharedTarget(append(elsewhere, unknown...))
	// If a third of them match another page better, the redirect is a catch-all rule for the others too.
	case 3*len(elsewhere) >= len(members):
		markCatchAll(append(elsewhere, unknown...))
	default:
		markCatchAll(elsewhere)
		noteSharedTarget(unknown)
	}
}

func markCatchAll(urls []*URL) {
	for _, u := range urls {
		u.Outcome, u.Cause, u.Detail = Lost, CatchAll, nil
	}
}

// noteSharedTarget counts names and not URLs, because one old page often has several addresses.
func noteSharedTarget(urls []*URL) {
	names := map[string]bool{}
	for _, u := range urls {
		if old, _ := weburl.Parse(u.URL); !isHomeBelow("/", old) {
			names[lastName(old.WithoutTracking().Raw)] = true
		}
	}
	for _, u := range urls {
		if len(names) >= smallestSharedTarget && u.Outcome == Moved {
			u.Cause = SharedTarget
		}
	}
}
