package parse

import (
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
)

// Entry is one URL of a file, or one child of an index, with the place of each
// part. It and its strings are borrowed: they are valid until the next entry is read.
type Entry struct {
	// Span is the entry's start tag, or its line.
	Span xmlscan.Span
	// Tags are all that the entry holds, in file order, each before those within it.
	Tags []Tag
	// Name is the entry's own tag, in a urlset or index.
	Name *xmlscan.Name
	// Misspelt says that Name is in the wrong case.
	Misspelt bool
	// CutShort says that the next entry began inside this one.
	CutShort bool
	// RFC822 says that LastMod is an RSS pubDate.
	RFC822 bool
	// Orderly says that the entry is known to begin with <loc>, and to have only extensions and fields, all without flaws.
	// Each field stands once, in the schema's order, and holds a text alone. It is worked out only for a repeated layout.
	Orderly bool

	fields [Priority + 1]int32 // 1 + the index of each field's first tag
	// raw is the entry's XML.
	raw string
	// bareURL is one that stands in the entry with no tag around it.
	bareURL string
	ranOn   bool
}

// Tag is an element of an entry. A feed item's link and date, and a line of
// text, appear as a Loc and a LastMod.
type Tag struct {
	// Name is nil for a line of text.
	Name *xmlscan.Name
	// Text is trimmed, and leaves out that of the tags within.
	Text     string
	Attrs    []xmlscan.Attr
	Span     xmlscan.Span
	TextSpan xmlscan.Span
	// End is the index in Entry.Tags after the last tag within this one.
	End   int32
	Role  Role
	Flaws xmlscan.Flaws
}

// Role is what a tag's name means in a sitemap.
type Role uint8

// The roles. The four fields are in the schema's order.
const (
	Loc Role = iota + 1
	LastMod
	ChangeFreq
	Priority
	// Unknown is any other tag of the sitemap's own namespace.
	Unknown
	// Item is the tag of an entry.
	Item
	Image
	Video
	News
	XHTML
	Foreign
)

// IsField reports whether r is one of the protocol's four.
func (r Role) IsField() bool { return r <= Priority }

// IsExtension reports whether r is of another namespace than the sitemap's.
func (r Role) IsExtension() bool { return r >= Image }

// Field is the first tag of the entry with one of the four roles, or nil.
func (e *Entry) Field(role Role) *Tag {
	if i := e.fields[role]; i > 0 {
		return &e.Tags[i-1]
	}
	return nil
}

// Line is that of the entry's address or, if it has none, of its start.
func (e *Entry) Line() int {
	if loc := e.Field(Loc); loc != nil {
		return int(loc.Place().Line)
	}
	return int(e.Span.Line)
}

// UsableLoc is the tag that an engine takes the entry's address from. It is nil
// if the entry's own tag is misspelt, or its <loc> is missing, empty or holds other tags.
func (e *Entry) UsableLoc() *Tag {
	loc := e.Field(Loc)
	if loc == nil || e.Misspelt || loc.Text == "" || loc.End > e.fields[Loc] {
		return nil
	}
	return loc
}

// Place is where a finding about the tag's value points.
func (t *Tag) Place() xmlscan.Span {
	if t.Text == "" {
		return t.Span
	}
	return t.TextSpan
}

// Attr is the unprefixed attribute called name, or nil.
func (t *Tag) Attr(name string) *xmlscan.Attr {
	for i := range t.Attrs {
		if t.Attrs[i].Name.Raw == name {
			return &t.Attrs[i]
		}
	}
	return nil
}

func (e *Entry) reset(span xmlscan.Span) {
	*e = Entry{Span: span, Tags: e.Tags[:0]}
}

// addField adds a field that holds no tags.
func (e *Entry) addField(tag Tag) {
	tag.End = e.next() + 1
	e.Tags = append(e.Tags, tag)
	e.fields[tag.Role] = tag.End
}

func (e *Entry) next() int32 { return int32(len(e.Tags)) }

// OfElement lays an extension out as the only tag of an entry, so that what is
// about to be written can be judged like what is read.
func OfElement(element entry.Element) *Entry {
	e := new(Entry)
	e.addElement(element)
	return e
}

func (e *Entry) addElement(element entry.Element) {
	name := &xmlscan.Name{Raw: element.Name, Local: element.Name, Space: element.Space}
	tag := Tag{Name: name, Text: xmlscan.TrimSpace(element.Text), Role: ExtensionOf(element.Space)}
	if len(e.Tags) > 0 && (element.Space == entry.SitemapSpace || element.Space == "") {
		tag.Role = Unknown
	}
	for _, attr := range element.Attrs {
		if attr.Space == "" {
			tag.Attrs = append(tag.Attrs, xmlscan.Attr{Name: &xmlscan.Name{Raw: attr.Name, Local: attr.Name}, Value: attr.Value})
		}
	}
	i := e.next()
	e.Tags = append(e.Tags, tag)
	for _, child := range element.Children {
		e.addElement(child)
	}
	e.Tags[i].End = e.next()
}
