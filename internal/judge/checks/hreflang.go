package checks

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// maxCodes bounds the hreflang codes that are remembered from entry to entry.
const maxCodes = 4096

// hreflangCheck judges the hreflang links of each entry.
type hreflangCheck struct {
	*pass
	parser weburl.Parser
	links  linkLog
	// codes has each valid code under every spelling met.
	codes map[string]*codeUse
	// lastLinks are the valid parts of the last entry's links, by position.
	// Entries list their languages in one order, and a page's translations often stand together.
	lastLinks [fewLinks]knownLink
	linkCount int
	// firstLink is the current entry's first hreflang link.
	firstLink *parse.Tag
	// linksInDoubt says that one of its links could not be read, and may be the missing one.
	linksInDoubt bool
	allSelf      allSelfCheck
}

type knownLink struct {
	code, href []byte
	use        *codeUse
	hash       uint64
}

// remember copies text into room, unless it is too long to be worth keeping.
func remember(room []byte, text string) []byte {
	if len(text) > findings.LongBytes {
		return room[:0]
	}
	return append(room[:0], text...)
}

func isRemembered(kept []byte, text string) bool { return text != "" && string(kept) == text }

// codeUse is the last entry that used a code, and the URL that it named.
type codeUse struct {
	entry int
	hash  uint64
}

func (c *hreflangCheck) checkLink(tag *parse.Tag) {
	if tag.Name.Local != "link" {
		return
	}
	rel, code, href := linkAttrs(tag)
	isAlternate := rel != nil && (rel.Value == "alternate" || strings.EqualFold(strings.TrimSpace(rel.Value), "alternate"))
	switch {
	case code == nil && (rel != nil && !isAlternate || tag.Attr("media") != nil || tag.Attr("type") != nil):
		return // This is a link to a mobile page, an AMP page or a feed.
	case code == nil:
		c.flagTag(catalogue.HreflangInvalid, "no-code", tag)
	case rel == nil:
		c.flagTag(catalogue.HreflangInvalid, "rel", tag)
	case !isAlternate:
		c.flag(catalogue.HreflangInvalid, "rel", rel.Span, rel.Value)
	}
	if c.firstLink == nil {
		c.firstLink = tag
	}
	known := &c.lastLinks[c.linkCount%fewLinks]
	c.linkCount++
	hash := c.checkHref(tag, href, known)
	if code == nil {
		return
	}
	if !isRemembered(known.code, code.Value) || known.use == nil {
		known.code = remember(known.code, code.Value)
		known.use = c.codeUse(code)
	}
	use := known.use
	if use == nil || hash == 0 {
		return
	}
	if c.references != nil && c.hash != 0 {
		c.references.addAlternate(code.Value, xmlscan.TrimSpace(href.Value), c.number, href.Span)
	}
	if use.entry == c.number && use.hash != hash {
		c.flag(catalogue.HreflangConflict, "conflict", code.Span, code.Value)
	} else {
		*use = codeUse{c.number, hash}
	}
}

func linkAttrs(tag *parse.Tag) (rel, code, href *xmlscan.Attr) {
	for i := range tag.Attrs {
		switch attr := &tag.Attrs[i]; attr.Name.Raw {
		case "rel":
			rel = attr
		case "hreflang":
			code = attr
		case "href":
			href = attr
		}
	}
	return rel, code, href
}

// checkHref records the link and returns its URL's hash, or 0.
func (c *hreflangCheck) checkHref(tag *parse.Tag, href *xmlscan.Attr, known *knownLink) uint64 {
	if href == nil {
		c.flagTag(catalogue.HreflangInvalid, "no-href", tag)
		c.linksInDoubt = true
		return 0
	}
	if !isRemembered(known.href, href.Value) {
		var address weburl.URL
		if c.parser.Parse(xmlscan.TrimSpace(href.Value), &address) != weburl.None {
			c.flag(catalogue.HreflangInvalid, "href", href.Span, href.Value)
			c.linksInDoubt = true
			return 0
		}
		known.href = remember(known.href, href.Value)
		known.hash = address.Hash()
	}
	c.links.alternates = append(grow(c.links.alternates, 1, c.number), alternate{known.hash, href.Span.Line, href.Span.Column})
	return known.hash
}

// codeUse is nil for an invalid code.
func (c *hreflangCheck) codeUse(code *xmlscan.Attr) *codeUse {
	if use := c.codes[code.Value]; use != nil {
		return use
	}
	if problem := codeProblem(code.Value); problem != "" {
		o := c.at(catalogue.HreflangInvalid, problem, code.Span, code.Value)
		if record := c.addQuoted(o); record.IsExample() {
			if right, ok := suggestHreflang(code.Value); ok {
				record.Note("finding.note.near-code", words.Text("right", right))
			}
		}
		return nil
	}
	if c.codes == nil {
		c.codes = map[string]*codeUse{}
	}
	spelling := strings.Clone(code.Value)
	lower := strings.ToLower(spelling)
	if c.codes[lower] == nil {
		c.codes[lower] = new(codeUse)
	}
	c.codes[spelling] = c.codes[lower]
	return c.codes[lower]
}

// endLinks judges the entry's links as a set.
func (c *hreflangCheck) endLinks() {
	first, inDoubt := c.firstLink, c.linksInDoubt
	c.firstLink, c.linksInDoubt, c.linkCount = nil, false, 0
	if first == nil {
		return
	}
	if len(c.codes) > maxCodes {
		clear(c.codes)
		clear(c.lastLinks[:])
	}
	l := &c.links
	start := l.start(len(l.spans))
	own := distinct(l.alternates[start:])
	if c.hash != 0 && !inDoubt && !holds(own, c.hash) {
		c.flag(catalogue.HreflangNoSelf, "no-self", first.Span, c.loc)
	}
	if len(own) == 1 && own[0].hash == c.hash && !inDoubt {
		c.checkAllSelf(first)
	}
	if c.hash == 0 || start >= maxLogged || c.number > maxLogged {
		l.alternates = l.alternates[:start]
		return
	}
	l.alternates = l.alternates[:start+len(own)]
	l.spans = append(grow(l.spans, 1, c.number), linkSpan{int32(c.number), int32(c.number - 1), int32(len(l.alternates)), inDoubt, sumOfHashes(own)})
}
