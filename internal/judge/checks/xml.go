package checks

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// maxPendingFaults bounds the faults that wait for their entry's URL.
const maxPendingFaults = 1000

// xmlCheck reports the faults that the scanner met.
type xmlCheck struct {
	*pass
	pending []xmlscan.Fault
	// mayHideEntries says that some fault may have hidden entries.
	mayHideEntries bool
}

func faultRule(kind xmlscan.FaultKind) *catalogue.Rule {
	switch kind {
	case xmlscan.LeadingWhitespace:
		return catalogue.XMLLeadingWhitespace
	case xmlscan.LeadingContent:
		return catalogue.XMLLeadingContent
	case xmlscan.TrailingContent:
		return catalogue.XMLTrailingContent
	case xmlscan.BareAmpersand:
		return catalogue.XMLBareAmpersand
	case xmlscan.UndefinedEntity:
		return catalogue.XMLUndefinedEntity
	case xmlscan.IllegalCharacter, xmlscan.IllegalReference, xmlscan.SurrogatePair:
		return catalogue.XMLIllegalCharacter
	case xmlscan.InvalidBytes:
		return catalogue.XMLInvalidBytes
	case xmlscan.UnboundPrefix:
		return catalogue.XMLUnboundPrefix
	case xmlscan.Truncated, xmlscan.Swallowed:
		return catalogue.XMLTruncated
	default:
		return catalogue.XMLMalformed
	}
}

// noteFault holds back a fault inside an entry, so that it is reported with the entry's URL.
func (c *xmlCheck) noteFault(fault *xmlscan.Fault) {
	if len(c.pending) == maxPendingFaults {
		c.flushFaults()
	}
	c.pending = append(c.pending, *fault)
	if !c.reader.InEntry() {
		c.flushFaults()
	}
}

func (c *xmlCheck) flushFaults() {
	for i := range c.pending {
		c.checkFault(&c.pending[i])
	}
	c.pending = c.pending[:0]
}

func (c *xmlCheck) checkFault(fault *xmlscan.Fault) {
	rule := faultRule(fault.Kind)
	c.mayHideEntries = c.mayHideEntries || rule != catalogue.XMLLeadingWhitespace
	o := c.at(rule, catalogue.Cause(fault.Kind), fault.Span, fault.Subject)
	if c.number > 0 && fault.Span.Offset < c.entry.Span.Offset {
		o.Entry, o.Page = 0, ""
	}
	o.Unfixable = fault.Kind == xmlscan.NoRoot
	var namespace string
	if rule == catalogue.XMLUnboundPrefix {
		namespace = usualNamespace(fault.Subject)
		if namespace != "" {
			o.Cause = catalogue.Cause(strings.Clone(fault.Subject))
			o.Wording = "known"
		}
	}
	var php []words.Arg
	if fault.Kind == xmlscan.LeadingContent || fault.Kind == xmlscan.TrailingContent {
		php = phpMessage(fault.Subject)
	}
	if php != nil {
		o.Wording = "php"
	}
	record := c.addQuoted(o).Excerpt(fault.Excerpt).With(php...)
	if !record.IsShown() {
		return
	}
	open := []words.Arg{words.Text("open", fault.Open), words.Number("line", int(fault.OpenLine))}
	switch fault.Kind {
	case xmlscan.UnboundPrefix:
		record.With(words.Text("namespace", namespace))
	case xmlscan.LeadingContent:
		// The excerpt is the first line, which may hold nothing but a tag.
		first, _, _ := strings.Cut(fault.Subject, "\n")
		if text := visibleText(fault.Subject); php == nil && text != "" && visibleText(first) == "" {
			record.Note("finding.xml-leading-content.reads", words.Text("text", text))
		}
	case xmlscan.UndefinedEntity:
		if meaning, ok := xmlscan.HTMLEntity(fault.Subject); ok {
			record.Note("finding.note.write", words.Text("right", references(meaning)))
		}
	case xmlscan.SurrogatePair:
		record.Note("finding.note.write", words.Text("right", references(string(xmlscan.JoinedPair(fault.Subject)))))
	case xmlscan.IllegalCharacter, xmlscan.InvalidBytes:
		code := words.Text("code", codeOf(fault.Subject))
		record.With(code).Note("finding.note.code", code)
	case xmlscan.MismatchedTag, xmlscan.UnclosedTag:
		record.With(open...).Note("finding.note.left-open", open...)
	case xmlscan.Truncated, xmlscan.Swallowed:
		record.With(open...).With(words.Number("entries", c.entries))
	default:
	}
}

// usualNamespace is the one that a prefix stands for by custom, or else empty.
func usualNamespace(prefix string) string {
	switch prefix {
	case "xsi":
		return "http://www.w3.org/2001/XMLSchema-instance"
	case "mobile":
		return "http://www.google.com/schemas/sitemap-mobile/1.0"
	case "atom":
		return "http://www.w3.org/2005/Atom"
	case "content":
		return "http://purl.org/rss/1.0/modules/content/"
	case "dc":
		return "http://purl.org/dc/elements/1.1/"
	case "media":
		return "http://search.yahoo.com/mrss/"
	}
	return parse.UsualExtension(prefix).Space()
}

// references writes text as character references. Any XML accepts them, and they make a space or an invisible character visible.
func references(text string) string {
	var spelt []byte
	for _, r := range text {
		spelt = fmt.Appendf(spelt, "&#%d;", r)
	}
	return string(spelt)
}

func codeOf(character string) string {
	if r, size := utf8.DecodeRuneInString(character); r != utf8.RuneError || size != 1 {
		return fmt.Sprintf("%U", r)
	}
	return fmt.Sprintf("0x%02X", character[0])
}
