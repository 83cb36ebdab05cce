package inventory

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
)

// URLSet is distinct pages, sorted by their keys. Each has a position from 0 to
// Len, so other data about the pages can stand in a slice beside the set. It
// holds 20 bytes for a page besides its text, and no pointers. A set never
// changes, and a nil set is empty.
type URLSet struct {
	// blocks hold the text of the pages, and rows say where.
	blocks []string
	rows   []row
}

// row is the place of a page's key, loc and lastmod, which stand one after another.
type row struct {
	block, offset uint32
	// locSize is 0 where the loc is the key.
	keySize, locSize, lastModSize uint32
}

// Page is a member of a set.
type Page struct {
	// Key is the same for every spelling of the page's URL.
	Key string
	// Loc and LastMod are as the sitemap has them, except that a password is masked.
	Loc, LastMod string
}

// Absent is the position of a page that a set lacks.
const Absent = -1

// Len counts the pages.
func (s *URLSet) Len() int {
	if s == nil {
		return 0
	}
	return len(s.rows)
}

// At is the page at a position.
func (s *URLSet) At(position int) Page { return s.pageOf(s.rows[position]) }

func (s *URLSet) keyOf(r row) string { return s.blocks[r.block][r.offset : r.offset+r.keySize] }

func (s *URLSet) pageOf(r row) Page {
	key := s.keyOf(r)
	rest := s.blocks[r.block][r.offset+r.keySize:]
	return Page{Key: key, Loc: cmp.Or(rest[:r.locSize], key), LastMod: rest[r.locSize : r.locSize+r.lastModSize]}
}

// Keys yields the key of each page, in order.
func (s *URLSet) Keys() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range s.Len() {
			if !yield(s.keyOf(s.rows[i])) {
				return
			}
		}
	}
}

// Find is the position of the page that loc stands for, however it is spelt, or Absent.
func (s *URLSet) Find(loc string) int {
	if s.Len() == 0 {
		return Absent
	}
	key := keyOf(new(weburl.Parser), loc)
	position, found := slices.BinarySearchFunc(s.rows, key, func(r row, key string) int { return strings.Compare(s.keyOf(r), key) })
	if !found {
		return Absent
	}
	return position
}

// Join yields each page of either set once, in order, as its position in a and
// its position in b. One of the two may be Absent.
func Join(a, b *URLSet) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i, j := 0, 0; i < a.Len() || j < b.Len(); {
			var order int
			switch {
			case i == a.Len():
				order = 1
			case j == b.Len():
				order = -1
			default:
				order = strings.Compare(a.keyOf(a.rows[i]), b.keyOf(b.rows[j]))
			}
			inA, inB := Absent, Absent
			if order <= 0 {
				inA = i
				i++
			}
			if order >= 0 {
				inB = j
				j++
			}
			if !yield(inA, inB) {
				return
			}
		}
	}
}

// Keyer gives the keys of a [URLSet] to a caller that keeps them elsewhere. The zero value is ready to use.
type Keyer struct{ parser weburl.Parser }

// Key is the same for every spelling of a URL. It holds no password and no control character.
func (k *Keyer) Key(loc string) string { return keyOf(&k.parser, loc) }

// keyOf is [weburl.URL.Key] for a valid URL. An invalid one is told apart by
// its text. A key holds no password and no control character.
func keyOf(parser *weburl.Parser, loc string) string {
	var address weburl.URL
	if parser.Parse(loc, &address) == weburl.None {
		return weburl.Redact(address.Key())
	}
	return safetext.Line(weburl.Redact(loc))
}
