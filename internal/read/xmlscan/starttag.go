package xmlscan

import (
	"slices"
	"strings"
)

// rawAttr is an attribute whose name cannot be resolved until the whole tag is read.
type rawAttr struct {
	Attr
	name     string
	nameSpan Span
}

// tag is a start tag being read.
type tag struct {
	attrs   []rawAttr
	empty   bool // it ends in `/>`
	ended   bool
	damaged bool
}

// damage reports a tag's first fault of syntax. Later ones follow from it.
func (s *Scanner) damage(t *tag, kind FaultKind, span Span, subject string) {
	if !t.damaged && (t.ended || s.has(1)) {
		s.fault(kind, span, subject)
	}
	t.damaged = true
}

func (s *Scanner) startTag() Kind {
	if s.closeExcusedLeaf() {
		return none
	}
	opening := s.cursor
	s.i++
	nameAt := s.here(0)
	raw := s.takeName()
	t := tag{attrs: s.rawAttrs[:0]}
	for !t.ended && !s.done {
		s.tagPart(&t, raw)
	}
	s.rawAttrs = t.attrs
	span := s.spanAt(opening, 1+len(raw))
	if s.done || !s.makeRoom(span) {
		return none
	}
	// When a second document starts inside a half-written one, only its declaration is reported.
	if s.restarted && raw == s.root.name.Raw {
		t.damaged, s.stack[0].reopened = true, true
	}
	s.restarted = false
	outerBindings := len(s.bindings)
	s.Attrs = s.resolveAttrs(&t)
	s.Name = s.elementName(raw)
	s.Span = span
	s.Flaws = 0
	if t.damaged {
		s.Flaws = Damaged
	} else {
		nameAt.Length = span.Length - 1
		s.checkName(s.Name, nameAt)
	}
	s.open(element{name: s.Name, line: span.Line, outerBindings: outerBindings, excused: t.damaged})
	if t.empty {
		s.closeDownTo(len(s.stack)-1, false)
	}
	return Start
}

// tagPart reads one attribute, or the end of the tag.
func (s *Scanner) tagPart(t *tag, tagName string) {
	spaced := s.skipSpace()
	switch r, size := s.runeAt(0); {
	case size == 0:
		s.endOfInput()
	case r == '>':
		s.i++
		t.ended = true
	case s.at("/>"):
		s.i += len("/>")
		t.ended, t.empty = true, true
	case r == '<':
		s.damage(t, UnendedTag, s.here(1), tagName)
		t.ended = true
		t.empty = strings.HasSuffix(trimRight(s.text(s.start, s.i)), "/")
	case len(t.attrs) == MaxAttrs:
		s.stop(AttrLimit, s.here(1))
	case isNameStart(r):
		if !spaced {
			s.damage(t, AttrWithoutSpace, s.here(size), tagName)
		}
		s.attribute(t)
	default:
		span := s.here(size)
		if _, flaws := s.checkedStep(); flaws == 0 {
			s.damage(t, BadTag, span, tagName)
		}
		t.damaged = true
	}
}

func (s *Scanner) attribute(t *tag) {
	from := s.cursor
	attr := rawAttr{name: s.takeName()}
	attr.nameSpan = s.spanAt(from, len(attr.name))
	s.skipSpace()
	if s.peek(0) != '=' {
		s.damage(t, AttrWithoutValue, attr.nameSpan, attr.name)
		return
	}
	s.i++
	s.skipSpace()
	if quote := s.peek(0); quote == '"' || quote == '\'' {
		s.i++
		s.quotedValue(t, &attr, quote)
	} else {
		_, size := s.runeAt(0)
		s.damage(t, AttrWithoutQuotes, s.here(size), attr.name)
		s.bareValue(&attr)
	}
	t.attrs = append(t.attrs, attr)
}

func (s *Scanner) quotedValue(t *tag, attr *rawAttr, quote byte) {
	v := s.beginValue()
	hasLess := false
	for s.skipTo(special|valueStop) && s.buf[s.i] != quote {
		switch s.buf[s.i] {
		case '&':
			s.reference(&v)
		case '<':
			if !hasLess && s.endsWithoutQuote(t, attr, &v) {
				return
			}
			hasLess = true
			s.damage(t, BareLess, s.here(1), "<")
			v.flaws |= Mended
			s.i++
		case '\t':
			s.i++
			s.replace(&v, s.i-1, ' ')
		default:
			s.character(&v, ' ')
		}
	}
	attr.Value, attr.Span = s.endValue(&v)
	attr.Flaws = v.flaws
	if hasLess {
		s.skipped(v.begin, string(quote), false)
	}
	s.step()
}

// endsWithoutQuote ends the tag if the `<` at the cursor follows a `>`: the
// value's closing quote is missing then, and the next tag has begun.
func (s *Scanner) endsWithoutQuote(t *tag, attr *rawAttr, v *value) bool {
	if !strings.HasSuffix(trimRight(s.text(v.begin.i, s.i)), ">") {
		return false
	}
	attr.Value, attr.Span = s.endValue(v)
	attr.Flaws = v.flaws | Mended
	attr.Value, t.empty = strings.CutSuffix(strings.TrimSuffix(trimRight(attr.Value), ">"), "/")
	s.damage(t, AttrWithoutQuotes, attr.Span, attr.name)
	t.ended = true
	return true
}

// bareValue reads a value with no quotes, or with a word processor's.
func (s *Scanner) bareValue(attr *rawAttr) {
	from := s.cursor
	for s.has(1) && classes[s.buf[s.i]]&space == 0 && s.buf[s.i] != '>' && s.buf[s.i] != '<' && !s.at("/>") {
		s.step()
	}
	raw := s.text(from.i, s.i)
	attr.Value = strings.Trim(strings.ToValidUTF8(raw, ""), `“”‘’«»″"'\`)
	attr.Span = s.spanAt(from, len(raw))
	attr.Flaws = Mended
}

// resolveAttrs declares the tag's namespaces and returns its other attributes.
func (s *Scanner) resolveAttrs(t *tag) []Attr {
	s.Declared = s.Declared[:0]
	var seen nameSet
	plain := t.attrs[:0]
	for i := range t.attrs {
		if attr := &t.attrs[i]; !seen.add("", attr.name) {
			s.damage(t, AttrRepeated, attr.nameSpan, attr.name)
		} else if !s.declare(attr) {
			plain = append(plain, *attr)
		}
	}
	first := len(s.attrs)
	for _, attr := range plain {
		attr.Name = s.attrName(attr.name)
		if attr.Name.Space != "" && !seen.add(attr.Name.Space, attr.Name.Local) {
			s.damage(t, AttrRepeated, attr.nameSpan, attr.name)
			continue
		}
		if !t.damaged {
			s.checkName(attr.Name, attr.nameSpan)
		}
		s.attrs = append(s.attrs, attr.Attr)
	}
	return s.attrs[first:len(s.attrs):len(s.attrs)]
}

// nameSet is a set that needs no map while it is small.
type nameSet struct {
	few   [8][2]string
	count int
	many  map[[2]string]bool
}

// add reports whether the name is new.
func (set *nameSet) add(space, local string) bool {
	name := [2]string{space, local}
	switch {
	case slices.Contains(set.few[:set.count], name):
		return false
	case set.count < len(set.few):
		set.few[set.count] = name
		set.count++
	case set.many[name]:
		return false
	case set.many == nil:
		set.many = map[[2]string]bool{name: true}
	default:
		set.many[name] = true
	}
	return true
}
