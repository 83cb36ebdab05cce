// Package source reads the pages for a sitemap from wherever people keep them:
// lists, tables, workbooks, JSON, other sitemaps, built sites and live ones. It
// tells the kind from the content, and leaves judging the values to its caller.
package source

import (
	"context"
	"os"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// Row is one page as its source gives it.
type Row struct {
	entry.Entry
	Place Place
	// Fault, if it has a key, says why the row cannot be read.
	Fault words.Message
}

// Place is where a row stands. Line is 0 for a source without lines.
type Place struct {
	Source string
	Line   int
}

// Sink takes what a source finds.
type Sink interface {
	// Row may change the row, but not keep it. Its error ends the reading.
	Row(*Row) error
	// Omit counts a page that is left out on purpose.
	Omit(Omission)
	// Note tells the user how the source was understood.
	Note(words.Message)
	// Gap says why pages may be missing from what was read.
	Gap(words.Message)
	// Doubt takes what a crawl could not see.
	Doubt(Doubts)
}

// Doubts are normal on many sites, and are gaps only if pages are known to lie behind them.
type Doubts struct {
	// Refused are the pages that a crawl was not let into.
	Refused []string
	// NeedsScript says that the site seems to show its links only through JavaScript.
	NeedsScript bool
}

// Omission is why a page does not belong in a sitemap: the key of a text that takes a count.
type Omission string

// The omissions.
const (
	ErrorPage    Omission = "source.omitted.error-page"
	NoIndex      Omission = "source.omitted.noindex"
	Redirect     Omission = "source.omitted.redirect"
	NotCanonical Omission = "source.omitted.not-canonical"
	Blocked      Omission = "source.omitted.blocked"
	NotAPage     Omission = "source.omitted.not-a-page"
	NotIndexable Omission = "source.omitted.not-indexable"
	Unpublished  Omission = "source.omitted.unpublished"
	Excluded     Omission = "source.omitted.excluded"
)

// Options say how to read.
type Options struct {
	// Audit says how to fetch, and holds standard input and the clock.
	Audit audit.Options
	// Folder is the address of a built site, with its final slash.
	Folder weburl.URL
	Dates  Dates
	// Lang is that of the findings that explain a gap.
	Lang words.Lang
	// Exclude, which may be nil, keeps a crawl away from an address.
	Exclude func(weburl.URL) bool
}

// Read hands the rows of target to sink, in order.
func Read(ctx context.Context, target string, options Options, sink Sink) error {
	r := &reader{Options: options, name: target, sink: sink}
	info, err := os.Stat(target)
	switch {
	case err == nil && info.IsDir() && !options.Audit.Crawl:
		return r.folder(ctx)
	case options.Dates != NoDates:
		return words.Fail("source.dates-need-folder")
	case options.Audit.Crawl:
		return r.crawl(ctx)
	case target == "-":
		return r.stream(ctx, options.Audit.Stdin, false)
	case err != nil: // an address, or no such file
		return r.sitemap(ctx, target)
	}
	file, err := os.Open(target)
	if err != nil {
		return r.unreadable(err)
	}
	defer file.Close()
	return r.stream(ctx, file, info.Mode().IsRegular())
}

// reader is one reading of one source.
type reader struct {
	Options
	name string
	sink Sink
	row  Row
}

// emit passes on a row without allocating one.
func (r *reader) emit(row Row) error {
	r.row = row
	return r.sink.Row(&r.row)
}

func (r *reader) unreadable(cause error) error {
	return words.Wrap(cause, "source.cannot-read", words.Text("path", r.name))
}
