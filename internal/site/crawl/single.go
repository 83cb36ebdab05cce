package crawl

import (
	"context"
	"sync"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// Single fetches the pages of one site one by one, for a caller that learns the next
// address from the last answer. It is safe for concurrent use.
type Single struct {
	crawler *Crawler
	// mu guards what the crawler learns of the site's missing page.
	mu sync.Mutex
}

// Single returns a fetcher that uses the crawler, which must not be used otherwise from
// then on. With soft404, it first asks for a page that cannot exist.
// Only the short pages have a Gist.Text, the home page, and those with a query.
func (c *Crawler) Single(ctx context.Context, soft404 bool) *Single {
	c.isBrief = true
	if soft404 {
		c.askForMissingPage(ctx)
	}
	return &Single{crawler: c}
}

// Get fetches an address, whatever robots.txt says. It returns nil if ctx ended first.
func (s *Single) Get(ctx context.Context, address weburl.URL) *fetched.Page {
	v := s.crawler.visit(ctx, address, false)
	if v == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.crawler.compareWithMissingPage(&v.Page)
	return &v.Page
}

// CanTellSoft404 is that of the [Crawler], for the pages fetched so far.
func (s *Single) CanTellSoft404() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.crawler.CanTellSoft404()
}

// MadeUpAddress is an address at which the site has no page.
func (s *Single) MadeUpAddress() weburl.URL {
	return s.crawler.Home.WithRest(s.crawler.dir() + madeUpName)
}
