package alert

import (
	"cmp"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

// These bound what is kept for one finding.
const (
	maxStoredFiles = 10
	maxStoredPages = 3
)

// PagesToRevisit lists the pages with open findings, which the next run must fetch
// again. The sample shifts as the sitemap changes, and a broken page that had
// merely left the sample would otherwise look fixed.
func PagesToRevisit(state model.AlertState) (pages []string) {
	for _, finding := range state.OpenFindings {
		pages = append(pages, finding.Pages...)
	}
	return pages
}

// compareFindings keeps a finding open when the run could not read what it is about.
// Otherwise an outage would resolve every finding, and its end would raise them all again.
func compareFindings(before []model.OpenFinding, seen Observation) (open []model.OpenFinding, appeared, resolved []model.FindingKey) {
	current := seen.Reports[words.English]
	open = findingsOf(current)
	readWhole := map[string]bool{}
	for _, file := range current.Files {
		if file.Complete && file.Format != report.Robots {
			readWhole[file.Source] = true
		}
	}
	for _, finding := range open {
		i := indexOf(before, finding.FindingKey)
		if i < 0 || !before[i].Severity.AtLeast(finding.Severity) {
			appeared = append(appeared, finding.FindingKey)
		}
	}
	for _, old := range before {
		i := indexOf(open, old.FindingKey)
		unread := slices.ContainsFunc(old.Files, func(file string) bool { return !readWhole[file] })
		certain := seen.Complete || len(readWhole) > 0 && !unread && !current.Summary.Interrupted
		switch {
		case seen.ignores(old.Rule): // an ignored finding is dropped, but does not count as resolved
		case i >= 0 && open[i].Severity.AtLeast(old.Severity):
		case certain && !hiddenByUnreadRobots(old, current) && !hiddenByUnreadPage(old, open):
			resolved = append(resolved, old.FindingKey)
		case i >= 0:
			open[i] = old
		default:
			open = append(open, old)
		}
	}
	return open, appeared, resolved
}

// hiddenByUnreadRobots reports whether a finding depends on a robots.txt that this run could not read.
func hiddenByUnreadRobots(old model.OpenFinding, current *report.Report) bool {
	return catalogue.Of(old.Rule).Evidence == catalogue.InRobots &&
		slices.ContainsFunc(current.Files, func(file report.File) bool { return file.Format == report.Robots && !file.Complete })
}

// hiddenByUnreadPage reports whether a finding depends on a page that this run could not read.
func hiddenByUnreadPage(old model.OpenFinding, open []model.OpenFinding) bool {
	return slices.ContainsFunc(open, func(now model.OpenFinding) bool {
		return catalogue.Of(now.Rule).PageUnseen &&
			slices.ContainsFunc(now.Pages, func(page string) bool { return slices.Contains(old.Pages, page) })
	})
}

// findingsOf has one finding for each rule and cause, at its highest severity.
func findingsOf(r *report.Report) []model.OpenFinding {
	var open []model.OpenFinding
	for _, file := range r.Files {
		for _, finding := range file.Findings {
			key := keyOf(finding)
			i := indexOf(open, key)
			if i < 0 {
				i = len(open)
				open = append(open, model.OpenFinding{FindingKey: key})
			}
			if key.Severity.AtLeast(open[i].Severity) {
				open[i].FindingKey = key
			}
			if file.Format != report.Robots && len(open[i].Files) < maxStoredFiles {
				open[i].Files = append(open[i].Files, file.Source)
			}
			open[i].Pages = withPagesOf(finding, open[i].Pages)
		}
	}
	return open
}

func withPagesOf(finding report.Finding, pages []string) []string {
	if !catalogue.Of(finding.Rule).NeedsPages() {
		return pages
	}
	for _, example := range finding.Examples {
		if len(pages) < maxStoredPages {
			pages = append(pages, cmp.Or(example.Page, example.Value))
		}
	}
	return pages
}

func keyOf(finding report.Finding) model.FindingKey {
	return model.FindingKey{Rule: finding.Rule, Cause: finding.Cause, Severity: finding.Severity}
}

func indexOf(open []model.OpenFinding, key model.FindingKey) int {
	return slices.IndexFunc(open, func(f model.OpenFinding) bool { return f.Rule == key.Rule && f.Cause == key.Cause })
}

func keysOf(open []model.OpenFinding) []model.FindingKey {
	keys := make([]model.FindingKey, len(open))
	for i, finding := range open {
		keys[i] = finding.FindingKey
	}
	return keys
}
