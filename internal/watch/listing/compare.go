package listing

import (
	"bytes"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
)

// hashes is a set of URLs. Call sort before has.
type hashes struct{ permanent, temporary []uint64 }

func (h *hashes) add(of kind, hash uint64) {
	if of == temporary {
		h.temporary = append(h.temporary, hash)
	} else {
		h.permanent = append(h.permanent, hash)
	}
}

func (h *hashes) sort() {
	slices.Sort(h.permanent)
	slices.Sort(h.temporary)
	h.permanent = slices.Compact(h.permanent)
	h.temporary = slices.Compact(h.temporary)
}

func (h *hashes) has(hash uint64) bool {
	_, isPermanent := slices.BinarySearch(h.permanent, hash)
	_, isTemporary := slices.BinarySearch(h.temporary, hash)
	return isPermanent || isTemporary
}

// Comparison is how the URLs of a run differ from those before.
type Comparison struct {
	Added, Removed *inventory.URLSet
	// These counts leave out temporary URLs. Now includes the URLs that were carried forward. Lost counts
	// those in Removed, and Missing counts the URLs of an earlier drop that have not returned.
	Before, Now, Lost, Missing int

	// These are gzip members.
	listed, carried, lost, missing []byte
}

// Compare compares the builder's URLs with the stored ones. The builder cannot be used afterwards. The stored URLs
// of the kept files are carried forward, and so are not removed. An error wraps model.ErrDamaged.
func (b *Builder) Compare(stored []byte, kept map[string]bool) (*Comparison, error) {
	c := &Comparison{listed: b.encoder.finish()}
	now := &b.hashes
	now.sort()
	if bytes.Equal(stored, c.listed) {
		c.Before, c.Now = len(now.permanent), len(now.permanent)
		return c, nil
	}
	before, err := b.carry(c, stored, kept)
	if err != nil {
		return c, err
	}
	c.Before, c.Now = len(before.permanent), len(now.permanent)
	if err := c.findRemoved(stored, now); err != nil {
		return c, err
	}
	added := inventory.URLSetBuilder{KeysOnly: true}
	err = scan(c.listed, func(_ section, key []byte) {
		if !before.has(xxhash.Sum64(key)) {
			added.Add(string(key), "")
		}
	})
	c.Added = added.Build()
	return c, err
}

// carry adds the stored URLs of the kept files to those of the run, and gives all the stored ones.
func (b *Builder) carry(c *Comparison, stored []byte, kept map[string]bool) (*hashes, error) {
	keptSections := map[string]bool{}
	for file, isKept := range kept {
		keptSections[safetext.Line(file)] = isKept
	}
	var before, carriedHashes hashes
	var carried encoder
	err := scan(stored, func(in section, key []byte) {
		if in.kind == missing {
			return
		}
		hash := xxhash.Sum64(key)
		before.add(in.kind, hash)
		// A file that gave nothing keeps even the URLs that another file lists too.
		gaveNothing := in.file != UnknownFile && !b.files[in.file]
		if keptSections[in.file] && (gaveNothing || !b.hashes.has(hash)) {
			carried.write(in, string(key))
			carriedHashes.add(in.kind, hash)
		}
	})
	if err != nil {
		return nil, err
	}
	before.sort()
	c.carried = carried.finish()
	if len(c.carried) > 0 {
		b.hashes.permanent = append(b.hashes.permanent, carriedHashes.permanent...)
		b.hashes.temporary = append(b.hashes.temporary, carriedHashes.temporary...)
		b.hashes.sort()
	}
	return &before, nil
}

func (c *Comparison) findRemoved(stored []byte, now *hashes) error {
	removed := inventory.URLSetBuilder{KeysOnly: true}
	var lost, stillMissing encoder
	var lostHashes, missingHashes hashes
	err := scan(stored, func(in section, key []byte) {
		hash := xxhash.Sum64(key)
		if now.has(hash) {
			return
		}
		text := string(key)
		if in.kind == missing {
			stillMissing.write(in, text)
			missingHashes.add(permanent, hash)
			return
		}
		removed.Add(text, "")
		if in.kind == permanent {
			lost.write(section{kind: missing}, text)
			lostHashes.add(permanent, hash)
		}
	})
	lostHashes.sort()
	missingHashes.sort()
	c.Removed = removed.Build()
	c.Lost, c.Missing = len(lostHashes.permanent), len(missingHashes.permanent)
	c.lost, c.missing = lost.finish(), stillMissing.finish()
	return err
}

// Stored is the listing for the next run, and is never nil. With keepMissing, the URLs that were missing already
// stay marked as missing. With addLost, the URLs that this run lost are marked as missing too.
func (c *Comparison) Stored(keepMissing, addLost bool) []byte {
	members := [][]byte{c.listed, c.carried}
	if keepMissing {
		members = append(members, c.missing)
	}
	if addLost {
		members = append(members, c.lost)
	}
	return bytes.Join(members, nil)
}

// Missing is the URLs of a stored listing that an incident waits for.
func Missing(stored []byte) (*inventory.URLSet, error) {
	set := inventory.URLSetBuilder{KeysOnly: true}
	err := scan(stored, func(in section, key []byte) {
		if in.kind == missing {
			set.Add(string(key), "")
		}
	})
	return set.Build(), err
}
