package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/report"
)

// site is one target of a report, with its findings grouped into issues.
type site struct {
	report.Target
	engines []report.Engine
	// sitemaps are all its files except robots.txt.
	sitemaps []*report.File
	// commonDir is the directory that all the sitemaps share, with its last slash.
	commonDir string
	// issues are sorted with the most urgent first.
	issues []*issue
}

// issue is a group of findings with the same [issueKey], one from each file that has the fault.
type issue struct {
	// Finding is the finding of the first file.
	*report.Finding
	perFile []fileFinding
	// total counts the occurrences in all files.
	total int
}

// fileFinding is a finding with the file that has it.
type fileFinding struct {
	file    *report.File
	finding *report.Finding
}

// issueKey is what findings must share to be shown as one issue.
type issueKey struct {
	target, rule, cause string
	levels              catalogue.Levels
	known               bool
}

func keyOf(file *report.File, finding *report.Finding) issueKey {
	key := issueKey{target: file.Target, rule: finding.Rule, cause: finding.Cause, known: finding.Known}
	for i, engine := range catalogue.Engines {
		key.levels[i] = finding.Engines[engine]
	}
	return key
}

// sitesOf arranges a report by target, in one pass over its files.
func sitesOf(r *report.Report) []*site {
	var sites []*site
	byTarget := map[string]*site{}
	siteOf := func(target report.Target) *site {
		if byTarget[target.Target] == nil {
			byTarget[target.Target] = &site{Target: target, engines: r.Engines}
			sites = append(sites, byTarget[target.Target])
		}
		return byTarget[target.Target]
	}
	for _, target := range r.Targets {
		siteOf(target)
	}
	issues := map[issueKey]*issue{}
	for i := range r.Files {
		file := &r.Files[i]
		s := siteOf(report.Target{Target: file.Target})
		if file.Format != report.Robots {
			s.sitemaps = append(s.sitemaps, file)
		}
		for j := range file.Findings {
			finding := &file.Findings[j]
			key := keyOf(file, finding)
			if issues[key] == nil {
				issues[key] = &issue{Finding: finding}
				s.issues = append(s.issues, issues[key])
			}
			issues[key].perFile = append(issues[key].perFile, fileFinding{file, finding})
			issues[key].total += finding.Count
		}
	}
	for _, s := range sites {
		s.commonDir = commonDirOf(s.sitemaps)
		slices.SortStableFunc(s.issues, func(a, b *issue) int { return byUrgency(a.Finding, b.Finding) })
	}
	return sites
}

func commonDirOf(files []*report.File) string {
	if len(files) == 0 {
		return ""
	}
	dir, _, _ := strings.Cut(files[0].Source, "?")
	dir = dirOf(dir)
	for _, file := range files {
		for dir != "" && (file.Source == dir || !strings.HasPrefix(file.Source, dir)) {
			dir = dirOf(dir[:len(dir)-1])
		}
	}
	if strings.HasSuffix(dir, ":/") || strings.HasSuffix(dir, "://") {
		return "" // The files are on several hosts.
	}
	return dir
}

func dirOf(path string) string { return path[:strings.LastIndexAny(path, `/\`)+1] }

// nameOf returns a file's path from the site's common directory.
func (s *site) nameOf(file *report.File) string { return strings.TrimPrefix(file.Source, s.commonDir) }

func byUrgency(a, b *report.Finding) int {
	return cmp.Or(
		findings.TrueFirst(catalogue.Of(a.Rule).ShownFirst, catalogue.Of(b.Rule).ShownFirst),
		findings.TrueFirst(!a.Known, !b.Known),
		findings.TrueFirst(!b.Severity.AtLeast(a.Severity), !a.Severity.AtLeast(b.Severity)),
	)
}

// filterIssues lists the issues for which keep holds.
func (s *site) filterIssues(keep func(*issue) bool) []*issue {
	return slices.DeleteFunc(slices.Clone(s.issues), func(i *issue) bool { return !keep(i) })
}

// issuesFor lists the errors and warnings that owner must act on.
func (s *site) issuesFor(owner report.Owner) []*issue {
	return s.filterIssues(func(i *issue) bool { return i.Owner == owner && i.Severity != report.Note })
}

func (s *site) notes() []*issue {
	return s.filterIssues(func(i *issue) bool { return i.Severity == report.Note })
}

// fixableRules names the rules of the errors and warnings that the site's FixCommand
// repairs. Notes are left out, because they are no reason to publish a repaired
// copy.
func (s *site) fixableRules(issues []*issue) []string {
	var ids []string
	for _, i := range issues {
		if s.FixCommand != "" && i.Fixable && i.Severity != report.Note && !slices.Contains(ids, i.Rule) {
			ids = append(ids, i.Rule)
		}
	}
	return ids
}

// issueCounts counts issues by severity. A fault that 500 files share counts once.
// An error or warning that is in the baseline counts only as known.
type issueCounts struct{ errors, warnings, notes, known int }

func countIssues(issues []*issue) issueCounts {
	var counts issueCounts
	for _, i := range issues {
		switch {
		case i.Severity == report.Note:
			counts.notes++
		case i.Known:
			counts.known++
		case i.Severity == report.Error:
			counts.errors++
		default:
			counts.warnings++
		}
	}
	return counts
}

// worst is the highest severity of the new errors and warnings, or empty if there are none.
func (counts issueCounts) worst() report.Severity {
	switch {
	case counts.errors > 0:
		return report.Error
	case counts.warnings > 0:
		return report.Warning
	}
	return ""
}

// worstSeverity is the severity that colours a site's result, or empty if nothing
// needs doing. An incomplete run is at least a warning.
func (s *site) worstSeverity() report.Severity {
	worst := countIssues(s.issues).worst()
	if worst == "" && !isComplete(s.Summary) {
		return report.Warning
	}
	return worst
}

// concernsSite reports whether the issue is about the whole site, and not about the
// file that it is listed under.
func (i *issue) concernsSite() bool { return catalogue.Of(i.Rule).OfSite }
