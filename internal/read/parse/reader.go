// Package parse reads a sitemap of any format as a stream of entries. It tells
// the format from the content, recovers from faults, and judges nothing.
package parse

import (
	"cmp"
	"io"

	"github.com/sitemapctl/sitemapctl/internal/read/decode"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/report"
)

// MaxTags bounds the tags and attributes of one entry.
const MaxTags = 100_000

// TagLimitError says that the entry at Span is past MaxTags.
type TagLimitError struct{ Span xmlscan.Span }

func (*TagLimitError) Error() string { return "an entry has over 100,000 tags and attributes" }

// Observer is told of all that is not part of an entry. Its arguments are borrowed.
type Observer interface {
	Fault(*xmlscan.Fault)
	// Stray is an element outside every entry, or text between tags. A Loc with no Name is
	// the address of an entry that a CDATA section or instruction has swallowed.
	Stray(*Tag)
	// Declared is a namespace declaration in a urlset or index.
	Declared(*xmlscan.Attr)
}

// Options say how to read.
type Options struct {
	// Address is where the file is published, for a feed's relative links.
	Address string
	// GeneralOnly has every entry read token by token, for the tests that compare the fast path with that.
	GeneralOnly bool
}

// Reader reads one file.
type Reader struct {
	Format report.Format
	// Content says what the file is instead, if its Format is unknown.
	Content Content
	// Root is an XML file's root element.
	Root Root
	// Observer may be set before the first call of Next.
	Observer Observer
	// OnLoose, which may be set with it, gets each address of a page that gives no entry, and why.
	OnLoose func(loc string, at xmlscan.Span, doubt Doubt)

	stream  *decode.Stream
	scanner *xmlscan.Scanner
	format  format
	early   []xmlscan.Fault // found before the format was known
	started bool
	ended   bool
	err     error

	rootAttrs []RootAttr
	// earlySkipped was passed over before the format was known, and has earlyBytes in all.
	earlySkipped []xmlscan.Skipped
	earlyBytes   int
	looseURLs    int
	brokeOff     bool
	// ranOver is the last opening, such as "<!--", that ran on over an entry.
	ranOver string
	// entryRanOn says that an opening in the current entry has run on.
	entryRanOn bool
}

// Root is the root element of an XML file.
type Root struct {
	*xmlscan.Name
	Span    xmlscan.Span
	Excerpt *xmlscan.Excerpt
}

// format reads the entries of one kind of file.
type format interface {
	next() (*Entry, error)
	excerpt(xmlscan.Span) *xmlscan.Excerpt
}

// Open reads as far as it takes to tell the format. Close the Reader after use.
func Open(src io.Reader, options Options) *Reader {
	r := &Reader{Format: report.UnknownFormat, stream: decode.Open(src)}
	r.Content = sniff(r.stream)
	switch r.Content {
	case markup:
		r.openXML(options)
	case lines, nearLines:
		r.Format = report.Text
		r.format = newTextParser(r.stream)
	default:
		r.err = r.stream.Failure()
	}
	return r
}

// Next returns the next entry, or nil at the end or on an error.
func (r *Reader) Next() *Entry {
	if r.format == nil || r.ended || r.err != nil {
		return nil
	}
	if !r.started {
		r.start()
	}
	e, err := r.format.next()
	if e == nil {
		r.ended, r.err = true, err
	}
	return e
}

func (r *Reader) start() {
	r.started = true
	for i := range r.early {
		r.fault(&r.early[i])
	}
	for _, skipped := range r.earlySkipped {
		r.skipped(skipped)
	}
	r.early, r.earlySkipped = nil, nil
}

// Err is why reading ended early: the source's error, one of package decode's,
// an *xmlscan.LimitError or a *TagLimitError.
func (r *Reader) Err() error { return r.err }

// Complete reports whether a sitemap was read to its proper end.
func (r *Reader) Complete() bool {
	return r.ended && r.err == nil && r.ranOver == "" && (r.scanner == nil || !r.scanner.Cut)
}

// NeverClosed is the opening, such as "<!--", that swallowed entries or the rest of the file. It is empty if none did.
func (r *Reader) NeverClosed() string {
	if r.scanner == nil {
		return ""
	}
	return cmp.Or(r.scanner.NeverClosed, r.ranOver)
}

// Stream says how the file was packed and encoded, and how much has been read.
func (r *Reader) Stream() *decode.Stream { return r.stream }

// Prolog is what stood before the root, or nil if the file is not XML.
func (r *Reader) Prolog() *xmlscan.Prolog {
	if r.scanner == nil {
		return nil
	}
	return &r.scanner.Prolog
}

// PastRoot reports whether the current entry stands after the root's end.
func (r *Reader) PastRoot() bool { return r.scanner != nil && r.scanner.Resumed }

// Excerpt is the input around a span of the current entry or event, or nil.
func (r *Reader) Excerpt(span xmlscan.Span) *xmlscan.Excerpt {
	if r.format == nil {
		return nil
	}
	return r.format.excerpt(span)
}

// Close frees the Reader's buffers. It does not close the source.
func (r *Reader) Close() {
	if r.scanner != nil {
		r.scanner.Close()
	}
	r.stream.Close()
	r.format = nil
}

// InEntry reports whether an entry is being read, so that what an Observer is
// given now lasts as long as that entry.
func (r *Reader) InEntry() bool { return r.scanner != nil && r.scanner.Holding() }

// IsSitemap reports whether the file is a sitemap, or XML too broken to tell.
func (r *Reader) IsSitemap() bool { return r.format != nil }

// LacksURLs reports whether the file is text that is taken for a list of URLs, though none in sight is valid.
func (r *Reader) LacksURLs() bool { return r.Content == nearLines }
