package source

import (
	"context"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/crawl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// crawl follows a live site's links.
func (r *reader) crawl(ctx context.Context) error {
	start, problem := weburl.Parse(r.name)
	if problem == weburl.NoScheme {
		start, problem = weburl.Parse("https://" + r.name)
	}
	if problem != weburl.None {
		return words.Fail("source.crawl-needs-site", words.Text("value", r.name))
	}
	options := crawl.Options{Fetch: r.Fetch, Limits: crawl.Limits{MaxPages: r.MaxPages, Exclude: r.Exclude}, Now: r.Now()}
	if r.OnProgress != nil {
		options.OnProgress = func(visited, total int) { r.OnProgress(fetched.Progress{Pages: visited, TotalPages: total}) }
	}
	site, err := crawl.Survey(ctx, start, options)
	if err != nil {
		return err
	}
	for _, note := range site.Notes {
		r.sink.Note(note)
	}
	for _, gap := range site.Gaps {
		r.sink.Gap(gap)
	}
	r.sink.BlindSpots(BlindSpots{Refused: site.Refused, Blank: site.Blank, NeedsScript: site.NeedsScript, HomeIsPlaceholder: site.HomeIsPlaceholder})
	for _, page := range site.Withheld {
		address, _ := weburl.Parse(page.Loc)
		r.sink.Withhold(Withheld{omissionOf[page.Why], []weburl.URL{address}})
	}
	for _, page := range site.Entries {
		row := Row{Entry: entry.Entry{Loc: page.Loc, LastMod: page.LastMod}, Place: Place{Source: r.name}}
		if r.Dates == ContentDates {
			// A user who asks for dates by content does not trust the site's own dates, which a rebuild often changes.
			row.LastMod = ""
			row.Digest = page.Content.Text
		}
		if err := r.emit(row); err != nil {
			return err
		}
	}
	return nil
}
