package checks

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/page"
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
		case "other-site", "home", "locked", "dead-end":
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

// MarkIfWidespread makes the fault an error of the site if enough of the checked pages share its cause.
// For most causes that takes over two thirds of them. For those that are hardly ever meant, a few are enough.
func (f *PageFault) MarkIfWidespread(sharing, checked int) {
	isFunnel := f.rule == catalogue.PageRedirects && f.cause == "other"
	isRarelyMeant := isFunnel || f.NamesHomeAsCanonical() || slices.Contains(f.rule.LosingCauses, f.cause)
	if sharing < page.LeastCopies || !isRarelyMeant && 3*sharing <= 2*checked {
		return
	}
	f.isWidespread = true
	if isFunnel {
		f.cause = "one-page"
	}
}

// adviseCorrectingTheSite replaces the usual advice, which is to take the pages out of the sitemap.
func adviseCorrectingTheSite(fault PageFault, record findings.Record) {
	switch fault.cause {
	case "locked", "home-copy", "listing": // Their usual advice is about the site already.
	case "other-site":
		record.Advise(catalogue.TopicAddress, "pages.site-wide.other-site")
	default:
		record.Advise(catalogue.NoTopic, "pages.site-wide."+fault.rule.ID)
	}
}
