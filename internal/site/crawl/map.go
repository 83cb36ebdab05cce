package crawl

import (
	"net/http"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/page"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// Map is what a survey found.
type Map struct {
	// Home is where the site turned out to be.
	Home weburl.URL
	// Entries are the indexable, canonical pages, sorted.
	Entries []Entry
	// Gaps say why pages may be missing. A Map with any must not replace a sitemap.
	Gaps []words.Message
	// Notes say what was left out, and what else is worth knowing.
	Notes []words.Message
	// Refused are the pages that answered 403. A few are normal, such as an admin area, so they
	// are not in Gaps. The caller may know that one of them should be public.
	Refused []string
	// Blank are the pages that answered 200 with no content, as PHP does when it
	// fails. Like Refused, they are not in Gaps.
	Blank []string
	// Withheld are the pages that the site keeps out of search. The Notes count them too.
	Withheld []Withheld
	// NeedsScript says that the links seem to come from JavaScript. One of the Notes says so too.
	// It is a guess, but the Map should then not replace a larger sitemap.
	NeedsScript bool
	// HomeIsPlaceholder says that the home page only has a notice such as "coming soon".
	HomeIsPlaceholder bool
}

// Entry is a page for a sitemap. LastMod is a W3C date, or empty.
type Entry struct {
	Loc, LastMod string
	Content      page.Content
}

// Withheld is a page of which [page.Exclusion.IsWithheld] is true.
type Withheld struct {
	Loc string
	Why page.Exclusion
}

// omission is a reason why a page that was reached is not an Entry.
type omission uint8

const (
	noIndex omission = iota
	notCanonical
	closedToEngines
	errorPage
	lateRefresh
	softMissing
	broken
	refused
	blank
	omissionCount
)

var omissionKeys = [omissionCount]string{
	"crawl.note.noindex", "crawl.note.not-canonical", "crawl.note.closed", "crawl.note.error-page", "crawl.note.refresh",
	"crawl.note.soft-404", "crawl.note.broken", "crawl.note.refused", "source.blank-pages",
}

var omissionOf = [...]omission{page.ErrorPage: errorPage, page.Refreshes: lateRefresh, page.NoIndex: noIndex,
	page.NotCanonical: notCanonical, page.Blocked: closedToEngines}

// mapper builds a Map from the pages of a crawl.
type mapper struct {
	Map
	crawler *Crawler
	limits  Limits

	candidates []candidate
	lost       int
	homePage   *fetched.Page
	omitted    [omissionCount]struct {
		count         int
		url, referrer string
	}
}

type candidate struct {
	Entry
	serverDate, looksMissing bool
}

// maxNamed is how many lost pages are named one by one.
const maxNamed = 10

func (m *mapper) add(p *fetched.Page) {
	if p.Referrer == "" {
		m.homePage = p
	}
	if m.limits.excludes(p.URL) {
		return
	}
	if p.Outcome == fetched.Found && p.Facts.TooManyLinks {
		m.lose(p, words.New("crawl.too-many-links", words.Count(page.MaxLinks)))
	}
	switch {
	case p.Outcome == fetched.Refused && !isUnserved(p) && p.Status >= http.StatusBadRequest && p.Referrer != "":
		m.omit(refused, p.URL.Raw, p.Referrer)
		if mayHideLinks(p) {
			m.Refused = append(m.Refused, p.URL.Raw)
		}
	case p.Outcome == fetched.Failed, p.Outcome == fetched.Refused:
		m.lose(p, p.Explanation())
	case p.Outcome == fetched.Missing && p.Referrer != "":
		m.omit(broken, p.URL.Raw, p.Referrer)
	case p.Outcome == fetched.Found && p.Facts.Empty && p.Status == http.StatusOK:
		m.omit(blank, p.URL.Raw, p.Referrer)
		m.Blank = append(m.Blank, p.URL.Raw)
	case p.Outcome != fetched.Found || p.Exclusion == page.NotAPage:
	case p.Exclusion != page.NotExcluded:
		m.omit(omissionOf[p.Exclusion], p.URL.Raw, p.Referrer)
		if p.Exclusion.IsWithheld() {
			m.Withheld = append(m.Withheld, Withheld{p.URL.Raw, p.Exclusion})
		}
	default:
		m.candidates = append(m.candidates, candidate{Entry{p.URL.Raw, p.Facts.Modified, p.Facts.Content}, p.Facts.ModifiedByServer, p.LooksMissing})
	}
}

func (m *mapper) lose(p *fetched.Page, why words.Message) {
	m.lost++
	if m.lost <= maxNamed {
		m.gap("crawl.gap.page", words.Text("url", p.URL.Raw), words.Nested("trouble", why))
	}
}

func (m *mapper) omit(why omission, url, referrer string) {
	o := &m.omitted[why]
	o.count++
	if o.count == 1 {
		o.url, o.referrer = url, referrer
	}
}

func (m *mapper) gap(key string, args ...words.Arg) { m.Gaps = append(m.Gaps, words.New(key, args...)) }

func (m *mapper) finish(extent *Extent) *Map {
	m.settleEntries()
	m.findGaps(extent)
	for why, o := range m.omitted {
		if o.count > 0 {
			m.Notes = append(m.Notes, words.New(omissionKeys[why], words.Count(o.count), words.Text("url", o.url), words.Text("referrer", o.referrer)))
		}
	}
	if home := m.homePage; home != nil && home.Outcome == fetched.Found {
		m.HomeIsPlaceholder = home.Facts.Gist.IsPlaceholder
		if canonical, other := home.Facts.CanonicalOtherThan(home.URL); other && canonical.Origin != m.Home.Origin {
			m.Notes = append(m.Notes, words.New("crawl.note.other-origin",
				words.Text("named", string(canonical.Origin)), words.Text("crawled", string(m.Home.Origin))))
		}
	}
	m.NeedsScript = extent.NeedsScript
	if m.NeedsScript {
		m.Notes = append(m.Notes, words.New("crawl.note.script", words.Text("url", m.Home.Raw)))
	}
	return &m.Map
}

func (m *mapper) findGaps(extent *Extent) {
	home := words.Text("url", m.Home.Raw)
	if m.lost > maxNamed {
		m.gap("crawl.gap.more", words.Count(m.lost-maxNamed))
	}
	switch {
	case !extent.NoHome || m.lost > 0:
	case m.homePage == nil:
		m.gap("crawl.gap.closed", home)
	case m.homePage.Outcome == fetched.Redirects && m.homePage.Location != nil:
		m.gap("crawl.gap.moved", home, words.Text("location", weburl.Redact(m.homePage.Location.Raw)))
	case m.homePage.Outcome == fetched.Found:
		m.gap("crawl.gap.not-html", home)
	default:
		m.gap("crawl.gap.page", home, words.Nested("trouble", m.homePage.Explanation()))
	}
	// If over a quarter of the site is refused, the cause is bot protection and not a private area.
	if 4*len(m.Refused) > extent.Visited {
		m.gap("crawl.gap.refused", words.Count(len(m.Refused)), words.Text("url", m.Refused[0]))
	}
	if m.crawler.GaveUp() {
		m.gap("crawl.gap.gave-up", words.Count(MaxUnservedInARow))
	}
	if extent.Truncated {
		m.gap("crawl.gap.max-pages", words.Count(m.limits.MaxPages))
	}
	if extent.Endless != "" {
		m.gap("crawl.gap.endless", words.Text("url", extent.Endless))
	}
}
