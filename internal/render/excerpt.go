package render

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/report"
)

const ellipsis = "…"

// printableExcerpt returns an example's excerpt, or else its value, as one line
// without indentation or invisible characters.
func printableExcerpt(e report.Example) report.Excerpt {
	if e.Excerpt == nil {
		return report.Excerpt{Fault: safetext.Line(e.Value)}
	}
	context := func(s string) string { return safetext.Line(strings.ReplaceAll(s, "\t", " ")) }
	x := dropOtherEntries(report.Excerpt{
		Before: context(strings.TrimLeft(e.Excerpt.Before, " \t")),
		Fault:  safetext.Line(e.Excerpt.Fault),
		After:  context(strings.TrimRight(e.Excerpt.After, " \t\r\n")),
	})
	// Each part is escaped, but together they may form "##[", which a CI runner takes for a command.
	if whole := x.Before + x.Fault + x.After; safetext.Line(whole) != whole {
		escape := strings.NewReplacer("[", `\x5b`).Replace
		return report.Excerpt{Before: escape(x.Before), Fault: escape(x.Fault), After: escape(x.After)}
	}
	return x
}

// fitExcerpt shortens an excerpt to width cells. It cuts the text around the fault
// before it cuts the fault.
func fitExcerpt(x report.Excerpt, width int) report.Excerpt {
	const minContext = 8
	before, fault, after := displayWidth(x.Before), displayWidth(x.Fault), displayWidth(x.After)
	if before+fault+after <= width {
		return x
	}
	if lead := min(before, minContext); lead+fault+min(after, 1) > width {
		return report.Excerpt{Before: keepEnd(x.Before, lead), Fault: keepStart(x.Fault+x.After, width-lead)}
	}
	spare := width - fault
	before = min(before, max(spare-after, spare/2, minContext))
	return report.Excerpt{Before: keepEnd(x.Before, before), Fault: x.Fault, After: keepStart(x.After, spare-before)}
}

func keepStart(s string, width int) string { return widthRules.Truncate(s, width, ellipsis) }

func keepEnd(s string, width int) string {
	if displayWidth(s) <= width {
		return s
	}
	return widthRules.TruncateLeft(s, displayWidth(s)-width+displayWidth(ellipsis), ellipsis)
}

// faultIsWholeValue reports whether the fault is all of a tag's text or all of the
// line, so that a reader finds it without carets.
func faultIsWholeValue(x report.Excerpt) bool {
	return x.Fault != "" && (x.Before == "" && x.After == "" ||
		strings.HasSuffix(x.Before, ">") && strings.HasPrefix(x.After, "</"))
}

// dropOtherEntries removes from an excerpt the other entries that are on the same line.
func dropOtherEntries(x report.Excerpt) report.Excerpt {
	for _, tag := range []string{"url>", "sitemap>"} {
		if start := strings.LastIndex(x.Before, "<"+tag); start > 0 && !strings.Contains(x.Before[start:], "</"+tag) {
			x.Before = x.Before[start:]
		}
		if end := strings.Index(x.After, "</"+tag); end >= 0 {
			x.After = x.After[:end+len("</"+tag)]
		}
	}
	return x
}
