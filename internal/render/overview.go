package render

import (
	"cmp"

	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Advice is the top of a report, for a summary of many sites.
type Advice struct {
	Conclusion string
	// Actions are the errors and warnings, the costliest first.
	Actions []Action
}

// Action is one thing to do.
type Action struct {
	Rule     string          `json:"rule"`
	Severity report.Severity `json:"severity"`
	Owner    report.Owner    `json:"owner"`
	Title    string          `json:"title"`
	// File is the first that has the fault.
	File string `json:"file"`
	// Impact says what the fault costs, and may be empty.
	Impact string `json:"impact"`
	Remedy string `json:"remedy"`
}

// AdviceOf sums up the first target of a report, which an earlier release may have stored.
func AdviceOf(r *report.Report, lang words.Lang) Advice {
	sites := sitesOf(r)
	if len(sites) == 0 {
		return Advice{}
	}
	s, l := sites[0], localizer{lang}
	advice := Advice{Conclusion: safetext.Line(l.conclusion(s).Text)}
	for _, i := range s.actions() {
		advice.Actions = append(advice.Actions, Action{
			Rule: i.Rule, Severity: i.Severity, Owner: i.Owner, File: safetext.Line(readableSource(i.perFile[0].file)),
			Title: safetext.Line(l.headline(i)), Impact: l.impact(s, i), Remedy: safetext.Line(cmp.Or(i.PlatformHelp, i.Help)),
		})
	}
	return advice
}

// Overview is what a report says of a target, in brief.
type Overview struct {
	// Errors and Warnings count a fault that several files share once, as the report does.
	Errors, Warnings int
	Verdicts         map[report.Engine]report.Status
	Level            report.ConclusionLevel
}

// OverviewOf sums up the first target of a report, which an earlier release may have stored.
func OverviewOf(r *report.Report) Overview {
	sites := sitesOf(r)
	if len(sites) == 0 {
		return Overview{Level: report.ConclusionUnknown}
	}
	s := sites[0]
	counts := countIssues(s.issues)
	overview := Overview{Errors: counts.errors, Warnings: counts.warnings,
		Verdicts: map[report.Engine]report.Status{}, Level: localizer{}.conclusion(s).Level}
	for engine, verdict := range *s.Verdicts {
		overview.Verdicts[engine] = verdict.Status
	}
	return overview
}

// IssueSummary says how many errors, warnings and notes all targets have, in the words of
// the text report's last line. Unlike the JSON summary, it counts a fault that
// several files share once.
func IssueSummary(r *report.Report, lang words.Lang) string {
	var issues []*issue
	for _, s := range sitesOf(r) {
		issues = append(issues, s.issues...)
	}
	return localizer{lang}.counts(countIssues(issues), isComplete(r.Summary))
}
