package inventory

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/bulk"
)

// sortItem is a row, with eight bytes of its key as a number.
type sortItem struct {
	high, low, row uint32
}

func (i sortItem) chunk() uint64 { return uint64(i.high)<<32 | uint64(i.low) }

// sortedRows orders the rows by their keys, and those of one key as they were
// added. Comparing the keys themselves would miss the processor's cache at nearly
// every step in a large set. This reads each key once for every eight bytes that decide its place.
func (s *URLSet) sortedRows(rows *bulk.List[row]) []row {
	items := make([]sortItem, rows.Len())
	for i := range items {
		items[i].row = uint32(i)
	}
	s.sortFrom(0, items, rows)
	sorted := make([]row, len(items))
	for i, item := range items {
		sorted[i] = *rows.At(int(item.row))
	}
	return sorted
}

// sortFrom takes items whose keys agree in their first depth bytes.
func (s *URLSet) sortFrom(depth int, items []sortItem, rows *bulk.List[row]) {
	const few, deepest = 8, 4096
	if len(items) <= few || depth > deepest {
		slices.SortFunc(items, func(a, b sortItem) int {
			return cmp.Or(cmp.Compare(s.keyOf(*rows.At(int(a.row))), s.keyOf(*rows.At(int(b.row)))), cmp.Compare(a.row, b.row))
		})
		return
	}
	var longest int
	for i := range items {
		key := s.keyOf(*rows.At(int(items[i].row)))
		longest = max(longest, len(key))
		var chunk [8]byte
		copy(chunk[:], key[min(depth, len(key)):])
		items[i].high, items[i].low = binary.BigEndian.Uint32(chunk[:]), binary.BigEndian.Uint32(chunk[4:])
	}
	if longest <= depth {
		s.sortFrom(deepest+1, items, rows)
		return
	}
	slices.SortFunc(items, func(a, b sortItem) int { return cmp.Compare(a.chunk(), b.chunk()) })
	for len(items) > 0 {
		same := 1
		for same < len(items) && items[same].chunk() == items[0].chunk() {
			same++
		}
		if same > 1 {
			s.sortFrom(depth+8, items[:same], rows)
		}
		items = items[same:]
	}
}
