package xmlscan

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/text/spell"
)

// element is an open element.
type element struct {
	name          *Name
	line          int32
	outerBindings int
	hasChild      bool
	// excused says that a fault has been reported which may explain a missing end tag.
	excused bool
	// mismatched says that an end tag of no open element came while it was on top.
	mismatched bool
	// misspelt says that such an end tag had nearly its name.
	misspelt bool
	// abandoned says that the caller has moved on from it.
	abandoned bool
	// reopened says that it is the root again, after its end tag.
	reopened bool
	// unclosed is the fault to report if an abandoned element never ends.
	unclosed *Fault
}

// mayEndUnseen reports whether the root needs no end tag: it has had one, perhaps misspelt.
func (e *element) mayEndUnseen() bool { return e.reopened || e.mismatched }

func (s *Scanner) top() *element { return &s.stack[len(s.stack)-1] }

func (s *Scanner) open(e element) {
	if len(s.stack) == 0 {
		s.root = new(e)
		s.rootScope = slices.Clone(s.bindings)
	} else {
		parent := s.top()
		parent.hasChild, parent.excused = true, false
		parent.mismatched = parent.mismatched && len(s.stack) > 1
		if s.rootChild == nil {
			s.rootChild = e.name
		}
	}
	s.stack = append(s.stack, e)
}

// makeRoom reports whether one more element may open.
func (s *Scanner) makeRoom(at Span) bool {
	if len(s.stack) == MaxDepth {
		s.dropAbandoned()
	}
	if len(s.stack) == MaxDepth {
		s.stop(DepthLimit, at)
	}
	return !s.done
}

// closeDownTo makes Next return Ends until depth elements are left open.
func (s *Scanner) closeDownTo(depth int, implied bool) {
	s.closing, s.closeTo, s.implied = true, depth, implied
}

func (s *Scanner) owedEnd() Kind {
	e := s.top()
	s.closing = len(s.stack)-1 > s.closeTo
	s.Name, s.Flaws = e.name, 0
	if s.closing || s.implied {
		s.Flaws = Implied
		if e.misspelt && !e.abandoned {
			s.Flaws |= Misspelt
		}
	}
	if e.abandoned {
		s.Flaws |= Abandoned
	}
	s.unbindTo(e.outerBindings)
	s.stack = s.stack[:len(s.stack)-1]
	return End
}

// closeExcusedLeaf ends an element of text whose end tag was misspelt, once the next one begins.
func (s *Scanner) closeExcusedLeaf() bool {
	if len(s.stack) < 2 || !s.top().mismatched || s.top().hasChild {
		return false
	}
	s.closeDownTo(len(s.stack)-1, true)
	return true
}

func (s *Scanner) endTag() {
	opening := s.cursor
	s.i += len("</")
	if name := s.top().name.Raw; s.peek(len(name)) == '>' && s.text(s.i, s.i+len(name)) == name {
		s.take(len(name) + len(">"))
		s.Span = s.spanAt(opening, s.i-opening.i)
		s.closeDownTo(len(s.stack)-1, false)
		return
	}
	spaced := s.skipSpace()
	raw := s.takeName()
	s.skipSpace()
	junk, ended := s.here(1), s.peek(0)
	if !s.skipTag() {
		s.endOfInput()
		return
	}
	s.Span = s.spanAt(opening, s.i-opening.i)
	whole := ended == '>' && !spaced && raw != ""
	switch {
	case ended == '<':
		s.fault(UnendedTag, junk, "/"+raw)
	case spaced || raw == "":
		s.fault(BadTag, s.Span, "/"+raw)
	case !whole:
		s.fault(BadTag, junk, "/"+raw)
	}
	for depth, e := range slices.Backward(s.stack) {
		if e.name.Raw == raw {
			s.reportUnclosed(depth+1, raw)
			s.closeDownTo(depth, false)
			return
		}
	}
	// The end tag is either misspelt or superfluous. What comes next will show which.
	top := s.top()
	if s.options.OnStrayEnd != nil {
		s.options.OnStrayEnd(raw)
	}
	if whole && (!top.excused || top.mismatched) {
		s.report(Fault{Kind: MismatchedTag, Span: s.Span, Subject: raw, Open: top.name.Raw, OpenLine: top.line})
	}
	top.excused, top.mismatched = true, true
	_, top.misspelt = spell.Nearest(top.name.Raw, []string{raw})
	top.misspelt = top.misspelt || raw == top.name.Local
	if !top.misspelt {
		s.Interruptions++
	}
}

// reportUnclosed reports the elements from depth on, which the end tag just read leaves open.
func (s *Scanner) reportUnclosed(depth int, endTag string) {
	reported := false
	for _, e := range s.stack[depth:] {
		switch {
		case e.unclosed != nil:
			s.report(*e.unclosed)
		case !e.excused && !e.abandoned && !reported:
			s.report(Fault{Kind: UnclosedTag, Span: s.Span, Subject: "/" + endTag, Open: e.name.Raw, OpenLine: e.line})
			reported = true
		}
	}
}

// maxAbandonExcerpts bounds the excerpts that are copied in case they will be shown: one for each entry of a full file.
const maxAbandonExcerpts = 50_000

// Abandon gives up the elements from depth on that enclose the Start just
// read. If the input never ends them, that is reported here, once for them all,
// and they do not count as nesting.
func (s *Scanner) Abandon(depth int) {
	given := s.stack[depth : len(s.stack)-1]
	if outer := &given[0]; !outer.mismatched {
		outer.unclosed = &Fault{Kind: UnclosedTag, Span: s.Span, Subject: s.Name.Raw, Open: outer.name.Raw, OpenLine: outer.line}
		s.abandons++
		if s.abandons <= maxAbandonExcerpts {
			outer.unclosed.Excerpt = s.Excerpt(s.Span)
		}
	}
	for i := range given {
		given[i].abandoned = true
	}
}

func (s *Scanner) dropAbandoned() {
	s.stack = slices.DeleteFunc(s.stack, func(e element) bool {
		if e.unclosed != nil {
			s.report(*e.unclosed)
		}
		return e.abandoned
	})
}
