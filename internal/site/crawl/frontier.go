package crawl

import (
	"sync"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/robots"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// maxAddress is the length at which a URL becomes too long for a sitemap.
const maxAddress = 2048

// frontier is the addresses that a crawl has met, and the order of its visits.
type frontier struct {
	crawler *Crawler
	limits  Limits

	queue []string
	steps []step // one for each of queue

	// mu guards met and full. The fetching goroutines read them, to drop the links that are already known.
	mu   sync.RWMutex
	met  metLinks
	full bool
}

// metLinks are the links that a crawl has met. Each spelling of a URL is
// fetched, because a server may serve one and refuse or redirect another.
type metLinks struct {
	requests map[uint64]struct{}
	// otherKeys has the Hash of each link whose spelling differs from its key, which is its normal form.
	otherKeys map[uint64]struct{}
}

func (m metLinks) add(link *weburl.URL) {
	request := link.RequestHash()
	m.requests[request] = struct{}{}
	if key := link.Hash(); key != request {
		m.otherKeys[key] = struct{}{}
	}
}

func (m metLinks) hasSpelling(link *weburl.URL) bool {
	_, met := m.requests[link.RequestHash()]
	return met
}

func (m metLinks) hasPage(link *weburl.URL) bool {
	_, asKey := m.requests[link.Hash()]
	_, otherwise := m.otherKeys[link.Hash()]
	return asKey || otherwise
}

// step is how the crawl came to an address.
type step struct {
	referrer  int32 // the index of the page with the link, or noReferrer
	redirects uint8
}

const noReferrer = -1

// keepNewLinks leaves in p only the links that may add to the frontier, so that
// the pages that wait to be handed over take little memory.
func (f *frontier) keepNewLinks(p *visit) {
	var links []weburl.URL
	switch p.Outcome {
	case fetched.Redirects:
		if p.Location != nil {
			links = []weburl.URL{*p.Location}
		}
	case fetched.Found:
		if !p.Facts.NoFollow.For(robots.Self) {
			links = p.Facts.Links
		}
		links = append(links, p.Facts.Canonicals...)
		p.Facts.Links = nil
	}
	// The links of an excluded page are followed only to pages that are not excluded. That finds the
	// pages that nothing else links to, and stays out of an endless calendar.
	inExcluded := p.Outcome == fetched.Found && f.limits.excludes(p.URL)

	f.mu.RLock()
	defer f.mu.RUnlock()
	for _, link := range links {
		link, ours := f.onSite(link)
		if !ours || inExcluded && f.limits.excludes(link) {
			continue
		}
		if !f.met.hasSpelling(&link) && !f.full {
			p.newLinks = append(p.newLinks, link)
		}
	}
}

// onSite reports whether a link is within the crawl. A link that differs from the site
// only in its scheme or "www." is moved to the site's origin.
func (f *frontier) onSite(link weburl.URL) (weburl.URL, bool) {
	home := f.crawler.Home
	if link.Origin != home.Origin || link.Traits&(weburl.Unusual|weburl.Credentials) != 0 {
		if !weburl.SameSite(link.Origin, home.Origin) {
			return link, false
		}
		link = home.WithRest(link.RequestURI())
	}
	link = link.WithoutTracking()
	return link, f.crawler.Covers(link)
}

// add queues the links that are new and worth a request.
func (f *frontier) add(links []weburl.URL, by step) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, link := range links {
		if f.met.hasSpelling(&link) {
			continue
		}
		if link.IsAsset() || link.IsDocument() || isActionLink(link) || f.crawler.isClosed(link) {
			// These links are remembered only so that their pages are not called orphans. A
			// site can have any number of them, so there is a limit.
			const unvisitedPerPage = 8
			if len(f.met.requests)/unvisitedPerPage < max(f.limits.MaxPages, window) {
				f.met.add(&link)
			}
			continue
		}
		if len(f.queue) >= f.limits.MaxPages {
			f.full = true
			return
		}
		f.met.add(&link)
		f.queue = append(f.queue, link.String())
		f.steps = append(f.steps, by)
	}
}
