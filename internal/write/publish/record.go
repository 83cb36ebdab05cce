package publish

import (
	"math"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/spool"
)

// A page is stored in the spool as the line that its file will have, so that it is
// encoded only once. Any other values follow the line, for the few pages that must be changed later.

// record is what planning needs to know of a page.
type record struct {
	// offsetLow, offsetHigh and length are the page's place in the spool.
	// With the offset in two parts, a record takes 24 bytes and not 32.
	offsetLow, length uint32
	// size is that of the entry as written, with its hreflang links.
	size uint32
	// modified is in Unix seconds, or 0 without a date.
	modified uint32
	// check is the half of the URL's hash that the hash table does not keep.
	check      uint32
	offsetHigh uint16
	spaces     entry.Spaces
	// placed says that the page has been given a shard.
	placed bool
}

func (r *record) ref() spool.Ref {
	return spool.Ref{Offset: int64(r.offsetHigh)<<32 | int64(r.offsetLow), Length: r.length}
}

func (r *record) setRef(ref spool.Ref) {
	r.offsetLow = uint32(ref.Offset)
	r.offsetHigh = uint16(ref.Offset >> 32)
	r.length = ref.Length
}

// ErrTooLarge is the error of an entry that no file has room for.
var ErrTooLarge error = &words.Error{Message: words.Message{Key: "publish.entry-too-large"}}

func (s *Set) largestEntry() int {
	const maxFrame = 64 << 10 // This is more than any file's head and tail.
	return s.format.maxBytes() - maxFrame
}

// store puts an entry in the spool, and makes r describe it.
func (s *Set) store(r *record, e *entry.Entry) error {
	before := s.spool.Buffer()
	buffer := s.format.appendEntry(before, e)
	size := len(buffer) - len(before)
	if size > s.largestEntry() {
		return ErrTooLarge
	}
	if hasValues(e) {
		buffer = spool.EncodeValues(buffer, e)
	}
	ref, err := s.spool.Store(buffer)
	r.setRef(ref)
	r.size = uint32(size)
	if s.format == XML {
		r.spaces = entry.SpacesOf(e.Extensions)
	}
	if e.LastMod != "" {
		r.modified = uint32(min(max(unix(e.LastMod), 1), math.MaxUint32))
	}
	return err
}

func hasValues(e *entry.Entry) bool {
	return e.LastMod != "" || e.ChangeFreq != "" || e.Priority != "" || len(e.Extensions) > 0
}

// load undoes store.
func (s *Set) load(r *record) (entry.Entry, error) {
	stored, err := s.spool.Get(r.ref())
	if err != nil {
		return entry.Entry{}, err
	}
	return s.decode(stored), nil
}

func (s *Set) decode(stored string) entry.Entry {
	_, values, _ := strings.Cut(stored, "\n")
	var e entry.Entry
	e.Loc, _ = s.format.locOf(stored)
	if values != "" {
		spool.DecodeValues(values, &e)
	}
	return e
}

// loadLoc reads only the start of a page, since a page with many images may be looked up once for each image.
func (s *Set) loadLoc(id pageID) (string, error) {
	const usualLoc = 4 << 10
	r := s.record(id)
	start, err := s.spool.Get(spool.Ref{Offset: r.ref().Offset, Length: min(r.length, usualLoc)})
	if loc, isWhole := s.format.locOf(start); isWhole || err != nil {
		return loc, err
	}
	e, err := s.load(r)
	return e.Loc, err
}
