package entry

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Writable reports whether the element can stand in an entry as well-formed
// XML: it has a namespace of its own, valid names, no prefix that means
// nothing and no attribute twice.
func (e Element) Writable() bool { return e.Space != "" && e.Space != SitemapSpace && e.wellFormed(0) }

func (e Element) wellFormed(depth int) bool {
	const maxDepth, maxAttrs = 64, 256
	if depth > maxDepth || len(e.Attrs) > maxAttrs || e.Space == xmlSpace || !isQualified(e.Space, e.Prefix, e.Name) {
		return false
	}
	for i, attr := range e.Attrs {
		twice := slices.ContainsFunc(e.Attrs[:i], func(a Attr) bool { return a.Space == attr.Space && a.Name == attr.Name })
		if twice || attr.Name == "xmlns" || !isQualified(attr.Space, attr.Prefix, attr.Name) {
			return false
		}
	}
	return !slices.ContainsFunc(e.Children, func(child Element) bool { return !child.wellFormed(depth + 1) })
}

func isQualified(space, prefix, name string) bool {
	return isName(name) && (space != "" || prefix == "") && space != "http://www.w3.org/2000/xmlns/" &&
		utf8.ValidString(space) && !strings.ContainsFunc(space, IllegalInXML)
}

// isName accepts the names without a colon that every edition of XML 1.0 allows
// in the scripts that tags are written in.
func isName(name string) bool {
	for i, r := range name {
		letter := r == '_' || unicode.IsLetter(r) && (r < utf8.RuneSelf || r >= 'À')
		if !letter && (i == 0 || r != '-' && r != '.' && (r < '0' || r > '9')) {
			return false
		}
	}
	return name != ""
}
