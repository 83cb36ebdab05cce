package sitemap

import (
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/report"
)

// ErrNotSitemap is returned for content of no known format, such as an HTML page.
var ErrNotSitemap = errors.New("sitemap: not a urlset, index, feed or list of URLs")

// Reader reads a urlset, an index, RSS, Atom or a text list, gzipped or not,
// in any declared encoding. It tells them apart by their content.
type Reader struct {
	src    io.Reader
	parser *parse.Reader
	line   int
	err    error
}

// NewReader makes a Reader. It does not close src.
func NewReader(src io.Reader) *Reader { return &Reader{src: src} }

// Format reads as far as it takes to tell the format. In a [report.Index] the
// entries are other sitemaps, which the Reader does not follow.
func (r *Reader) Format() report.Format {
	if r.parser == nil {
		r.parser = parse.Open(r.src, parse.Options{})
	}
	return r.parser.Format
}

// Read returns the next entry, or io.EOF after the last. Any other error means
// that entries may be missing; it wraps io.ErrUnexpectedEOF if the XML is cut short.
func (r *Reader) Read() (Entry, error) {
	if r.err != nil {
		return Entry{}, r.err
	}
	r.Format()
	if next := r.parser.Next(); next != nil {
		r.line = next.Line()
		copied, _ := next.Copy()
		return publicEntry(copied), nil
	}
	switch {
	case r.parser.Err() != nil:
		r.err = fmt.Errorf("sitemap: %w", r.parser.Err())
	case !r.parser.IsSitemap():
		r.err = ErrNotSitemap
	case !r.parser.Complete():
		r.err = fmt.Errorf("sitemap: the file ends inside its root: %w", io.ErrUnexpectedEOF)
	default:
		r.err = io.EOF
	}
	r.parser.Close()
	return Entry{}, r.err
}

// All iterates over the entries that have not been read yet. If [Reader.Read]
// fails, All yields that error with an empty Entry and stops. It never yields
// io.EOF. After a loop is left early, the Reader goes on with the next entry.
func (r *Reader) All() iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		for {
			entry, err := r.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			if !yield(entry, err) || err != nil {
				return
			}
		}
	}
}

// Line is the line of the entry last returned, counted from 1, or 0 before the
// first entry. As in the findings of package check, it is the line on which the
// text of the entry's <loc> or link begins. For an entry that has neither, it
// is the line of the entry's start tag.
func (r *Reader) Line() int { return r.line }
