package publish

import (
	"hash/maphash"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/bulk"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/write/spool"
)

// Set is the pages to publish, each once, in the order in which they came. The
// entries are in a spool, and memory holds about 40 bytes for each.
type Set struct {
	format  Format
	spool   spool.Spool
	records bulk.List[record]
	table   table
	seed    maphash.Seed
	// hashes is reused by AddPlain.
	hashes  []uint64
	repeats []repeat
	losses  []Loss
	// sections is nil unless the set was divided, and alternates unless it was linked.
	sections   *sections
	alternates Alternates
}

// pageID is a page's position in its Set.
type pageID uint32

// NewSet makes an empty set, which must be closed.
func NewSet(format Format) *Set { return &Set{format: format, seed: maphash.MakeSeed()} }

// Close frees the set's disk space.
func (s *Set) Close() { s.spool.Close() }

// Len counts the pages.
func (s *Set) Len() int { return s.records.Len() }

// Undated counts the pages that have no date.
func (s *Set) Undated() int {
	count := 0
	for id := range pageID(s.Len()) {
		if s.record(id).modified == 0 {
			count++
		}
	}
	return count
}

func (s *Set) record(id pageID) *record { return s.records.At(int(id)) }

// Add takes an entry whose values are valid and whose Loc is in the form of
// [weburl.URL.Strict]. An entry for a page that is already there is merged into it.
// The position counts the pages that came before this one.
func (s *Set) Add(e *entry.Entry) (position int, merged bool, err error) {
	key := keyOf(e.Loc)
	hash := maphash.String(s.seed, key)
	id, found, err := s.lookUp(key, hash)
	if err != nil {
		return 0, false, err
	}
	if found {
		return int(id), true, s.addRepeat(id, e)
	}
	r := record{check: uint32(hash)}
	if err := s.store(&r, e); err != nil {
		return 0, false, err
	}
	s.table.insert(hash, pageID(s.Len()))
	s.records.Add(r)
	return s.Len() - 1, false, nil
}

// AddPlain is Add for several pages of an XML set that have only an address, in which
// nothing is percent-encoded or needs escaping. It counts those that were already there.
func (s *Set) AddPlain(locs []string) (merged int, err error) {
	s.hashes = s.hashes[:0]
	for _, loc := range locs {
		s.hashes = append(s.hashes, maphash.String(s.seed, loc))
	}
	s.table.warm(s.hashes)
	for i, hash := range s.hashes {
		_, found, err := s.lookUp(locs[i], hash)
		if err != nil {
			return 0, err
		}
		if found {
			merged++
			continue
		}
		ref, err := s.spool.Store(entry.AppendPlainURL(s.spool.Buffer(), locs[i]))
		if err != nil {
			return 0, err
		}
		s.table.insert(hash, pageID(s.Len()))
		r := s.records.Add(record{})
		r.setRef(ref)
		r.size = ref.Length
		r.check = uint32(hash)
	}
	return merged, nil
}

// lookUp compares the stored address too, since two URLs may have one hash.
func (s *Set) lookUp(key string, hash uint64) (pageID, bool, error) {
	for id := range s.table.candidates(hash) {
		if s.record(id).check != uint32(hash) {
			continue
		}
		if loc, err := s.loadLoc(id); err != nil || keyOf(loc) == key {
			return id, true, err
		}
	}
	return 0, false, nil
}

func (s *Set) addRepeat(id pageID, e *entry.Entry) error {
	if !hasValues(e) {
		return nil
	}
	ref, err := s.spool.Append(e)
	s.repeats = append(s.repeats, repeat{id, ref})
	return err
}

// Position is that of a page, whose address is in the form that Add takes.
func (s *Set) Position(loc string) (int, bool) {
	id, found := s.find(keyOf(loc))
	return int(id), found
}

// find compares only the 64-bit hash of the key.
func (s *Set) find(key string) (pageID, bool) {
	hash := maphash.String(s.seed, key)
	for id := range s.table.candidates(hash) {
		if s.record(id).check == uint32(hash) {
			return id, true
		}
	}
	return 0, false
}

// Redate shows every page to dateOf, in order, and gives it the date that comes back. The strings may be kept.
func (s *Set) Redate(dateOf func(position int, loc, lastMod string) string) error {
	if _, err := s.Merge(); err != nil {
		return err
	}
	ref := func(i int) spool.Ref { return s.record(pageID(i)).ref() }
	return s.spool.EachRecord(s.Len(), ref, func(i int, stored []byte) error {
		e := s.decode(string(stored))
		lastMod := dateOf(i, e.Loc, e.LastMod)
		if lastMod == e.LastMod {
			return nil
		}
		e.LastMod = lastMod
		return s.store(s.record(pageID(i)), &e)
	})
}

// keyOf is [weburl.URL.Key] for an address in which only escapes can differ.
func keyOf(loc string) string {
	if strings.IndexByte(loc, '%') < 0 {
		return loc
	}
	return weburl.Normalize(loc)
}
