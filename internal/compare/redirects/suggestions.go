package redirects

import (
	"maps"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/compare/suggest"
	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

func needsRedirect(u URL) bool {
	return u.Outcome == Lost && u.Cause != Placeholder || u.Outcome == ToHome || u.Cause == LeftBehind
}

// suggester finds the listed page that an old URL most likely became.
type suggester struct {
	site  *Site
	index *suggest.Index
	// faulty marks, by position, the pages that were seen to fail or to redirect.
	faulty []bool
}

// compareNames suggests a page for each URL that needs a redirect, and finds the redirects whose target looks wrong.
func compareNames(result *Result, site *Site, faulty []bool) {
	funnels := funnelsOf(result.URLs)
	if len(funnels) == 0 && !slices.ContainsFunc(result.URLs, needsRedirect) && !slices.ContainsFunc(result.URLs, mayMissItsPage) {
		return
	}
	s := &suggester{site: site, index: suggest.NewIndex(site.pages), faulty: faulty}
	finals := slices.Collect(maps.Keys(funnels))
	onEveryCore(len(finals), func(i int) { s.judgeFunnel(finals[i], funnels[finals[i]]) })
	onEveryCore(len(result.URLs), func(i int) {
		switch u := &result.URLs[i]; {
		case needsRedirect(*u):
			s.suggest(u)
		case mayMissItsPage(*u):
			s.noteSameName(u)
		}
	})
}

func (s *suggester) suggest(u *URL) {
	old, _ := weburl.Parse(u.URL)
	if match, found := s.find(old); found {
		u.Suggestion = s.site.pages.At(match.Position).Loc
		u.Confidence = match.Confidence
	}
}

// find never gives the home page, the old URL itself, or a page that was seen to be faulty.
func (s *suggester) find(old weburl.URL) (suggest.Match, bool) {
	match, found := s.index.Find(old)
	if !found {
		return match, false
	}
	page, _ := weburl.Parse(s.site.pages.At(match.Position).Loc)
	return match, !s.site.isHome(page) && page.Key() != old.Key() && !s.faulty[match.Position]
}

// faultyPages marks the listed pages that were fetched and would be bad targets. Call it after all fetching.
func (w *web) faultyPages() []bool {
	faulty := make([]bool, w.site.pages.Len())
	for _, a := range w.answers {
		if a.next == nil && (a.outcome == "" || a.outcome == Unverified) {
			continue
		}
		// A page is not faulty because another spelling of its address redirects to it.
		position := w.site.pages.Find(a.url)
		if position != inventory.Absent && (a.next == nil || w.site.pages.Find(a.next.url) != position) {
			faulty[position] = true
		}
	}
	return faulty
}
