package source

import (
	"context"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/change"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
)

// sitemap reads a sitemap, index or feed, or those of a site.
func (r *reader) sitemap(ctx context.Context, target string) error {
	options := r.Audit
	options.WithLoose = true
	options.OnEntry = func(listed audit.Listed) error {
		tidy.UndoMislabel(&listed)
		row := Row{Entry: listed.Entry, Place: Place{listed.Source, listed.Line}}
		if fault := tidy.Doubt(&listed); fault != nil {
			row.Fault = fault.Why
		}
		return r.emit(row)
	}
	result, err := audit.Run(ctx, target, options)
	if err != nil {
		return err
	}
	for _, gap := range change.Gaps(result.Report(r.Lang)) {
		r.sink.Gap(words.New("source.gap", words.Text("source", gap.Source), words.Text("why", gap.Why)))
	}
	return ctx.Err()
}
