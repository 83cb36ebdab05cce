package crawl

import (
	"sync"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/robots"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// maxAddress is the length from which no sitemap may list a URL.
const maxAddress = 2048

// frontier is the addresses that a crawl has met, and the order of its visits.
type frontier struct {
	crawler *Crawler
	limits  Limits

	queue []string
	steps []step // one for each of queue

	// The fetching goroutines read these, to drop old links early.
	mu   sync.RWMutex
	met  metLinks
	full bool
}

// metLinks are the links that a crawl has met. Each spelling of a URL is
// fetched, because a server may serve one and refuse or redirect another.
type metLinks struct {
	requests map[uint64]struct{}
	// otherKeys has the Hash of each link that is not spelt as its key.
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
	// One step into what is excluded finds what only it links to, and no endless calendar.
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

// onSite takes a link with the wrong scheme or "www." to mean the site itself.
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
			// Only orphans need these remembered, and a site can make up any number.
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
