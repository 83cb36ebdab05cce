package page

import (
	"bytes"
	"slices"
	"unicode"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Content has hashes of what a page is about: the text of its <main>, or else of its
// body, without scripts, menus, banners, sidebars and footers.
type Content struct {
	// Text hashes that text and the descriptions of its images, whatever their spacing. Users store this
	// hash. If a release computed it differently, all their pages would get a new date.
	Text uint64
	// Parts hashes the same pieces in any order, with the title and the images'
	// addresses. It is 0 for a page with no text.
	Parts uint64
}

// maxDepth bounds the elements that are remembered as open.
const maxDepth = 512

// contentReader gathers the pieces of a page. When an element ends and turns out to be
// furniture, such as a menu or a footer, its pieces are removed again.
type contentReader struct {
	open   []openElement
	pieces []piece
	// These count the open elements of each kind.
	main, article, link, heading int
	// mains and headings count the <main> and <h1> elements that have begun.
	mains, headings int
	title           uint64
	bare            []byte
}

type openElement struct {
	name uint64
	tag  atom.Atom
	role elementRole
	// These are the reader's counts when the element began.
	pieces, mains, headings int
}

func contentOf(markup []byte) Content {
	var r contentReader
	tokens := html.NewTokenizer(bytes.NewReader(markup))
	for {
		switch kind := tokens.Next(); kind {
		case html.ErrorToken:
			r.closeFrom(0)
			return r.content()
		case html.StartTagToken, html.SelfClosingTagToken:
			r.start(tokens, kind == html.SelfClosingTagToken)
		case html.EndTagToken:
			name, _ := tokens.TagName()
			r.end(xxhash.Sum64(name))
		case html.TextToken:
			r.characters(tokens)
		default:
		}
	}
}

func (r *contentReader) start(tokens *html.Tokenizer, closesItself bool) {
	name, hasAttributes := tokens.TagName()
	e := openElement{name: xxhash.Sum64(name), tag: atom.Lookup(name), pieces: len(r.pieces), mains: r.mains, headings: r.headings}
	switch {
	case e.tag == atom.Img:
		r.image(tokens)
		return
	case closesItself:
		tokens.NextIsNotRawText()
		return
	case hasNoEnd(e.tag) || len(r.open) == maxDepth:
		return
	}
	e.role = roleOfTag(e.tag, r.main+r.article > 0)
	for hasAttributes {
		var key, value []byte
		key, value, hasAttributes = tokens.TagAttr()
		e.role = max(e.role, roleOfAttribute(key, value, r.main+r.article > 0))
	}
	r.open = append(r.open, e)
	r.nest(e, 1)
	if e.role == mainRole {
		r.mains++
	}
	if e.tag == atom.H1 {
		r.headings++
	}
}

func (r *contentReader) nest(e openElement, step int) {
	if e.role == mainRole {
		r.main += step
	}
	switch e.tag {
	case atom.Article:
		r.article += step
	case atom.A:
		r.link += step
	case atom.H1:
		r.heading += step
	default:
	}
}

func (r *contentReader) end(name uint64) {
	for i, e := range slices.Backward(r.open) {
		if e.name == name {
			r.closeFrom(i)
			return
		}
	}
}

func (r *contentReader) closeFrom(depth int) {
	for _, e := range slices.Backward(r.open[depth:]) {
		r.nest(e, -1)
		if r.isFurniture(e) {
			// A page's heading is often inside a banner, but it still counts as content.
			kept := slices.DeleteFunc(r.pieces[e.pieces:], func(p piece) bool { return !p.inHeading || e.role == unseenRole })
			r.pieces = r.pieces[:e.pieces+len(kept)]
		}
	}
	r.open = r.open[:depth]
}

// isFurniture reports whether an element that has ended is repeated on every page, like a
// menu or a footer. Its name is not enough: "sidebar" is also given to an element that
// wraps the whole page, and "menu" to a restaurant's dishes.
func (r *contentReader) isFurniture(e openElement) bool {
	if r.mains > e.mains {
		return false
	}
	switch e.role {
	case furnitureRole, unseenRole:
		return true
	case namedFurnitureRole:
		return r.headings == e.headings
	case namedMenuRole:
		return r.headings == e.headings && isMostlyLinks(r.pieces[e.pieces:])
	default:
		return false
	}
}

func (r *contentReader) characters(tokens *html.Tokenizer) {
	var parent atom.Atom
	if len(r.open) > 0 {
		parent = r.open[len(r.open)-1].tag
	}
	switch parent {
	case atom.Script, atom.Style:
	case atom.Title:
		if r.title == 0 {
			r.title = r.pieceOf(tokens.Text()).text
		}
	default:
		if p := r.pieceOf(tokens.Text()); p.size > 0 {
			r.pieces = append(r.pieces, p)
		}
	}
}

func (r *contentReader) image(tokens *html.Tokenizer) {
	var p piece
	var address uint64
	for more := true; more; {
		var key, value []byte
		key, value, more = tokens.TagAttr()
		switch string(key) {
		case "alt":
			p = r.pieceOf(value)
		case "src", "data-src":
			address += xxhash.Sum64(value)
		}
	}
	p.address = address
	p.inMain = r.main > 0
	r.pieces = append(r.pieces, p)
}

// pieceOf ignores all spacing, which a minifier changes.
func (r *contentReader) pieceOf(text []byte) piece {
	r.bare = r.bare[:0]
	for word := range bytes.FieldsFuncSeq(text, unicode.IsSpace) {
		r.bare = append(r.bare, word...)
	}
	return piece{text: xxhash.Sum64(r.bare), size: len(r.bare), inMain: r.main > 0, inLink: r.link > 0, inHeading: r.heading > 0}
}
