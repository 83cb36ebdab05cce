package checks

import "math/bits"

// hashTable remembers where each URL first stood, by its hash, which is never 0.
// It is an open table without pointers: ten million URLs in a Go map would take
// twice the memory and time.
type hashTable struct {
	slots  []hashSlot
	count  int
	warmed uint64
}

type hashSlot struct {
	hash uint64
	at   position
}

// position is a file, and a line or row in it.
type position struct{ file, row int32 }

func (t *hashTable) slotsFor(n int) int { return (t.count+n)*4/3 + 1 }

func (t *hashTable) hasRoom(n int) bool { return t.slotsFor(n) <= len(t.slots) }

// reserve makes room for n more.
func (t *hashTable) reserve(n int) {
	if t.hasRoom(n) {
		return
	}
	old := t.slots
	t.slots = make([]hashSlot, max(t.slotsFor(n), 2*len(old)))
	t.count = 0
	for _, slot := range old {
		if slot.hash != 0 {
			t.add(slot.hash, slot.at)
		}
	}
}

func (t *hashTable) home(hash uint64) uint64 {
	i, _ := bits.Mul64(hash, uint64(len(t.slots)))
	return i
}

// warm brings the rows' slots into the processor's cache side by side, where add would wait for each in turn.
func (t *hashTable) warm(rows []logRow) {
	for i := range rows {
		t.warmed |= t.slots[t.home(rows[i].hash)].hash
	}
}

func (t *hashTable) slot(hash uint64) *hashSlot {
	i := t.home(hash)
	for t.slots[i].hash != hash && t.slots[i].hash != 0 {
		i++
		if i == uint64(len(t.slots)) {
			i = 0
		}
	}
	return &t.slots[i]
}

// add returns the first position, and whether it is this one. There must be room.
func (t *hashTable) add(hash uint64, at position) (position, bool) {
	slot := t.slot(hash)
	if slot.hash != 0 {
		return slot.at, false
	}
	*slot = hashSlot{hash, at}
	t.count++
	return at, true
}
