package audit

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/report"
)

// Join makes one report of several, in their order.
func Join(reports ...*report.Report) *report.Report {
	joined := &report.Report{Schema: report.Schema, Summary: report.Summary{Complete: true}, Targets: []report.Target{}, Files: []report.File{}}
	for _, r := range reports {
		joined.Engines = slices.Clone(r.Engines)
		joined.Targets = append(joined.Targets, r.Targets...)
		joined.Files = append(joined.Files, r.Files...)
		sum, part := &joined.Summary, r.Summary
		sum.Complete = sum.Complete && part.Complete
		sum.Interrupted = sum.Interrupted || part.Interrupted
		sum.Files += part.Files
		sum.URLs += part.URLs
		sum.Errors += part.Errors
		sum.Warnings += part.Warnings
		sum.Notes += part.Notes
	}
	return joined
}
