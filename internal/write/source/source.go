// Package source reads the pages for a sitemap from wherever people keep them:
// lists, tables, workbooks, JSON, other sitemaps, built sites and live ones. It
// tells the kind from the content, and leaves judging the values to its caller.
package source

import (
	"context"
	"errors"
	"os"
	"strconv"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/table"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/crawl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
)

// Row is one page as its source gives it.
type Row struct {
	entry.Entry
	Place Place
	// Fault, if it has a key, says why the row cannot be read.
	Fault words.Message
	// Conflicts are the values that were left out because a repeated tag contradicts them.
	Conflicts []tidy.Fault
	Traits
}

// Traits are what a source knows of a page besides its entry.
type Traits struct {
	// Section is the cell of the column that was asked for, if HasSection.
	Section string
	// Key is shared by the translations of one page, and Language is that of this one.
	Key, Language string
	// Digest is a hash of the page's content, under ContentDates.
	Digest     uint64
	HasSection bool
	// HasLanguageColumns says that the table has a translation key, or columns such as hreflang_es.
	HasLanguageColumns bool
}

// Place is where a row stands. Line is 0 for a source without lines.
type Place struct {
	Source string
	Line   int
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.Source
	}
	return p.Source + ":" + strconv.Itoa(p.Line)
}

// Problem says what is wrong at the place.
func (p Place) Problem(why words.Message) words.Message {
	return words.New("generate.bad-row", words.Text("place", p.String()), words.Nested("why", why))
}

// Sink takes what a source finds.
type Sink interface {
	// Row may change the row, but not keep it. Its error ends the reading.
	Row(*Row) error
	// PlainLines may take whole lines from the start of text, which is part of a list
	// with one address on each line. It returns the rest, which then comes as rows.
	PlainLines(text string) (rest string, err error)
	// Omit counts a page that is left out on purpose.
	Omit(Omission)
	// Note tells the user how the source was understood.
	Note(words.Message)
	// Gap says why pages may be missing from what was read.
	Gap(words.Message)
	// BlindSpots takes what a crawl could not see.
	BlindSpots(BlindSpots)
	// Withhold takes a page of a folder or a crawl that the site keeps out of search. It does not replace Omit or Note.
	Withhold(Withheld)
}

// Withheld is a page that exists, and that is left out for its noindex, its canonical link or robots.txt.
// One wrong setting can do that to a whole site.
type Withheld struct {
	Why Omission
	// Addresses are those at which a sitemap may list the page, the usual one first.
	Addresses []weburl.URL
}

// BlindSpots are what a crawl could not see. They are normal on many sites, so they are gaps only if they are known to hide pages.
type BlindSpots struct {
	// Refused are the pages that a crawl was not let into.
	Refused []string
	// Blank are those that came with no content.
	Blank []string
	// NeedsScript says that the site seems to show its links only through JavaScript.
	NeedsScript bool
	// HomeIsPlaceholder says that the home page only has a notice such as "coming soon".
	HomeIsPlaceholder bool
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
	Variation    Omission = "source.omitted.variation"
	Elsewhere    Omission = "source.omitted.elsewhere"
	Excluded     Omission = "source.omitted.excluded"
)

// Options say how to read. Start from [Defaults].
type Options struct {
	// Options say how to fetch and how to show progress, and hold standard input.
	inventory.Options
	// Crawl follows the links of a live site, up to MaxPages.
	Crawl    bool
	MaxPages int
	Now      func() time.Time
	// Folder is the address of a built site, with its final slash.
	Folder weburl.URL
	Dates  Dates
	Asked  *Asked
	// Lang is the language in which a failure to read a page is told.
	Lang words.Lang
	// Exclude, which may be nil, keeps a crawl away from an address.
	Exclude func(weburl.URL) bool
}

// Defaults are the options of the command line without flags.
func Defaults() Options {
	return Options{Options: inventory.Defaults(), MaxPages: crawl.DefaultMaxPages, Now: time.Now, Dates: NoDates, Asked: new(Asked)}
}

// Read hands the rows of target to sink, in order.
func Read(ctx context.Context, target string, options Options, sink Sink) error {
	r := &reader{Options: options, name: target, sink: sink}
	info, err := os.Stat(target)
	switch {
	case err == nil && info.IsDir() && !options.Crawl:
		return r.folder(ctx)
	case options.Crawl:
		return r.crawl(ctx)
	case target == "-":
		return r.stream(ctx, options.Stdin, false)
	case err != nil: // The target is an address, or a file that does not exist.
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
	// isListing says that the caller is List, which takes no template.
	isListing bool
	// keepsEveryPage ignores what a crawler's export says of a page's status.
	keepsEveryPage bool
	// isPlainList says that the source turned out to be lines of addresses, with no header.
	isPlainList bool
}

// emit passes on a row without allocating one.
func (r *reader) emit(row Row) error {
	r.row = row
	return r.sink.Row(&r.row)
}

// interrupted takes the error that ended the rows. If a gzip file is cut short, the rows before the cut are good, so that is only a gap.
func (r *reader) interrupted(cause error) error {
	if !errors.Is(cause, table.ErrCut) {
		return r.unreadable(cause)
	}
	r.sink.Gap(words.New("source.cut", words.Text("source", r.name)))
	return nil
}

func (r *reader) unreadable(cause error) error {
	return words.Wrap(cause, "source.cannot-read", words.Text("path", r.name))
}
