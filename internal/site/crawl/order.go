package crawl

import (
	"context"
	"sync"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/panics"
)

// getter fetches one address. It returns nil if ctx ended first.
type getter func(context.Context, weburl.URL) *visit

// visitInOrder is inOrder for pages that are compared with the site's answer to a made-up path.
func (c *Crawler) visitInOrder(ctx context.Context, queue *[]string, get getter, each func(int, *visit)) {
	if len(*queue) == 0 || c.GaveUp() {
		return
	}
	c.askForMissingPage(ctx)
	c.inOrder(ctx, queue, get, func(index int, v *visit) {
		c.compareWithMissingPage(&v.Page)
		each(index, v)
	})
}

// window is how many later pages may be fetched while an earlier page is slow to answer.
const window = 1024

// inOrder calls get for the addresses of a queue, several at once. It passes the results to each in the order of the
// queue, and each may add to the queue. If get panics, inOrder panics on the caller's goroutine.
func (c *Crawler) inOrder(ctx context.Context, queue *[]string, get getter, each func(int, *visit)) {
	if len(*queue) == 0 {
		return
	}
	type result struct {
		visit  *visit
		caught *panics.Panic
	}
	type job struct {
		address string
		result  chan result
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
				var r result
				r.caught = panics.Catch(func() { r.visit = get(ctx, address) })
				j.result <- r
			}
		})
	}

	var results [window]chan result
	for sent, done := 0, 0; !c.GaveUp(); done++ {
		for ; sent < len(*queue) && sent-done < window && ctx.Err() == nil; sent++ {
			if sent < window {
				results[sent] = make(chan result, 1)
			}
			jobs <- job{(*queue)[sent], results[sent%window]}
		}
		if done == sent {
			return
		}
		r := <-results[done%window]
		r.caught.Raise()
		if r.visit != nil {
			c.countUnserved(&r.visit.Page)
			each(done, r.visit)
		}
	}
}

func (c *Crawler) countUnserved(p *fetched.Page) {
	if isUnserved(p) {
		c.unservedInARow++
	} else {
		c.unservedInARow = 0
	}
}
