// Package listing keeps a site's URLs by file, and compares them from run to run.
// The URLs are compressed as they arrive and compared by a 64-bit hash, so a
// million of them take some 20 MB where a set of their text would take 100.
//
// The stored form is gzipped lines, and never changes. A line that begins with the
// byte 1 opens a section: the next byte is its kind, and the rest is the address of
// its file. Every other line is the key of a URL.
package listing

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/gzip"

	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// UnknownFile stands for the file of the URLs that format 1 stored.
const UnknownFile = ""

const sectionMark = 1

type kind byte

const (
	// permanent URLs are meant to stay, and temporary ones are those of feeds and news sitemaps.
	permanent kind = 'l'
	temporary kind = 'p'
	// missing URLs have left the site, and an incident waits for their return.
	missing kind = 'm'
)

type section struct {
	kind kind
	file string
}

var packers = sync.Pool{New: func() any {
	packer, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // The level is valid.
	return packer
}}

// encoder writes one gzip member. Members may be joined, and are then read as one.
type encoder struct {
	section section
	pending []byte
	packed  bytes.Buffer
	// packer is made at the first flush, so that a run which waits for a slow site does not hold its memory.
	packer *gzip.Writer
}

func (e *encoder) write(in section, key string) {
	const blockSize = 64 << 10
	if in != e.section {
		e.section = in
		e.pending = append(e.pending, sectionMark, byte(in.kind))
		e.pending = append(e.pending, safetext.Line(in.file)...)
		e.pending = append(e.pending, '\n')
	}
	e.pending = append(append(e.pending, key...), '\n')
	if len(e.pending) >= blockSize {
		e.flush()
	}
}

// Writes to a buffer cannot fail, so the packer's errors are dropped.
func (e *encoder) flush() {
	if e.packer == nil {
		e.packer, _ = packers.Get().(*gzip.Writer)
		e.packer.Reset(&e.packed)
	}
	_, _ = e.packer.Write(e.pending)
	e.pending = e.pending[:0]
}

// finish gives the member, which is empty if nothing was written.
func (e *encoder) finish() []byte {
	if e.section != (section{}) {
		e.flush()
		_ = e.packer.Close()
		e.packer.Reset(nil)
		packers.Put(e.packer)
		e.packer, e.section = nil, section{}
	}
	return e.packed.Bytes()
}

// scan calls visit for each key of a stored listing. The key is valid only during the call.
func scan(stored []byte, visit func(in section, key []byte)) error {
	if len(stored) == 0 {
		return nil
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(stored))
	if err != nil {
		return fmt.Errorf("%w: %w", model.ErrDamaged, err)
	}
	lines := bufio.NewReader(unpacked)
	var in section
	for {
		line, err := readLine(lines)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("%w: %w", model.ErrDamaged, err)
		case len(line) > 1 && line[0] == sectionMark:
			in = section{kind(line[1]), string(line[2:])}
		default:
			visit(in, line)
		}
	}
}

func readLine(lines *bufio.Reader) ([]byte, error) {
	line, err := lines.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		start := bytes.Clone(line)
		line, err = lines.ReadBytes('\n')
		line = append(start, line...)
	}
	return bytes.TrimSuffix(line, []byte{'\n'}), err
}

// Builder gathers the URLs of one run. The zero value is ready to use.
type Builder struct {
	encoder encoder
	hashes  hashes
	// files has the files that gave at least one URL.
	files map[string]bool
}

// Add notes the key of a URL in a file. A URL that is meant to leave after a while is temporary.
func (b *Builder) Add(file, key string, isTemporary bool) {
	in := section{permanent, file}
	if isTemporary {
		in.kind = temporary
	}
	if in != b.encoder.section {
		if b.files == nil {
			b.files = map[string]bool{}
		}
		b.files[safetext.Line(file)] = true
	}
	b.encoder.write(in, key)
	b.hashes.add(in.kind, xxhash.Sum64String(key))
}

// Stored gives the stored form of the builder's URLs, and is never nil. The builder cannot be used afterwards.
func (b *Builder) Stored() []byte { return append([]byte{}, b.encoder.finish()...) }
