package crawl

import (
	"context"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/page"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
)

// ReadHome fetches the home page, and follows its redirects and refreshes within
// the site. Like a sitemap, the page is read even where robots.txt closes it to
// all robots. The result is nil if robots.txt closes it to this tool by name, or ctx has ended.
func (c *Crawler) ReadHome(ctx context.Context) *fetched.Home {
	if !c.mayBeHome(c.Home) {
		return nil
	}
	var last *visit
	address := &c.Home
	_, end := fetched.FollowChain(nil, address.RequestHash(), fetch.MaxRedirects, func(uint64) (uint64, bool) {
		last = c.fetch(ctx, *address, page.Options{Now: c.Now})
		if last == nil {
			return 0, false
		}
		address = nextAddress(&last.Page)
		if address == nil || !c.mayBeHome(*address) {
			return 0, false
		}
		return address.RequestHash(), true
	})
	if last == nil {
		return nil
	}
	return &fetched.Home{Page: last.Page, IsLoop: end != fetched.ChainEnds}
}

// mayBeHome reports whether ReadHome may fetch an address.
func (c *Crawler) mayBeHome(address weburl.URL) bool {
	isClosedByName := c.Robots.NamesThisTool() && c.isClosed(address)
	return weburl.SameSite(address.Origin, c.Home.Origin) && !isClosedByName
}

// nextAddress is where a page sends its visitors, or nil. Some static sites lead to their
// default language with a noindex page that refreshes after a delay.
func nextAddress(p *fetched.Page) *weburl.URL {
	if p.Outcome == fetched.Found && p.Facts.NoIndex != 0 {
		return p.Facts.LateRefresh
	}
	return p.Location
}
