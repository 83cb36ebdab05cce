package change

import "slices"

// Diff is how one snapshot differs from an earlier one. Its lists are sorted
// and never nil.
type Diff struct {
	Added   []string `json:"added"`
	Removed []string `json:"removed"`
	// Changed are the pages of both whose lastmod differs.
	Changed   []string `json:"changed"`
	Unchanged int      `json:"unchanged"`
}

// Compare tells what happened between before and after.
func Compare(before, after *Snapshot) Diff {
	d := Diff{Added: []string{}, Removed: []string{}, Changed: []string{}}
	for key, now := range after.pages {
		switch then, listed := before.pages[key]; {
		case !listed:
			d.Added = append(d.Added, now.loc)
		case compareDates(then.lastMod, now.lastMod) != 0:
			d.Changed = append(d.Changed, now.loc)
		default:
			d.Unchanged++
		}
	}
	for key, then := range before.pages {
		if _, listed := after.pages[key]; !listed {
			d.Removed = append(d.Removed, then.loc)
		}
	}
	slices.Sort(d.Added)
	slices.Sort(d.Removed)
	slices.Sort(d.Changed)
	return d
}

// Before counts the pages of the earlier snapshot.
func (d Diff) Before() int { return len(d.Removed) + len(d.Changed) + d.Unchanged }

// RemovedPercent is the share of the earlier pages that are gone.
func (d Diff) RemovedPercent() float64 {
	return float64(100*len(d.Removed)) / float64(max(1, d.Before()))
}

// RemovesOver reports whether more than percent of the earlier pages are gone.
func (d Diff) RemovesOver(percent float64) bool { return d.RemovedPercent() > percent }

// Touched lists every page that was added, changed or removed.
func (d Diff) Touched() []string { return slices.Concat(d.Added, d.Changed, d.Removed) }
