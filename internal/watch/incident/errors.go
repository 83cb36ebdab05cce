package incident

import (
	"maps"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// reviewErrors updates the incidents of the errors that changed in this run. The errors that
// appear in one run are one incident, and it closes when the last of them has gone.
func (r *review) reviewErrors(c faultChanges) {
	concerned := map[int64]bool{}
	for _, fault := range slices.Concat(r.next.Faults, c.cleared, c.hidden) {
		concerned[fault.Incident] = true
	}
	isOpen := map[int64]bool{}
	for _, incident := range r.State.Incidents {
		if incident.Kind == model.ErrorsIncident {
			concerned[incident.FirstRun] = true
			isOpen[incident.FirstRun] = true
		}
	}
	delete(concerned, 0)
	// A flapping fault that has gone is not announced as resolved while its incident still has another flapping fault.
	c.cleared = slices.DeleteFunc(c.cleared, func(gone model.Fault) bool {
		return gone.Flapping && slices.ContainsFunc(r.next.Faults, func(left model.Fault) bool { return left.Flapping && left.Incident == gone.Incident })
	})
	for _, firstRun := range slices.Sorted(maps.Keys(concerned)) {
		r.updateErrorsIncident(model.IncidentKey{Kind: model.ErrorsIncident, FirstRun: firstRun}, isOpen[firstRun], c)
	}
	if len(c.cleared) > 0 {
		r.announce(model.ErrorsCleared, r.describeCleared(c.cleared), incidentsOf(c.cleared)...)
	}
	if len(c.fallen) > 0 {
		r.announce(model.ErrorsCleared, r.describeFallen(c.fallen), incidentsOf(c.fallen)...)
	}
	if worse := slices.Concat(c.appeared, c.grown); len(worse) > 0 {
		r.announce(model.ErrorsAppeared, r.describeWorse(c.appeared, c.grown, c.was), incidentsOf(worse)...)
		for _, fault := range c.appeared {
			r.New = withKey(r.New, fault.FindingKey)
		}
	}
	if len(c.lasting) > 0 {
		r.announce(model.ErrorsAppeared, r.describeLeft(c.lasting).lasting(), incidentsOf(c.lasting)...)
	}
}

func (r *review) updateErrorsIncident(key model.IncidentKey, isOpen bool, c faultChanges) {
	own := func(faults []model.Fault) []model.Fault {
		return slices.DeleteFunc(slices.Clone(faults), func(f model.Fault) bool { return f.Incident != key.FirstRun })
	}
	left, appeared, grown, cleared := own(r.next.Faults), own(c.appeared), own(c.grown), own(c.cleared)
	summary, health := r.describeLeft(left), model.Attention
	if r.unreadEntries(left)*2 > entriesIn(r.next.Files) {
		health = model.Critical
	}
	isPaused := len(presentKeys(left)) == 0
	if isPaused {
		summary = summary.paused()
	}
	switch {
	case !isOpen && len(left) == 0:
	case !isOpen:
		r.record(key, model.Opened, health, r.describeWorse(left, nil, nil), summary)
	case len(appeared)+len(grown) > 0:
		r.record(key, model.Grew, health, r.describeWorse(appeared, grown, c.was), summary)
	case len(own(c.lasting)) > 0:
		r.record(key, model.Grew, health, r.describeLeft(own(c.lasting)).lasting(), summary)
	case len(left) == 0 && len(cleared) > 0:
		r.close(key, r.describeResolved(cleared))
	case len(left) == 0 && len(own(c.hidden)) > 0:
		r.close(key, say("alert.ignored"))
	case len(left) == 0:
		r.close(key, say("alert.untraced"))
	case len(cleared) > 0:
		r.record(key, model.Eased, health, r.describeResolved(cleared), summary)
	case len(own(c.fallen)) > 0:
		r.record(key, model.Eased, health, r.describeFallen(own(c.fallen)), summary)
	case len(own(c.hidden)) > 0:
		r.record(key, model.Eased, health, say("alert.partly-ignored"), summary)
	case health == model.Attention && slices.ContainsFunc(r.State.Incidents, func(i model.Incident) bool { return i.IncidentKey == key && i.Health == model.Critical }):
		r.record(key, model.Eased, health, say("alert.mostly-read"), summary)
	case isPaused, slices.ContainsFunc(left, func(f model.Fault) bool { _, isFound := c.places[idOf(f)]; return isFound }):
		r.restate(key, health, summary)
	}
}

// unreadEntries counts the entries that the unreadable files of these faults used to have, with those of their children.
func (r *review) unreadEntries(faults []model.Fault) (entries int) {
	isUnread := map[string]bool{}
	for _, fault := range faults {
		if fault.Unread && fault.GoodRuns == 0 {
			isUnread[fault.File] = true
		}
	}
	for source, file := range r.next.Files {
		if isUnread[source] || isUnread[file.Behind] {
			entries += file.Entries
		}
	}
	return entries
}

func incidentsOf(faults []model.Fault) (keys []model.IncidentKey) {
	for _, fault := range faults {
		if key := (model.IncidentKey{Kind: model.ErrorsIncident, FirstRun: fault.Incident}); !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// noteNewAndResolved lists the kinds of finding that the site has gained and lost, of any severity.
func (r *review) noteNewAndResolved(resolved []model.Fault) {
	had, has := presentKeys(r.before.Faults), presentKeys(r.next.Faults)
	for _, key := range has {
		if !slices.Contains(had, key) && !r.wasReported(model.Fault{FindingKey: key}) {
			r.New = withKey(r.New, key)
		}
	}
	for _, fault := range resolved {
		if !slices.ContainsFunc(has, func(key model.FindingKey) bool { return key.Rule == fault.Rule }) {
			r.Resolved = withKey(r.Resolved, fault.FindingKey)
		}
	}
}

// presentKeys leaves out the flapping faults that are absent just now.
func presentKeys(faults []model.Fault) (keys []model.FindingKey) {
	for _, fault := range faults {
		if fault.GoodRuns == 0 {
			keys = withKey(keys, fault.FindingKey)
		}
	}
	return keys
}

func (r *review) describeWorse(appeared, grown []model.Fault, was map[faultID]int) text {
	headline := say("alert.grown", words.Count(len(byKind(grown))))
	if len(appeared) > 0 {
		headline = say("alert.appeared", words.Count(len(byKind(appeared))))
	}
	had := presentKeys(r.before.Faults)
	if len(appeared) > 0 && !slices.ContainsFunc(appeared, func(f model.Fault) bool { return !slices.Contains(had, f.FindingKey) }) {
		headline = say("alert.spread", words.Count(len(filesOf(appeared))))
	}
	what := headline.and(r.describe(appeared, nil)).and(r.describe(grown, was))
	if behind := r.unreadEntries(appeared); behind > 0 {
		what = what.and(say("alert.unread-held", words.Count(behind), words.Number("all", entriesIn(r.next.Files))))
	}
	if slices.ContainsFunc(appeared, func(f model.Fault) bool { return f.Flapping }) {
		return what.and(say("alert.flapping"))
	}
	return what
}

func (r *review) describeCleared(cleared []model.Fault) text {
	left := len(byKind(slices.DeleteFunc(slices.Clone(r.next.Faults), func(f model.Fault) bool { return f.Incident == 0 })))
	headline := say("alert.cleared-all")
	switch {
	case left > 0:
		headline = say("alert.cleared-some", words.Count(len(byKind(cleared))), words.Number("left", left))
	case r.seen.hasOtherErrors() || r.incident(model.HomeIncident) != nil:
		headline = say("alert.cleared", words.Count(len(byKind(cleared))))
	}
	return headline.and(r.listResolved(cleared))
}

func (r *review) describeFallen(fallen []model.Fault) text {
	return say("alert.fallen", words.Count(len(byKind(fallen)))).and(r.describe(fallen, nil))
}

func (r *review) describeResolved(cleared []model.Fault) text {
	return say("alert.cleared", words.Count(len(byKind(cleared)))).and(r.listResolved(cleared))
}
