package parse

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
)

// itemReader is the state of reading one item of a feed.
type itemReader struct {
	*feedParser
	name  *xmlscan.Name
	depth int
	base  string
	// field is the tag whose text is being read, and pieces that text.
	field  *Tag
	pieces text
	// inLink says that the item's RSS link has not ended, and interruptions is the scanner's count when it began.
	inLink        bool
	interruptions int
	// linkHoldsTag says that a tag has begun inside that link.
	linkHoldsTag bool
	// afterText says that text came last. An item that begins there stands in an unclosed tag, not in a list.
	afterText bool
}

// readItem reads the item whose start is the current token.
func (p *feedParser) readItem() (*Entry, error) {
	s, e := p.scanner, &p.entry
	it := itemReader{feedParser: p, name: s.Name, depth: s.Depth(), base: strings.Clone(attr(s.Attrs, "xml:base"))}
	s.Hold()
	e.reset(s.Span)
	for kind, parts := s.Next(), 0; kind != xmlscan.Done; {
		if kind == xmlscan.Start {
			parts += 1 + len(s.Attrs)
			if parts > MaxTags {
				return nil, &TagLimitError{Span: e.Span}
			}
		}
		if it.field != nil && kind != xmlscan.Text {
			it.pieces.finish(it.field)
			it.field = nil
		}
		if it.inLink {
			it.watchLink(kind)
		}
		switch {
		case kind == xmlscan.Start && it.endsItem():
			it.cutShort()
			return p.reader.finish(e), nil
		case kind == xmlscan.Start && it.isAnotherItemsLink():
			var found link
			if found, kind = p.readLink(); found.address != "" && (e.Field(Loc) == nil || found.address != e.Field(Loc).Text) {
				p.reader.loose(found.address, found.span, Outside)
			}
			continue
		case kind == xmlscan.Start && s.Depth() == it.depth+1 && s.Name.Space == it.name.Space && !s.Name.Unbound:
			it.addField()
		case kind == xmlscan.Text && it.field != nil:
			it.pieces.add(it.field, &s.Token)
		case kind == xmlscan.End && s.Depth() < it.depth:
			return p.reader.finish(e), nil
		}
		it.afterText = kind == xmlscan.Text && s.Depth() == it.depth+1
		if it.field != nil {
			kind = nextIn(s, it.field)
		} else {
			kind = s.Next()
		}
	}
	if loc := e.Field(Loc); loc != nil && loc.Text != "" && !it.inLink {
		p.reader.loose(loc.Text, loc.TextSpan, CutOff)
	}
	return nil, s.Err()
}

// endsItem reports whether the current Start is that of the next item, or of the whole feed again.
func (it *itemReader) endsItem() bool {
	s := it.scanner
	if s.Name.Raw == it.root.Raw {
		return it.inLink || s.Flaws&xmlscan.Damaged != 0 || len(s.Declared) > 0 || it.afterText
	}
	return s.Name.Raw == it.name.Raw && s.Name.Space == it.name.Space && (s.Depth() == it.depth+1 || it.afterText)
}

func (it *itemReader) cutShort() {
	it.begun = it.scanner.Name.Raw != it.root.Raw
	it.scanner.Abandon(it.depth - 1)
	it.entry.CutShort = true
	if it.inLink {
		it.entry.Field(Loc).Flaws |= xmlscan.Implied
	}
}

// watchLink notes how the link ends. If it ends in anything but its end tag, a part of the address may be missing.
func (it *itemReader) watchLink(kind xmlscan.Kind) {
	s, loc := it.scanner, it.entry.Field(Loc)
	if s.Interruptions != it.interruptions {
		loc.Flaws |= xmlscan.Interrupted
	}
	switch {
	case kind == xmlscan.Start:
		it.linkHoldsTag = true
		if s.Name.Local == "link" {
			loc.Flaws |= xmlscan.Interrupted
		}
	case kind == xmlscan.End && s.Depth() == it.depth:
		it.inLink = false
		loc.Flaws |= s.Flaws & (xmlscan.Implied | xmlscan.Misspelt)
		if it.linkHoldsTag && s.Flaws&xmlscan.Implied == 0 {
			loc.Flaws |= xmlscan.Interrupted
		}
	}
}

// isAnotherItemsLink reports whether the current Start is a link of an item within this one, or a second of this one's own.
func (it *itemReader) isAnotherItemsLink() bool {
	s, first := it.scanner, it.entry.Field(Loc)
	if !it.isPageLink() {
		return false
	}
	if s.Depth() > it.depth+1 {
		return s.Parent().Raw == it.name.Raw || first != nil && !describesChannel(s.Parent())
	}
	return first != nil && variantOf(first.Attrs) == variantOf(s.Attrs)
}

// addField adds the item's child at the current token if it is the link or the date.
func (it *itemReader) addField() {
	s, e := it.scanner, &it.entry
	tag := Tag{Name: s.Name, Span: s.Span, Flaws: s.Flaws, Attrs: s.Attrs}
	switch local := s.Name.Local; {
	case local == "link":
		tag.Role = Loc
	case it.dialect == rss && local == "pubDate", it.dialect == atom && (local == "updated" || local == "modified"):
		tag.Role = LastMod
		e.RFC822 = it.dialect == rss
	default:
		return
	}
	switch href := tag.Attr("href"); {
	case e.Field(tag.Role) != nil:
	case it.dialect == rss || tag.Role == LastMod:
		e.addField(tag)
		it.field = e.Field(tag.Role)
		if tag.Role == Loc {
			it.inLink, it.interruptions = true, s.Interruptions
		}
	case href != nil && it.isPageLink():
		tag.Text = resolve(xmlscan.TrimSpace(href.Value), attr(s.Attrs, "xml:base"), it.base, it.feedParser.base, it.address, it.self)
		tag.TextSpan = href.Span
		tag.Flaws |= href.Flaws
		// In a damaged tag, the quote that seems to close a value may belong to the next one. A value that only lacks its quotes is complete.
		if s.Flaws&xmlscan.Damaged != 0 && (href.Flaws == 0 || strings.ContainsAny(href.Value, ` "<>`) || strings.HasSuffix(href.Value, "=")) {
			tag.Flaws |= xmlscan.Interrupted
		}
		e.addField(tag)
		it.channel.itemVariant = variantOf(s.Attrs)
	}
}
