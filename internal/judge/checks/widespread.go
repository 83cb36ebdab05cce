package checks

import (
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/judge/verdict"
)

// SharedCause is equal for the faults of two pages that one failure of the site can explain. It is empty for a fault
// that should be corrected in the sitemap however many pages have it, such as a missing slash.
func (f PageFault) SharedCause() string {
	kind := f.rule.ID + "/" + string(f.cause)
	switch f.rule {
	case catalogue.PageMissing, catalogue.PageNoindex, catalogue.PageSoft404:
		if f.cause != "no-file" {
			return kind
		}
	case catalogue.PageRedirects, catalogue.PageNotCanonical:
		switch f.cause {
		case "other-site", "home", "locked":
			return kind
		case "other":
			return kind + " " + f.Instead
		}
	}
	return ""
}

// SharedCauseInFile is SharedCause for the pages of one file. A whole file of noindex pages is
// usually a section that should not be listed, so the usual advice is right for it.
func (f PageFault) SharedCauseInFile() string {
	if f.rule == catalogue.PageNoindex {
		return ""
	}
	return f.SharedCause()
}

// countAsWidespread counts the page as lost, whatever the rule usually costs, and advises correcting the site.
func (c *Checked) countAsWidespread(o *findings.Occurrence, fault PageFault, record findings.Record) {
	if fault.rule.Cost != catalogue.CostsURL {
		c.Findings.Ledger.LoseEntry(&verdict.Error{Rule: o.Rule, Cause: o.Cause, Engines: catalogue.AllEngines, Entry: o.Entry})
	}
	switch {
	case fault.cause == "locked":
	case fault.cause == "other-site":
		record.Advise(catalogue.TopicAddress, "pages.site-wide.other-site")
	case fault.rule == catalogue.PageNoindex:
		record.Advise(catalogue.TopicVisibility, "pages.site-wide.page-noindex")
	default:
		record.Advise(catalogue.NoTopic, "pages.site-wide."+fault.rule.ID)
	}
}
