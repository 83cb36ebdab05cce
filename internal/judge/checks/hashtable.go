package checks

import (
	"math/bits"

	"github.com/sitemapctl/sitemapctl/internal/bulk"
)

// hashTable remembers where each URL first stood, by its hash, which is odd.
// It is an open table without pointers: ten million URLs in a Go map would take
// twice the memory and time.
type hashTable[Place any] struct {
	slots  []hashSlot[Place]
	count  int
	warmed uint32
}

// hashSlot has the hash in halves, so that a place of four bytes needs no padding. An empty slot's low half is 0.
type hashSlot[Place any] struct {
	low, high uint32
	at        Place
}

func (s *hashSlot[Place]) hash() uint64 { return uint64(s.high)<<32 | uint64(s.low) }

func (s *hashSlot[Place]) isEmpty() bool { return s.low == 0 }

func (t *hashTable[Place]) slotsFor(n int) int { return (t.count+n)*4/3 + 1 }

func (t *hashTable[Place]) hasRoom(n int) bool { return t.slotsFor(n) <= len(t.slots) }

// reserve makes room for n more.
func (t *hashTable[Place]) reserve(n int) {
	if t.hasRoom(n) {
		return
	}
	old := t.slots
	t.slots = bulk.MakeSlots[hashSlot[Place]](max(t.slotsFor(n), 2*len(old)))
	t.count = 0
	for i := range old {
		if !old[i].isEmpty() {
			t.add(old[i].hash(), old[i].at)
		}
	}
}

func (t *hashTable[Place]) home(hash uint64) uint64 {
	i, _ := bits.Mul64(hash, uint64(len(t.slots)))
	return i
}

// warm loads the rows' slots into the processor's cache all at once. Otherwise, add would wait for each slot in turn.
func (t *hashTable[Place]) warm(rows []logRow) {
	// The search for a free slot often runs into the next line of the cache.
	const ahead = 4
	var warmed uint32
	for i := range rows {
		home := t.home(rows[i].hash)
		warmed |= t.slots[home].low | t.slots[min(home+ahead, uint64(len(t.slots)-1))].low
	}
	t.warmed = warmed
}

func (t *hashTable[Place]) slot(hash uint64) *hashSlot[Place] {
	i := t.home(hash)
	for t.slots[i].hash() != hash && !t.slots[i].isEmpty() {
		i++
		if i == uint64(len(t.slots)) {
			i = 0
		}
	}
	return &t.slots[i]
}

// add returns the first place, and whether it is this one. There must be room.
func (t *hashTable[Place]) add(hash uint64, at Place) (Place, bool) {
	slot := t.slot(hash)
	if !slot.isEmpty() {
		return slot.at, false
	}
	*slot = hashSlot[Place]{uint32(hash), uint32(hash >> 32), at}
	t.count++
	return at, true
}
