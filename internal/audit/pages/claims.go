package pages

import (
	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/page"
)

// claims keeps what the pages say about their date and their languages, to compare that with their entries.
type claims struct {
	modified map[request]date.Value
	// expected has the hreflang links of the first entry that lists each page.
	expected map[request][]checks.Reference
	// alternates are a page's own links. They are kept only where they contradict that entry.
	alternates map[request][]page.Alternate
}

func newClaims() claims {
	return claims{map[request]date.Value{}, map[request][]checks.Reference{}, map[request][]page.Alternate{}}
}

func (c *claims) expect(r request, links []checks.Reference) {
	if len(links) > 0 {
		c.expected[r] = links
	}
}

func (c *claims) note(r request, facts *page.Facts) {
	// A server's Last-Modified is often the time of the last deploy.
	if modified, problem := date.ParseW3C(facts.Modified); problem == date.None && !facts.ModifiedByServer {
		c.modified[r] = modified
	}
	if checks.Disagree(c.expected[r], facts.Alternates) {
		c.alternates[r] = facts.Alternates
	}
}

func (c *claims) compare(file listingFile, logged checks.LoggedEntry, r request) {
	if modified, isStated := c.modified[r]; isStated {
		file.CompareDates(logged, modified)
	}
	if onPage := c.alternates[r]; onPage != nil {
		file.CompareAlternates(logged, onPage)
	}
}
