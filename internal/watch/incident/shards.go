package incident

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/watch/forecast"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// leastGrowth is the fewest new entries that count as growth. A full shard
// varies by less when its generator leaves a few pages out.
const leastGrowth = 10

// measureShard notes whether a shard has grown. A new shard in the series shows
// that the generator does split, so the growth until then is forgotten.
func (o Observation) measureShard(state *model.FileState, old model.FileState) {
	switch {
	case state.SeriesSize != old.SeriesSize || state.Entries == entry.MaxEntries:
		state.BaseEntries = state.Entries
	case state.Entries >= old.BaseEntries+leastGrowth:
		state.BaseEntries = state.Entries
		state.GrewOn = o.today()
	default:
		state.BaseEntries = old.BaseEntries
		state.GrewOn = old.GrewOn
	}
}

// Outgrowing lists the files that are only named like shards, such as one for each store.
// A true shard fills up to the size at which the others of its series stopped.
// These files grow, and are larger than any of their series that does not.
func Outgrowing(files map[string]model.FileState, seen Observation) (sources []string) {
	grows := func(file model.FileState) bool { return seen.today()-file.GrewOn <= forecast.SoonDays }
	steadySize := map[int]int{}
	for source, facts := range seen.Files {
		if file := files[source]; !grows(file) {
			steadySize[facts.Series] = max(steadySize[facts.Series], file.Entries)
		}
	}
	for source, facts := range seen.Files {
		steady := steadySize[facts.Series]
		if file := files[source]; facts.Series != 0 && grows(file) && file.Entries > steady+steady/100 {
			sources = append(sources, source)
		}
	}
	slices.Sort(sources)
	return sources
}
