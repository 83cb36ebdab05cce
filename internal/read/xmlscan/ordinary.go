package xmlscan

import (
	"strings"
	"unicode/utf8"
)

// An ordinary value needs no judging. It stands on one line, has no space at its ends, and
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
// to be plain up to buf[end]. If only a part of it is taken, the markup that should follow it will not be found.
func (s *Scanner) takeOrdinary(start cursor, end int, kind valueKind, value *Value) bool {
	buf, decoded, copied := s.buf, len(s.decoded), start.i
	continuations := 0
	for end+maxReference < len(buf) {
		if buf[end] < utf8.RuneSelf {
			end = plainEnd(buf, end, stops[kind])
		}
		size := 0
		switch c := buf[end]; {
		case end+maxReference >= len(buf):
		case c >= utf8.RuneSelf:
			size = s.letterSize(buf[end:])
			continuations += max(size-1, 0)
		case c == '&' && kind == inCDATA, c == ']' && buf[end+1] != ']':
			size = 1
		case c == '&':
			var r rune
			if r, size = visibleReference(borrow(buf[end : end+maxReference])); size > 0 {
				s.decoded = utf8.AppendRune(append(s.decoded, buf[copied:end]...), r)
				copied = end + size
			}
		}
		if size == 0 {
			break
		}
		end += size
	}
	for end > start.i && buf[end-1] == ' ' {
		end--
	}
	if end == start.i || buf[start.i] == ' ' {
		return false
	}
	value.Text = borrow(buf[start.i:end])
	if copied > start.i {
		s.decoded = append(s.decoded, buf[copied:end]...)
		value.Text = borrow(s.decoded[decoded:])
	}
	value.Span.set(s.base, start, end-start.i)
	s.cursor = cursor{i: end, line: start.line, lineStart: start.lineStart + continuations}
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

// letterSize is the size of the character past ASCII with which input begins. It is 0 if that character is a fault.
func (s *Scanner) letterSize(input []byte) int {
	if s.options.Undecodable == nil && 0xc2 <= input[0] && input[0] <= 0xdf && !utf8.RuneStart(input[1]) {
		return 2 // XML allows every character of two bytes. They hold the Latin, Greek, Cyrillic and Arabic letters.
	}
	r, size := utf8.DecodeRune(input)
	if size == 1 || !isChar(r) || s.options.Undecodable != nil && s.options.Undecodable(r) {
		return 0
	}
	return size
}
