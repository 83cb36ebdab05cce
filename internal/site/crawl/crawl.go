// Package crawl visits the pages of one site, from a list or by following its
// links. Pages are fetched side by side and handed over in a fixed order, so
// that no result depends on timing.
package crawl

import (
	"context"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/page"
	"github.com/sitemapctl/sitemapctl/internal/read/robots"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
)

// Crawler visits one site. Its methods are called one at a time.
type Crawler struct {
	Site fetch.Site
	// Home is where a crawl starts. It stays in the directory of Home or below.
	Home weburl.URL
	// Robots may be nil. No link is followed into what it closes to this tool.
	Robots *robots.File
	// Options are those that Site was made with.
	Options fetch.Options
	Now     time.Time
	// Dates and Content ask for each page's date and for the hash of its content.
	Dates, Content bool

	// isBrief is passed on as [page.Options.Brief].
	isBrief     bool
	missingPage missingPage
	// unservedInARow counts the latest pages that the server would not serve.
	unservedInARow int
}

// MaxUnservedInARow is how many pages in a row may get 429, 503, 504 or no answer before the crawler stops asking.
const MaxUnservedInARow = 100

// GaveUp reports whether the crawler stopped at [MaxUnservedInARow].
func (c *Crawler) GaveUp() bool { return c.unservedInARow >= MaxUnservedInARow }

func (c *Crawler) isClosed(address weburl.URL) bool {
	_, blocked := c.Robots.For(robots.Self).Blocks(address.RequestURI())
	return blocked
}

// dir is the directory that a crawl stays in. For the home page "/shop" it is
// "/shop/", and for "/index.html" it is "/".
func (c *Crawler) dir() string {
	if path := c.Home.CleanPath(); path != c.Home.Dir() && !strings.Contains(path[len(c.Home.Dir()):], ".") {
		return path + "/"
	}
	return c.Home.Dir()
}

// Covers reports whether address is where a crawl may go.
func (c *Crawler) Covers(address weburl.URL) bool {
	dir, path := c.dir(), address.CleanPath()
	return address.Origin == c.Home.Origin && (strings.HasPrefix(path, dir) || path == dir[:len(dir)-1])
}

// Visit fetches each address, whatever Robots says, and follows no link.
// Once ctx ends it hands over the pages that had arrived, and returns.
func (c *Crawler) Visit(ctx context.Context, addresses []string, each func(*fetched.Page)) {
	get := func(ctx context.Context, address weburl.URL) *visit { return c.visit(ctx, address, false) }
	c.visitInOrder(ctx, &addresses, get, func(_ int, v *visit) { each(&v.Page) })
}

// Probe is Visit for addresses of which only the answer matters, such as images and
// the targets of redirects. They do not count in the judgement of soft 404s.
func (c *Crawler) Probe(ctx context.Context, addresses []string, each func(*fetched.Page)) {
	get := func(ctx context.Context, address weburl.URL) *visit {
		return c.fetch(ctx, address, page.Options{Now: c.Now})
	}
	c.inOrder(ctx, &addresses, get, func(_ int, v *visit) { each(&v.Page) })
}
