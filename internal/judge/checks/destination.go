package checks

import (
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// IsRespelling reports whether the address Instead differs from the listed one only in its
// spelling, such as a slash. The usual advice is then to list the other spelling.
func (f PageFault) IsRespelling() bool {
	switch f.cause {
	case "add-slash", "drop-slash", "case", "www", "http", "https":
		return true
	default:
		return false
	}
}

// Pattern is equal for the faults that one finding reports.
func (f PageFault) Pattern() string { return f.rule.ID + "/" + string(f.cause) }

// MarkContradicted says that the server's redirects and the pages' canonicals disagree on the spelling.
func (f *PageFault) MarkContradicted() { f.isContradicted = true }

// MarkIfDeadEnd makes a redirect an error if the answer at its end, which is at the given address, is that no page is there.
func (f *PageFault) MarkIfDeadEnd(end *weburl.URL, answer Answer) {
	if f.rule == catalogue.PageRedirects && f.Instead != "" && answer.isMissing {
		f.cause, f.level = "dead-end", report.Error
		f.note = words.New("pages.note.dead-end", words.Text("url", findings.Short(end.Raw)), words.Nested("why", answer.note))
	}
}

// HasCanonical reports whether the page names this other address as its canonical.
func (a Answer) HasCanonical(address *weburl.URL) bool { return a.canonical == address.Hash() }
