package inventory

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/bulk"
	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// A set's text is kept in blocks, so that growing copies nothing. The first blocks are small, since most sites are.
const firstBlockSize, largestBlockSize = 4 << 10, 1 << 20

// URLSetBuilder gathers the pages of a [URLSet]. The zero value is ready to use.
type URLSetBuilder struct {
	// KeysOnly saves memory where a page's spelling and date are not needed.
	KeysOnly bool

	set    URLSet
	rows   bulk.List[row]
	block  strings.Builder
	parser weburl.Parser
}

// Add notes an entry and returns its key, which is empty if the entry has no address.
func (b *URLSetBuilder) Add(loc, lastMod string) (key string) {
	if loc == "" {
		return ""
	}
	page := Page{Key: keyOf(&b.parser, loc)}
	if !b.KeysOnly {
		page.Loc = weburl.Redact(loc)
		page.LastMod = lastMod
	}
	b.rows.Add(b.store(page))
	return page.Key
}

func (b *URLSetBuilder) store(page Page) row {
	if page.Loc == page.Key {
		page.Loc = ""
	}
	size := len(page.Key) + len(page.Loc) + len(page.LastMod)
	if size > b.block.Cap()-b.block.Len() {
		blockSize := min(max(2*b.block.Cap(), firstBlockSize), largestBlockSize)
		b.block.Reset()
		b.block.Grow(max(size, blockSize))
		b.set.blocks = append(b.set.blocks, "")
	}
	last := len(b.set.blocks) - 1
	r := row{block: uint32(last), offset: uint32(b.block.Len()),
		keySize: uint32(len(page.Key)), locSize: uint32(len(page.Loc)), lastModSize: uint32(len(page.LastMod))}
	b.block.WriteString(page.Key)
	b.block.WriteString(page.Loc)
	b.block.WriteString(page.LastMod)
	b.set.blocks[last] = b.block.String()
	return r
}

// Build makes the set, and ends the builder's use. A page that was added twice
// keeps its first spelling and the later of its dates, so the order of the entries changes no date.
func (b *URLSetBuilder) Build() *URLSet {
	set := &b.set
	set.rows = set.sortedRows(&b.rows)
	b.rows = bulk.List[row]{}
	distinct := set.rows[:0]
	for _, r := range set.rows {
		last := len(distinct) - 1
		if last < 0 || set.keyOf(distinct[last]) != set.keyOf(r) {
			distinct = append(distinct, r)
			continue
		}
		first, again := set.pageOf(distinct[last]), set.pageOf(r)
		if date.Compare(again.LastMod, first.LastMod) > 0 {
			first.LastMod = again.LastMod
			distinct[last] = b.store(first)
		}
	}
	return &URLSet{blocks: set.blocks, rows: distinct}
}
