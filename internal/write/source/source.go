// Package source reads the pages for a sitemap from wherever people keep them:
// lists, tables, workbooks, JSON, other sitemaps, built sites and live ones. It
// tells the kind from the content, and leaves judging the values to its caller.
package source

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"

	"github.com/klauspost/compress/gzip"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/words"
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

// headSize is how much of a source decides its kind, encoding and layout.
const headSize = 1 << 20

// stream reads a file or pipe. One that is on disk can be opened again by its name.
func (r *reader) stream(ctx context.Context, from io.Reader, onDisk bool) error {
	in, head, err := lookAhead(from)
	if bytes.HasPrefix(head, []byte("\x1f\x8b")) && err == nil {
		from, err = gzip.NewReader(in)
		if err == nil {
			in, head, err = lookAhead(from)
		}
	}
	switch {
	case err != nil:
		return r.unreadable(err)
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return r.workbook(in)
	case bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")):
		return r.unreadable(words.Fail("source.old-workbook"))
	}
	wide := wideEncoding(head)
	if wide != nil {
		head, _ = wide.NewDecoder().Bytes(head) // damage becomes U+FFFD, which no URL passes with
	}
	head = bytes.TrimLeft(head, byteOrderMark+" \t\r\n")
	switch {
	case isMarkup(head) && onDisk:
		return r.sitemap(ctx, r.name)
	case isMarkup(head):
		r.Audit.Stdin = in
		return r.sitemap(ctx, "-")
	case isBinary(head):
		return r.unreadable(words.Fail("source.not-text"))
	case wide != nil:
		in, _, err = lookAhead(wide.NewDecoder().Reader(in))
		if err != nil {
			return r.unreadable(err)
		}
	}
	if isJSON(head) {
		return r.json(in)
	}
	return r.text(in)
}

func lookAhead(from io.Reader) (*bufio.Reader, []byte, error) {
	in := bufio.NewReaderSize(from, headSize)
	head, err := in.Peek(headSize)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return in, head, err
}

// isMarkup also finds a sitemap after the warnings that its generator printed.
func isMarkup(head []byte) bool {
	if bytes.HasPrefix(head, []byte("<")) {
		return !bytes.HasPrefix(head, []byte("<http"))
	}
	const reach = 4096
	start := head[:min(len(head), reach)]
	return !isJSON(head) && (bytes.Contains(start, []byte("<urlset")) || bytes.Contains(start, []byte("<sitemapindex")) ||
		bytes.Contains(start, []byte("<?xml version")) && (bytes.Contains(start, []byte("<rss")) || bytes.Contains(start, []byte("<feed"))))
}

func isBinary(head []byte) bool {
	const reach = 4096
	start, controls := head[:min(len(head), reach)], 0
	for _, c := range start {
		if c < ' ' && c != '\t' && c != '\n' && c != '\r' && c != 0 {
			controls++
		}
	}
	return controls > 8 && controls*20 > len(start) || bytes.HasPrefix(head, []byte("%PDF-"))
}
