package incident

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

// A fault has grown sharply when its count has doubled and has also risen by at least leastSharpGrowth.
const leastSharpGrowth = 5

// follow continues a fault that the last run had too, and notes whether it has grown sharply.
func (f *faultReview) follow(fault *model.Fault, old model.Fault) {
	fault.Incident = old.Incident
	fault.Flapping = old.Flapping
	fault.BaseCount = old.BaseCount
	count, problem := f.comparableCount(*fault, old), "growth of "+problemOf(*fault)
	switch {
	case fault.Incident != 0 && f.hasGrown(*fault, old, f.flaps(problem)):
		fault.BaseCount = count
		f.countEnding(problem)
		f.grown = append(f.grown, *fault)
		f.was[idOf(*fault)] = min(old.BaseCount, old.Count)
	case f.flaps(problem):
		// While a count keeps rising and falling, its growth is measured from its highest value.
		if count < old.Count {
			f.countEnding(problem)
		}
	case fault.File != "" || f.seen.Pages.All:
		fault.BaseCount = min(old.BaseCount, count)
	}
}

// comparableCount leaves out the pages that were fetched only because they had the fault.
func (f *faultReview) comparableCount(fault, old model.Fault) int {
	count := fault.Count
	for _, page := range old.Pages {
		if slices.Contains(f.seen.Pages.Revisited, page) {
			count--
		}
	}
	return max(count, 1)
}

func (f *faultReview) hasGrown(fault, old model.Fault, swings bool) bool {
	more := f.comparableCount(fault, old) - old.BaseCount
	isSharp := more >= max(old.BaseCount, leastSharpGrowth)
	if fault.File == "" {
		return isSharp || f.seen.Pages.Sample > 0 && more > 1 && more*2 > f.seen.Pages.Sample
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
