package crawl

import (
	"slices"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// settleEntries decides which candidates become entries. It needs the whole site, so it runs after the crawl.
func (m *mapper) settleEntries() {
	slices.SortFunc(m.candidates, func(a, b candidate) int { return strings.Compare(a.Loc, b.Loc) })
	buildTime := m.hasOneServerDate()
	copies := newQueryCopies()
	for _, c := range m.candidates {
		copies.add(c.Loc, c.Content.Parts)
	}
	var copied []string
	for _, c := range m.candidates {
		if c.serverDate && buildTime {
			c.LastMod = ""
		}
		switch {
		case c.looksMissing && m.crawler.CanTellSoft404():
			m.omit(softMissing, c.Loc, "")
		case m.repeatsDirectory(c.Loc):
			m.omit(notCanonical, c.Loc, "")
		case copies.isCopy(c.Loc, c.Content.Parts):
			copied = append(copied, c.Loc)
		default:
			m.Entries = append(m.Entries, c.Entry)
		}
	}
	if len(copied) > 0 {
		m.Notes = append(m.Notes, words.New("source.query-copies", words.Count(len(copied)), words.Text("url", copied[0])))
	}
	if buildTime {
		m.Notes = append(m.Notes, words.New("crawl.note.build-time"))
	}
}

// repeatsDirectory reports whether loc is "/a/index.html" and "/a/" is there too.
func (m *mapper) repeatsDirectory(loc string) bool {
	dir := WithoutIndexName(loc)
	if dir == loc {
		return false
	}
	_, found := slices.BinarySearchFunc(m.candidates, dir, func(c candidate, loc string) int { return strings.Compare(c.Loc, loc) })
	return found
}

// WithoutIndexName turns the address of a directory's index page into that of the directory.
func WithoutIndexName(address string) string {
	for _, name := range []string{"/index.html", "/index.htm", "/index.php"} {
		if dir, found := strings.CutSuffix(address, name); found && !strings.Contains(dir, "?") {
			return dir + "/"
		}
	}
	return address
}

// hasOneServerDate reports whether many pages have a Last-Modified, nearly all within ten minutes. Such a date
// is when the site was deployed or its cache was filled, and not when the page changed.
func (m *mapper) hasOneServerDate() bool {
	const many, span = 20, 10 * time.Minute
	var times []time.Time
	for _, c := range m.candidates {
		if when, err := time.Parse(time.RFC3339, c.LastMod); c.serverDate && err == nil {
			times = append(times, when)
		}
	}
	if len(times) < many {
		return false
	}
	slices.SortFunc(times, time.Time.Compare)
	stragglers := len(times) / 20
	return times[len(times)-1-stragglers].Sub(times[stragglers]) <= span
}
