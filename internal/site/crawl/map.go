package crawl

import (
	"net/http"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/read/page"
	"github.com/sitemapctl/sitemapctl/internal/read/robots"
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
	// Refused are the pages that answered 403. A few are normal, such as an
	// admin area, so they are no Gaps unless the caller knows them to be public.
	Refused []string
	// NeedsScript says that the links seem to come from JavaScript, as a Note
	// tells. That is a guess, but reason enough not to replace a larger sitemap.
	NeedsScript bool
}

// Entry is a page for a sitemap. LastMod is a W3C date, or empty.
type Entry struct{ Loc, LastMod string }

// omission is a reason why a page that was reached is not an Entry.
type omission uint8

const (
	noIndex omission = iota
	notCanonical
	closedToEngines
	softMissing
	broken
	refused
	omissionCount
)

var omissionKeys = [omissionCount]string{
	"crawl.note.noindex", "crawl.note.not-canonical", "crawl.note.closed",
	"crawl.note.soft-404", "crawl.note.broken", "crawl.note.refused",
}

// mapper builds a Map from the pages of a crawl.
type mapper struct {
	Map
	crawler *Crawler
	limits  Limits
	robots  *robots.File

	candidates []candidate
	lost       int
	homePage   *Page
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

func (m *mapper) add(p *Page) {
	if p.Referrer == "" {
		m.homePage = p
	}
	if m.limits.excludes(p.URL) {
		return
	}
	if p.Outcome == Found && p.Facts.TooManyLinks {
		m.lose(p, words.New("crawl.too-many-links", words.Count(page.MaxLinks)))
	}
	switch {
	case p.Outcome == Refused && !p.isRebuff() && p.Status >= http.StatusBadRequest && p.Referrer != "":
		m.omit(refused, p.URL.Raw, p.Referrer)
		if p.hides() {
			m.Refused = append(m.Refused, p.URL.Raw)
		}
	case p.Outcome == Failed, p.Outcome == Refused:
		m.lose(p, p.Trouble())
	case p.Outcome == Missing && p.Referrer != "":
		m.omit(broken, p.URL.Raw, p.Referrer)
	case p.Outcome != Found || !p.Facts.HTML || p.Facts.Empty:
	case p.NoIndex():
		m.omit(noIndex, p.URL.Raw, p.Referrer)
	case ClosedToEngines(m.robots, p.URL):
		m.omit(closedToEngines, p.URL.Raw, p.Referrer)
	case p.Indexable():
		m.candidates = append(m.candidates, candidate{Entry{p.URL.Raw, p.Facts.Modified}, p.Facts.ModifiedByServer, p.LooksMissing})
	default:
		m.omit(notCanonical, p.URL.Raw, p.Referrer)
	}
}

// ClosedToEngines reports whether file keeps any search engine from address.
func ClosedToEngines(file *robots.File, address weburl.URL) bool {
	return slices.ContainsFunc([]robots.Agent{robots.Google, robots.Bing, robots.Yandex}, func(agent robots.Agent) bool {
		_, blocked := file.For(agent).Blocks(address.RequestURI())
		return blocked
	})
}

func (m *mapper) lose(p *Page, why words.Message) {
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

func (m *mapper) finish(reach *Reach) *Map {
	m.settleEntries()
	m.findGaps(reach)
	for why, o := range m.omitted {
		if o.count > 0 {
			m.Notes = append(m.Notes, words.New(omissionKeys[why], words.Count(o.count), words.Text("url", o.url), words.Text("referrer", o.referrer)))
		}
	}
	if home := m.homePage; home != nil && home.Outcome == Found {
		if canonical, other := home.Facts.CanonicalOtherThan(home.URL); other && canonical.Origin != m.Home.Origin {
			m.Notes = append(m.Notes, words.New("crawl.note.other-origin",
				words.Text("named", string(canonical.Origin)), words.Text("crawled", string(m.Home.Origin))))
		}
	}
	m.NeedsScript = reach.NeedsScript
	if m.NeedsScript {
		m.Notes = append(m.Notes, words.New("crawl.note.script", words.Text("url", m.Home.Raw)))
	}
	return &m.Map
}

func (m *mapper) findGaps(reach *Reach) {
	home := words.Text("url", m.Home.Raw)
	if m.lost > maxNamed {
		m.gap("crawl.gap.more", words.Count(m.lost-maxNamed))
	}
	switch {
	case !reach.NoHome || m.lost > 0:
	case m.homePage == nil:
		m.gap("crawl.gap.closed", home)
	case m.homePage.Outcome == Redirects:
		m.gap("crawl.gap.moved", home, words.Text("location", weburl.Redact(m.homePage.Location.Raw)))
	case m.homePage.Outcome == Found:
		m.gap("crawl.gap.not-html", home)
	default:
		m.gap("crawl.gap.page", home, words.Nested("trouble", m.homePage.Trouble()))
	}
	// Past a quarter of the site, refusals are bot protection and no private area.
	if 4*len(m.Refused) > reach.Visited {
		m.gap("crawl.gap.refused", words.Count(len(m.Refused)), words.Text("url", m.Refused[0]))
	}
	if m.crawler.GaveUp() {
		m.gap("crawl.gap.gave-up", words.Count(MaxRebuffs))
	}
	if reach.Truncated {
		m.gap("crawl.gap.max-pages", words.Count(m.limits.MaxPages))
	}
	if reach.Endless != "" {
		m.gap("crawl.gap.endless", words.Text("url", reach.Endless))
	}
}
