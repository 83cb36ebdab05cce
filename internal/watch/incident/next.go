// Package incident decides what each run of a site means: which incidents open, grow
// and close, and which alerts follow. It does no I/O, and reads no clock.
package incident

import (
	"maps"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// State is what the earlier runs of a site left.
type State struct {
	model.Memory
	// Incidents are those that are not closed.
	Incidents []model.Incident
}

// Result is what follows from one run.
type Result struct {
	// State is for the next run.
	State State
	Steps []model.Step
	// Alerts has at most one for each event, in the order in which they are to be sent.
	Alerts        []model.Announcement
	New, Resolved []model.FindingKey
	// KeepsMissing says that an incident still waits for the URLs of an earlier drop to return.
	// Dropped says that it also waits for the URLs that this run removed.
	KeepsMissing, Dropped bool
}

// review is the work of one call of Next.
type review struct {
	Result
	before State
	seen   Observation
	// next is the memory of Result.State.
	next *model.Memory
	news map[model.Event]*announcement
	// ended has the problems whose end this run has counted.
	ended map[string]bool
	// listsAnotherSite says that all the URLs of this run are those of another site.
	listsAnotherSite bool
}

type announcement struct {
	texts     []text
	incidents []model.IncidentKey
}

// Next gives what follows from one run of a site, given the state that the earlier runs left. It changes neither argument.
// A site's first run is compared with a clean one, so the errors that it starts with raise an alert.
func Next(before State, seen Observation) Result {
	r := newReview(before, seen)
	r.reviewFailure()
	if seen.Reports != nil {
		r.next.ByFile = true
		r.listsAnotherSite = seen.hasOnlyForeignURLs()
		r.next.Files = NextFiles(before.Files, seen)
		if !r.reviewOutage() {
			loss := usableLoss(before.Files, r.next.Files)
			r.reviewHome()
			r.reviewRobots()
			if before.Robots.Unread && !r.next.Robots.Unread {
				clear(loss.costlier) // The URLs that robots.txt blocks count as lost again now that it can be read. That is not a new loss.
			}
			r.reviewUnverifiedPages()
			r.reviewFaults(loss)
			r.reviewURLs(loss)
			r.reviewLimits()
			r.reviewStaleness()
			r.next.Reported = nil
		}
	}
	r.wordAlerts()
	return r.Result
}

func newReview(before State, seen Observation) *review {
	r := &review{before: before, seen: seen, news: map[model.Event]*announcement{}, ended: map[string]bool{}}
	r.State = State{Memory: before.Memory, Incidents: slices.Clone(before.Incidents)}
	r.next = &r.State.Memory
	r.next.Episodes = map[model.IncidentKind]model.Episode{}
	maps.Copy(r.next.Episodes, before.Episodes)
	r.next.Endings = olderByOneRun(before.Endings)
	r.KeepsMissing = r.incident(model.DropIncident) != nil
	return r
}

// incident finds the unclosed incident of a kind, or gives nil. It is not for errors, which may have several.
func (r *review) incident(kind model.IncidentKind) *model.Incident {
	if i := slices.IndexFunc(r.State.Incidents, func(i model.Incident) bool { return i.Kind == kind }); i >= 0 {
		return new(r.State.Incidents[i])
	}
	return nil
}

func (r *review) open(kind model.IncidentKind, health model.Health, what text) model.IncidentKey {
	key := model.IncidentKey{Kind: kind, FirstRun: r.seen.Run}
	r.record(key, model.Opened, health, what, what)
	return key
}

func (r *review) close(key model.IncidentKey, why text) { r.record(key, model.Ended, "", why, nil) }

// record adds a step to an incident's history. The summary is nil for one that ends.
func (r *review) record(key model.IncidentKey, change model.Change, health model.Health, what, summary text) {
	step := model.Step{IncidentKey: key, Change: change, RunID: r.seen.Run, At: r.seen.At, Health: health, Texts: inEachLanguage("", what)}
	incidents := &r.State.Incidents
	if change == model.Opened {
		*incidents = append(*incidents, model.Incident{IncidentKey: key, State: model.Open, OpenedAt: r.seen.At})
	}
	i := slices.IndexFunc(*incidents, func(i model.Incident) bool { return i.IncidentKey == key })
	if change == model.Ended {
		*incidents = slices.Delete(*incidents, i, i+1)
		delete(r.next.Episodes, key.Kind)
	} else {
		step.Summary = inEachLanguage("", summary)
		(*incidents)[i].Health = health
		(*incidents)[i].Texts = step.Summary
	}
	if change == model.Grew {
		(*incidents)[i].State = model.Open
	}
	r.Steps = append(r.Steps, step)
}

// restate brings the summary of an incident up to date. That is no event, so it adds nothing to the incident's history.
func (r *review) restate(key model.IncidentKey, health model.Health, summary text) {
	texts := inEachLanguage("", summary)
	if !slices.ContainsFunc(r.State.Incidents, func(i model.Incident) bool {
		return i.IncidentKey == key && i.Health == health && maps.Equal(i.Texts, texts)
	}) {
		r.record(key, model.Restated, health, summary, summary)
	}
}

// announce adds a text to the alert for an event. A run sends one alert for each event.
func (r *review) announce(event model.Event, what text, incidents ...model.IncidentKey) {
	if r.news[event] == nil {
		r.news[event] = &announcement{}
	}
	news := r.news[event]
	news.texts = append(news.texts, what)
	news.incidents = append(news.incidents, incidents...)
}

// alertOrder puts bad news first, because it is the more urgent.
var alertOrder = []model.Event{
	model.ErrorsAppeared, model.URLsDropped, model.WatchFailed, model.LimitApproaching, model.SitemapStale, model.ErrorsCleared,
}

// wordAlerts fills Result.Alerts. If an alert of good news follows one of bad news, its headline mentions
// the bad news. Otherwise the last alert to arrive would suggest that all is well.
func (r *review) wordAlerts() {
	if good := r.news[model.ErrorsCleared]; good != nil && len(r.news) > 1 {
		good.texts[0] = good.texts[0].afterBadNews()
	}
	for _, event := range alertOrder {
		if news := r.news[event]; news != nil {
			r.Alerts = append(r.Alerts, model.Announcement{Event: event, Texts: inEachLanguage(r.seen.Site.URL, news.texts...), Incidents: news.incidents})
		}
	}
}
