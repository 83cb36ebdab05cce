package audit

import (
	"maps"

	"github.com/sitemapctl/sitemapctl/internal/judge/conclusion"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Report puts the result into words.
func (r *Result) Report(lang words.Lang) *report.Report {
	return r.report(lang, func(*findings.Collector) {})
}

// LastReport is Report for a result that is not used again. It frees each file's
// examples once they are in words, so that a long report is not held twice.
func (r *Result) LastReport(lang words.Lang) *report.Report {
	return r.report(lang, (*findings.Collector).ReleaseExamples)
}

func (r *Result) report(lang words.Lang, afterFile func(*findings.Collector)) *report.Report {
	target, files := r.target, make([]report.File, 0, len(r.files))
	target.Verdicts = new(maps.Clone(*target.Verdicts))
	if target.Pages != nil {
		target.Pages = new(*target.Pages)
		for _, remark := range r.remarks {
			target.Pages.Remarks = append(target.Pages.Remarks, remark.In(lang))
		}
	}
	var collectors []*findings.Collector
	for _, file := range r.files {
		file.Findings = file.findings.In(lang)
		afterFile(file.findings)
		if file.Format != report.Robots || len(file.Findings) > 0 {
			files = append(files, file.File)
			collectors = append(collectors, file.findings)
		}
		for _, finding := range file.Findings {
			countFinding(&target.Summary, finding.Severity)
			if finding.Fixable && finding.Severity != report.Note {
				target.FixCommand = r.fixCommand
			}
		}
	}
	worded := &report.Report{Schema: report.Schema, Engines: r.engines.List(), Summary: target.Summary, Targets: []report.Target{target}, Files: files}
	r.addSummaries(worded, collectors, lang)
	return worded
}

func countFinding(summary *report.Summary, severity report.Severity) {
	switch severity {
	case report.Error:
		summary.Errors++
	case report.Warning:
		summary.Warnings++
	case report.Note:
		summary.Notes++
	}
}

// addSummaries adds the messages that several files share, the platforms and the
// conclusion. The collectors are in the order of the report's files.
func (r *Result) addSummaries(worded *report.Report, collectors []*findings.Collector, lang words.Lang) {
	shared := findings.SharedMessages(collectors, lang)
	for _, file := range worded.Files {
		for i := range file.Findings {
			file.Findings[i].SharedMessage = shared[findings.KindOf(&file.Findings[i])]
		}
	}
	r.platforms.addTo(worded, collectors, r.Home, lang)
	worded.Targets[0].Conclusion = conclusion.Of(worded.Targets[0], worded.Files, lang)
}
