package incident

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

// faultChanges sorts the errors of a run by what became of them.
type faultChanges struct {
	// appeared are new to their file.
	appeared []model.Fault
	// grown are those that have grown sharply, and was has their earlier counts.
	grown []model.Fault
	was   map[faultID]int
	// fallen have fallen back from a high count, and lasting have stopped coming and going.
	fallen, lasting []model.Fault
	// cleared have gone, and hidden are no longer reported because of the site's settings.
	cleared, hidden []model.Fault
	// places has the position of each fault that the run found, in the order of its report.
	places map[faultID]int
}

// faultReview is the comparison of one run's faults with those before.
type faultReview struct {
	*review
	faultChanges
	// now has the faults of the run.
	now []model.Fault
	// gone has the earlier faults that this run did not find, and growth says by how much each kind of fault grew.
	gone   []model.Fault
	growth map[model.FindingKey]int
	// incidents has the incident that a new fault joins: one with the same rule and cause.
	incidents map[model.FindingKey]int64
	// flappingServer is the incident of a server that keeps failing for one file or another, or 0.
	flappingServer int64
	costlier       map[string]bool
}

func (r *review) reviewFaults(loss loss) {
	f := &faultReview{review: r, now: r.seen.Faults(), costlier: loss.costlier, growth: map[model.FindingKey]int{}, incidents: map[model.FindingKey]int64{}}
	f.was = map[faultID]int{}
	earlier := f.pairWithEarlier()
	for i := range f.now {
		if old, isKnown := earlier[idOf(f.now[i])]; isKnown {
			f.follow(&f.now[i], old)
		} else {
			f.admit(&f.now[i])
		}
	}
	r.next.Faults = slices.Clone(f.now)
	var resolved []model.Fault
	for _, old := range f.gone {
		if f.dismiss(old) {
			resolved = append(resolved, old)
		}
	}
	r.noteNewAndResolved(resolved)
	r.reviewErrors(f.faultChanges)
}

// pairWithEarlier gives each fault of the run the earlier one that it continues, and fills gone.
func (f *faultReview) pairWithEarlier() map[faultID]model.Fault {
	f.places = map[faultID]int{}
	for i, fault := range f.now {
		f.places[idOf(fault)] = i
		f.growth[fault.FindingKey] += fault.Count
	}
	earlier := map[faultID]model.Fault{}
	for _, old := range f.before.Faults {
		f.growth[old.FindingKey] -= old.BaseCount
		if old.Incident != 0 && !old.Unread {
			f.incidents[old.FindingKey] = old.Incident
		}
		if old.Flapping && old.Failing && f.flaps(problemOf(old)) {
			f.flappingServer = old.Incident
		}
		if i, isFound := f.places[idOf(old)]; isFound && f.now[i].Severity == old.Severity {
			earlier[idOf(old)] = old
		} else if !isFound || !f.now[i].Severity.AtLeast(old.Severity) {
			f.gone = append(f.gone, old)
		}
	}
	for _, fault := range f.now {
		if _, isPaired := earlier[idOf(fault)]; isPaired || fault.Severity != report.Error {
			continue
		}
		if i := slices.IndexFunc(f.gone, func(old model.Fault) bool { return f.hasBecome(old, fault) }); i >= 0 {
			earlier[idOf(fault)] = f.gone[i]
			f.gone = slices.Delete(f.gone, i, i+1)
		}
	}
	return earlier
}

// hasBecome reports whether an error that is gone and a new error are really the same one. That
// happens when entries move between the shards of a series, when a file is renamed or moves to
// another host, and when the cause names the engines and these have changed.
func (f *faultReview) hasBecome(old, now model.Fault) bool {
	if old.Rule != now.Rule || old.Severity != now.Severity || old.Unread != now.Unread || old.GoodRuns > 0 {
		return false
	}
	if old.File == now.File {
		return f.enginesChanged() || f.wasReported(now)
	}
	oldFile, isStillListed := f.next.Files[old.File]
	series := f.seen.Files[old.File].Series
	isSibling := series != 0 && series == f.seen.Files[now.File].Series && !now.Unread && oldFile.UnreadSince == 0
	_, wasListed := f.before.Files[now.File]
	isRenamed := !isStillListed && !wasListed
	isOnAnotherHost := f.isNoLongerListed(old) && pathOf(old.File) == pathOf(now.File)
	return old.Cause == now.Cause && (isSibling || isRenamed || isOnAnotherHost)
}

func (r *review) enginesChanged() bool {
	for _, file := range r.before.Files {
		if file.Lost != nil && file.UnreadSince == 0 {
			engines := r.seen.report().Engines
			return len(file.Lost) != len(engines) || slices.ContainsFunc(engines, func(engine report.Engine) bool {
				_, wasJudged := file.Lost[engine]
				return !wasJudged
			})
		}
	}
	return false
}

// admit gives an incident to an error that is new to its file, and notes that it needs an alert.
func (f *faultReview) admit(fault *model.Fault) {
	fault.BaseCount = fault.Count
	if fault.Severity != report.Error || fault.Rule == catalogue.RobotsUnreachable.ID && fault.File == f.seen.Robots.Source {
		return
	}
	fault.Incident = f.seen.Run
	if fault.Count > leastSharpGrowth {
		expectFall(fault, 0)
	}
	if joined := f.incidents[fault.FindingKey]; joined != 0 && !fault.Unread {
		fault.Incident = joined
	}
	if fault.Failing && f.flappingServer != 0 {
		fault.Incident = f.flappingServer
		fault.Episode = f.flappingEpisode()
		return
	}
	fault.Episode = f.newEpisode(problemOf(*fault))
	if !f.wasReported(*fault) {
		f.appeared = append(f.appeared, *fault)
	}
}

// dismiss deals with a fault that the run did not find, and reports whether it was shown to be resolved.
func (f *faultReview) dismiss(old model.Fault) (isResolved bool) {
	switch {
	case f.isHiddenBySettings(old):
		if old.Incident != 0 {
			f.hidden = append(f.hidden, old)
		}
		return false
	case f.hasPassedItsLimit(old):
		return false
	case f.couldNotSee(old):
		f.keep(old)
		return false
	case old.Incident == 0:
		return true
	case f.countGoodRun(problemOf(old), &old.Episode):
		f.cleared = append(f.cleared, old)
	default:
		f.keep(old)
	}
	return old.GoodRuns == 1
}

// keep carries an earlier fault into the next state. It replaces a milder finding of this run that has the same identity.
func (f *faultReview) keep(old model.Fault) {
	if i, isFound := f.places[idOf(old)]; isFound {
		f.next.Faults[i] = old
		return
	}
	f.next.Faults = append(f.next.Faults, old)
}
