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
	reader  *Reader
	scanner *xmlscan.Scanner
	dialect dialect
	root    *xmlscan.Name
	// base is the root's xml:base; address and self are what that is relative to.
	base, address, self string
	entry               Entry
	begun               bool
	channel             channelLinks
}

func newFeedParser(r *Reader, d dialect, address string) *feedParser {
	s := r.scanner
	return &feedParser{reader: r, scanner: s, dialect: d, root: s.Name, base: strings.Clone(attr(s.Attrs, "xml:base")), address: address}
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
		return name.Local == "entry" && p.isAtom(name)
	}
	return name.Local == "item" && (name.Prefix == "" || name.Space == "http://purl.org/rss/1.0/")
}

// isAtom reports whether a name is in Atom's namespace, or in the root's namespace even if that one is wrong.
func (p *feedParser) isAtom(name *xmlscan.Name) bool {
	return name.Space == p.root.Space || name.Space == "http://www.w3.org/2005/Atom"
}

func (p *feedParser) next() (*Entry, error) {
	if !p.begun && !p.findItem() {
		return nil, p.scanner.Err()
	}
	p.begun, p.channel.last = false, nil
	return p.readItem()
}

// findItem reads up to the start of an item.
func (p *feedParser) findItem() bool {
	s := p.scanner
	s.Release()
	for kind := s.Next(); kind != xmlscan.Done; {
		switch {
		case kind != xmlscan.Start:
		case p.isItem(s.Name):
			return true
		case s.Name.Local == "channel" || s.Name.Raw == p.root.Raw:
			p.channel = channelLinks{}
		case s.Depth() == 2 && s.Name.Local == "link" && p.self == "" && attr(s.Attrs, "rel") == "self":
			p.self = strings.Clone(attr(s.Attrs, "href"))
		case p.isPageLink() && !describesChannel(s.Parent()):
			var found link
			parent := s.Parent()
			found, kind = p.readLink()
			p.betweenItems(found, parent)
			continue
		}
		kind = s.Next()
	}
	return false
}

// resolve makes link absolute. The bases come innermost first, and the first absolute one is the starting point.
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
