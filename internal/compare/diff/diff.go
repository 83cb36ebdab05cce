// Package diff tells how the pages that two targets list differ.
package diff

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/date"
)

// Result is how one set of pages differs from an earlier one. Its lists are sorted
// and never nil.
type Result struct {
	Added   []string `json:"added"`
	Removed []string `json:"removed"`
	// Changed are the pages of both whose lastmod differs.
	Changed   []string `json:"changed"`
	Unchanged int      `json:"unchanged"`
}

// Compare tells what happened between before and after.
func Compare(before, after *inventory.URLSet) Result {
	d := Result{Added: []string{}, Removed: []string{}, Changed: []string{}}
	for inBefore, inAfter := range inventory.Join(before, after) {
		switch {
		case inBefore == inventory.Absent:
			d.Added = append(d.Added, after.At(inAfter).Loc)
		case inAfter == inventory.Absent:
			d.Removed = append(d.Removed, before.At(inBefore).Loc)
		case date.Compare(before.At(inBefore).LastMod, after.At(inAfter).LastMod) != 0:
			d.Changed = append(d.Changed, after.At(inAfter).Loc)
		default:
			d.Unchanged++
		}
	}
	slices.Sort(d.Added)
	slices.Sort(d.Removed)
	slices.Sort(d.Changed)
	return d
}

// Before counts the pages of the earlier set.
func (d Result) Before() int { return len(d.Removed) + len(d.Changed) + d.Unchanged }

// RemovedPercent is the share of the earlier pages that are gone.
func (d Result) RemovedPercent() float64 {
	return float64(100*len(d.Removed)) / float64(max(1, d.Before()))
}

// RemovesOver reports whether more than percent of the earlier pages are gone.
func (d Result) RemovesOver(percent float64) bool { return d.RemovedPercent() > percent }

// Touched lists every page that was added, changed or removed.
func (d Result) Touched() []string { return slices.Concat(d.Added, d.Changed, d.Removed) }
