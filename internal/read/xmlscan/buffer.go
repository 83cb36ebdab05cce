package xmlscan

import (
	"io"
	"strings"
	"sync"
	"unsafe"
)

const (
	bufferSize = 256 << 10
	readSize   = 64 << 10
	// lookAround is how far an excerpt reaches to each side of a fault.
	lookAround = 1200
)

var buffers = sync.Pool{New: func() any { return new([bufferSize]byte) }}

// buffer is a window on the input, and a place in it. Its invariants:
//
//   - Only slide moves bytes, and it runs only between tokens. Within a token,
//     more appends, so indexes and borrowed strings stay good.
//   - All from floor-lookAround on is in buf.
//   - No result depends on how much happens to be in buf. Code that needs n bytes calls has(n).
type buffer struct {
	src     io.Reader
	pooled  *[bufferSize]byte
	buf     []byte
	base    int   // the input offset of buf[0]
	start   int   // of the current token
	floor   int   // start, or where a hold began
	readErr error // from src; it becomes err once buf is used up
	err     error // why scanning stopped before the end of the input
	cursor
}

// cursor is a place in buf.
type cursor struct {
	i    int
	line int32
	// lineStart makes i-lineStart+1 the column: it moves on with each byte that continues a character.
	lineStart int
}

// more reads more input, and reports whether buf grew.
func (b *buffer) more() bool {
	allowed := min(readSize, b.start+MaxToken+2*lookAround-len(b.buf))
	if allowed <= 0 || b.readErr != nil {
		return false
	}
	if len(b.buf) == cap(b.buf) {
		b.buf = append(make([]byte, 0, min(2*cap(b.buf), cap(b.buf)+MaxToken/2)), b.buf...)
	}
	room := b.buf[len(b.buf):min(cap(b.buf), len(b.buf)+allowed)]
	n := 0
	for n == 0 && b.readErr == nil {
		n, b.readErr = b.src.Read(room)
	}
	b.buf = b.buf[:len(b.buf)+n]
	return n > 0
}

// has reports whether n more bytes follow the cursor. It reads them in if it must.
func (b *buffer) has(n int) bool { return b.i+n <= len(b.buf) || b.fill(n) }

// fill is the rare half of has, kept apart so that has is inlined.
//
//go:noinline
func (b *buffer) fill(n int) bool {
	for b.i+n > len(b.buf) {
		if !b.more() {
			return false
		}
	}
	return true
}

// ahead is the next n bytes, or all that are left.
func (b *buffer) ahead(n int) string {
	b.has(n)
	return b.text(b.i, min(b.i+n, len(b.buf)))
}

func (b *buffer) at(prefix string) bool {
	return b.peek(0) == prefix[0] && b.ahead(len(prefix)) == prefix
}

// peek is the byte n past the cursor, or 0 at the end.
func (b *buffer) peek(n int) byte {
	if !b.has(n + 1) {
		return 0
	}
	return b.buf[b.i+n]
}

func (b *buffer) text(from, to int) string { return borrow(b.buf[from:to]) }

// borrow makes a string of bytes that will be reused. The package comment says when.
func borrow(data []byte) string {
	return unsafe.String(unsafe.SliceData(data), len(data))
}

// failed reports whether the input ended in an error rather than at its end.
func (b *buffer) failed() bool {
	return b.readErr != nil && b.readErr != io.EOF //nolint:errorlint // An error that wraps io.EOF is a failure.
}

// nearlyFull says that it is time to slide, so that the next entry fits without growing.
func (b *buffer) nearlyFull() bool { return b.floor > cap(b.buf)-cap(b.buf)/8 }

// slide drops what is before the floor.
func (b *buffer) slide() {
	drop := b.floor - lookAround
	b.buf = b.buf[:copy(b.buf, b.buf[drop:])]
	b.base += drop
	b.start -= drop
	b.floor -= drop
	b.i -= drop
	b.lineStart -= drop
}

// here is the span of the n bytes at the cursor.
func (b *buffer) here(n int) Span { return b.spanAt(b.cursor, n) }

func (b *buffer) spanAt(c cursor, n int) (span Span) {
	span.set(b.base, c, n)
	return span
}

func (s *Span) set(base int, c cursor, n int) {
	s.Offset = uint32(base + c.i)
	s.Length = uint32(n)
	s.Line = c.line
	s.Column = int32(c.i - c.lineStart + 1)
}

// Excerpt is the line around a span, as far as lookAround to each side, and
// where the span lies in it. Text may be cut within a character.
type Excerpt struct {
	Text     string
	From, To int
}

// Excerpt copies the input around span, which must lie in the current token or
// hold. It is nil otherwise.
func (b *buffer) Excerpt(span Span) *Excerpt {
	from := int(span.Offset) - b.base
	if from < b.floor || from > len(b.buf) {
		return nil
	}
	b.has(from + lookAround - b.i)
	left := max(0, from-lookAround)
	return Cut(b.text(left, min(len(b.buf), from+lookAround)), from-left, int(span.Length))
}

// Cut makes the excerpt of the length bytes at text[from].
func Cut(text string, from, length int) *Excerpt {
	before := text[max(0, from-lookAround):from]
	before = before[max(strings.LastIndexByte(before, '\n'), strings.LastIndexByte(before, '\r'))+1:]
	rest := text[from:min(len(text), from+lookAround)]
	rest, _, _ = strings.Cut(rest, "\n")
	rest, _, _ = strings.Cut(rest, "\r")
	text = strings.Clone(text[from-len(before) : from+len(rest)])
	return &Excerpt{Text: text, From: len(before), To: len(before) + min(length, len(rest))}
}

// Locate is the span of the length bytes at text[from], where text begins the input.
func Locate(text string, from, length int) Span {
	s := Scanner{buffer: buffer{buf: []byte(text[:from]), readErr: io.EOF, cursor: cursor{line: 1}}}
	for s.has(1) {
		s.step()
	}
	return s.here(length)
}
