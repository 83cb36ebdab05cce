package publish

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
)

// shard is the pages of one file.
type shard struct {
	slot
	pages []pageID
	bytes int
	news  int
	// reorder says that pages came or went. If none did, the old order is kept, so that a shuffled source changes no file.
	reorder bool
	// evicts says that a surviving page had to leave for lack of room.
	evicts bool
	// releases says that a surviving page has gone to another section. Such a shard remembers the pages that it received.
	releases bool
	received []pageID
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

// receive adds a page that was not in this shard before, if it can.
// A shard that evicts takes none, so that it can be replaced last.
func (s *shard) receive(id pageID, r *record, room capacity) bool {
	if s.evicts || !s.take(id, r, room) {
		return false
	}
	s.reorder = true
	if s.releases {
		s.received = append(s.received, id)
	}
	return true
}

// capacity leaves room for the longest head that a file of this run can have.
func (p *publisher) capacity() capacity {
	label := strconv.Itoa(1 << 30)
	if p.set.sections != nil {
		label += strings.Repeat("-", LongestSection+1)
	}
	longest := p.nameOf(label)
	head := heading{mark: p.markOf(longest), folder: p.URL, self: p.address(longest), spaces: entry.AllSpaces, newest: "2006-01-02T15:04:05+07:00"}
	format := p.set.format
	return capacity{p.MaxURLs, format.maxBytes() - len(format.appendHead(nil, head)) - len(format.tail())}
}

// fitsOneFile reports whether the set needs no index.
func (p *publisher) fitsOneFile() bool {
	if p.Gzip || p.set.sections != nil || p.set.Len() > p.MaxURLs {
		return false
	}
	var all shard
	room := p.capacity()
	for id := range pageID(p.set.Len()) {
		if !all.take(id, p.set.record(id), room) {
			return false
		}
	}
	return true
}

// fill puts the pages that have no shard yet where their section has room, and
// then in new shards.
func (p *publisher) fill(shards []*shard, newShard func(sectionID) (*shard, error)) ([]*shard, error) {
	room := p.capacity()
	// open has, for each section, the shards that may still have room.
	open := make([][]*shard, p.set.sectionCount())
	for _, s := range shards {
		open[s.section] = append(open[s.section], s)
	}
	for id := range pageID(p.set.Len()) {
		r := p.set.record(id)
		if r.placed {
			continue
		}
		candidates := &open[p.set.sectionOf(id)]
		for len(*candidates) == 0 || !(*candidates)[0].receive(id, r, room) {
			if len(*candidates) > 0 {
				*candidates = (*candidates)[1:]
				continue
			}
			s, err := newShard(p.set.sectionOf(id))
			if err != nil {
				return nil, err
			}
			shards = append(shards, s)
			*candidates = []*shard{s}
		}
	}
	for _, s := range shards {
		if s.reorder {
			slices.Sort(s.pages)
		}
	}
	return slices.DeleteFunc(shards, func(s *shard) bool { return len(s.pages) == 0 }), nil
}
