package xmlscan

import (
	"strings"
	"unicode/utf8"
)

// An ordinary value needs no judging. It has no white space at its ends, and
// holds only characters that XML allows, as they are or as references. These functions look only at what is in the buffer.

// valueKind is the sort of place in which a value stands.
type valueKind uint8

const (
	noValue valueKind = iota
	inText
	inCDATA
	inDoubleQuotes
	inSingleQuotes
)

// stops has the byte that may begin the end of each kind of value.
var stops = [...]byte{inText: ']', inCDATA: ']', inDoubleQuotes: '"', inSingleQuotes: '\''}

func kindOfValueAfter(markup string) valueKind {
	switch {
	case strings.HasSuffix(markup, `"`):
		return inDoubleQuotes
	case strings.HasSuffix(markup, `'`):
		return inSingleQuotes
	case strings.HasSuffix(trimRight(markup), cdataStart):
		return inCDATA
	}
	return inText
}

// isWholeValue reports whether the plain text from buf[start] to buf[end] needs no closer look, as most values do not.
func isWholeValue(buf []byte, start, end int) bool {
	return end > start && (buf[end] == '<' || buf[end] == '"') && buf[start] != ' ' && buf[end-1] != ' '
}

// takeOrdinary moves past as much of a value as is ordinary, or reports false if that is nothing. The value is known
// to be plain up to buf[plain]. If only a part of it is taken, the markup that should follow it will not be found.
func (s *Scanner) takeOrdinary(start cursor, plain int, kind valueKind, into *Value) bool {
	if classes[s.buf[start.i]]&space != 0 {
		return false
	}
	// The fields are set one by one, because to copy a struct that was just written stalls the processor.
	var v value
	v.begin, v.copied, v.decoded = start, start.i, -1
	before := s.cursor
	s.cursor = start
	for s.i = plain; s.i+maxReference < len(s.buf); {
		if s.isAtShortLetter() {
			s.i += 2
			s.lineStart++
		} else if !s.passSpecial(kind, &v) {
			break
		}
		if s.buf[s.i] < utf8.RuneSelf {
			s.i = plainEnd(s.buf, s.i, stops[kind])
		}
	}
	for s.i > start.i && s.buf[s.i-1] == ' ' {
		s.i--
	}
	if s.i == start.i {
		s.cursor = before
		return false
	}
	into.Text, into.Span = s.endValue(&v)
	return true
}

// passSpecial moves past the character at which plainEnd has stopped, if an ordinary value may hold it there.
func (s *Scanner) passSpecial(kind valueKind, v *value) bool {
	ahead, size := s.buf[s.i:], 0
	switch c := ahead[0]; {
	case c >= utf8.RuneSelf:
		size = s.letterSize(ahead)
		s.lineStart += max(size-1, 0)
	case c == ']' && ahead[1] != ']', kind == inCDATA && (c == '&' || c == '<' && ahead[1] != '!'):
		size = 1
	case c == '&':
		r, length := visibleReference(borrow(ahead[:maxReference]))
		if length > 0 {
			s.i += length
			s.replace(v, s.i-length, r)
		}
		return length > 0
	case classes[c]&space != 0 && (kind == inText || kind == inCDATA):
		return s.passInnerSpace(v)
	}
	s.i += size
	return size > 0
}

// passInnerSpace moves past line ends and tabs, unless the value may end with them.
func (s *Scanner) passInnerSpace(v *value) bool {
	end := s.blank(s.buf).i
	if end+maxReference >= len(s.buf) || classes[s.buf[end]]&(textStop|special) != 0 && s.letterSize(s.buf[end:]) == 0 {
		return false
	}
	for s.i < end {
		s.character(v, '\n')
	}
	return true
}

const maxReference = len("&#x10FFFF;")

// visibleReference reads the reference with which text begins. The size is 0 unless it stands for a character that is no white space.
func visibleReference(text string) (r rune, size int) {
	if strings.HasPrefix(text, "&amp;") {
		return '&', len("&amp;")
	}
	body, _, isClosed := strings.Cut(text[len("&"):], ";")
	r, isNumber := characterNumber(body)
	if !isNumber {
		r = predefined(body)
	}
	if !isClosed || r <= ' ' || !isChar(r) {
		return invalid, 0
	}
	return r, len(body) + len("&;")
}

// isAtShortLetter reports whether a character of two bytes is next. XML allows all of those, and
// they hold the Latin, Greek, Cyrillic and Arabic letters.
func (s *Scanner) isAtShortLetter() bool {
	first := s.buf[s.i]
	return 0xc2 <= first && first <= 0xdf && !utf8.RuneStart(s.buf[s.i+1]) && s.options.Undecodable == nil
}

// letterSize is the size of the character past ASCII with which input begins. It is 0 if there is none, or if it is a fault.
func (s *Scanner) letterSize(input []byte) int {
	r, size := utf8.DecodeRune(input)
	if size == 1 || !isChar(r) || s.options.Undecodable != nil && s.options.Undecodable(r) {
		return 0
	}
	return size
}
