// Package change tells how the pages that a site lists have changed, and
// notifies search engines of it by IndexNow.
package change

import (
	"cmp"
	"math"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// Snapshot is the distinct pages that a target lists. The zero value is empty.
type Snapshot struct {
	parser weburl.Parser
	pages  map[string]page // by weburl's Key
}

// page has its values as written, but for a password.
type page struct{ loc, lastMod string }

// Add notes an entry. An invalid URL is told apart by its text. A page that is
// listed twice has the later of its dates, so that order does not matter.
func (s *Snapshot) Add(loc, lastMod string) {
	if loc == "" {
		return
	}
	loc = strings.Clone(weburl.Redact(loc))
	key := loc
	var address weburl.URL
	if s.parser.Parse(loc, &address) == weburl.None {
		address = address.Strict() // as fix and generate write it
		key = address.Key()
	}
	if first, listed := s.pages[key]; listed {
		if compareDates(lastMod, first.lastMod) <= 0 {
			return
		}
		loc = first.loc
	}
	if s.pages == nil {
		s.pages = map[string]page{}
	}
	s.pages[key] = page{loc, strings.Clone(lastMod)}
}

// compareDates orders lastmod values by their instants. Those that name none
// come first, in the order of their text.
func compareDates(a, b string) int {
	if a == b {
		return 0
	}
	first, second := instant(a), instant(b)
	if first == noInstant && second == noInstant {
		return strings.Compare(a, b)
	}
	return cmp.Compare(first, second)
}

const noInstant = math.MinInt64

func instant(lastMod string) int64 {
	value, problem := date.ParseW3C(lastMod)
	if problem == date.None {
		return value.Unix
	}
	// Mending cuts a time with no zone to its day, which would hide a change.
	if mended, ok := date.Mend(lastMod, date.UnknownOrder); ok {
		value, _ = date.ParseW3C(mended)
		if value.Precision > date.Day || !strings.Contains(lastMod, ":") {
			return value.Unix
		}
	}
	return noInstant
}
