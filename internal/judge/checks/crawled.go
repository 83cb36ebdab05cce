package checks

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// AddOrphan counts an entry whose page a complete crawl did not reach.
func (c *Checked) AddOrphan(logged LoggedEntry) {
	c.Findings.Add(logged.occurrence(catalogue.PageOrphan, "unlinked"))
}

// AddUnlisted counts an indexable page that no sitemap lists. The referrer is empty for the home page.
func AddUnlisted(found *findings.Collector, address, referrer string) {
	o := &findings.Occurrence{Rule: catalogue.PageNotListed, Cause: "linked", Value: address, Page: address}
	if isPaginated(address) {
		o.Cause, o.Level = "paginated", report.Note
	}
	if record := found.Add(o); referrer != "" {
		record.Note("pages.note.linked-from", words.Text("url", referrer))
	}
}

// AddBrokenLink counts a page that does not exist, and that the referrer links to.
func AddBrokenLink(found *findings.Collector, address, referrer string) {
	found.Add(&findings.Occurrence{Rule: catalogue.PageLinkBroken, Cause: "dead", Value: address, Page: address}).
		Note("pages.note.linked-from", words.Text("url", referrer))
}

// isPaginated reports whether an address is a later page of a list, such as "/page/2/" or "?page=2".
func isPaginated(address string) bool {
	address = strings.TrimSuffix(address, "/")
	stem := strings.TrimRight(address, "0123456789")
	if stem == address || !strings.HasSuffix(stem, "/") && !strings.HasSuffix(stem, "=") {
		return false
	}
	stem = stem[:len(stem)-1]
	switch stem[strings.LastIndexAny(stem, "/?&")+1:] {
	case "page", "paged", "pagina":
		return true
	default:
		return false
	}
}
