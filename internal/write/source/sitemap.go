package source

import (
	"context"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
)

// sitemap reads a sitemap, index or feed, or those of a site.
func (r *reader) sitemap(ctx context.Context, target string) error {
	options := r.Options.Options
	options.WithLoose = true
	options.OnEntry = func(e inventory.Entry) error {
		rejection, conflicts := tidy.Admit(&e)
		row := Row{Entry: e.Entry, Place: Place{e.File.Name(), e.Line}, Conflicts: conflicts}
		if rejection != nil {
			row.Fault = rejection.Why
		}
		return r.emit(row)
	}
	inv, err := inventory.Read(ctx, target, options)
	if err != nil {
		return err
	}
	for _, gap := range inv.Gaps {
		r.sink.Gap(words.New("source.gap", words.Text("source", gap.Source), words.Nested("why", gap.Message())))
	}
	return nil
}
