package xmlscan

import (
	"unicode/utf8"
)

const letters, digits = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"

type class uint8

const (
	special   class = 1 << iota // needs step: a line end, a control character or a part of a longer one
	space                       // XML's white space
	nameStart                   // ASCII only
	nameChar
	textStop  // `<`, `&`, `]`
	valueStop // `<`, `&`, a quote, a tab
	endStop   // may begin the end of a comment, instruction or CDATA section
)

var classes = func() (table [256]class) {
	mark := func(c class, members string) {
		for i := range len(members) {
			table[members[i]] |= c
		}
	}
	for c := range table {
		if c < ' ' && c != '\t' || c >= utf8.RuneSelf {
			table[c] = special
		}
	}
	mark(space, " \t\r\n")
	mark(nameStart|nameChar, letters+"_:")
	mark(nameChar, digits+"-.")
	mark(textStop, "<&]")
	mark(valueStop, "<&\"'\t")
	mark(endStop, "-?]")
	return table
}()

// isChar is production 2 of XML 1.0.
func isChar(r rune) bool {
	return r == '\t' || r == '\n' || r == '\r' || ' ' <= r && r <= 0xD7FF || 0xE000 <= r && r <= 0xFFFD ||
		0x10000 <= r && r <= utf8.MaxRune
}

// isNameStart is production 4 of XML 1.0, fifth edition.
func isNameStart(r rune) bool {
	if r < utf8.RuneSelf {
		return r >= 0 && classes[r]&nameStart != 0
	}
	return 0xC0 <= r && r <= 0x2FF && r != 0xD7 && r != 0xF7 || 0x370 <= r && r <= 0x1FFF && r != 0x37E ||
		r == 0x200C || r == 0x200D || 0x2070 <= r && r <= 0x218F || 0x2C00 <= r && r <= 0x2FEF ||
		0x3001 <= r && r <= 0xD7FF || 0xF900 <= r && r <= 0xFDCF || 0xFDF0 <= r && r <= 0xFFFD ||
		0x10000 <= r && r <= 0xEFFFF
}

// isNameChar is production 4a.
func isNameChar(r rune) bool {
	if r < utf8.RuneSelf {
		return r >= 0 && classes[r]&nameChar != 0
	}
	return isNameStart(r) || r == 0xB7 || 0x300 <= r && r <= 0x36F || r == 0x203F || r == 0x2040
}

// invalid stands for a byte that is no UTF-8, or for the end of the input.
const invalid rune = -1

// runeAt is the character n bytes past the cursor.
func (s *Scanner) runeAt(n int) (r rune, size int) {
	if !s.has(n + 1) {
		return invalid, 0
	}
	if c := s.buf[s.i+n]; c < utf8.RuneSelf {
		return rune(c), 1
	}
	s.has(n + utf8.UTFMax)
	r, size = utf8.DecodeRune(s.buf[s.i+n:])
	if size == 1 {
		return invalid, 1
	}
	return r, size
}

// step moves past one character, whatever it is, and keeps line and column
// true. A line end comes back as '\n'.
func (s *Scanner) step() rune {
	r, size := s.runeAt(0)
	if r == '\r' && s.peek(1) == '\n' {
		size++
	}
	s.i += size
	if r == '\r' || r == '\n' {
		s.line++
		s.lineStart = s.i
		return '\n'
	}
	s.lineStart += max(size-1, 0)
	return r
}

// checkedStep is step, and reports a character that may not stand in XML.
func (s *Scanner) checkedStep() (rune, Flaws) {
	from := s.cursor
	r := s.step()
	raw := s.text(from.i, s.i)
	switch {
	case r == invalid:
		// A character that the end of the input cuts in two, or a run of bad bytes, is one fault.
		cutInTwo := len(s.stack) > 0 && !utf8.FullRune(s.buf[from.i:])
		if cutInTwo {
			s.i = len(s.buf)
		} else if s.base+from.i != s.badBytesEnd || s.badBytesEnd == 0 {
			s.fault(InvalidBytes, s.spanAt(from, 1), raw)
		}
		s.badBytesEnd = s.base + s.i
		return r, Mended
	case s.options.Undecodable != nil && s.options.Undecodable(r):
		s.fault(InvalidBytes, s.spanAt(from, len(raw)), raw)
		if r == utf8.RuneError {
			return r, Guessed
		}
		return r, Mended
	case !isChar(r):
		s.fault(IllegalCharacter, s.spanAt(from, len(raw)), raw)
		if r == 0 {
			return r, Mended | Guessed // A failed write leaves zeros in place of the text.
		}
		return r, Mended
	}
	return r, 0
}

// skipTo moves to the next byte of a class in stop, which must include special.
// It reports false at the end of the input.
func (s *Scanner) skipTo(stop class) bool {
	for {
		if stop == special|textStop {
			s.i = plainEnd(s.buf, s.i, ']')
		}
		for i, c := range s.buf[s.i:] {
			if classes[c]&stop != 0 {
				s.i += i
				return true
			}
		}
		s.i = len(s.buf)
		if !s.more() {
			return false
		}
	}
}

// skipSpace skips white space within a token, and reports whether there was any.
func (s *Scanner) skipSpace() bool {
	from := s.i
	for classes[s.peek(0)]&space != 0 {
		s.step()
	}
	return s.i > from
}

// nameLength measures the name that begins n bytes past the cursor.
func (s *Scanner) nameLength(n int) int {
	// Most names are ASCII, and end within the buffer.
	if ahead := s.buf[min(s.i+n, len(s.buf)):]; len(ahead) > 0 && classes[ahead[0]]&nameStart != 0 {
		for length, c := range ahead[:min(len(ahead), MaxName)] {
			if c >= utf8.RuneSelf {
				break
			}
			if classes[c]&nameChar == 0 {
				return length
			}
		}
	}
	length := 0
	for r, size := s.runeAt(n); length <= MaxName && (isNameStart(r) || length > 0 && isNameChar(r)); r, size = s.runeAt(n + length) {
		length += size
	}
	return length
}

// takeName moves past the name at the cursor, if there is one.
func (s *Scanner) takeName() string {
	length := s.nameLength(0)
	if length > MaxName {
		s.stop(NameLimit, s.here(1))
	}
	return s.take(length)
}

// take moves past n bytes that hold no line end.
func (s *Scanner) take(n int) string {
	taken := s.text(s.i, s.i+n)
	s.i += n
	s.lineStart += n - utf8.RuneCountInString(taken)
	return taken
}

// TrimSpace trims XML's white space.
func TrimSpace(text string) string {
	for text != "" && classes[text[0]]&space != 0 {
		text = text[1:]
	}
	return trimRight(text)
}

func trimRight(text string) string {
	for text != "" && classes[text[len(text)-1]]&space != 0 {
		text = text[:len(text)-1]
	}
	return text
}

// blank skips the white space that is in buf, up to a carriage return that stands alone.
func (c cursor) blank(buf []byte) cursor {
	for ; c.i < len(buf)-1 && buf[c.i] <= ' '; c.i++ {
		switch buf[c.i] {
		case ' ', '\t':
		case '\r':
			if buf[c.i+1] != '\n' {
				return c
			}
		case '\n':
			c.line++
			c.lineStart = c.i + 1
		default:
			return c
		}
	}
	return c
}
