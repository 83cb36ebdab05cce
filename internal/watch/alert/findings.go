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
	rememberedFiles = 10
	rememberedPages = 3
)

// PagesAtFault are those that the next run must fetch again. A sample shifts
// as the sitemap changes, and a page that left it would pass for mended.
func PagesAtFault(state model.AlertState) (pages []string) {
	for _, finding := range state.OpenFindings {
		pages = append(pages, finding.Pages...)
	}
	return pages
}

// compareFindings carries over what a run could not see. Otherwise an outage
// would resolve every finding, and its end would raise them all again.
func compareFindings(before []model.OpenFinding, seen Observation) (open []model.OpenFinding, appeared, resolved []model.FindingKey) {
	current := seen.Reports[words.English]
	open = findingsOf(current)
	whole := map[string]bool{}
	for _, file := range current.Files {
		if file.Complete && file.Format != report.Robots {
			whole[file.Source] = true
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
		unread := slices.ContainsFunc(old.Files, func(file string) bool { return !whole[file] })
		certain := seen.Complete || len(whole) > 0 && !unread && !current.Summary.Interrupted
		switch {
		case seen.ignores(old.Rule): // hidden, not mended
		case i >= 0 && open[i].Severity.AtLeast(old.Severity):
		case certain && !lostWithRobots(old, current) && !lostWithPages(old, open):
			resolved = append(resolved, old.FindingKey)
		case i >= 0:
			open[i] = old
		default:
			open = append(open, old)
		}
	}
	return open, appeared, resolved
}

// lostWithRobots reports whether a finding rests on a robots.txt that now gave no answer.
func lostWithRobots(old model.OpenFinding, current *report.Report) bool {
	return catalogue.Of(old.Rule).Evidence == catalogue.InRobots &&
		slices.ContainsFunc(current.Files, func(file report.File) bool { return file.Format == report.Robots && !file.Complete })
}

// lostWithPages reports whether a finding rests on a page that now gave no answer.
func lostWithPages(old model.OpenFinding, open []model.OpenFinding) bool {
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
			if file.Format != report.Robots && len(open[i].Files) < rememberedFiles {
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
		if len(pages) < rememberedPages {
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
