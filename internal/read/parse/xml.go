package parse

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/report"
)

// maxEarlyFaults bounds the faults that are kept until the root is known.
const maxEarlyFaults = 1000

// openXML reads up to the root. Faults are held back until then, because
// the faults of an HTML page are not reported.
func (r *Reader) openXML(options Options) {
	s := xmlscan.New(r.stream, xmlscan.Options{OnFault: r.fault, IsRoot: isRoot, Undecodable: r.stream.Undecodable,
		OnSkipped: r.skipped, OnStrayEnd: r.strayEndTag})
	r.scanner = s
	if s.Next() != xmlscan.Start {
		r.openRootless()
		return
	}
	r.Root = Root{Name: s.Name, Span: s.Span, Excerpt: s.Excerpt(s.Span)}
	r.rootAttrs = copyRootAttrs(s)
	r.Content = ""
	switch local := s.Name.Local; {
	case local == "urlset":
		r.Format, r.format = report.URLSet, newSitemapParser(r, "url", options)
	case local == "sitemapindex":
		r.Format, r.format = report.Index, newSitemapParser(r, "sitemap", options)
	case local == "rss" || local == "RDF" && slices.ContainsFunc(s.Declared, declaresRSS):
		r.Format = report.RSS
		r.format = newFeedParser(r, rss, options.Address)
	case local == "feed":
		r.Format = report.Atom
		r.format = newFeedParser(r, atom, options.Address)
	case isHTML(local, &s.Prolog):
		r.Content = HTML
	default:
		r.Content = OtherRoot
	}
}

// declaresRSS tells RSS 0.90 and 1.0 from other RDF.
func declaresRSS(namespace xmlscan.Attr) bool {
	return strings.Contains(namespace.Value, "purl.org/rss/") || strings.Contains(namespace.Value, "netscape.com/rdf/")
}

// openRootless is for markup that ends before its root begins.
func (r *Reader) openRootless() {
	s := r.scanner
	r.err = s.Err()
	switch {
	case isHTML("", &s.Prolog):
		r.Content = HTML
	case s.Prolog.Declared || s.Cut:
		r.Content, r.format = "", faultsOnly{s}
	case len(r.early) == 1 && r.early[0].Kind == xmlscan.NoRoot && !strings.Contains(r.stream.Head, "<"):
		r.Content = Nothing
	default:
		r.Content = Prose
	}
}

func isHTML(root string, prolog *xmlscan.Prolog) bool {
	if prolog.Doctype != nil && strings.EqualFold(prolog.Doctype.Name, "html") {
		return true
	}
	switch strings.ToLower(root) {
	case "html", "head", "body", "title", "meta", "script", "style", "link", "div", "p", "br", "b", "h1", "h2", "h3", "h4", "pre",
		"center", "a", "table", "font", "span", "strong", "hr", "img", "iframe", "noscript", "form", "ul", "section", "main", "nav":
		return true
	}
	return false
}

func (r *Reader) fault(fault *xmlscan.Fault) {
	switch {
	case r.started && r.Observer != nil:
		r.Observer.Fault(fault)
	case !r.started && len(r.early) < maxEarlyFaults:
		kept := *fault
		kept.Subject = strings.Clone(fault.Subject)
		if kept.Excerpt == nil {
			kept.Excerpt = r.scanner.Excerpt(fault.Span)
		}
		r.early = append(r.early, kept)
	}
}

func (r *Reader) strayEndTag(name string) {
	if feed, ok := r.format.(*feedParser); ok {
		feed.strayEndTag(name)
	}
}

// faultsOnly is XML with no root, and so no entries.
type faultsOnly struct{ scanner *xmlscan.Scanner }

func (f faultsOnly) next() (*Entry, error) {
	f.scanner.Cut = true
	return nil, f.scanner.Err()
}

func (faultsOnly) excerpt(xmlscan.Span) *xmlscan.Excerpt { return nil }

// text gathers an element's text, which comments and CDATA may cut into pieces.
type text struct {
	joined []byte // all the pieces, once there are two
}

func (t *text) add(tag *Tag, token *xmlscan.Token) {
	tag.Flaws |= token.Flaws
	if tag.Text == "" {
		if xmlscan.TrimSpace(token.Text) != "" {
			tag.Text, tag.TextSpan = token.Text, token.Span
		}
		return
	}
	if t.joined == nil {
		t.joined = []byte(tag.Text)
	}
	t.joined = append(t.joined, token.Text...)
	if token.Span.Length > 0 {
		tag.TextSpan.Length = token.Span.Offset + token.Span.Length - tag.TextSpan.Offset
	}
}

func (t *text) finish(tag *Tag) {
	if t.joined != nil {
		tag.Text = string(t.joined)
		t.joined = nil
	}
	tag.Text = xmlscan.TrimSpace(tag.Text)
}

// nextIn reads the next token within tag. Once its text has begun, white space is part of it.
func nextIn(s *xmlscan.Scanner, tag *Tag) xmlscan.Kind {
	if tag.Text != "" {
		return s.NextInText()
	}
	return s.Next()
}
