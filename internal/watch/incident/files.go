package incident

import (
	"cmp"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

// NextFiles is the state of a site's files after a run. A file that could not be read keeps its earlier state. So
// does a file that nothing names any more, if an unread index or robots.txt may still name it.
func NextFiles(before map[string]model.FileState, seen Observation) map[string]model.FileState {
	next := map[string]model.FileState{}
	carry := func(source string, state model.FileState, behind string) {
		state.UnreadSince = cmp.Or(state.UnreadSince, seen.today())
		state.Behind = behind
		next[source] = state
	}
	seriesSizes := map[int]int{}
	for _, file := range seen.Files {
		seriesSizes[file.Series]++
	}
	found := map[string]*report.File{}
	renamed := renames{byPath: map[string]*report.File{}}
	for i := range seen.report().Files {
		file := &seen.report().Files[i]
		if file.Format == report.Robots {
			continue
		}
		found[file.Source] = file
		old, wasKnown := before[file.Source]
		if !wasKnown {
			renamed.add(file, seen.Files[file.Source])
		}
		if file.Complete {
			next[file.Source] = seen.stateOf(file, old, seriesSizes)
			continue
		}
		old.Parent = file.Parent
		carry(file.Source, old, "")
	}
	sawTooLittle := seen.ReadNothing() || seen.report().Summary.Interrupted
	for source, old := range before {
		if found[source] != nil {
			continue
		}
		behind := cmp.Or(seen.unreadAncestor(old, before, found), renamed.unreadSuccessorOf(source))
		earlier := found[old.Behind]
		if sawTooLittle || behind == "" && earlier != nil && !earlier.Complete && seen.today()-old.UnreadSince < deadDays {
			behind = old.Behind
		}
		if behind != "" || sawTooLittle {
			carry(source, old, behind)
		}
	}
	return next
}

// unreadAncestor is the index or robots.txt that used to lead to a file and could not be read whole, if any.
func (o Observation) unreadAncestor(file model.FileState, before map[string]model.FileState, found map[string]*report.File) string {
	parent := file.Parent
	for range len(before) { // The stored parents may form a loop.
		old, isSitemap := before[parent]
		if !isSitemap {
			break
		}
		index := found[parent]
		if index == nil {
			parent = old.Parent
			continue
		}
		skipped := o.Files[parent].Skipped
		if !index.Complete || skipped > old.Skipped || skipped > 0 && file.Behind == parent {
			return parent
		}
		return ""
	}
	if o.Robots.Failing {
		return o.Robots.Source
	}
	return ""
}

func (o Observation) stateOf(file *report.File, old model.FileState, seriesSizes map[int]int) model.FileState {
	facts := o.Files[file.Source]
	state := model.FileState{Parent: file.Parent, Skipped: facts.Skipped, Hash: facts.Hash}
	if file.Format == report.Index {
		return state
	}
	state.Entries = file.Entries
	state.Lost = lostIn(file)
	if facts.Series != 0 {
		state.SeriesSize = seriesSizes[facts.Series]
		o.measureShard(&state, old)
	}
	return state
}

// lostIn counts the entries that a file's errors cost each engine. It leaves out the
// faults of sampled pages, which come and go as the sample changes.
func lostIn(file *report.File) map[report.Engine]int {
	lost := map[report.Engine]int{}
	for engine, verdict := range file.Verdicts {
		count := file.Entries - verdict.Usable
		for _, finding := range file.Findings {
			if catalogue.Of(finding.Rule).NeedsPages() && finding.Engines[engine] == report.Error {
				count -= finding.Count
			}
		}
		lost[engine] = max(count, 0)
	}
	return lost
}

// KeptFiles are the files whose earlier URLs must not count as removed. They are the unread files,
// and the shards that have not shrunk while another shard of their series is unread. URLs move
// between shards, so those that left such a shard may be in the unread one.
func KeptFiles(before, next map[string]model.FileState, seen Observation) map[string]bool {
	kept := map[string]bool{}
	broken := map[int]bool{}
	for source, file := range next {
		if file.UnreadSince != 0 {
			kept[source] = true
			series := seen.Files[source].Series
			broken[series] = broken[series] || file.Entries > 0
		}
	}
	for source, file := range seen.Files {
		if file.Series != 0 && broken[file.Series] && next[source].Entries >= before[source].Entries {
			kept[source] = true
		}
	}
	return kept
}

// loss describes a fall of over a tenth in the URLs that some engine can use. It is empty if there was none.
type loss struct {
	// usable is how many it could use before.
	usable int
	// costlier has the files whose errors now cost more URLs. It is empty unless errors explain a large part of the fall.
	costlier map[string]bool
}

// usableLoss looks at each engine that both runs judged for.
func usableLoss(before, next map[string]model.FileState) loss {
	worst := loss{costlier: map[string]bool{}}
	for _, engine := range catalogue.Engines {
		usableBefore, lostBefore, wasJudged := usableIn(before, engine)
		usableNow, lostNow, isJudged := usableIn(next, engine)
		if !wasJudged || !isJudged || (usableBefore-usableNow)*dropOneIn <= usableBefore {
			continue
		}
		worst.usable = min(cmp.Or(worst.usable, usableBefore), usableBefore)
		if !isLargePart(lostNow-lostBefore, usableBefore) {
			continue
		}
		for source, file := range next {
			if file.Lost[engine] > before[source].Lost[engine] {
				worst.costlier[source] = true
			}
		}
	}
	return worst
}

// isLargePart reports whether a count is over half the threshold of a drop. A URL stops
// being usable either because it leaves or because of an error. So in any fall past the
// threshold, at least one of those two counts is this large.
func isLargePart(count, usable int) bool { return count*2*dropOneIn > usable }

func usableIn(files map[string]model.FileState, engine report.Engine) (usable, lost int, judged bool) {
	judged = true
	for _, file := range files {
		count, ok := file.Lost[engine]
		judged = judged && (ok || file.Entries == 0 || file.UnreadSince != 0)
		usable += file.Entries - count
		lost += count
	}
	return usable, lost, judged
}
