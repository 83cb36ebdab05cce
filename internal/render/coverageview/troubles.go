package coverageview

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/compare/coverage"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// crawlTroubles are what the conclusion counts. Each has a text for one engine, and one for several.
var crawlTroubles = []struct {
	name     string
	severity report.Severity
	count    func(*coverage.Engine) int
}{
	{"sitemap-failed", report.Error, func(e *coverage.Engine) int { return outcomesOf(e)[failed] }},
	{"sitemap-redirected", report.Warning, func(e *coverage.Engine) int { return outcomesOf(e)[redirected] }},
	{"sitemap-not-fetched", report.Warning, func(e *coverage.Engine) int {
		if sitemaps := outcomesOf(e); sitemaps.askedFor() > 0 {
			return sitemaps[notFetched]
		}
		return 0
	}},
	{"fake", report.Note, func(e *coverage.Engine) int { return e.Fake }},
}

func (v view) troubles() []statement {
	var troubles []statement
	if 100*v.Logs.Unread >= v.Logs.Lines {
		troubles = append(troubles, v.state(report.Warning, words.New("coverage.conclusion.unread", words.Nested("percent", v.percent(v.Logs.Unread, v.Logs.Lines)))))
	}
	if slices.ContainsFunc(v.Engines, func(e coverage.Engine) bool { return e.OftenFailsOnUnlisted() }) {
		troubles = append(troubles, v.state(report.Warning, words.New("coverage.conclusion.unlisted-failing")))
	}
	for i := range v.Engines {
		troubles = append(troubles, v.troublesOf(&v.Engines[i])...)
	}
	for _, trouble := range crawlTroubles {
		var message words.Message
		var counts []string
		for i := range v.Engines {
			if count := trouble.count(&v.Engines[i]); count > 0 {
				message = words.New("coverage.conclusion."+trouble.name, nameOf(&v.Engines[i]), words.Count(count))
				counts = append(counts, v.lang.Say("coverage.several.count", nameOf(&v.Engines[i]), words.Count(count)))
			}
		}
		if len(counts) > 1 {
			message = words.New("coverage.several."+trouble.name, words.Text("counts", v.lang.List(counts)))
		}
		if len(counts) > 0 {
			troubles = append(troubles, v.state(trouble.severity, message))
		}
	}
	return troubles
}

func (v view) troublesOf(e *coverage.Engine) []statement {
	var troubles []statement
	if e.IsStoppedByRobots() {
		troubles = append(troubles, v.state(report.Error, words.New("coverage.conclusion.robots", nameOf(e), words.Text("url", e.RobotsURL),
			words.Number("status", e.Robots.Status()), words.Nested("day", words.Date(e.Robots.Last())))))
	}
	if sitemaps := outcomesOf(e); e.Visits > 0 && sitemaps.located() > 0 && sitemaps.askedFor() == 0 {
		troubles = append(troubles, v.state(report.Warning, words.New("coverage.conclusion.no-sitemap", nameOf(e), words.Count(sitemaps.located()))))
	}
	if 2*e.UnlistedVisits > e.Visits {
		troubles = append(troubles, v.state(report.Warning,
			words.New("coverage.conclusion.wasted", nameOf(e), words.Nested("percent", v.percent(e.UnlistedVisits, e.Visits)))))
	}
	return troubles
}
