package xmlscan

import "strings"

// Skipped is input that gave no tags, though it may have been meant to.
type Skipped struct {
	// Text is borrowed, and is the input as it stands. Span is its start.
	Text string
	Span Span
	// Opener, such as "<!--", is the markup that lacks its end, and so swallowed the text. It is empty for junk around the root.
	Opener string
	// WellFormed says that the end of a later comment or section closed this one too, so that XML sees no fault.
	WellFormed bool
}

// skipped reports the input between from and the cursor.
func (s *Scanner) skipped(from cursor, opener string, wellFormed bool) {
	s.lastEvent = s.base + s.i
	if s.err == nil && s.options.OnSkipped != nil {
		s.options.OnSkipped(Skipped{Text: s.text(from.i, s.i), Span: s.spanAt(from, 0), Opener: opener, WellFormed: wellFormed})
	}
}

// ranOn reports whether a CDATA section's text holds the end tag of its element and then the start of another section.
func (s *Scanner) ranOn(text string) bool {
	if strings.IndexByte(text, '<') < 0 {
		return false
	}
	_, after, closed := strings.Cut(text, "</"+s.top().name.Raw+">")
	return closed && strings.Contains(after, cdataStart)
}

// Held is the input from the start of the Hold to the cursor. It is borrowed.
func (s *Scanner) Held() string { return s.text(s.floor, s.i) }

// Parent is the name of the element that holds the Start just read, or nil for the root.
func (s *Scanner) Parent() *Name {
	if len(s.stack) < 2 {
		return nil
	}
	return s.stack[len(s.stack)-2].name
}
