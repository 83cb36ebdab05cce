// Package page reads from a web page and its headers what decides whether it
// belongs in a sitemap. It runs no JavaScript, builds no tree, and takes any
// bytes for HTML as a browser would.
package page

import (
	"bytes"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// MaxBytes is how much of a page is read, which is as much as Google indexes.
// MaxBytesForLinks applies when links are needed, and is as much as Yandex reads.
const (
	MaxBytes         = 2 << 20
	MaxBytesForLinks = 10 << 20
)

// MaxLinks is how many links of a page are kept, so that an endless one takes little memory.
const MaxLinks = 50_000

// Options choose the facts that cost time, and give the clock.
type Options struct {
	Links bool
	// Text, Modified and Content ask for the Facts of those names.
	Text, Modified, Content bool
	// Brief saves time. It leaves IsShell false, and Gist.Text 0 for a page that is too long to be a notice.
	Brief bool
	// Now is the time with which the page's dates are compared. If it is zero, no date has passed.
	Now time.Time
}

// Facts are what a page says about itself. No URL in them has a fragment.
type Facts struct {
	// HTML is false for a PDF or an image, of which only the headers are read.
	HTML     bool
	Empty    bool
	Breakage Breakage
	Gist     Gist
	// IsShell says that the page has a script and nothing to read, so its content is unknown.
	IsShell bool
	// NoIndex and NoFollow are the robots to which the page says noindex and nofollow.
	NoIndex, NoFollow Agents
	// NoIndexBy spells out the first tag or header that says noindex.
	NoIndexBy  string
	Canonicals []weburl.URL
	// Refresh is where an instant refresh leads. It is nil if there is none.
	Refresh *weburl.URL
	// LateRefresh is the other page that a refresh leads to after a delay, or nil.
	LateRefresh *weburl.URL
	// Generators has the content of each generator meta tag.
	Generators []string
	Alternates []Alternate
	// Modified is a believable date in W3C form, or empty.
	Modified string
	// ModifiedByServer says that the date is only that of Last-Modified.
	ModifiedByServer bool

	// Links are the http(s) addresses that a crawler may follow, repeats included.
	Links []weburl.URL
	// TooManyLinks says that some were dropped, past MaxLinks.
	TooManyLinks bool
	// NeedsScript says that there is a script, little text and no link into
	// the site. It is set only along with Links or Text.
	NeedsScript bool
	Text        *Fingerprint
	Content     Content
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

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Read reads the page at address. With a nil header, the body is taken for
// HTML. The error is the body's own.
func Read(address weburl.URL, header http.Header, body io.Reader, options Options) (*Facts, error) {
	d := newDocument(address.WithoutFragment(), options)
	d.readHeader(header)
	contentType := header.Get("Content-Type")
	if contentType != "" && !isHTML(contentType) {
		if isPageSentAsDownload(header, body) {
			d.facts.Breakage = SentAsDownload
		}
		return d.finish(), nil
	}

	buffer, _ := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	limit := int64(MaxBytes)
	if options.Links {
		limit = MaxBytesForLinks
	}
	if _, err := buffer.ReadFrom(io.LimitReader(body, limit)); err != nil {
		return nil, err
	}
	markup := withoutByteOrderMark(buffer.Bytes())
	d.facts.HTML = (header == nil || contentType != "" || isHTML(http.DetectContentType(markup))) && !isOtherFormat(markup)
	d.facts.Empty = len(bytes.Trim(markup, space)) == 0
	if d.facts.HTML {
		d.facts.Gist = gistOf(markup, options.Brief)
		if endsInProgramError(markup) {
			d.facts.Breakage = ProgramError
		}
		d.readMarkup(markup)
		if options.Content {
			d.facts.Content = contentOf(markup)
		}
	}
	return d.finish(), nil
}

func isHTML(contentType string) bool {
	mediaType, _, _ := strings.Cut(contentType, ";")
	mediaType = strings.TrimSpace(mediaType)
	return strings.EqualFold(mediaType, "text/html") || strings.EqualFold(mediaType, "application/xhtml+xml")
}

// withoutByteOrderMark also decodes UTF-16, the one encoding in which tags are not ASCII.
func withoutByteOrderMark(markup []byte) []byte {
	if bytes.HasPrefix(markup, []byte("\xff\xfe")) || bytes.HasPrefix(markup, []byte("\xfe\xff")) {
		markup, _ = unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Bytes(markup)
	}
	return bytes.TrimPrefix(markup, []byte("\ufeff"))
}
