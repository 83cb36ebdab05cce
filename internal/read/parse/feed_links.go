package parse

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
)

// link is the address of a page in a feed. Its strings are copies, not borrowed.
type link struct {
	address string
	// variant tells the alternates of one page apart, by their type and language.
	variant string
	span    xmlscan.Span
}

// channelLinks decides whether a link outside every item is the feed's own, or belongs to an item that lacks its start tag.
type channelLinks struct {
	own []link
	// last is the latest of the feed's own links, unless an item has come since.
	last *link
	// itemVariant is that of the latest item's link, or empty before the first.
	itemVariant string
}

// isPageLink reports whether the current Start is a link to a page.
func (p *feedParser) isPageLink() bool {
	s := p.scanner
	if s.Name.Local != "link" || s.Name.Unbound {
		return false
	}
	if p.dialect == rss {
		return s.Name.Prefix == "" && attr(s.Attrs, "href") == ""
	}
	const alternate = "http://www.iana.org/assignments/relation/alternate"
	rel := attr(s.Attrs, "rel")
	return p.isAtom(s.Name) && (rel == "" || rel == "alternate" || rel == alternate)
}

func variantOf(attrs []xmlscan.Attr) string {
	return attr(attrs, "type") + " " + attr(attrs, "hreflang")
}

// readLink reads the link that the current token begins. It returns the token at which it stopped, which is still to be handled.
func (p *feedParser) readLink() (link, xmlscan.Kind) {
	s := p.scanner
	found := link{address: strings.Clone(attr(s.Attrs, "href")), variant: variantOf(s.Attrs), span: s.Span}
	var text strings.Builder
	kind := s.Next()
	for ; kind == xmlscan.Text && text.Len() < xmlscan.MaxToken; kind = s.Next() {
		text.WriteString(s.Text)
	}
	found.address = cmp.Or(found.address, xmlscan.TrimSpace(text.String()))
	return found, kind
}

// describesChannel reports whether a link within the element belongs to something else than a page.
func describesChannel(parent *xmlscan.Name) bool {
	return parent.Prefix != "" || slices.Contains([]string{"image", "textinput", "author", "contributor", "source"}, strings.ToLower(parent.Local))
}

// betweenItems takes a link that is in no item. The first of each variant may be the feed's own.
func (p *feedParser) betweenItems(found link, parent *xmlscan.Name) {
	const mostVariants = 100
	c := &p.channel
	i := slices.IndexFunc(c.own, func(own link) bool { return own.variant == found.variant })
	switch {
	case found.address == "":
	case parent.Local != "channel" && parent.Local != p.root.Local && len(c.own) > 0, len(c.own) == mostVariants:
		p.reader.loose(found.address, found.span, Outside)
	case i < 0 && len(c.own) > 0 && found.variant == c.itemVariant:
		p.reader.loose(found.address, found.span, Outside)
	case i < 0:
		c.own = append(c.own, found)
		c.last = &found
	case c.own[i].address != found.address:
		p.reader.loose(found.address, found.span, Outside)
		c.last = nil
	}
}

// strayEndTag is called for an end tag that closes nothing. If that tag ends an item, the link before it belonged to the item.
func (p *feedParser) strayEndTag(name string) {
	if last := p.channel.last; last != nil && (name == "item" || name == "entry") {
		p.reader.loose(last.address, last.span, Outside)
		p.channel.last = nil
	}
}
