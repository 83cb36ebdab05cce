package crawl

import (
	"cmp"
	"context"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
)

// Limits bound a crawl.
type Limits struct {
	// MaxPages is how many addresses may be fetched.
	MaxPages int
	// Exclude, if set, names the pages that the caller has no use for. Links
	// from one of them to another are not followed.
	Exclude func(weburl.URL) bool
}

func (l Limits) excludes(address weburl.URL) bool { return l.Exclude != nil && l.Exclude(address) }

// Reach is how far a crawl came.
type Reach struct {
	// Visited counts the addresses that were fetched, of those Queued so far.
	Visited, Queued int
	// Truncated says that MaxPages was not enough.
	Truncated bool
	// Endless is the start of an address whose links grow longer without end, if there is one.
	Endless string
	// Hidden counts the pages whose links are not all known: they failed, were refused or have too many.
	Hidden      int
	FirstHidden string
	// NoHome says that the home page was not found or is closed.
	NoHome bool
	// NeedsScript says that the home page seems to get its links from JavaScript.
	NeedsScript bool
	// MovedTo is where the home page redirects, if that is another origin.
	MovedTo weburl.URL

	seen map[uint64]struct{}
}

// Whole reports whether every link of the site was followed.
func (r *Reach) Whole() bool {
	return r.Visited == r.Queued && !r.Truncated && r.Endless == "" && r.Hidden == 0 && !r.NoHome && !r.NeedsScript
}

// Linked reports whether the crawl met address, fetched or not.
func (r *Reach) Linked(address weburl.URL) bool {
	address = address.WithoutTracking()
	_, seen := r.seen[address.Hash()]
	return seen
}

// Follow visits the home page and, breadth first, each page of the site that
// links lead to, once. It obeys robots.txt and nofollow, and drops tracking parameters.
func (c *Crawler) Follow(ctx context.Context, limits Limits, each func(*Page, *Reach)) *Reach {
	f := &frontier{crawler: c, limits: limits, seen: map[uint64]struct{}{}}
	reach := &Reach{NoHome: true, seen: f.seen}
	f.add([]weburl.URL{c.Home.WithoutTracking()}, step{referrer: noReferrer})
	reach.Queued = len(f.queue)

	c.inOrder(ctx, &f.queue, f.sift, func(index int, p *Page) {
		came := f.steps[index]
		if came.referrer == noReferrer {
			reach.noteHome(p, c.Home.Origin)
		} else {
			p.Referrer = f.queue[came.referrer]
		}
		next := step{referrer: int32(index)}
		if p.Outcome == Redirects {
			next = step{referrer: came.referrer, redirects: came.redirects + 1}
		}
		if next.redirects <= fetch.MaxRedirects && reach.MovedTo.Origin == "" {
			f.add(reach.listable(p), next)
		}
		if p.hides() && !limits.excludes(p.URL) {
			reach.Hidden, reach.FirstHidden = reach.Hidden+1, cmp.Or(reach.FirstHidden, p.URL.Raw)
		}
		reach.Visited, reach.Queued, reach.Truncated = reach.Visited+1, len(f.queue), f.full
		each(p, reach)
	})
	return reach
}

// noteHome takes the home page, or a page that it redirects to.
func (r *Reach) noteHome(p *Page, origin weburl.Origin) {
	switch {
	case p.Outcome == Found && p.Facts.HTML:
		r.NoHome, r.NeedsScript = false, p.Facts.NeedsScript
	case p.Outcome == Redirects && p.Location.Origin != origin:
		r.MovedTo = p.Location
	}
}

// listable drops the leads that are too long for a sitemap. One on an ordinary
// page is an oddity; one on a page nearly as long shows a trap.
func (r *Reach) listable(p *Page) []weburl.URL {
	leads := slices.DeleteFunc(p.leads, func(link weburl.URL) bool { return len(link.String()) >= maxAddress })
	if len(leads) < len(p.leads) && len(p.URL.Raw) > maxAddress/2 && r.Endless == "" {
		const shown = 100
		r.Endless = p.URL.Raw[:shown]
	}
	return leads
}
