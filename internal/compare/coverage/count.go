package coverage

import (
	"cmp"
	"slices"
)

// maxOtherSitemaps is how many are kept for each engine.
const maxOtherSitemaps = 20

// listSitemaps tells what an engine did with each file.
func (s *site) listSitemaps(e *Engine) {
	for _, file := range s.files {
		sitemap := Sitemap{URL: file.name, IsIndex: file.isIndex, IsLocated: len(file.own) > 0, Listed: len(file.pages)}
		for _, at := range file.own {
			// A file that has moved has two addresses, and the later one has its content.
			if fetches := s.pages[at].Crawls[e.Engine]; fetches.hits > 0 {
				sitemap.Fetches = fetches
			}
		}
		for _, at := range file.pages {
			if s.pages[at].Crawls[e.Engine].hits > 0 {
				sitemap.Crawled++
			}
		}
		e.Sitemaps = append(e.Sitemaps, sitemap)
	}
	for i, at := range s.robots {
		if fetches := s.pages[at].Crawls[e.Engine]; i == 0 || fetches.stopsCrawling() && !e.IsStoppedByRobots() {
			e.RobotsURL = s.pages[at].URL
			e.Robots = fetches
		}
	}
	for i := s.listed + s.ownRows; i < len(s.pages); i++ {
		if page := &s.pages[i]; page.isNoPage && page.Crawls[e.Engine].hits > 0 {
			e.OtherSitemaps = append(e.OtherSitemaps, Sitemap{URL: page.URL, IsLocated: true, Fetches: page.Crawls[e.Engine]})
		}
	}
	slices.SortFunc(e.OtherSitemaps, func(a, b Sitemap) int {
		return cmp.Or(cmp.Compare(b.Fetches.hits, a.Fetches.hits), cmp.Compare(a.URL, b.URL))
	})
	e.OtherSitemaps = slices.Clone(e.OtherSitemaps[:min(len(e.OtherSitemaps), maxOtherSitemaps)])
}

// countPages sums up the pages for each engine.
func (r *Result) countPages() {
	groups := make([]*patterns, len(r.Engines))
	for i := range groups {
		groups[i] = newPatterns(r.Site)
	}
	for at := range r.Pages {
		page := &r.Pages[at]
		for i := range r.Engines {
			r.Engines[i].countPage(page, groups[i])
		}
	}
	for i := range r.Engines {
		r.Engines[i].NeverCrawled = r.Listed - r.Engines[i].Crawled
		r.Engines[i].Patterns = groups[i].mostVisited()
	}
}

func (e *Engine) countPage(page *Page, groups *patterns) {
	crawl := page.Crawls[e.Engine]
	e.PageVisits += crawl.Hits()
	switch {
	case crawl.hits == 0:
	case page.Listed:
		e.Crawled++
		e.Failing += oneIf(crawl.Failed())
		e.Refused += oneIf(crawl.wasRefused())
		e.Redirected += oneIf(crawl.Redirected())
		e.ChangedSince += oneIf(page.ChangedSinceCrawl(e.Engine))
	default:
		e.Unlisted++
		e.UnlistedVisits += crawl.Hits()
		if crawl.Failed() {
			e.UnlistedFailing++
			e.UnlistedFailingVisits += crawl.Hits()
		}
		groups.add(page.URL, crawl)
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
