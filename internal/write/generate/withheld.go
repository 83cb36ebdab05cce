package generate

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/source"
)

// withheldPages are the pages of a folder or a crawl that exist, and that the site keeps out of search.
type withheldPages struct {
	// why has the reason for each page, by the key of each of its addresses.
	why map[string]source.Omission
	// all counts the pages, and listed those of them that the current sitemap has.
	all, listed reasons
	firstListed string
}

// reasons counts pages by why they are withheld.
type reasons map[source.Omission]int

func (r reasons) total() (pages int) {
	for _, count := range r {
		pages += count
	}
	return pages
}

// advice is for the most common reason.
func (r reasons) advice() words.Message {
	switch max(r[source.NotCanonical], r[source.NoIndex], r[source.Blocked]) {
	case r[source.NotCanonical]:
		return words.New("generate.withheld.not-canonical")
	case r[source.NoIndex]:
		return words.New("generate.withheld.noindex")
	default:
		return words.New("generate.withheld.blocked")
	}
}

// Withhold takes a page that the site keeps out of search.
func (g *generator) Withhold(page source.Withheld) {
	if !g.isChosen(&page.Addresses[0]) {
		return
	}
	w := &g.withheld
	if w.why == nil {
		*w = withheldPages{why: map[string]source.Omission{}, all: reasons{}, listed: reasons{}}
	}
	w.all[page.Why]++
	for _, address := range page.Addresses {
		w.why[address.Key()] = page.Why
	}
}

// noteGone takes a URL that the current sitemap has and the new one lacks.
func (w *withheldPages) noteGone(u *weburl.URL) {
	why, isWithheld := w.why[u.Key()]
	if !isWithheld {
		return
	}
	w.listed[why]++
	if w.firstListed == "" {
		w.firstListed = strings.Clone(u.Raw)
	}
}

// areNearlyAll reports whether the site keeps nearly all its pages out of search. Many sites do that to half, such as their tags.
func (w *withheldPages) areNearlyAll(written int) bool {
	return w.all.total() >= max(fewestGone, 4*written)
}
