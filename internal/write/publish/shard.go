package publish

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
)

// shard is the pages of one file.
type shard struct {
	number int
	pages  []pageID
	bytes  int
	news   int
	// reorder says that pages came or went. Until then the old order stands, so
	// that a shuffled source changes no file.
	reorder bool
	// evicts says that a surviving page had to leave for lack of room.
	evicts bool
}

// capacity is what one file may hold.
type capacity struct{ pages, bytes int }

// take adds a page if there is room for it.
func (s *shard) take(id pageID, r *record, room capacity) bool {
	news := 0
	if r.spaces&entry.NewsTags != 0 {
		news = 1
	}
	if len(s.pages) >= room.pages || s.bytes+int(r.size) > room.bytes || s.news+news > entry.MaxNews {
		return false
	}
	s.pages = append(s.pages, id)
	s.bytes += int(r.size)
	s.news += news
	return true
}

// capacity leaves room for the longest head that a file of this run can have.
func (p *publisher) capacity() capacity {
	longest := p.shardName(1 << 30)
	head := heading{mark: shardMark(longest), folder: p.URL, self: p.address(longest), spaces: entry.AllSpaces, newest: "2006-01-02T15:04:05+07:00"}
	format := p.set.format
	return capacity{p.MaxURLs, format.maxBytes() - len(format.appendHead(nil, head)) - len(format.tail())}
}

// fitsOneFile reports whether the set needs no index.
func (p *publisher) fitsOneFile() bool {
	var all shard
	room := p.capacity()
	for id := range pageID(p.set.count) {
		if !all.take(id, p.set.record(id), room) {
			return false
		}
	}
	return !p.Gzip
}

// fill puts the pages that have no shard yet where there is room, and then in
// new shards. A shard that evicts gets none, so that it can be replaced last.
func (p *publisher) fill(shards []*shard, newNumber func() (int, error)) ([]*shard, error) {
	room, current := p.capacity(), 0
	for id := range pageID(p.set.count) {
		for r := p.set.record(id); !r.placed; {
			if current == len(shards) {
				number, err := newNumber()
				if err != nil {
					return nil, err
				}
				shards = append(shards, &shard{number: number, pages: make([]pageID, 0, min(room.pages, p.set.count-int(id)))})
			}
			if s := shards[current]; !s.evicts && s.take(id, r, room) {
				r.placed, s.reorder = true, true
			} else {
				current++
			}
		}
	}
	for _, s := range shards {
		if s.reorder {
			slices.Sort(s.pages)
		}
	}
	return slices.DeleteFunc(shards, func(s *shard) bool { return len(s.pages) == 0 }), nil
}
