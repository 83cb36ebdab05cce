package xmlscan

import (
	"encoding/binary"
	"math/bits"
)

// The fast paths read what the general path has seen before: a known tag, with
// the attributes that it had last time, and plain ASCII text. They look only at
// what is in the buffer, and on anything else give up with the cursor unmoved.

const wordSize = 8

// learn remembers the start tag just read, whose name began at buf[at].
func (s *Scanner) learn(at int) {
	name := s.Name
	if name.Malformed || name.Unbound || len(s.Declared) > 0 || at+wordSize > len(s.buf) {
		return
	}
	name.attrs = name.attrs[:0]
	for _, attr := range s.Attrs {
		if attr.Name.Prefix != "" || attr.Name.Malformed {
			name.attrs = name.attrs[:0]
			return
		}
		name.attrs = append(name.attrs, attr.Name)
	}
	s.recent[slotOf(s.buf[at:])] = name
}

func slotOf(name []byte) uint8 {
	const golden = 0x9E3779B97F4A7C15
	return uint8(binary.LittleEndian.Uint64(name) * golden >> 56)
}

// blank skips white space.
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

func (s *Scanner) quickTag() Kind {
	buf := s.buf
	c := s.blank(buf)
	if c.i+2+wordSize > len(buf) || buf[c.i] != '<' || s.held && c.i-s.floor > MaxHold {
		return none
	}
	if buf[c.i+1] == '/' {
		return s.quickEnd(c)
	}
	name := s.recent[slotOf(buf[c.i+1:])]
	if name == nil || name.scope != s.scope || len(s.stack) == MaxDepth {
		return none
	}
	end := c
	end.i += 1 + len(name.Raw)
	if end.i+1 >= len(buf) || string(buf[c.i+1:end.i]) != name.Raw {
		return none
	}
	if !s.held {
		s.decoded, s.attrs = s.decoded[:0], s.attrs[:0]
	}
	s.Attrs = nil
	if buf[end.i] != '>' {
		if end = s.quickAttrs(name, end); end.i == 0 {
			return none
		}
	}
	if !s.held && c.i > cap(buf)-cap(buf)/8 {
		return none // the general path slides the buffer
	}
	s.Name, s.Span, s.Flaws, s.Declared = name, s.spanAt(c, 1+len(name.Raw)), 0, s.Declared[:0]
	s.top().hasChild = true
	s.stack = append(s.stack, element{name: name, line: c.line, outerBindings: len(s.bindings)})
	if buf[end.i] == '/' {
		end.i++
		s.closeDownTo(len(s.stack)-1, false)
		s.usual = false
	}
	end.i++
	s.moveOn(c, end)
	return Start
}

func (s *Scanner) moveOn(start, end cursor) {
	s.start, s.cursor = start.i, end
	if !s.held {
		s.floor = start.i
	}
}

// quickAttrs returns the place of the tag's `>` or `/>`, or the zero cursor.
func (s *Scanner) quickAttrs(name *Name, c cursor) cursor {
	buf, attrs := s.buf, s.attrs
	for _, attr := range name.attrs {
		at := c.blank(buf)
		value := at
		value.i += len(attr.Raw) + len(`="`)
		if at.i == c.i || value.i >= len(buf) || buf[value.i-2] != '=' || buf[value.i-1] != '"' ||
			string(buf[at.i:value.i-2]) != attr.Raw {
			return cursor{}
		}
		c = value
		if c.i = plainEnd(buf, c.i, '"'); buf[c.i] != '"' || buf[c.i-1] == ' ' {
			return cursor{}
		}
		attrs = append(attrs, Attr{Name: attr, Value: borrow(buf[value.i:c.i]), Span: s.spanAt(value, c.i-value.i)})
		c.i++
	}
	c = c.blank(buf)
	if c.i+1 >= len(buf) || buf[c.i] != '>' && (buf[c.i] != '/' || buf[c.i+1] != '>') {
		return cursor{}
	}
	s.Attrs, s.attrs = attrs[len(s.attrs):len(attrs):len(attrs)], attrs
	return c
}

// endTagLength is that of the end tag of the top element, if it stands at buf[i] and undoes no namespace.
func (s *Scanner) endTagLength(i int) int {
	top := s.top()
	end := i + len("</") + len(top.name.Raw)
	if end >= len(s.buf) || s.buf[end] != '>' || s.buf[i] != '<' || s.buf[i+1] != '/' ||
		string(s.buf[i+2:end]) != top.name.Raw || top.outerBindings != len(s.bindings) || len(s.stack) == 1 {
		return 0
	}
	return end + 1 - i
}

func (s *Scanner) quickEnd(c cursor) Kind {
	length := s.endTagLength(c.i)
	if length == 0 {
		return none
	}
	s.Name, s.Span, s.Flaws = s.top().name, s.spanAt(c, length), 0
	end := c
	end.i += length
	s.moveOn(c, end)
	s.quickPop()
	return End
}

func (s *Scanner) quickPop() {
	s.stack = s.stack[:len(s.stack)-1]
	s.usual = !s.top().excused && !s.top().abandoned
}

// Leaf reads the rest of the element just begun, if that is plain text with no
// white space at its ends, and leaves it in Text and Span. It spares the caller
// two tokens; when it reports false they are still to come. It needs a Hold.
func (s *Scanner) Leaf() bool {
	if !s.usual || s.i >= len(s.buf) {
		return false
	}
	buf, from := s.buf, s.i
	to := plainEnd(buf, from, ']')
	length := s.endTagLength(to)
	if length == 0 || to == from || buf[from] == ' ' || buf[to-1] == ' ' || to-s.floor > MaxToken {
		return false
	}
	s.Text, s.Span = borrow(buf[from:to]), s.here(to-from)
	s.start, s.i = to, to+length
	s.quickPop()
	return true
}

// plainEnd is the index of the first byte from i on that is `<`, `&`, stop, a
// control character or not ASCII. Near the end of buf it gives up, and returns
// an index that holds any byte. It tests a word at a time.
func plainEnd(buf []byte, i int, stop byte) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	stops := ones * uint64(stop)
	for ; i+wordSize < len(buf); i += wordSize {
		w := binary.LittleEndian.Uint64(buf[i:])
		// Subtracting sets the high bit of the lowest byte that is too small. Bytes above it do not matter.
		found := (w | (w - ones*' ') | ((w ^ ones*'<') - ones) | ((w ^ ones*'&') - ones) | ((w ^ stops) - ones)) & highs
		if found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	return i
}
