package parse

import (
	"net/url"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
)

type dialect uint8

const (
	rss dialect = iota
	atom
)

// feedParser reads RSS and Atom. Of an item it keeps the link and the date.
type feedParser struct {
	scanner *xmlscan.Scanner
	dialect dialect
	root    *xmlscan.Name
	// base is the root's xml:base; address and self are what that is relative to.
	base, address, self string
	entry               Entry
	begun               bool
}

func newFeedParser(s *xmlscan.Scanner, d dialect, address string) *feedParser {
	return &feedParser{scanner: s, dialect: d, root: s.Name, base: strings.Clone(attr(s.Attrs, "xml:base")), address: address}
}

func attr(attrs []xmlscan.Attr, name string) string {
	if found := (&Tag{Attrs: attrs}).Attr(name); found != nil {
		return xmlscan.TrimSpace(found.Value)
	}
	return ""
}

func (p *feedParser) excerpt(span xmlscan.Span) *xmlscan.Excerpt { return p.scanner.Excerpt(span) }

func (p *feedParser) isItem(name *xmlscan.Name) bool {
	if p.dialect == atom {
		return name.Local == "entry" && name.Space == p.root.Space
	}
	return name.Local == "item" && (name.Prefix == "" || name.Space == "http://purl.org/rss/1.0/")
}

func (p *feedParser) next() (*Entry, error) {
	s := p.scanner
	for !p.begun {
		s.Release()
		switch s.Next() {
		case xmlscan.Start:
			p.begun = p.isItem(s.Name)
			if s.Depth() == 2 && s.Name.Local == "link" && p.self == "" && attr(s.Attrs, "rel") == "self" {
				p.self = strings.Clone(attr(s.Attrs, "href"))
			}
		case xmlscan.Done:
			return nil, s.Err()
		default:
		}
	}
	return p.readItem()
}

func (p *feedParser) readItem() (*Entry, error) {
	s, e := p.scanner, &p.entry
	base := strings.Clone(attr(s.Attrs, "xml:base"))
	s.Hold()
	e.reset(s.Span)
	item, depth := s.Name, s.Depth()
	p.begun = false
	var field *Tag // whose text is being read
	var pieces text
	afterText := false // an item that begins there stands in an unclosed tag, not in a list
	for kind, parts := s.Next(), 0; kind != xmlscan.Done; {
		if kind == xmlscan.Start {
			parts += 1 + len(s.Attrs)
			if parts > MaxTags {
				return nil, &TagLimitError{Span: e.Span}
			}
		}
		if field != nil && kind != xmlscan.Text {
			pieces.finish(field)
			field = nil
		}
		switch {
		case kind == xmlscan.Start && s.Name.Raw == item.Raw && s.Name.Space == item.Space && (s.Depth() == depth+1 || afterText):
			s.Abandon(depth - 1)
			p.begun, e.CutShort = true, true
			return e, nil
		case kind == xmlscan.Start && s.Depth() == depth+1 && s.Name.Space == item.Space && !s.Name.Unbound:
			field = p.field(base)
		case kind == xmlscan.Text && field != nil:
			pieces.add(field, &s.Token)
		case kind == xmlscan.End && s.Depth() < depth:
			return e, nil
		}
		afterText = kind == xmlscan.Text && s.Depth() == depth+1
		if field != nil {
			kind = nextIn(s, field)
		} else {
			kind = s.Next()
		}
	}
	return nil, s.Err()
}

// field adds the item's child at the current token if it is the link or the
// date, and returns it if its text is wanted.
func (p *feedParser) field(itemBase string) *Tag {
	s, e := p.scanner, &p.entry
	tag := Tag{Name: s.Name, Span: s.Span, Flaws: s.Flaws, Attrs: s.Attrs}
	switch local := s.Name.Local; {
	case local == "link":
		tag.Role = Loc
	case p.dialect == rss && local == "pubDate", p.dialect == atom && (local == "updated" || local == "modified"):
		tag.Role = LastMod
		e.RFC822 = p.dialect == rss
	default:
		return nil
	}
	if e.Field(tag.Role) != nil {
		return nil
	}
	if p.dialect == rss || tag.Role == LastMod {
		e.addField(tag)
		return e.Field(tag.Role)
	}
	const alternate = "http://www.iana.org/assignments/relation/alternate"
	if rel, href := attr(s.Attrs, "rel"), tag.Attr("href"); href != nil && (rel == "" || rel == "alternate" || rel == alternate) {
		tag.Text = resolve(xmlscan.TrimSpace(href.Value), attr(s.Attrs, "xml:base"), itemBase, p.base, p.address, p.self)
		tag.TextSpan = href.Span
		tag.Flaws |= href.Flaws
		e.addField(tag)
	}
	return nil
}

// resolve makes link absolute with the first of bases, from the innermost, that is.
func resolve(link string, bases ...string) string {
	chain := []string{link}
	for _, base := range append(bases, "") {
		outer, err := url.Parse(weburl.Escape(chain[len(chain)-1]))
		if err != nil || outer.IsAbs() && len(chain) == 1 {
			return link
		}
		if outer.IsAbs() {
			return descend(outer, chain[:len(chain)-1])
		}
		if base != "" {
			chain = append(chain, base)
		}
	}
	return link
}

// descend resolves references, from the last to the first.
func descend(base *url.URL, references []string) string {
	for _, reference := range slices.Backward(references) {
		next, err := base.Parse(weburl.Escape(reference))
		if err != nil {
			return references[0]
		}
		base = next
	}
	return base.String()
}
