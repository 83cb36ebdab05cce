package parse

import (
	"cmp"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
)

// readEntry reads the entry whose start is the current token. One that the input cuts short is no entry.
func (p *sitemapParser) readEntry() (*Entry, error) {
	s, e := p.scanner, &p.entry
	s.Hold()
	e.reset(s.Span)
	e.Name = s.Name
	e.Misspelt = p.roleOf(s.Name) != Item
	p.begun, p.open, p.parts = false, p.open[:0], 0
	p.declared = p.declared[:0]
	p.noteDeclared()
	// A layout could not tell the observer of text that stands between the tags.
	isRepeatable := p.learns
	for p.parts <= MaxTags {
		switch p.token() {
		case xmlscan.Start:
			p.announce(s.Declared)
			p.noteDeclared()
			role := p.roleOf(s.Name)
			if role == Item && s.Name.Raw == e.Name.Raw && (!p.inExtension() || s.AtTag()) {
				return p.cutShort(), nil
			}
			p.open = append(p.open, openTag{index: e.next(), interruptions: s.Interruptions})
			p.addTag(role)
		case xmlscan.Text:
			if len(p.open) == 0 {
				isRepeatable = false
				p.strayText()
				e.bareURL = cmp.Or(e.bareURL, strings.Join(bareURLs(s.Text), " "))
			} else {
				top := &p.open[len(p.open)-1]
				top.text.add(&e.Tags[top.index], &s.Token)
			}
		case xmlscan.End:
			if len(p.open) == 0 {
				p.reader.finish(e)
				if isRepeatable {
					p.learnLayout()
				}
				return e, nil
			}
			p.endTag(s.Flaws & (xmlscan.Implied | xmlscan.Misspelt))
		default:
			if loc := e.Field(Loc); loc != nil && loc.Text != "" && (len(p.open) == 0 || &e.Tags[p.open[0].index] != loc) {
				p.reader.loose(loc.Text, loc.TextSpan, CutOff)
			}
			return nil, s.Err()
		}
	}
	return nil, &TagLimitError{Span: e.Span}
}

func (p *sitemapParser) token() xmlscan.Kind {
	if len(p.open) == 0 {
		return p.scanner.Next()
	}
	return nextIn(p.scanner, &p.entry.Tags[p.open[len(p.open)-1].index])
}

// inExtension reports whether an extension is open, in which a <url> of text is no entry.
func (p *sitemapParser) inExtension() bool {
	return len(p.open) > 0 && p.entry.Tags[p.open[0].index].Role.IsExtension()
}

// addTag adds the tag that has just been opened.
func (p *sitemapParser) addTag(role Role) {
	s, e := p.scanner, &p.entry
	p.parts += 1 + len(s.Attrs)
	e.Tags = append(e.Tags, Tag{Name: s.Name, Attrs: s.Attrs, Span: s.Span, Role: role, Flaws: s.Flaws, End: e.next() + 1})
	if role.IsField() && len(p.open) == 1 && e.fields[role] == 0 {
		e.fields[role] = e.next()
	}
}

// noteDeclared keeps the current tag's declarations for as long as the entry is small enough to be learned.
func (p *sitemapParser) noteDeclared() {
	if len(p.scanner.Held()) <= xmlscan.MaxTemplateSize {
		p.declared = append(p.declared, p.scanner.Declared...)
	}
}

func (p *sitemapParser) endTag(flaws xmlscan.Flaws) {
	e := &p.entry
	top := &p.open[len(p.open)-1]
	p.open = p.open[:len(p.open)-1]
	tag := &e.Tags[top.index]
	top.text.finish(tag)
	tag.Flaws |= flaws
	if p.scanner.Interruptions != top.interruptions {
		tag.Flaws |= xmlscan.Interrupted
	}
	// What follows the text or attributes of a tag that was never closed was meant to stand beside it.
	if flaws == 0 || tag.Text == "" && len(tag.Attrs) == 0 && !tag.Role.IsField() {
		tag.End = e.next()
	} else if len(p.open) == 0 {
		e.findFields(tag.End)
	}
}

func (e *Entry) findFields(from int32) {
	for i := from; i < e.next(); i = e.Tags[i].End {
		if role := e.Tags[i].Role; role.IsField() && e.fields[role] == 0 {
			e.fields[role] = i + 1
		}
	}
}

// cutShort ends the entry because another begins inside it.
func (p *sitemapParser) cutShort() *Entry {
	s := p.scanner
	s.Abandon(s.Depth() - len(p.open) - 2)
	for len(p.open) > 0 {
		p.endTag(xmlscan.Implied)
	}
	p.begun, p.entry.CutShort = true, true
	return p.reader.finish(&p.entry)
}
