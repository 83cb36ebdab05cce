package crawl

import (
	"cmp"
	"context"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
)

// DefaultMaxPages is the value of --max-pages unless it is given.
const DefaultMaxPages = 100_000

// Limits bound a crawl.
type Limits struct {
	// MaxPages is how many addresses may be fetched.
	MaxPages int
	// Exclude, if set, names the pages that the caller has no use for. Links
	// from one of them to another are not followed.
	Exclude func(weburl.URL) bool
}

func (l Limits) excludes(address weburl.URL) bool { return l.Exclude != nil && l.Exclude(address) }

// Extent is how far a crawl came.
type Extent struct {
	// Visited counts the addresses that were fetched, of those Queued so far.
	Visited, Queued int
	// Truncated says that MaxPages was not enough.
	Truncated bool
	// Endless is the start of an address whose links grow longer without end, if there is one.
	Endless string
	// Hidden counts the pages whose links are not all known, because the page
	// failed, was refused or has too many links.
	Hidden      int
	FirstHidden string
	// NoHome says that the home page was not found or is closed.
	NoHome bool
	// NeedsScript says that the home page seems to get its links from JavaScript.
	NeedsScript bool
	// MovedTo is where the home page redirects, if that is another origin. Otherwise it is nil.
	MovedTo *weburl.URL

	met metLinks
}

// Whole reports whether every link of the site was followed.
func (e *Extent) Whole() bool {
	return e.Visited == e.Queued && !e.Truncated && e.Endless == "" && e.Hidden == 0 && !e.NoHome && !e.NeedsScript
}

// Linked reports whether the crawl met the page in any spelling, fetched or not.
func (e *Extent) Linked(address weburl.URL) bool {
	address = address.WithoutTracking()
	return e.met.hasPage(&address)
}

// Follow visits the home page and, breadth first, each page of the site that
// links lead to, once. It obeys robots.txt and nofollow, and drops tracking parameters.
func (c *Crawler) Follow(ctx context.Context, limits Limits, each func(*fetched.Page, *Extent)) *Extent {
	f := &frontier{crawler: c, limits: limits, met: metLinks{map[uint64]struct{}{}, map[uint64]struct{}{}}}
	extent := &Extent{NoHome: true, met: f.met}
	f.add([]weburl.URL{c.Home.WithoutTracking()}, step{referrer: noReferrer})
	extent.Queued = len(f.queue)

	get := func(ctx context.Context, address weburl.URL) *visit {
		v := c.visit(ctx, address, true)
		if v == nil {
			return nil
		}
		if v.Outcome == fetched.Found {
			v.Exclusion = c.exclusionOf(ctx, v)
		}
		f.keepNewLinks(v)
		return v
	}
	c.visitInOrder(ctx, &f.queue, get, func(index int, v *visit) {
		came := f.steps[index]
		if came.referrer == noReferrer {
			extent.noteHome(&v.Page, c.Home.Origin)
		} else {
			v.Referrer = f.queue[came.referrer]
		}
		next := step{referrer: int32(index)}
		if v.Outcome == fetched.Redirects {
			next = step{referrer: came.referrer, redirects: came.redirects + 1}
		}
		if next.redirects <= fetch.MaxRedirects && extent.MovedTo == nil {
			f.add(extent.listableLinks(v), next)
		}
		if mayHideLinks(&v.Page) && !limits.excludes(v.URL) {
			extent.Hidden++
			extent.FirstHidden = cmp.Or(extent.FirstHidden, v.URL.Raw)
		}
		extent.Visited++
		extent.Queued = len(f.queue)
		extent.Truncated = f.full
		each(&v.Page, extent)
	})
	return extent
}

// noteHome takes the home page, or a page that it redirects to.
func (e *Extent) noteHome(p *fetched.Page, origin weburl.Origin) {
	switch {
	case p.Outcome == fetched.Found && p.Facts.HTML:
		e.NoHome = false
		e.NeedsScript = p.Facts.NeedsScript
	case p.Outcome == fetched.Redirects && p.Location != nil && p.Location.Origin != origin:
		e.MovedTo = p.Location
	}
}

// listableLinks drops the links that are too long for a sitemap. If the page's own address is
// very long too, the links are growing without end, and Endless is set.
func (e *Extent) listableLinks(v *visit) []weburl.URL {
	links := slices.DeleteFunc(v.newLinks, func(link weburl.URL) bool { return len(link.String()) >= maxAddress })
	if len(links) < len(v.newLinks) && len(v.URL.Raw) > maxAddress/2 && e.Endless == "" {
		const shown = 100
		e.Endless = v.URL.Raw[:shown]
	}
	return links
}
