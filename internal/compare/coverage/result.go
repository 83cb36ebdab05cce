package coverage

import (
	"time"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/accesslog"
	"github.com/sitemapctl/sitemapctl/internal/read/export"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Result is what the engines did with a site. It holds no visitor's address. Its times are in UTC.
type Result struct {
	// Site is the host that has most of the listed pages.
	Site   string
	Listed int
	// Files are the names of the target's sitemaps, indexes too.
	Files []string
	// Gaps are the sitemaps that were not read whole. With any, an unlisted page may be listed after all.
	Gaps []inventory.Gap
	// Logs and Engines are nil if no log was given. Engines is in the order of [accesslog.Engine].
	Logs    *Logs
	Engines []Engine
	Exports []Export
	// Pages has the listed pages in the sitemaps' order, and then, sorted, those known only from a log or an export.
	Pages []Page
	// Remarks say what limits the worth of the figures.
	Remarks []words.Message
}

// Logs is what all the logs held, of any host.
type Logs struct {
	Files         int
	Formats       []accesslog.Format
	Lines, Unread int
	// OfOtherHosts counts the lines that were read and left out.
	OfOtherHosts int
	// WithNoHost counts the lines that name no host, and are taken to be the site's.
	WithNoHost int
	// LacksScheme says that some visit does not tell http from https.
	LacksScheme bool
	// From and To are zero if no line was read.
	From, To time.Time
	Crawlers [accesslog.Engines]int
	Samples  []UnreadLine
}

// UnreadLine is one of the first lines that could not be read.
type UnreadLine struct {
	File string
	accesslog.Sample
}

// HasSite reports whether some line may be about the site.
func (l *Logs) HasSite() bool { return l.Lines > l.Unread+l.OfOtherHosts }

// Days counts the days of the calendar that the period touches.
func (l *Logs) Days() int {
	if l.From.IsZero() {
		return 0
	}
	return accesslog.DayOf(l.To.UnixMilli()) - accesslog.DayOf(l.From.UnixMilli()) + 1
}

// Method is how a crawler was told from other visitors.
type Method string

// The methods.
const (
	ByAgent  Method = "agent"
	ByRanges Method = "ranges"
	ByDNS    Method = "dns"
)

// Engine is what one engine's page crawlers did on the site.
type Engine struct {
	Engine accesslog.Engine
	Method Method
	// These count listed pages. Failing and Redirected go by the last visit.
	Crawled, NeverCrawled, ChangedSince, Failing, Redirected int
	// Refused counts the failing pages whose status is one that a firewall gives.
	Refused int
	// Unlisted counts the other pages that were visited. With UnlistedIsPartial there are more.
	Unlisted          int
	UnlistedIsPartial bool
	// Visits counts requests, those for assets and sitemaps too.
	Visits, UnlistedVisits int
	// UnlistedFailing counts the unlisted pages whose last visit got an error, and UnlistedFailingVisits all the visits to them.
	UnlistedFailing, UnlistedFailingVisits int
	// PageVisits counts the visits to the pages that were kept, listed or not.
	PageVisits int
	// Fake counts the requests that were left out. Unverified counts those that
	// could not be checked, and were taken by their agent.
	Fake, Unverified int
	// VisitsByDay has a count for each day of the period.
	VisitsByDay []int
	// Sitemaps are the target's files, in the order of [Result.Files].
	Sitemaps []Sitemap
	// Robots is the fetches of RobotsURL: the main host's robots.txt, or another's that stops the engine.
	Robots    Crawl
	RobotsURL string
	// OtherSitemaps are addresses that look like sitemaps and are not the target's, the most visited first.
	OtherSitemaps []Sitemap
	// Patterns group the unlisted pages, the most visited first.
	Patterns []Pattern
}

// IsStoppedByRobots reports whether robots.txt last gave an error at which engines stop crawling.
func (e *Engine) IsStoppedByRobots() bool { return e.Robots.stopsCrawling() }

// OftenFailsOnUnlisted reports whether a large share of the visits went to unlisted pages that fail, as after a
// migration with no redirects. Every site has a dead link or two. Visits to assets would hide the share, so they do not count.
func (e *Engine) OftenFailsOnUnlisted() bool {
	const fewestPages, leastPercent = 3, 10
	return e.UnlistedFailing >= fewestPages && 100*e.UnlistedFailingVisits >= leastPercent*e.PageVisits
}

// Sitemap is what one engine did with one file, and with the pages in it.
type Sitemap struct {
	// URL is the file's name if its address is not known.
	URL     string
	IsIndex bool
	// IsLocated is false if the address is not known, and so neither is Fetches.
	IsLocated       bool
	Fetches         Crawl
	Listed, Crawled int
}

// Pattern is a group of unlisted pages.
type Pattern struct {
	// Pattern has a * where the pages differ.
	Pattern       string
	Pages, Visits int
	// Failing and Redirected count pages, by their last visit.
	Failing, Redirected int
	// Example is the most visited page.
	Example string
}

// Export is one table of a console.
type Export struct {
	Source string
	Engine report.Engine
	Kind   export.Kind
	// Rows and Clicks count every host, and repeats too.
	Rows, Clicks int
	// OfSite counts the site's distinct pages in it.
	OfSite int
	// Capped says that the table stops at the console's limit.
	Capped bool
}

func (r *Result) remark(m words.Message) { r.Remarks = append(r.Remarks, m) }

// NameOf is an engine's name for people.
func NameOf(engine report.Engine) words.Message { return words.New("report.engine." + string(engine)) }

func timeOf(unixMilli int64) time.Time { return time.UnixMilli(unixMilli).UTC().Truncate(time.Second) }
