// Package crawl visits the pages of one site, from a list or by following its
// links. Pages are fetched side by side and handed over in a fixed order, so
// that no result depends on timing.
package crawl

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/robots"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
)

// Crawler visits one site. Its methods are called one at a time.
type Crawler struct {
	Site fetch.Site
	// Home is where a crawl starts. It stays in the directory of Home or below.
	Home weburl.URL
	// Robots is what is closed to this tool. No link into it is followed.
	Robots *robots.Group
	// Options are those that Site was made with.
	Options fetch.Options
	Now     time.Time
	// Dates asks for each page's date.
	Dates bool

	decoy decoy
	// rebuffs counts the latest pages in a row that the server would not serve.
	rebuffs int
}

// MaxRebuffs is how many pages in a row may get 429, 503 or no answer before
// the server is left in peace.
const MaxRebuffs = 100

// GaveUp reports whether the crawler stopped at [MaxRebuffs].
func (c *Crawler) GaveUp() bool { return c.rebuffs >= MaxRebuffs }

func (c *Crawler) closed(address weburl.URL) bool {
	_, blocked := c.Robots.Blocks(address.RequestURI())
	return blocked
}

// dir is what a crawl stays under. "/shop" means the shop, and "/index.html" its directory.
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
func (c *Crawler) Visit(ctx context.Context, addresses []string, each func(*Page)) {
	c.inOrder(ctx, &addresses, nil, func(_ int, p *Page) { each(p) })
}

// window is how far fetching may run ahead of a page that is slow to answer.
const window = 1024

// inOrder works through a queue, to which each may add. With sift, links are
// read, and sift gets each page first, on the goroutine that fetched it.
func (c *Crawler) inOrder(ctx context.Context, queue *[]string, sift func(*Page), each func(int, *Page)) {
	if len(*queue) == 0 || c.GaveUp() {
		return
	}
	c.decoy.learn(ctx, c)

	type job struct {
		address string
		result  chan *Page
	}
	jobs := make(chan job, window)
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer close(jobs)
	defer cancel()
	for range min(max(c.Options.Concurrency, 1), window) {
		workers.Go(func() {
			for j := range jobs {
				address, _ := weburl.Parse(j.address)
				page := c.visit(ctx, address, sift != nil)
				if page != nil && sift != nil {
					sift(page)
				}
				j.result <- page
			}
		})
	}

	var results [window]chan *Page
	for sent, done := 0, 0; !c.GaveUp(); done++ {
		for ; sent < len(*queue) && sent-done < window && ctx.Err() == nil; sent++ {
			if sent < window {
				results[sent] = make(chan *Page, 1)
			}
			jobs <- job{(*queue)[sent], results[sent%window]}
		}
		if done == sent {
			return
		}
		if page := <-results[done%window]; page != nil {
			c.tally(page)
			each(done, page)
		}
	}
}

func (c *Crawler) tally(page *Page) {
	c.decoy.tally(page)
	c.rebuffs++
	if !page.isRebuff() {
		c.rebuffs = 0
	}
}
