package coverage

import (
	"cmp"
	"math"
	"net/http"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/accesslog"
	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/export"
	"github.com/sitemapctl/sitemapctl/report"
)

// Page is all that is known of one URL.
type Page struct {
	// URL and LastMod are as the sitemap has them, if the page is listed.
	URL, LastMod string
	Crawls       [accesslog.Engines]Crawl
	// Console is nil if no export has the page.
	Console *Console
	// File is the position in [Result.Files] of the first sitemap that lists the page.
	File   int32
	Listed bool
	// isNoPage marks the row of a sitemap or a robots.txt, which is kept only while the logs are read.
	isNoPage bool
}

// Crawl is one engine's visits to one URL. The zero value is none.
type Crawl struct {
	lastMilli int64
	hits      int32
	status    int16
}

// Hits counts the visits.
func (c Crawl) Hits() int { return int(c.hits) }

// Status is that of the last visit, or 0.
func (c Crawl) Status() int { return int(c.status) }

// Last is the time of the last visit, or zero.
func (c Crawl) Last() time.Time {
	if c.hits == 0 {
		return time.Time{}
	}
	return timeOf(c.lastMilli)
}

// Failed reports whether the last visit got an error.
func (c Crawl) Failed() bool { return c.status >= http.StatusBadRequest }

// Redirected reports whether the last visit was sent elsewhere.
func (c Crawl) Redirected() bool { return isRedirect(int(c.status)) }

// wasRefused reports whether the last visit got an answer that firewalls give.
func (c Crawl) wasRefused() bool {
	return c.status == http.StatusUnauthorized || c.status == http.StatusForbidden || c.status == http.StatusTooManyRequests
}

// stopsCrawling is for a robots.txt. Any other error only means that there are no rules.
func (c Crawl) stopsCrawling() bool {
	return c.status >= http.StatusInternalServerError || c.status == http.StatusTooManyRequests
}

func isRedirect(status int) bool { return status/100 == 3 && status != http.StatusNotModified }

// add gives the same result in any order. If two visits have the same time, a redirect counts
// as the earlier one (as from http to https). Otherwise the higher status counts as the later one.
func (c *Crawl) add(other Crawl) {
	c.hits = int32(min(int64(c.hits)+int64(other.hits), math.MaxInt32))
	isLater := other.lastMilli > c.lastMilli
	if other.lastMilli == c.lastMilli {
		isLater = other.status > c.status
		if other.Redirected() != c.Redirected() {
			isLater = c.Redirected()
		}
	}
	if isLater {
		c.lastMilli = other.lastMilli
		c.status = other.status
	}
}

// LastCrawl has the last visit by any engine. A firewall may refuse one engine a page
// that works, so a refusal counts only if no engine got another answer.
func (p *Page) LastCrawl() Crawl {
	var answered, refused Crawl
	for _, crawl := range p.Crawls {
		if crawl.wasRefused() {
			refused.add(crawl)
		} else {
			answered.add(crawl)
		}
	}
	return cmp.Or(answered, refused)
}

// ChangedSinceCrawl reports whether the page's lastmod is later than an engine's
// last visit. A date with no time stands for the start of its day.
func (p *Page) ChangedSinceCrawl(engine accesslog.Engine) bool {
	return p.Crawls[engine].hits > 0 && p.changedAfter(p.Crawls[engine].lastMilli)
}

func (p *Page) changedAfter(unixMilli int64) bool {
	if p.LastMod == "" {
		return false
	}
	value, problem := date.ParseW3C(p.LastMod)
	if problem != date.None {
		mended, _ := date.Mend(p.LastMod, date.UnknownOrder)
		value, problem = date.ParseW3C(mended)
	}
	return problem == date.None && 1000*value.Unix > unixMilli
}

// Console is what the exports say of a page.
type Console struct {
	// HasClicks is false if no export of performance has the page.
	HasClicks           bool
	Clicks, Impressions int
	// ListedAs is the listed URL that differs from an unlisted one only in its scheme, "www." or last slash.
	ListedAs string
	// Indexing has one element for each engine that says whether the page is indexed.
	Indexing []Indexing
}

// Indexing is what one engine says about whether a page is in its index.
type Indexing struct {
	Engine report.Engine
	export.Page
}

// IsIndexed is false for a page that is left out.
func (i Indexing) IsIndexed() bool { return i.Indexing == export.InIndex }

// Clicks is 0 if no export has any for the page.
func (p *Page) Clicks() int {
	if p.Console == nil {
		return 0
	}
	return p.Console.Clicks
}

// Indexing is that of the first engine that leaves the page out, or else of
// the first that has indexed it. It is nil if no export says.
func (p *Page) Indexing() *Indexing {
	if p.Console == nil || len(p.Console.Indexing) == 0 {
		return nil
	}
	for i, word := range p.Console.Indexing {
		if !word.IsIndexed() {
			return &p.Console.Indexing[i]
		}
	}
	return &p.Console.Indexing[0]
}
