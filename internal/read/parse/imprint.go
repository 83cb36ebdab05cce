package parse

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
)

// Imprint is what an XML file shows of the program that wrote it. Its size is bounded, and its strings are copies.
type Imprint struct {
	// Stylesheet is the first one before the root, or nil.
	Stylesheet *xmlscan.Stylesheet
	// Comments are the first eight and the last eight, in file order.
	Comments []xmlscan.Comment
	// RootAttrs are the root's attributes and namespace declarations, in file order.
	RootAttrs []RootAttr
}

// RootAttr is an attribute as it is written, such as "xmlns:image" or "generatedBy".
type RootAttr struct{ Name, Value string }

// Imprint is complete once Next has returned nil, and may be asked for after Close. It is zero for a file that is not XML.
func (r *Reader) Imprint() Imprint {
	if r.scanner == nil {
		return Imprint{}
	}
	return Imprint{Stylesheet: r.scanner.Prolog.Stylesheet, Comments: r.scanner.Comments(), RootAttrs: r.rootAttrs}
}

// copyRootAttrs copies the attributes of the current tag.
func copyRootAttrs(s *xmlscan.Scanner) []RootAttr {
	const most, longest = 32, 500
	attrs := slices.Concat(s.Declared, s.Attrs)
	slices.SortFunc(attrs, func(a, b xmlscan.Attr) int { return cmp.Compare(a.Span.Offset, b.Span.Offset) })
	var copied []RootAttr
	for _, attr := range attrs[:min(len(attrs), most)] {
		copied = append(copied, RootAttr{strings.Clone(safetext.Head(attr.Name.Raw, longest)), strings.Clone(safetext.Head(attr.Value, longest))})
	}
	return copied
}
