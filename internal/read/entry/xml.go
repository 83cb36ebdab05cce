package entry

import (
	"slices"
	"strconv"
	"strings"
)

// Signature begins the comment in each file that fix or generate writes. Folders of shards depend on it, so it never changes.
const Signature = "Written by sitemapctl"

// Declaration begins every XML file that is written.
const Declaration = `<?xml version="1.0" encoding="UTF-8"?>` + "\n"

// URLSetEnd closes what [AppendURLSetStart] opens.
const URLSetEnd = "</urlset>\n"

// URLEnd ends the line of an entry.
const URLEnd = "</url>\n"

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
	return append(dst, URLEnd...)
}

// AppendPlainURL is [Entry.AppendXML] for an entry that has only an address, which needs no escaping.
func AppendPlainURL(dst []byte, loc string) []byte {
	return append(append(append(dst, "<url><loc>"...), loc...), "</loc>"+URLEnd...)
}

// AppendLinks appends the tag of each alternate. It is several times faster than making an element of each.
func AppendLinks(dst []byte, alternates []Alternate) []byte {
	for _, alternate := range alternates {
		dst = AppendEscaped(append(dst, `<xhtml:link rel="alternate" hreflang="`...), alternate.Hreflang)
		dst = AppendEscaped(append(dst, `" href="`...), alternate.Href)
		dst = append(dst, `"/>`...)
	}
	return dst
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
