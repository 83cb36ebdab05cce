package entry

import (
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Declaration begins every XML file that is written.
const Declaration = `<?xml version="1.0" encoding="UTF-8"?>` + "\n"

// URLSetEnd closes what [AppendURLSetStart] opens.
const URLSetEnd = "</urlset>\n"

// The root of an index.
const (
	IndexStart = `<sitemapindex xmlns="` + SitemapSpace + `">` + "\n"
	IndexEnd   = "</sitemapindex>\n"
)

const xmlSpace = "http://www.w3.org/XML/1998/namespace"

type binding struct{ prefix, space string }

// rootBindings are those that the root declares: the default, and Google's extensions.
var rootBindings = [...]binding{{"", SitemapSpace}, {"image", ImageSpace}, {"video", VideoSpace}, {"news", NewsSpace}, {"xhtml", XHTMLSpace}}

// Spaces is a set of the namespaces of Google's extensions.
type Spaces uint8

// The sets of one namespace, in the order of rootBindings, and of all.
const (
	ImageTags Spaces = 1 << iota
	VideoTags
	NewsTags
	XHTMLTags
	AllSpaces = ImageTags | VideoTags | NewsTags | XHTMLTags
)

// SpacesOf is what the root must declare for the elements.
func SpacesOf(elements []Element) Spaces {
	var used Spaces
	for _, element := range elements {
		used |= spaceBit(element.Space) | SpacesOf(element.Children)
		for _, attr := range element.Attrs {
			used |= spaceBit(attr.Space)
		}
	}
	return used
}

func spaceBit(space string) Spaces {
	for i, known := range rootBindings[1:] {
		if known.space == space {
			return 1 << i
		}
	}
	return 0
}

// AppendURLSetStart appends the root's start tag.
func AppendURLSetStart(dst []byte, spaces Spaces) []byte {
	dst = rootBindings[0].declare(append(dst, "<urlset"...))
	for i, known := range rootBindings[1:] {
		if spaces&(1<<i) != 0 {
			dst = known.declare(dst)
		}
	}
	return append(dst, ">\n"...)
}

func (b binding) declare(dst []byte) []byte {
	if b.prefix == "" {
		return appendAttr(dst, "", "xmlns", b.space)
	}
	return appendAttr(dst, "xmlns", b.prefix, b.space)
}

// AppendXML appends the entry as a line with a <url> tag. Values are escaped
// but not judged, and the names of its extensions must be [Element.Writable].
func (e *Entry) AppendXML(dst []byte) []byte {
	dst = append(AppendEscaped(append(dst, "<url><loc>"...), e.Loc), "</loc>"...)
	dst = AppendTag(dst, "lastmod", e.LastMod)
	dst = AppendTag(dst, "changefreq", e.ChangeFreq)
	dst = AppendTag(dst, "priority", e.Priority)
	for i := range e.Extensions {
		dst = e.Extensions[i].appendXML(dst, rootBindings[:])
	}
	return append(dst, "</url>\n"...)
}

// AppendChild appends a line of an index.
func AppendChild(dst []byte, loc, lastMod string) []byte {
	return append(AppendTag(AppendTag(append(dst, "<sitemap>"...), "loc", loc), "lastmod", lastMod), "</sitemap>\n"...)
}

// AppendTag appends a tag that holds text, or nothing if there is none.
func AppendTag(dst []byte, name, text string) []byte {
	if text == "" {
		return dst
	}
	return appendTag(dst, name, text)
}

func appendTag(dst []byte, name, text string) []byte {
	dst = append(append(append(dst, '<'), name...), '>')
	return append(append(append(AppendEscaped(dst, text), "</"...), name...), '>')
}

func (e Element) appendXML(dst []byte, outer []binding) []byte {
	scope, prefix := bind(slices.Clip(outer), e.Space, e.Prefix, e.Prefix == "" || e.Space == "")
	dst = appendName(append(dst, '<'), prefix, e.Name)
	for _, attr := range e.Attrs {
		attrPrefix := ""
		if attr.Space != "" {
			scope, attrPrefix = bind(scope, attr.Space, attr.Prefix, false)
		}
		dst = appendAttr(dst, attrPrefix, attr.Name, attr.Value)
	}
	for _, added := range scope[len(outer):] {
		dst = added.declare(dst)
	}
	if e.Text == "" && len(e.Children) == 0 {
		return append(dst, "/>"...)
	}
	dst = AppendEscaped(append(dst, '>'), e.Text)
	for _, child := range e.Children {
		dst = child.appendXML(dst, scope)
	}
	return append(appendName(append(dst, "</"...), prefix, e.Name), '>')
}

// bind finds or adds a prefix for space. Only the default namespace is ever
// bound anew, so no prefix in scope is hidden by another.
func bind(scope []binding, space, wanted string, asDefault bool) ([]binding, string) {
	if space == xmlSpace {
		return scope, "xml"
	}
	currentDefault := ""
	for _, b := range scope {
		if b.prefix == "" {
			currentDefault = b.space
		} else if b.space == space {
			return scope, b.prefix
		}
	}
	switch {
	case asDefault && currentDefault == space:
		return scope, ""
	case asDefault:
		return append(scope, binding{"", space}), ""
	}
	taken := func(b binding) bool { return b.prefix == wanted }
	for n := len(scope); !isName(wanted) || strings.HasPrefix(wanted, "xml") || slices.ContainsFunc(scope, taken); n++ {
		wanted = "ns" + strconv.Itoa(n)
	}
	return append(scope, binding{wanted, space}), wanted
}

func appendName(dst []byte, prefix, name string) []byte {
	if prefix != "" {
		dst = append(append(dst, prefix...), ':')
	}
	return append(dst, name...)
}

func appendAttr(dst []byte, prefix, name, value string) []byte {
	dst = append(appendName(append(dst, ' '), prefix, name), `="`...)
	return append(AppendEscaped(dst, value), '"')
}

// plainPrefix counts the leading bytes that surely need no escaping. It takes
// eight at a time, since every URL passes here twice and most need none.
func plainPrefix(s string) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for at := 0; len(s) >= 8; at += 8 {
		at = min(at, len(s)-8)
		word := binary.LittleEndian.Uint64([]byte(s[at : at+8]))
		// Subtracting sets a byte's high bit if it is below a space, or was made zero.
		// With one bit set, & and ' are alike, and so are < and >.
		quote, ampersand, angle := word^(ones*'"'), (word|ones)^(ones*'\''), (word|ones*2)^(ones*'>')
		if (word|(word-ones*' ')|(quote-ones)|(ampersand-ones)|(angle-ones))&highs != 0 {
			return at
		}
		if at == len(s)-8 {
			return len(s)
		}
	}
	return 0
}

// AppendEscaped appends s as XML text or an attribute's value. It leaves out
// the characters that XML cannot hold in any form.
func AppendEscaped(dst []byte, s string) []byte {
	plain := plainPrefix(s)
	dst = append(dst, s[:plain]...)
	for _, r := range s[plain:] {
		switch r {
		case '&':
			dst = append(dst, "&amp;"...)
		case '<':
			dst = append(dst, "&lt;"...)
		case '>':
			dst = append(dst, "&gt;"...)
		case '"':
			dst = append(dst, "&quot;"...)
		case '\'':
			dst = append(dst, "&apos;"...)
		case '\t', '\n', '\r':
			dst = append(strconv.AppendInt(append(dst, "&#"...), int64(r), 10), ';')
		default:
			if !IllegalInXML(r) {
				dst = utf8.AppendRune(dst, r)
			}
		}
	}
	return dst
}

// IllegalInXML reports whether XML 1.0 forbids the character.
func IllegalInXML(r rune) bool {
	return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xfffe || r == 0xffff
}
