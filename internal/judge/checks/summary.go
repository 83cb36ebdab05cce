package checks

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// summary is what the checks that span several files need to know of one.
type summary struct {
	listing listing
	// newest is the latest believable lastmod, or zero.
	newest date.Value
	// childDates has the lastmod of each entry of an index, or zero.
	childDates entryDates
	// digest is equal for two files with the same entries in the same order.
	digest uint64
}

// entryDates has a date for some of a file's entries.
type entryDates []date.Value

func (d *entryDates) set(entry int, value date.Value) {
	if missing := entry - len(*d); missing > 0 && entry <= maxLogged {
		*d = append(*d, make([]date.Value, missing)...)
		(*d)[entry-1] = value
	}
}

func (d *entryDates) of(entry int) (value date.Value, known bool) {
	if entry <= len(*d) {
		value = (*d)[entry-1]
	}
	return value, value != date.Value{}
}

// noteDate takes the believable lastmod of the current entry.
func (p *pass) noteDate(value date.Value) {
	if value.Unix > p.summary.newest.Unix {
		p.summary.newest = value
	}
	switch {
	case p.isIndex():
		p.summary.childDates.set(p.number, value)
	case p.references != nil:
		p.references.dates.set(p.number, value)
	}
}

var digestSeed = maphash.MakeSeed()

// addToDigest takes an entry's URL or date. Its changefreq and priority are left out, since they tell no two files apart.
func (s *summary) addToDigest(value uint64) {
	const oddMultiplier = 0x9e3779b97f4a7c15
	s.digest = s.digest*oddMultiplier + value
}

func (s *summary) addTextToDigest(text string) { s.addToDigest(maphash.String(digestSeed, text)) }

func (s *summary) addExtensionsToDigest(e *parse.Entry) {
	for i := range e.Tags {
		tag := &e.Tags[i]
		if !tag.Role.IsExtension() {
			continue
		}
		if tag.Text != "" {
			s.addTextToDigest(tag.Text)
		}
		for j := range tag.Attrs {
			s.addTextToDigest(tag.Attrs[j].Value)
		}
	}
}

// listing says whose pages a file lists.
type listing struct {
	// first is the first valid URL, or empty.
	first string
	// onOwnOrigin says that some page is on the site's origin, and underHome that some is under its path too.
	onOwnOrigin, underHome bool
	// variants are the origins that differ from the site's only in scheme or "www.", and have a page under its path.
	variants []weburl.Origin
	// onPublicHost says that some page is not on a development host.
	onPublicHost bool
}

// note takes a listed page. It is needed only until one is underHome and one is onPublicHost.
func (l *listing) note(page, home *weburl.URL, isDev bool) {
	if l.first == "" {
		l.first = strings.Clone(page.Raw)
	}
	l.onPublicHost = l.onPublicHost || !isDev
	if l.underHome || !weburl.SameSite(page.Origin, home.Origin) {
		return
	}
	dir, path := home.Dir(), page.CleanPath()
	isUnder := strings.HasPrefix(path, dir) || path == dir[:len(dir)-1]
	switch {
	case page.Origin == home.Origin:
		l.onOwnOrigin, l.underHome = true, isUnder
	case isUnder && !slices.Contains(l.variants, page.Origin):
		l.variants = append(l.variants, page.Origin)
	}
}

func (l *listing) merge(other *listing) {
	if l.first == "" {
		l.first = other.first
	}
	l.onOwnOrigin = l.onOwnOrigin || other.onOwnOrigin
	l.underHome = l.underHome || other.underHome
	l.onPublicHost = l.onPublicHost || other.onPublicHost
	for _, origin := range other.variants {
		if !slices.Contains(l.variants, origin) {
			l.variants = append(l.variants, origin)
		}
	}
}
