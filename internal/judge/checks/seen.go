package checks

import "math/bits"

// seen remembers where each URL first stood, by its hash, which is never 0.
// It is an open table without pointers: ten million URLs in a Go map would take
// twice the memory and time.
type seen struct {
	slots  []seenSlot
	count  int
	warmed uint64
}

type seenSlot struct {
	hash uint64
	at   sighting
}

// sighting is a file, and a line or row in it.
type sighting struct{ file, row int32 }

func (s *seen) slotsFor(n int) int { return (s.count+n)*4/3 + 1 }

func (s *seen) hasRoom(n int) bool { return s.slotsFor(n) <= len(s.slots) }

// reserve makes room for n more.
func (s *seen) reserve(n int) {
	if s.hasRoom(n) {
		return
	}
	old := s.slots
	s.slots, s.count = make([]seenSlot, max(s.slotsFor(n), 2*len(old))), 0
	for _, slot := range old {
		if slot.hash != 0 {
			s.add(slot.hash, slot.at)
		}
	}
}

func (s *seen) home(hash uint64) uint64 {
	i, _ := bits.Mul64(hash, uint64(len(s.slots)))
	return i
}

// warm brings the rows' slots into the processor's cache side by side, where add would wait for each in turn.
func (s *seen) warm(rows []logRow) {
	for i := range rows {
		s.warmed |= s.slots[s.home(rows[i].hash)].hash
	}
}

func (s *seen) slot(hash uint64) *seenSlot {
	i := s.home(hash)
	for s.slots[i].hash != hash && s.slots[i].hash != 0 {
		i++
		if i == uint64(len(s.slots)) {
			i = 0
		}
	}
	return &s.slots[i]
}

// add returns the first sighting, and whether it is this one. There must be room.
func (s *seen) add(hash uint64, at sighting) (sighting, bool) {
	slot := s.slot(hash)
	if slot.hash != 0 {
		return slot.at, false
	}
	*slot = seenSlot{hash, at}
	s.count++
	return at, true
}
