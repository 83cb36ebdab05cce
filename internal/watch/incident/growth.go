package incident

import (
	"maps"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

// A fault has grown sharply when its count has doubled and has also risen by at least leastSharpGrowth.
const leastSharpGrowth = 5

// follow continues a fault that the last run had too, and notes whether it has grown sharply, fallen back or stopped flapping.
func (f *faultReview) follow(fault *model.Fault, old model.Fault) {
	fault.Incident, fault.Episode = old.Incident, old.Episode
	fault.BaseCount, fault.FallsBackAt = old.BaseCount, old.FallsBackAt
	if fault.File == "" {
		f.keepOldPages(fault, old)
	}
	hasStayed := f.countBadRun(problemOf(*fault), &fault.Episode)
	count, problem := f.comparableCount(*fault), "growth of "+problemOf(*fault)
	switch {
	case fault.Incident != 0 && f.hasGrown(*fault, old, f.flaps(problem)):
		was := min(old.BaseCount, old.Count)
		expectFall(fault, was+fault.Count-count)
		fault.BaseCount = count
		f.countEnding(problem)
		f.grown = append(f.grown, *fault)
		f.was[idOf(*fault)] = was
	case hasStayed:
		f.lasting = append(f.lasting, *fault)
	case f.countLowRun(fault, old, f.flaps(problem)):
		fault.BaseCount, fault.FallsBackAt, fault.LowRuns = count, 0, 0
		f.fallen = append(f.fallen, *fault)
	case f.flaps(problem):
		// While a count keeps rising and falling, its growth is measured from its highest value.
		if count < old.Count {
			f.countEnding(problem)
		}
	case fault.File != "" || f.seen.Pages.All:
		fault.BaseCount = min(old.BaseCount, count)
	}
}

// expectFall notes that an alert tells of a high count. The fault has fallen back when three quarters of its rise have gone.
func expectFall(fault *model.Fault, from int) {
	if fault.FallsBackAt == 0 && fault.Count > from {
		fault.FallsBackAt = from + (fault.Count-from)/4
	}
}

// countLowRun reports whether a fault has fallen back. A count that keeps rising and falling must stay low for several runs.
func (f *faultReview) countLowRun(fault *model.Fault, old model.Fault, swings bool) bool {
	// The remembered pages include those that could not be seen in this run.
	if max(fault.Count, len(fault.Pages)) > fault.FallsBackAt {
		return false
	}
	if f.isHiddenBySettings(old) {
		fault.FallsBackAt = 0
		return false
	}
	// The occurrences may only have moved to another file, or may be in a part that was not read.
	if fault.File != "" && (f.couldNotSee(old) || old.LowRuns == 0 && f.growth[fault.FindingKey] >= 0) {
		return false
	}
	// Another sample gives another count, so the pages that were known to have the fault must have lost it.
	if fault.File == "" && !f.seen.Pages.All && old.LowRuns == 0 && 2*len(maps.Collect(f.pagesNotCleared(old))) > len(old.Pages) {
		return false
	}
	fault.LowRuns = old.LowRuns + 1
	return !swings || fault.LowRuns >= leastGoodRuns
}

// comparableCount leaves out the pages that were fetched only because they had the fault.
func (f *faultReview) comparableCount(fault model.Fault) int {
	count := fault.Count
	for _, page := range fault.Pages {
		if slices.Contains(f.seen.Pages.Revisited, page) {
			count--
		}
	}
	return max(count, 1)
}

func (f *faultReview) hasGrown(fault, old model.Fault, swings bool) bool {
	more := f.comparableCount(fault) - old.BaseCount
	isSharp := more >= max(old.BaseCount, leastSharpGrowth)
	if fault.File == "" {
		sample := f.seen.Pages.Sample
		// When every page is checked, the count is exact, so the threshold is that of any other loss of URLs.
		isLargeLoss := f.seen.Pages.All && more > 0 && more*dropOneIn > sample-old.BaseCount
		return isSharp || isLargeLoss || sample > 0 && more > 1 && more*2 > sample
	}
	// Occurrences that have only moved here from another file do not count as growth.
	if isSharp && f.growth[fault.FindingKey]*2 >= more {
		return true
	}
	if !f.costlier[fault.File] {
		return false
	}
	isOldNews := (swings || old.GoodRuns > 0) && more <= 0
	// An error that stops the reading of its file costs more URLs when it moves nearer the top, although its count stays the same.
	rule := catalogue.Of(fault.Rule)
	mayHaveMoved := (rule.BreaksXML || rule.Cost == catalogue.CostsFile) && !f.hasOtherGrowingError(fault)
	return !isOldNews && (fault.Count > old.Count || mayHaveMoved)
}

// hasOtherGrowingError reports whether another error of the same file is new or has more occurrences.
func (f *faultReview) hasOtherGrowingError(fault model.Fault) bool {
	return slices.ContainsFunc(f.now, func(other model.Fault) bool {
		return other.File == fault.File && other.Severity == report.Error && idOf(other) != idOf(fault) &&
			!slices.ContainsFunc(f.before.Faults, func(old model.Fault) bool { return idOf(old) == idOf(other) && old.Count >= other.Count })
	})
}
