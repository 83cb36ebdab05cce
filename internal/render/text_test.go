package render

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/testkit/proptest"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

func textOf(t *testing.T, r *report.Report) string {
	t.Helper()
	return written(t, r, Text, Options{})
}

func TestTextOfACleanFile(t *testing.T) {
	const want = `sitemap.xml   urlset, 1,200 URLs, 117.2 KB

The sitemap is in order. Search engines can read the sitemap, and nothing in it needs correcting. The pages that it lists were not checked.

Verdicts (predicted from each search engine's published rules)
  Protocol, Yandex, Google, Bing   accepted

No errors or warnings
`
	if got := textOf(t, reportOf("sitemap.xml", fileOf("sitemap.xml", 1200))); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestTextGoesFromTheServerToTheGenerator(t *testing.T) {
	has(t, textOf(t, mixedReport("s.xml")),
		"runs the server", "sitemap-blocked", "sitemap-redirects",
		"manages the CMS", "url-invalid", "url-duplicate",
		"repairs url-invalid.", "does not update", "    sitemapctl fix s.xml --out fixed/\n",
		"Notes", "tag-order", "Verdicts", "3 errors, 1 warning, 1 note\n")
}

func TestTextPointsAtTheFault(t *testing.T) {
	wide := report.Example{Line: 12, Column: 9, Value: "&", Note: "write &amp;",
		Excerpt: &report.Excerpt{Before: "\t\t<loc>\t/日本?a", Fault: "&", After: "b</loc>"}}
	dated := report.Example{Line: 130, Column: 12, Value: "ayer", Page: shop + "/a",
		Excerpt: &report.Excerpt{Before: "<lastmod>", Fault: "ayer", After: "</lastmod>"}}
	f := findingOf(catalogue.XMLBareAmpersand, "Broken", wide, dated)
	f.Count = 1002
	has(t, textOf(t, reportOf("s.xml", fileOf("s.xml", 1, f))), `
  error  Broken   xml-bare-ampersand
      12:9 │ <loc> /日本?a&b</loc>
           │              ^  write &amp;
    130:12 │ <lastmod>ayer</lastmod>
           │ └ in the entry for https://shop.example/a
           │ and 1,000 more
    Do this.
`)
}

func TestTextSaysASharedFaultOnce(t *testing.T) {
	text := textOf(t, shardedReport(500))
	has(t, text, "501 files, 5,000 URLs", "1,000 URLs are relative", "in 500 files", "s-1.xml", "/a1", "s-25.xml", "/a25",
		"Also in 475 more files.", "4,000 of 5,000 URLs usable", "1 error\n")
	if lines := strings.Count(text, "\n"); lines > 100 {
		t.Errorf("%d lines:\n%s", lines, text)
	}
}

func TestTextKeepsCausesAndLevelsApart(t *testing.T) {
	r := shardedReport(3)
	r.Files[2].Findings[0].Cause = "other"
	r.Files[3].Findings[0].Engines = map[report.Engine]report.Severity{report.Yandex: report.Error}
	has(t, textOf(t, r), "manages the CMS", "s-1.xml", "s-2.xml", "Yandex only", "s-3.xml", "3 errors")
}

func TestTextTellsTheBaselineApart(t *testing.T) {
	known := findingOf(catalogue.URLInvalid, "Old")
	known.Known = true
	has(t, textOf(t, reportOf("s.xml", fileOf("s.xml", 1, known))), "Old", "in the baseline", "No new errors or warnings, 1 already")
	has(t, textOf(t, reportOf("s.xml", fileOf("s.xml", 1, known, findingOf(catalogue.URLDuplicate, "New")))), "New", "Old", "1 warning, 1 already")
}

func TestTextOffersNoSnapshotForANote(t *testing.T) {
	note := findingOf(catalogue.TagOrder, "Out of order")
	note.Fixable = true
	r := reportOf("s.xml", fileOf("s.xml", 1, note))
	r.Targets[0].FixCommand = "sitemapctl fix"
	lacks(t, textOf(t, r), "sitemapctl fix")
}

func TestTextEndsWithALineForEachTarget(t *testing.T) {
	has(t, textOf(t, joined(shardedReport(200), reportOf("b.xml", fileOf("b.xml", 1)))), `
2 targets
  https://shop.example   2,000 URLs   Needs attention           1 error
  b.xml                       1 URL   The sitemap is in order   No errors or warnings
`)
}

func TestTextSaysHowManyPagesWereChecked(t *testing.T) {
	r := reportOf(shop, fileOf(shop+"/s.xml", 2000))
	r.Targets[0].Pages = &report.Pages{Listed: 2000, Checked: 10, Crawl: &report.Crawl{Reached: 7}}
	has(t, textOf(t, r), shop+"/s.xml", "10 of 2,000 listed pages", "partial: it reached 7 pages")
}

func TestTextWrapsProseButNotCommands(t *testing.T) {
	r := mixedReport("a/long/path/to/the/sitemap/of/a/shop.xml")
	r.Files[0].Findings[2].Help = strings.Repeat("Many words. ", 30)
	r.Files[0].Findings[2].Examples[0] = locAt(4, strings.Repeat("/日本", 90))
	for _, lang := range words.Langs {
		text := written(t, r, Text, Options{Lang: lang, Width: 50})
		has(t, text, r.Targets[0].FixCommand+"\n")
		for line := range strings.SplitSeq(text, "\n") {
			if displayWidth(line) > 50 && !strings.Contains(line, "sitemapctl fix") || strings.HasSuffix(line, " ") {
				t.Errorf("badly wrapped: %q", line)
			}
		}
	}
}

func TestColorChangesNothingElse(t *testing.T) {
	for _, width := range []int{0, 60} {
		colored := written(t, mixedReport("s.xml"), Text, Options{Color: true, Width: width})
		has(t, colored, "\x1b[1;31merror")
		stripped := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(colored, "")
		if plain := written(t, mixedReport("s.xml"), Text, Options{Width: width}); stripped != plain {
			t.Errorf("coloured:\n%s\nplain:\n%s", stripped, plain)
		}
	}
}

func TestFitKeepsTheFaultWithinTheRoom(t *testing.T) {
	part := rapid.StringOfN(rapid.RuneFrom([]rune("ab/ñ日")), 0, 120, -1)
	proptest.Check(t, func(t *rapid.T) {
		x := report.Excerpt{Before: part.Draw(t, "before"), Fault: part.Draw(t, "fault"), After: part.Draw(t, "after")}
		room := rapid.IntRange(20, 150).Draw(t, "room")
		got := fitExcerpt(x, room)
		if width := displayWidth(got.Before + got.Fault + got.After); width > room {
			t.Fatalf("%d cells: %+v", width, got)
		}
		if displayWidth(x.Fault) < room/2 && got.Fault != x.Fault {
			t.Fatalf("a short fault was cut: %+v", got)
		}
	})
}

func TestExcerptOfAOneLineFileShowsOneEntry(t *testing.T) {
	got := printableExcerpt(report.Example{Excerpt: &report.Excerpt{Before: "/a</loc></url><url><loc>", Fault: "/b", After: "</loc></url><url><loc>/c"}})
	if want := (report.Excerpt{Before: "<url><loc>", Fault: "/b", After: "</loc></url>"}); got != want {
		t.Errorf("got %+v", got)
	}
}

func TestExcerptCannotSpellACommandAcrossItsParts(t *testing.T) {
	got := printableExcerpt(report.Example{Excerpt: &report.Excerpt{Before: "<a ", Fault: "#", After: "#[error]x>"}})
	lacks(t, got.Before+got.Fault+got.After, "##[")
}

func TestScope(t *testing.T) {
	const e, w = report.Error, report.Warning
	for want, levels := range map[string]catalogue.Levels{
		"":                     {e, e, e, e},
		"Yandex only":          {1: e},
		"the protocol only":    {0: e},
		"Google and Bing only": {2: e, 3: e},
		"warning for Google":   {e, e, w, e},
		"error for Yandex, warning for Google and Bing": {"", e, w, w},
	} {
		f := report.Finding{Severity: e, Engines: levels.Map(catalogue.AllEngines)}
		if got := (localizer{}).affectedEngines(&f, catalogue.Engines[:]); got != want {
			t.Errorf("%v: got %q, want %q", levels, got, want)
		}
	}
	f := findingOf(catalogue.TagTooLong, "")
	if got := (localizer{}).affectedEngines(&f, []report.Engine{report.Yandex}); got != "" {
		t.Errorf("the one chosen engine is singled out: %q", got)
	}
}
