// Package page reads from a web page and its headers what decides whether it
// belongs in a sitemap. It runs no JavaScript, builds no tree, and takes any
// bytes for HTML as a browser would.
package page

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// How much of a page is read: what Google indexes or, for links, what Yandex does.
const (
	MaxBytes         = 2 << 20
	MaxBytesForLinks = 10 << 20
)

// Options choose the facts that cost time, and give the clock.
type Options struct {
	Links bool
	// Text asks for [Facts.Text].
	Text bool
	// Now judges dates. If it is zero, no date is taken and none has passed.
	Now time.Time
}

// Facts are what a page says about itself. No URL in them has a fragment.
type Facts struct {
	// HTML is false for a PDF or an image, of which only the headers are read.
	HTML  bool
	Empty bool
	// NoIndex and NoFollow are those whom the page addresses so.
	NoIndex, NoFollow Agents
	// NoIndexBy spells out the first tag or header that says noindex.
	NoIndexBy  string
	Canonicals []weburl.URL
	// Refresh is where an instant refresh leads. Its Origin is empty if there is none.
	Refresh    weburl.URL
	Alternates []Alternate
	// Modified is a believable date in W3C form, or empty.
	Modified string
	// ModifiedByServer says that the date is only that of Last-Modified.
	ModifiedByServer bool

	// Links are the http(s) addresses that a crawler may follow, repeats included.
	Links []weburl.URL
	// NeedsScript says that there is a script, little text and no link into
	// the site. It is set only along with Links or Text.
	NeedsScript bool
	Text        *Fingerprint
}

// Alternate is a link to the page in another language.
type Alternate struct {
	Hreflang string
	URL      weburl.URL
}

// CanonicalOtherThan returns a canonical address that is not the given one.
func (f *Facts) CanonicalOtherThan(address weburl.URL) (weburl.URL, bool) {
	address = address.WithoutFragment()
	for _, canonical := range f.Canonicals {
		if canonical.Key() != address.Key() {
			return canonical, true
		}
	}
	return weburl.URL{}, false
}

var buffers = sync.Pool{New: func() any { return bufio.NewReader(nil) }}

// Read reads the page at address. With a nil header, the body is taken for
// HTML. The error is the body's own.
func Read(address weburl.URL, header http.Header, body io.Reader, options Options) (*Facts, error) {
	limit := int64(MaxBytes)
	if options.Links {
		limit = MaxBytesForLinks
	}
	buffer, _ := buffers.Get().(*bufio.Reader)
	buffer.Reset(&stickyReader{from: io.LimitReader(body, limit)})
	defer func() {
		buffer.Reset(nil)
		buffers.Put(buffer)
	}()

	d := newDocument(address.WithoutFragment(), options)
	d.readHeader(header)
	if d.facts.HTML = header == nil || isHTML(header.Get("Content-Type"), buffer); d.facts.HTML {
		start, err := buffer.Peek(2)
		d.facts.Empty = len(start) == 0 && errors.Is(err, io.EOF)
		var markup io.Reader = buffer
		if bytes.Equal(start, []byte("\xff\xfe")) || bytes.Equal(start, []byte("\xfe\xff")) {
			markup = unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Reader(buffer)
		}
		if err := d.readMarkup(markup); err != nil {
			return nil, err
		}
	}
	return d.finish(), nil
}

func isHTML(contentType string, body *bufio.Reader) bool {
	if contentType == "" {
		const sniffed = 512
		start, _ := body.Peek(sniffed)
		contentType = http.DetectContentType(bytes.TrimPrefix(start, []byte(byteOrderMark)))
	}
	mediaType, _, _ := strings.Cut(contentType, ";")
	mediaType = strings.TrimSpace(mediaType)
	return strings.EqualFold(mediaType, "text/html") || strings.EqualFold(mediaType, "application/xhtml+xml")
}

// stickyReader repeats its error, which a Peek would otherwise swallow.
type stickyReader struct {
	from io.Reader
	err  error
}

func (r *stickyReader) Read(p []byte) (n int, err error) {
	if r.err == nil {
		n, r.err = r.from.Read(p)
	}
	return n, r.err
}
