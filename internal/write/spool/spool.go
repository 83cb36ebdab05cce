// Package spool keeps any number of entries for later, in little memory.
package spool

import (
	"os"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

const (
	// tailSize is how much is stored before a file is made. A small sitemap never touches the disk.
	tailSize = 2 << 20
	// writeSize is how much is written at a time after that. It fits the processor's cache.
	writeSize = 128 << 10
)

// Spool is an append-only store. The zero value is empty. Once appending is
// over, several goroutines may read at once.
type Spool struct {
	file    *os.File
	flushed int64
	// tail is what has been stored and not yet written to the file.
	tail []byte
}

// Ref is the place of a record.
type Ref struct {
	Offset int64
	Length uint32
}

// End is the offset of what follows.
func (r Ref) End() int64 { return r.Offset + int64(r.Length) }

// Append stores an entry, for [Spool.Each].
func (s *Spool) Append(e *entry.Entry) (Ref, error) { return s.Store(encode(s.Buffer(), e)) }

// Buffer is for the caller to append one record to, and then pass to [Spool.Store]. That saves a copy.
func (s *Spool) Buffer() []byte { return s.tail }

// Store keeps the record that was appended to [Spool.Buffer].
func (s *Spool) Store(buffer []byte) (Ref, error) {
	ref := Ref{s.flushed + int64(len(s.tail)), uint32(len(buffer) - len(s.tail))}
	s.tail = buffer
	if len(s.tail) < writeSize || s.file == nil && len(s.tail) < tailSize {
		return ref, nil
	}
	return ref, failure(s.flush())
}

func (s *Spool) flush() error {
	if s.file == nil {
		file, err := os.CreateTemp("", "sitemapctl-*")
		if err != nil {
			return err
		}
		s.file = file
		// Without a name, the file vanishes even if the process is killed. Windows refuses this, so Close tries again.
		_ = os.Remove(file.Name())
	}
	if _, err := s.file.WriteAt(s.tail, s.flushed); err != nil {
		return err
	}
	s.flushed += int64(len(s.tail))
	s.tail = s.tail[:0]
	return nil
}

// Get returns one record.
func (s *Spool) Get(ref Ref) (string, error) {
	data := make([]byte, ref.Length)
	err := s.read(data, ref.Offset)
	return string(data), err
}

// Each visits the entries that [Spool.Append] stored at ref(0) to ref(n-1). Their strings may be kept.
func (s *Spool) Each(n int, ref func(int) Ref, visit func(int, *entry.Entry) error) error {
	var e entry.Entry
	return s.EachRecord(n, ref, func(i int, record []byte) error {
		decode(string(record), &e)
		return visit(i, &e)
	})
}

// EachRecord visits the records at ref(0) to ref(n-1), and reads adjacent
// records together. A record is valid only during its visit.
func (s *Spool) EachRecord(n int, ref func(int) Ref, visit func(int, []byte) error) error {
	var neighbours []Ref
	var data []byte
	for i := 0; i < n; {
		neighbours = s.appendNeighbours(neighbours[:0], i, n, ref)
		start := neighbours[0].Offset
		size := int(neighbours[len(neighbours)-1].End() - start)
		data = slices.Grow(data[:0], size)[:size]
		if err := s.read(data, start); err != nil {
			return err
		}
		for _, at := range neighbours {
			if err := visit(i, data[at.Offset-start:][:at.Length]); err != nil {
				return err
			}
			i++
		}
	}
	return nil
}

// appendNeighbours appends ref(first), and those after it that one read can take too.
func (s *Spool) appendNeighbours(dst []Ref, first, n int, ref func(int) Ref) []Ref {
	const maxRead, maxGap = 128 << 10, 4 << 10
	last := ref(first)
	dst = append(dst, last)
	limit := last.Offset + maxRead
	for i := first + 1; i < n; i++ {
		next := ref(i)
		if next.Offset < last.End() || next.Offset > last.End()+maxGap || next.Offset >= limit {
			break
		}
		dst = append(dst, next)
		last = next
	}
	return dst
}

// read fills data from the file, and then from the tail.
func (s *Spool) read(data []byte, start int64) error {
	inFile := min(max(s.flushed-start, 0), int64(len(data)))
	copy(data[inFile:], s.tail[max(start-s.flushed, 0):])
	if inFile == 0 {
		return nil
	}
	_, err := s.file.ReadAt(data[:inFile], start)
	return failure(err)
}

// Close frees the disk space.
func (s *Spool) Close() {
	if s.file != nil {
		_ = s.file.Close() // Its content is no longer needed.
		_ = os.Remove(s.file.Name())
	}
	*s = Spool{}
}

func failure(err error) error {
	if err == nil {
		return nil
	}
	return words.Wrap(err, "publish.temporary", words.Text("path", os.TempDir()))
}
