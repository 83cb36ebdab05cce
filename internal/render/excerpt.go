package render

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/report"
)

const ellipsis = "…"

// readable is an example's excerpt, or else its value, as one line without
// indentation or invisible characters.
func readable(e report.Example) report.Excerpt {
	if e.Excerpt == nil {
		return report.Excerpt{Fault: safetext.Line(e.Value)}
	}
	context := func(s string) string { return safetext.Line(strings.ReplaceAll(s, "\t", " ")) }
	x := ownEntry(report.Excerpt{
		Before: context(strings.TrimLeft(e.Excerpt.Before, " \t")),
		Fault:  safetext.Line(e.Excerpt.Fault),
		After:  context(strings.TrimRight(e.Excerpt.After, " \t\r\n")),
	})
	// The parts are harmless one by one, but together may spell a CI runner's "##[".
	if whole := x.Before + x.Fault + x.After; safetext.Line(whole) != whole {
		spelt := strings.NewReplacer("[", `\x5b`).Replace
		return report.Excerpt{Before: spelt(x.Before), Fault: spelt(x.Fault), After: spelt(x.After)}
	}
	return x
}

// fit cuts an excerpt to room cells. The fault is the last to be cut.
func fit(x report.Excerpt, room int) report.Excerpt {
	const leastContext = 8
	before, fault, after := cells(x.Before), cells(x.Fault), cells(x.After)
	if before+fault+after <= room {
		return x
	}
	if lead := min(before, leastContext); lead+fault+min(after, 1) > room {
		return report.Excerpt{Before: keepEnd(x.Before, lead), Fault: keepStart(x.Fault+x.After, room-lead)}
	}
	spare := room - fault
	before = min(before, max(spare-after, spare/2, leastContext))
	return report.Excerpt{Before: keepEnd(x.Before, before), Fault: x.Fault, After: keepStart(x.After, spare-before)}
}

func keepStart(s string, room int) string { return ruler.Truncate(s, room, ellipsis) }

func keepEnd(s string, room int) string {
	if cells(s) <= room {
		return s
	}
	return ruler.TruncateLeft(s, cells(s)-room+cells(ellipsis), ellipsis)
}

// wholeValue reports whether the fault is all of a tag's text or all of the
// line, so that a reader finds it without carets.
func wholeValue(x report.Excerpt) bool {
	return x.Fault != "" && (x.Before == "" && x.After == "" ||
		strings.HasSuffix(x.Before, ">") && strings.HasPrefix(x.After, "</"))
}

// ownEntry drops from an excerpt the neighbouring entries of a one-line file.
func ownEntry(x report.Excerpt) report.Excerpt {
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
