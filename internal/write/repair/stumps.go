package repair

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/write/spool"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
	"github.com/sitemapctl/sitemapctl/report"
)

// rejectWrapped rejects the last entry of a text sitemap if the line below it, next, looks like the rest of its URL.
func (in *intake) rejectWrapped(next *inventory.Entry) {
	last := len(in.held) - 1
	if next.Doubt != parse.BrokenOff || next.File.Format != report.Text || last < 0 || in.unusable[last] != nil {
		return
	}
	if above := in.held[last]; int(above.file) == len(in.files)-1 && int(above.line) == next.Line-1 {
		in.unusable[last] = tidy.Wrapped(in.lastLoc, next.Loc)
	}
}

// rejectStumps rejects each address with no end tag that is the start of another, as where a part of the
// file was written twice. If most addresses lack the tag, the generator's template lacks it, and none is cut short.
func (in *intake) rejectStumps() error {
	if len(in.unclosed) == 0 || 2*len(in.unclosed) > len(in.held) {
		return nil
	}
	var lengths []int
	for loc := range in.unclosed {
		lengths = append(lengths, len(loc))
	}
	slices.Sort(lengths)
	lengths = slices.Compact(lengths)
	return in.spool.Each(len(in.held), func(i int) spool.Ref { return in.held[i].ref }, func(_ int, e *entry.Entry) error {
		for _, length := range lengths {
			if length >= len(e.Loc) {
				break
			}
			start := e.Loc[:length]
			for _, position := range in.unclosed[start] {
				in.unusable[position] = tidy.BrokenOff(strings.Clone(start))
			}
			delete(in.unclosed, start)
		}
		return nil
	})
}
