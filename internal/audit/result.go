package audit

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/walk"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Result is what a run found, not yet in any language.
type Result struct {
	target  report.Target
	engines catalogue.EngineSet
	files   []resultFile
	// fixCommand is offered if some finding is fixable.
	fixCommand string
	remarks    []words.Message // of target.Pages
}

// resultFile has all of a file but its findings.
type resultFile struct {
	report.File
	sheet *checks.Sheet
}

func (r *run) result(target string, interrupted bool) *Result {
	target = weburl.Redact(target)
	result := &Result{engines: r.options.Engines, fixCommand: r.fixCommand(target)}
	summary := report.Summary{Complete: !interrupted && len(r.rules.Files) > 0, Interrupted: interrupted, Files: len(r.rules.Files)}
	answered := map[weburl.Origin]bool{}
	for _, c := range r.rules.Files {
		answered[c.File.Final.Origin] = answered[c.File.Final.Origin] || c.File.Format != report.UnknownFormat
	}
	listed := map[*walk.Robots]bool{}
	addRobots := func(host *walk.Robots) {
		if host != nil && !listed[host] {
			listed[host] = true
			summary.Complete = summary.Complete && len(host.Absent) == 0 && (host != r.walk.Robots || !host.HidesSitemaps())
			result.files = append(result.files, robotsFile(target, host, checks.CheckRobots(host, r.policy, answered[host.URL.Origin])))
		}
	}
	addRobots(r.walk.Robots)
	for _, c := range r.rules.Files {
		for _, host := range c.File.Hosts {
			addRobots(host)
		}
		result.files = append(result.files, sitemapFile(target, c))
		summary.Complete = summary.Complete && c.Complete && (r.options.NoChildren || !c.SkipsChildren())
		if c.File.Format != report.Index {
			summary.URLs += c.Entries
		}
	}
	result.target = report.Target{Target: target, Summary: summary}
	if r.pages != nil {
		result.target.Pages, result.remarks = new(r.pages.summary), r.pages.remarks
		r.pages.addUnlisted(result.files)
	}
	return result
}

func robotsFile(target string, host *walk.Robots, sheet *checks.Sheet) resultFile {
	return resultFile{sheet: sheet, File: report.File{Target: target, Source: host.Source, URL: host.URL.Raw, Format: report.Robots,
		Complete: host.Failure == nil && !host.HidesSitemaps(), Bytes: int64(host.Bytes), Verdicts: map[report.Engine]report.Verdict{}}}
}

func sitemapFile(target string, c *checks.Checked) resultFile {
	file := report.File{Target: target, Source: weburl.Redact(c.File.Source), URL: weburl.Redact(c.File.URL.Raw), Complete: c.Complete,
		Format: c.File.Format, Bytes: c.Bytes, Entries: c.Entries, Shard: c.File.Series != nil, Verdicts: c.Verdicts(c.Entries)}
	switch {
	case c.File.Parent != nil:
		file.Parent = weburl.Redact(c.File.Parent.Source)
	case c.File.NamedBy != nil:
		file.Parent = c.File.NamedBy.Source
	}
	return resultFile{file, c.Sheet}
}

func (r *run) fixCommand(target string) string {
	if target != "-" && strings.HasPrefix(target, "-") {
		target = "./" + target
	}
	command := []string{"sitemapctl", "fix", safetext.ShellWord(target)}
	if local := r.walk.Kind == walk.LocalFile || r.walk.Kind == walk.LocalFolder; local && r.options.URL != "" {
		command = append(command, "--url", safetext.ShellWord(weburl.Redact(r.options.URL)))
	}
	for _, remap := range r.options.Fetch.Remaps {
		command = append(command, "--remap", safetext.ShellWord(weburl.Redact(remap.From.Raw)+"="+weburl.Redact(remap.To.Raw)))
	}
	return strings.Join(command, " ") + " --out fixed/"
}

// Report puts the result into words.
func (r *Result) Report(lang words.Lang) *report.Report {
	target, files := r.target, make([]report.File, 0, len(r.files))
	if target.Pages != nil {
		target.Pages = new(*target.Pages)
		for _, remark := range r.remarks {
			target.Pages.Remarks = append(target.Pages.Remarks, remark.In(lang))
		}
	}
	for _, file := range r.files {
		file.Findings = file.sheet.Findings(lang)
		if file.Format != report.Robots || len(file.Findings) > 0 {
			files = append(files, file.File)
		}
		for _, finding := range file.Findings {
			count(&target.Summary, finding.Severity)
			if finding.Fixable && finding.Severity != report.Note {
				target.FixCommand = r.fixCommand
			}
		}
	}
	return &report.Report{Schema: report.Schema, Engines: r.engines.List(), Summary: target.Summary, Targets: []report.Target{target}, Files: files}
}

func count(summary *report.Summary, severity report.Severity) {
	switch severity {
	case report.Error:
		summary.Errors++
	case report.Warning:
		summary.Warnings++
	case report.Note:
		summary.Notes++
	}
}

// Join makes one report of several, in their order.
func Join(reports ...*report.Report) *report.Report {
	joined := &report.Report{Schema: report.Schema, Summary: report.Summary{Complete: true}, Targets: []report.Target{}, Files: []report.File{}}
	for _, r := range reports {
		joined.Engines = slices.Clone(r.Engines)
		joined.Targets = append(joined.Targets, r.Targets...)
		joined.Files = append(joined.Files, r.Files...)
		sum, part := &joined.Summary, r.Summary
		sum.Complete, sum.Interrupted = sum.Complete && part.Complete, sum.Interrupted || part.Interrupted
		sum.Files += part.Files
		sum.URLs += part.URLs
		sum.Errors += part.Errors
		sum.Warnings += part.Warnings
		sum.Notes += part.Notes
	}
	return joined
}
