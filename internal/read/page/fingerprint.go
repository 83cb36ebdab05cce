package page

import (
	"bytes"
	"math/bits"
	"path"
	"strings"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/net/html/atom"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

const fingerprintBits = 4096

// Fingerprint sums up a page's own words, so that the page can be compared with the site's error page. It leaves out
// menus, and also numbers and the page's address, which an error page may change each time.
type Fingerprint struct {
	// SoundsMissing says that the text has a phrase such as "not found" or "coming soon".
	SoundsMissing bool
	headings      uint64
	words         [fingerprintBits / 64]uint64
}

// Resembles reports whether two pages have the same title and main heading,
// and nine in ten of their words in common.
func (f *Fingerprint) Resembles(other *Fingerprint) bool {
	if f == nil || other == nil || f.headings != other.headings {
		return false
	}
	var shared, all int
	for i, word := range f.words {
		shared += bits.OnesCount64(word & other.words[i])
		all += bits.OnesCount64(word | other.words[i])
	}
	return 10*shared >= 9*all
}

// textReader measures the visible text and, if asked, takes its fingerprint.
type textReader struct {
	fingerprint *Fingerprint
	// These are the forms in which the page may repeat its own address.
	path, escapedPath, name []byte
	size                    int
	// These count the open headings, and the open elements that every page repeats, such as menus.
	heading, furniture int
}

func newTextReader(address weburl.URL, withFingerprint bool) *textReader {
	t := new(textReader)
	if withFingerprint {
		decoded := strings.TrimSuffix(weburl.Unescape(address.Path()), "/")
		t.fingerprint = new(Fingerprint)
		t.path = []byte(decoded)
		t.escapedPath = []byte(weburl.Escape(decoded))
		t.name = []byte(path.Base(decoded))
	}
	return t
}

func (t *textReader) start(tag atom.Atom) { t.nest(tag, 1) }
func (t *textReader) end(tag atom.Atom)   { t.nest(tag, -1) }

func (t *textReader) nest(tag atom.Atom, step int) {
	switch tag {
	case atom.Title, atom.H1:
		t.heading = max(t.heading+step, 0)
	case atom.Nav, atom.Header, atom.Footer, atom.Aside:
		t.furniture = max(t.furniture+step, 0)
	default:
	}
}

// isScant is true of less text than a short paragraph.
func (t *textReader) isScant() bool { return t.size < 500 }

func (t *textReader) read(text []byte) {
	text = bytes.TrimSpace(text)
	t.size += len(text)
	f := t.fingerprint
	if f == nil || len(text) == 0 || t.furniture > 0 && t.heading == 0 {
		return
	}
	f.SoundsMissing = f.SoundsMissing || soundsMissing(text)
	for word := range bytes.FieldsSeq(text) {
		switch {
		case t.echoesAddress(word):
		case t.heading > 0:
			f.headings = f.headings*31 + xxhash.Sum64(word)
		case !bytes.ContainsAny(word, "0123456789"):
			bit := xxhash.Sum64(word) % fingerprintBits
			f.words[bit/64] |= 1 << (bit % 64)
		}
	}
}

func (t *textReader) echoesAddress(word []byte) bool {
	const shortestName = 3 // "/a" must not remove every "a"
	return len(t.path) > 0 && (bytes.Contains(word, t.path) || bytes.Contains(word, t.escapedPath)) ||
		len(t.name) >= shortestName && bytes.Equal(bytes.Trim(word, `"'“”«».,:`), t.name)
}
