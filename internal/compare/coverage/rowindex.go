package coverage

import (
	"math/bits"
	"runtime"
)

// rowIndex finds a row by the hash of its URL. It is too large for the processor's cache.
// A look-up in it waits for memory once, where a Go map would wait two or three times.
type rowIndex struct {
	// slots is a power of two long, and at most two thirds full.
	slots []slot
	used  int
}

// slot is empty if its hash is 0, which no hash is.
type slot struct {
	hash uint64
	row  row
}

func newRowIndex(rows int) rowIndex {
	slots := make([]slot, 1<<bits.Len(uint(2*rows+1)))
	// New memory that is read before it is written costs two page faults instead of one.
	clear(slots)
	return rowIndex{slots: slots}
}

// prefetch brings the slots of the hashes into the processor's cache. The reads do
// not depend on one another, so the processor waits for many of them at once.
func (x *rowIndex) prefetch(hashes []uint64) {
	var sum uint64
	mask := uint64(len(x.slots) - 1)
	for _, hash := range hashes {
		sum += x.slots[hash>>1&mask].hash
	}
	runtime.KeepAlive(sum)
}

// slotOf is the slot that has the hash, or the empty one where it belongs.
func (x *rowIndex) slotOf(hash uint64) *slot {
	mask := uint64(len(x.slots) - 1)
	for at := hash >> 1; ; at++ {
		if s := &x.slots[at&mask]; s.hash == hash || s.hash == 0 {
			return s
		}
	}
}

func (x *rowIndex) find(hash uint64) (row, bool) {
	s := x.slotOf(hash)
	return s.row, s.hash != 0
}

// add is for a hash that the index lacks.
func (x *rowIndex) add(hash uint64, at row) {
	x.used++
	if 3*x.used > 2*len(x.slots) {
		old := x.slots
		x.slots = make([]slot, 2*len(old))
		for _, s := range old {
			if s.hash != 0 {
				*x.slotOf(s.hash) = s
			}
		}
	}
	*x.slotOf(hash) = slot{hash, at}
}
