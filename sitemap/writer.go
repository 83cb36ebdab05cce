package sitemap

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

var (
	// ErrFull means that the entry would take the file past 50,000 entries,
	// 50,000,000 bytes or 1,000 news entries. Close the Writer, and give the
	// entry to a new one.
	ErrFull = errors.New("sitemap: the file is full")
	// ErrInvalid means that no file can hold the entry.
	ErrInvalid = errors.New("sitemap: invalid entry")
	// ErrEmpty means that there was no entry, which a sitemap must have.
	ErrEmpty = errors.New("sitemap: no entries")

	errClosed = errors.New("sitemap: the Writer is closed")
)

// Writer writes one XML sitemap or index. It percent-encodes URLs, escapes all
// text and refuses to cross a limit. Other values are written as they are given.
type Writer struct {
	out   *bufio.Writer
	index bool
	// head is written with the first entry.
	head        []byte
	tail        string
	buffer      []byte
	bytes       int
	count, news int
	closed      bool
}

// NewWriter returns a Writer of a sitemap of pages.
func NewWriter(w io.Writer) *Writer {
	return &Writer{out: bufio.NewWriter(w), head: entry.AppendURLSetStart([]byte(entry.Declaration), entry.AllSpaces), tail: entry.URLSetEnd}
}

// NewIndexWriter returns a Writer of an index. Its entries are sitemaps, and
// only their Loc and LastMod are written.
func NewIndexWriter(w io.Writer) *Writer {
	return &Writer{out: bufio.NewWriter(w), index: true, head: []byte(entry.Declaration + entry.IndexStart), tail: entry.IndexEnd}
}

// Write adds an entry. After [ErrFull] or [ErrInvalid] nothing of it has been
// written, and the Writer can still be used.
func (w *Writer) Write(e Entry) error {
	if w.closed {
		return errClosed
	}
	if w.index {
		e = Entry{Loc: e.Loc, LastMod: e.LastMod}
	}
	if err := w.encode(e); err != nil {
		return fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	if w.count == entry.MaxEntries || w.bytes+len(w.buffer) > w.room() || e.News != nil && w.news == entry.MaxNews {
		return ErrFull
	}
	if w.count == 0 {
		_, _ = w.out.Write(w.head) // The next write reports an error.
	}
	w.count++
	w.bytes += len(w.buffer)
	if e.News != nil {
		w.news++
	}
	_, err := w.out.Write(w.buffer)
	return err
}

// Close ends the file, but does not close the underlying writer. With no entry
// it writes nothing and returns [ErrEmpty].
func (w *Writer) Close() error {
	wasClosed := w.closed
	w.closed = true
	if w.count == 0 {
		return ErrEmpty
	}
	if !wasClosed {
		_, _ = w.out.WriteString(w.tail) // Flush reports an error.
	}
	return w.out.Flush()
}

func (w *Writer) room() int { return entry.SafeBytes - len(w.head) - len(w.tail) }

// encode puts the entry in the buffer.
func (w *Writer) encode(e Entry) error {
	inner := e.internal()
	if !escape(&inner.Loc) {
		return fmt.Errorf("%q is not an absolute http(s) URL", weburl.Redact(e.Loc))
	}
	if len(inner.Loc) > entry.MaxURL || utf8.RuneCountInString(weburl.Unescape(inner.Loc)) > entry.MaxDecodedURL {
		return fmt.Errorf("the URL is past %d characters, or %d when escaped", entry.MaxDecodedURL, entry.MaxURL)
	}
	if len(e.Images) > entry.MaxImages {
		return fmt.Errorf("it has over %d images", entry.MaxImages)
	}
	for i := range inner.Extensions {
		if err := prepare(&inner.Extensions[i]); err != nil {
			return err
		}
	}
	if w.index {
		w.buffer = entry.AppendChild(w.buffer[:0], inner.Loc, inner.LastMod)
	} else {
		w.buffer = inner.AppendXML(w.buffer[:0])
	}
	if len(w.buffer) > w.room() {
		return errors.New("it is larger than a file may be")
	}
	return nil
}

// prepare escapes the addresses in an extension.
func prepare(element *entry.Element) error {
	if !element.Writable() {
		return fmt.Errorf("its %s has a tag or attribute whose name XML forbids", element.Name)
	}
	for i := range element.Attrs {
		if attr := &element.Attrs[i]; attr.Name == "href" && !escape(&attr.Value) {
			return fmt.Errorf("the alternate %q is not an absolute http(s) URL", weburl.Redact(attr.Value))
		}
	}
	for i := range element.Children {
		switch child := &element.Children[i]; child.Name {
		case "loc":
			if !escape(&child.Text) {
				return fmt.Errorf("the image %q is not an absolute http(s) URL", weburl.Redact(child.Text))
			}
		case "thumbnail_loc", "content_loc", "player_loc":
			escape(&child.Text) // A video may also be on FTP.
		}
	}
	return nil
}

func escape(address *string) bool {
	u, problem := weburl.Parse(*address)
	if problem == weburl.None {
		*address = u.Strict().Raw
	}
	return problem == weburl.None
}
