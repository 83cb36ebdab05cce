package alert_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/alert"
	"github.com/sitemapctl/sitemapctl/internal/watch/forecast"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

// file has findings written as "severity rule/cause". It is unread if one is http-status.
func file(name string, findings ...string) report.File {
	f := report.File{Source: name, Format: report.URLSet, Complete: true}
	for _, text := range findings {
		severity, key, _ := strings.Cut(text, " ")
		rule, cause, _ := strings.Cut(key, "/")
		f.Findings = append(f.Findings, report.Finding{Rule: rule, Cause: cause, Severity: report.Severity(severity), Message: "about " + key})
		f.Complete = f.Complete && rule != "http-status"
	}
	return f
}

func saw(files ...report.File) alert.Observation {
	r := &report.Report{Files: files}
	return alert.Observation{
		Site:     model.Site{URL: "https://example.com"},
		Reports:  map[words.Lang]*report.Report{words.English: r, words.Spanish: r},
		Complete: !slices.ContainsFunc(files, func(f report.File) bool { return !f.Complete }),
	}
}

func with(seen alert.Observation, change func(*alert.Observation)) alert.Observation {
	change(&seen)
	return seen
}

// replay takes one observation a day, and lists the alerts as "day event".
func replay(days ...alert.Observation) (events []string) {
	var state model.AlertState
	for day, seen := range days {
		seen.At = time.Date(2026, 3, 1+day, 9, 0, 0, 0, time.UTC)
		review := alert.Compare(state, seen)
		state = review.AlertState
		for _, a := range review.Alerts {
			events = append(events, fmt.Sprint(day, " ", a.Event))
		}
	}
	return events
}

func TestAlertsComeOnChangeOnly(t *testing.T) {
	const relative, typo, down, near = "error url-invalid/relative", "error url-invalid/typo", "error http-status/404", "warning near-limit/count"
	clean := saw(file("a"))
	broken := saw(file("a", relative))
	outage := saw(file("a", down))
	lost := func(removed int) alert.Observation {
		return with(clean, func(o *alert.Observation) { o.Removed, o.Before = removed, 100 })
	}
	reaches := func(seen alert.Observation, days int) alert.Observation {
		return with(seen, func(o *alert.Observation) { o.Predictions = map[string]forecast.Prediction{"a": {Days: days}} })
	}
	ignoring := func(seen alert.Observation, rule string) alert.Observation {
		return with(seen, func(o *alert.Observation) { o.Site.Settings.Ignore = []string{rule} })
	}
	blocked := saw(file("a", "error url-blocked/all"))
	silentRobots := file("robots.txt", "error robots-unreachable/server-error")
	silentRobots.Format = report.Robots
	silentRobots.Complete = false
	onPage := func(finding, page string) alert.Observation {
		f := file("a", finding)
		f.Findings[0].Examples = []report.Example{{Value: page}}
		return saw(f)
	}
	noindex := onPage("error page-noindex/all", "/p")
	refused := "warning page-unverified/refused"
	type days = []alert.Observation
	for name, test := range map[string]struct {
		days days
		want string
	}{
		"clean":                      {days{clean, clean}, ""},
		"warnings are not errors":    {days{clean, saw(file("a", "warning url-fragment/fragment")), clean}, ""},
		"broken from the start":      {days{broken, broken}, "0 errors-appeared"},
		"broken and mended":          {days{clean, broken, broken, clean, clean}, "1 errors-appeared, 3 errors-cleared"},
		"moved to another file":      {days{broken, saw(file("a"), file("b", relative))}, "0 errors-appeared"},
		"another cause":              {days{broken, saw(file("a", relative, typo))}, "0 errors-appeared, 1 errors-appeared"},
		"a warning becomes graver":   {days{saw(file("a", "warning sitemap-empty/empty")), saw(file("a", "error sitemap-empty/empty"))}, "1 errors-appeared"},
		"an outage mends nothing":    {days{broken, outage, outage, broken}, "0 errors-appeared, 1 errors-appeared, 3 errors-cleared"},
		"nor does one of robots.txt": {days{blocked, saw(silentRobots, file("a")), blocked}, "0 errors-appeared, 1 errors-appeared, 2 errors-cleared"},
		"nor does one of the page":   {days{noindex, onPage(refused, "/p"), noindex, onPage(refused, "/other")}, "0 errors-appeared, 3 errors-cleared"},
		"mended beside a dead file": {
			days{saw(file("a", relative), file("b", down)), saw(file("a"), file("b", down))}, "0 errors-appeared, 1 errors-cleared",
		},
		"ignored, not mended":        {days{broken, ignoring(clean, "url-invalid")}, "0 errors-appeared"},
		"a tenth gone":               {days{clean, lost(10)}, ""},
		"over a tenth gone":          {days{clean, lost(11), clean}, "1 urls-dropped"},
		"near the limit":             {days{clean, saw(file("a", near)), outage, saw(file("a", near))}, "1 limit-approaching, 2 errors-appeared, 3 errors-cleared"},
		"a wavering forecast":        {days{reaches(clean, 31), reaches(clean, 30), reaches(clean, 33), clean, reaches(clean, 28)}, "1 limit-approaching"},
		"a forecast of what is told": {days{saw(file("a", near)), reaches(saw(file("a", near)), 5)}, "0 limit-approaching"},
		"an ignored limit":           {days{ignoring(reaches(clean, 5), "near-limit")}, ""},
		"a forecast that returns": {
			slices.Concat(days{reaches(clean, 9)}, slices.Repeat(days{clean}, 14), days{reaches(clean, 9)}), "0 limit-approaching, 15 limit-approaching",
		},
	} {
		if got := strings.Join(replay(test.days...), ", "); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestStaleIsForASitemapThatUsedToChange(t *testing.T) {
	// One letter a day stands for the content, and "-" for an outage.
	for contents, want := range map[string]string{
		strings.Repeat("a", 60):                                  "",
		"ab" + strings.Repeat("c", 60):                           "",
		"abcd" + strings.Repeat("d", 30):                         "10 sitemap-stale",
		"abcd" + strings.Repeat("-", 30):                         "4 errors-appeared",
		"aaaaaaabbbbbbbcccccccddddddd" + strings.Repeat("d", 14): "",
		"aaaaaaabbbbbbbcccccccddddddd" + strings.Repeat("d", 15): "42 sitemap-stale",
		"abcdddddddde" + strings.Repeat("e", 24):                 "10 sitemap-stale, 35 sitemap-stale",
	} {
		var days []alert.Observation
		for _, content := range contents {
			seen := with(saw(file("a")), func(o *alert.Observation) { o.ContentHash = string(content) })
			if content == '-' {
				seen = saw(file("a", "error http-status/404"))
			}
			days = append(days, seen)
		}
		if got := strings.Join(replay(days...), ", "); got != want {
			t.Errorf("%s: got %q, want %q", contents, got, want)
		}
	}
}

func TestATextIsShortInertAndInBothLanguages(t *testing.T) {
	hostile := file("https://me:hunter2@example.com/a.xml")
	for i := range 50 {
		hostile.Findings = append(hostile.Findings, report.Finding{
			Rule: "url-invalid", Cause: fmt.Sprint(i), Severity: report.Error, Message: "\r\nBcc: x\x1b" + strings.Repeat("ñ", 1000*i),
		})
	}
	texts := alert.Compare(model.AlertState{}, saw(hostile)).Alerts[0].Texts
	for lang, headline := range map[words.Lang]string{words.English: "has 50 new errors", words.Spanish: "tiene 50 errores nuevos"} {
		text := texts.In(lang)
		lines := strings.Split(text, "\n")
		if len(lines) != 8 || !strings.HasSuffix(lines[0], headline) || !strings.Contains(lines[7], "44") ||
			len(text) > 4096 || strings.ContainsAny(text, "\r\x1b\ufffd") || strings.Contains(text, "hunter2") {
			t.Errorf("%d bytes: %q", len(text), text)
		}
	}
}
