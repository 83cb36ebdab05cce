package suggest

import (
	"math"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// Match is a page that an address most likely became.
type Match struct {
	// Position is the page's place in the set that the index was made from.
	Position int
	// Confidence is from 0 to 1. It orders matches, and is no probability.
	Confidence float64
}

// A match needs a fit of leastFit, and its rank must exceed that of the next best page by leastLead. These and the
// weights in score.go were chosen on one half of the list that docs/performance.md names.
const leastFit, leastLead = 0.75, 0.15

// Find reports false if no page is like the address, or if two are about equally so.
func (x *Index) Find(address weburl.URL) (Match, bool) {
	match, found := x.find(nameOf(address))
	if found {
		return match, true
	}
	path := readable(address.Path())
	if other := otherSpelling.Replace(path); other != path {
		return x.find(nameOf(address.WithRest(other)))
	}
	return Match{}, false
}

func (x *Index) find(old name) (Match, bool) {
	var best, second score
	var position int
	for _, candidate := range x.candidates(&old) {
		switch s := x.score(&old, &x.names[candidate]); {
		case s.rank > best.rank:
			second = best
			best, position = s, candidate
		case s.rank > second.rank:
			second = s
		}
	}
	lead := best.rank - second.rank
	if best.fit < leastFit || lead < leastLead {
		return Match{}, false
	}
	// A close rival lowers the confidence.
	const safeLead = 0.3
	confidence := best.fit - max(0, safeLead-lead)/2
	return Match{Position: position, Confidence: math.Round(100*confidence) / 100}, true
}

// Names reports whether an address has the slug of the page at a position, or one of its numbers.
func (x *Index) Names(address weburl.URL, position int) bool {
	old, page := nameOf(address), &x.names[position]
	return len(old.slug) > 0 && old.letters == page.letters || shares(old.numbers, page.numbers)
}
