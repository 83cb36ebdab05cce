package decode

import (
	"io"
	"slices"
	"strings"
)

// Stream is a file's content as UTF-8.
type Stream struct {
	// Layers counts the layers of gzip.
	Layers int
	Charset

	lookahead
	size      *meter
	inflaters []*inflater
}

// Open reads just enough of src to know how to decode it. A failure shows in Read.
func Open(src io.Reader) *Stream {
	s := &Stream{size: &meter{src: src}}
	content := &lookahead{src: s.size}
	for strings.HasPrefix(content.Peek(declarationWindow), gzipMagic) {
		s.Layers++
		if s.Layers > MaxLayers {
			s.err = ErrTooManyLayers
			return s
		}
		z := newInflater(content)
		s.inflaters = append(s.inflaters, z)
		s.size = &meter{src: z}
		content = &lookahead{src: s.size}
	}
	s.src = s.detect(content)
	return s
}

// Size is how many bytes have been read, after unpacking and before decoding.
func (s *Stream) Size() int64 { return s.size.bytes }

// Close frees the stream's buffers. It does not close the source.
func (s *Stream) Close() {
	for _, z := range s.inflaters {
		z.src = nil
		z.packed.Reset(nil)
		inflaters.Put(z)
	}
	s.inflaters, s.lookahead = nil, lookahead{err: io.ErrClosedPipe}
}

// lookahead is a reader that can look as far ahead as it is asked to, and costs no copy otherwise.
type lookahead struct {
	src   io.Reader
	ahead []byte
	err   error
}

// Peek returns the next n bytes, or all that are left.
func (l *lookahead) Peek(n int) string {
	for len(l.ahead) < n && l.err == nil {
		l.ahead = slices.Grow(l.ahead, min(n-len(l.ahead), max(len(l.ahead), 4096)))
		var got int
		got, l.err = l.src.Read(l.ahead[len(l.ahead):min(n, cap(l.ahead))])
		l.ahead = l.ahead[:len(l.ahead)+got]
	}
	return string(l.ahead[:min(n, len(l.ahead))])
}

// Failure is the error, other than the end, that Peek has run into.
func (l *lookahead) Failure() error {
	if l.err == io.EOF { //nolint:errorlint // a reader returns it unwrapped
		return nil
	}
	return l.err
}

func (l *lookahead) Read(p []byte) (int, error) {
	if len(l.ahead) > 0 {
		n := copy(p, l.ahead)
		l.ahead = l.ahead[n:]
		return n, nil
	}
	if l.err != nil {
		return 0, l.err
	}
	return l.src.Read(p)
}
