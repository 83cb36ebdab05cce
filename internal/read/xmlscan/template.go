package xmlscan

import (
	"bytes"
	"strings"
)

// A program writes the children of the root in a loop, so they differ only in
// their values. Once the general path has read a child without a fault, the
// scanner can learn its template: the markup around the values. A later child
// that has the same markup, byte for byte, and ordinary values is well-formed
// too, and is read without tokens. This is the scanner's only fast path.

// The bounds on templates. Past them, the general path reads the children.
const (
	// MaxTemplateSize bounds one child, and maxLearned all the children that were learned.
	MaxTemplateSize = bufferSize / 8
	maxLearned      = 1 << 20
	// maxBranches bounds the different pieces of markup that may follow a value.
	maxBranches = 16
)

// Value is the text of an element, or the value of an attribute, in a child that repeats a template.
type Value struct {
	Text string
	Span Span
	// Before is the start of the markup that leads up to the value.
	Before Span
}

// piece is the markup up to a value, or from the last value to the end of the child.
// The pieces form a tree, in which templates that begin alike share their beginning.
type piece struct {
	markup string
	// extent is where the markup ends, counted from its start.
	extent Distance
	// value says what follows the markup.
	value valueKind
	// next is the first piece that may follow the value, and other is the piece to try if this one is not found.
	next, other *piece
	// template is the number of the template that ends here, if no value follows.
	template int
}

// templates are those that were learned within one root.
type templates struct {
	root    *element
	first   *piece
	learned int
	count   int
}

// betweenChildren reports whether the cursor is directly within the root, with no recovery under way.
func (s *Scanner) betweenChildren() bool {
	return len(s.stack) == 1 && len(s.bindings) == len(s.rootScope) && !s.stack[0].excused && !s.done && !s.closing && !s.restarted
}

// Repeat reads the next child of the root whole, if it repeats a template, and gives the number of that template.
// The child is then held, and Values begins with its values. One more follows them, which has only the place of the last markup.
// Otherwise, Repeat has skipped at most some white space and comments.
func (s *Scanner) Repeat() (template int, found bool) {
	if s.templates.root != s.root || !s.betweenChildren() {
		return 0, false
	}
	s.Release()
	s.skipToChild()
	if s.done {
		return 0, false
	}
	start := s.cursor
	last := s.takePieces()
	if last == nil {
		s.cursor = start
		return 0, false
	}
	s.start, s.floor, s.held = start.i, start.i, true
	return last.template, true
}

// skipToChild moves past white space and comments, and fills the buffer with enough for any template.
func (s *Scanner) skipToChild() {
	for {
		s.begin()
		s.has(MaxTemplateSize)
		s.cursor = s.blank(s.buf)
		if s.done || !bytes.HasPrefix(s.buf[s.i:], []byte("<!--")) {
			return
		}
		s.boundedToken()
	}
}

// takePieces follows the tree for as long as the input does. It returns the last piece of a template, or nil.
func (s *Scanner) takePieces() *piece {
	for p, count := s.templates.first, 0; p != nil; {
		at := s.i + len(p.markup)
		if at >= len(s.buf) || s.text(s.i, at) != p.markup {
			p = p.other
			continue
		}
		value := &s.Values[count]
		value.Before.set(s.base, s.cursor, 0)
		if p.value == noValue {
			s.cursor = s.plus(p.extent)
			return p
		}
		if end := plainEnd(s.buf, at, stops[p.value]); isWholeValue(s.buf, at, end) {
			s.cursor = s.plus(p.extent)
			value.Text = s.text(at, end)
			value.Span.set(s.base, s.cursor, end-at)
			s.i = end
		} else if !s.takeOrdinary(s.plus(p.extent), end, p.value, value) {
			p = p.other
			continue
		}
		p = p.next
		count++
	}
	return nil
}

// Learn makes a template of the child of the root that has just ended, and that is held. The values are
// all those of the child, in file order. Templates are numbered from 0, in the order in which they are learned.
// Learn reports false if the child cannot serve as a template, or if its template is known.
func (s *Scanner) Learn(values []Value) bool {
	child := s.Held()
	if s.templates.root != s.root {
		s.templates = templates{root: s.root, count: s.templates.count, learned: s.templates.learned}
	}
	if !s.CanLearn() {
		return false
	}
	pieces, ok := s.cutIntoPieces(values)
	if !ok || !s.templates.add(pieces) {
		return false
	}
	s.templates.learned += len(child)
	if len(s.Values) < len(pieces) {
		s.Values = make([]Value, len(pieces))
	}
	return true
}

// CanLearn reports whether the held child is worth offering to Learn: it had no fault or comment, and there is room for it.
func (s *Scanner) CanLearn() bool {
	size := len(s.Held())
	return s.betweenChildren() && s.lastEvent <= s.base+s.floor && size <= MaxTemplateSize && s.templates.learned+size <= maxLearned
}

// cutIntoPieces reports false unless Repeat would read the same values as the general path did.
func (s *Scanner) cutIntoPieces(values []Value) ([]piece, bool) {
	end := s.cursor
	defer func() { s.cursor = end }()
	pieces, from := s.pieces[:0], s.floor
	for _, want := range values {
		at := int(want.Span.Offset) - s.base
		if at < from {
			return nil, false
		}
		markup := s.text(from, at)
		kind := kindOfValueAfter(markup)
		var got Value
		if !s.takeOrdinary(cursor{i: at}, plainEnd(s.buf, at, stops[kind]), kind, &got) || got.Text != want.Text || got.Span.Length != want.Span.Length {
			return nil, false
		}
		pieces = append(pieces, piece{markup: markup, value: kind})
		from = s.i
	}
	pieces = append(pieces, piece{markup: s.text(from, end.i)})
	s.pieces = pieces
	return pieces, true
}

// add reports false if the template is known, or if the tree has no room for it.
func (t *templates) add(pieces []piece) bool {
	link, branches := &t.first, 0
	for *link != nil {
		if p := *link; p.markup != pieces[0].markup || p.value != pieces[0].value {
			link = &p.other
			branches++
			continue
		}
		link, branches, pieces = &(*link).next, 0, pieces[1:]
	}
	if len(pieces) == 0 || branches == maxBranches {
		return false
	}
	for _, p := range pieces {
		*link = &piece{markup: strings.Clone(p.markup), extent: DistanceOver(p.markup), value: p.value, template: t.count}
		link = &(*link).next
	}
	t.count++
	return true
}
