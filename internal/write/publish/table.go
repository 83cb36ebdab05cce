package publish

import (
	"iter"

	"github.com/sitemapctl/sitemapctl/internal/bulk"
)

// table finds pages by hash, in a third of the memory of a map. The upper half of a slot is
// the upper half of the hash, which also decides the slot's place. The lower half is the page's id plus one.
type table struct {
	slots []uint64
	used  int
	// warmed is never read. It keeps the compiler from removing the loads of warm.
	warmed uint64
}

func (t *table) home(hash uint64) int { return int(hash >> 32 * uint64(len(t.slots)) >> 32) }

func (t *table) next(i int) int { return (i + 1) & (len(t.slots) - 1) }

// warm brings the slots of several hashes into the processor's cache. The processor
// then waits for memory once, where it would wait for each hash in turn.
func (t *table) warm(hashes []uint64) {
	if t.used == 0 {
		return
	}
	var sum uint64
	for _, hash := range hashes {
		sum += t.slots[t.home(hash)]
	}
	t.warmed = sum
}

// candidates are the pages whose hash has the same upper half.
func (t *table) candidates(hash uint64) iter.Seq[pageID] {
	return func(yield func(pageID) bool) {
		for i := t.home(hash); t.used > 0 && t.slots[i] != 0; i = t.next(i) {
			if slot := t.slots[i]; slot>>32 == hash>>32 && !yield(pageID(slot)-1) {
				return
			}
		}
	}
}

func (t *table) insert(hash uint64, id pageID) {
	t.used++
	if t.used > len(t.slots)/4*3 {
		t.grow()
	}
	t.put(hash>>32<<32 | uint64(id+1))
}

// grow takes larger steps while the table is small, since each step moves every page.
func (t *table) grow() {
	const fewestSlots, smallTable = 2048, 1 << 21
	old := t.slots
	t.slots = bulk.MakeSlots[uint64](max(fewestSlots, 2*len(old), min(4*len(old), smallTable)))
	for _, slot := range old {
		if slot != 0 {
			t.put(slot)
		}
	}
}

func (t *table) put(slot uint64) {
	i := t.home(slot)
	for t.slots[i] != 0 {
		i = t.next(i)
	}
	t.slots[i] = slot
}
