package incident

import (
	"time"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// A problem flaps when it returns after it has ended twice, each time within rememberedRuns of
// the time before. It then stays one incident until it has been absent for leastGoodRuns in a
// row, or present for as many. That number doubles each time that the problem flaps again.
const (
	flapsAfter     = 2
	rememberedRuns = 20
	leastGoodRuns  = 3
	mostDoublings  = 3
	// After longAbsence, leastGoodRuns are always enough.
	longAbsence = 24 * time.Hour
	// After longPresence, a second run with the problem is enough. That time doubles along with the number of runs.
	longPresence = 6 * time.Hour
)

func olderByOneRun(before map[string]model.Endings) map[string]model.Endings {
	kept := map[string]model.Endings{}
	for problem, endings := range before {
		endings.Age++
		if endings.Age <= rememberedRuns {
			kept[problem] = endings
		}
	}
	return kept
}

func (r *review) flaps(problem string) bool { return r.before.Endings[problem].Count >= flapsAfter }

// countEnding notes that a problem has ended. A second call in the same run does not count.
func (r *review) countEnding(problem string) {
	endings := r.next.Endings[problem]
	if !r.ended[problem] {
		endings.Count++
	}
	endings.Age = 0
	r.next.Endings[problem] = endings
	r.ended[problem] = true
}

// countGoodRun counts a run without the problem, and reports whether that ends its episode.
func (r *review) countGoodRun(problem string, episode *model.Episode) bool {
	if episode.GoodRuns == 0 {
		episode.GoodSince = r.seen.At
		r.countEnding(problem)
	}
	episode.GoodRuns++
	episode.BadRuns, episode.BadSince = 0, time.Time{}
	if !episode.Flapping {
		return true
	}
	endings := r.next.Endings[problem]
	endings.Age = 0
	r.next.Endings[problem] = endings
	return episode.GoodRuns >= r.runsToSettle(problem) || episode.GoodRuns >= leastGoodRuns && r.seen.At.Sub(episode.GoodSince) >= longAbsence
}

// countBadRun counts a run with the problem, and reports whether a flapping problem has now stayed. It then flaps no longer.
func (r *review) countBadRun(problem string, episode *model.Episode) (hasStayed bool) {
	if !episode.Flapping {
		return false
	}
	if episode.BadRuns == 0 {
		*episode = r.flappingEpisode()
		return false
	}
	episode.BadRuns++
	runs := r.runsToSettle(problem)
	if episode.BadRuns < runs && r.seen.At.Sub(episode.BadSince) < longPresence*time.Duration(runs/leastGoodRuns) {
		return false
	}
	*episode = model.Episode{}
	return true
}

// runsToSettle is how many runs in a row must agree before a flapping problem counts as gone, or as lasting.
func (r *review) runsToSettle(problem string) int {
	return leastGoodRuns << min(max(r.next.Endings[problem].Episodes-1, 0), mostDoublings)
}

// flappingEpisode is the episode of a flapping problem that this run has found again.
func (r *review) flappingEpisode() model.Episode {
	return model.Episode{Flapping: true, BadRuns: 1, BadSince: r.seen.At}
}

// newEpisode begins the episode of a problem that has just appeared.
func (r *review) newEpisode(problem string) model.Episode {
	if !r.flaps(problem) {
		return model.Episode{}
	}
	endings := r.next.Endings[problem]
	endings.Episodes = r.before.Endings[problem].Episodes + 1
	r.next.Endings[problem] = endings
	return r.flappingEpisode()
}

// begin opens an incident and raises its alert. It is for the kinds of which a site has at most one incident at a time.
func (r *review) begin(kind model.IncidentKind, health model.Health, what text) {
	episode := r.newEpisode(string(kind))
	if episode.Flapping {
		what = what.and(say("alert.flapping"))
	}
	r.announce(eventOf(kind), what, r.open(kind, health, what))
	r.next.Episodes[kind] = episode
}

// notePresence notes that the problem of an open incident is still there. The incident's history
// says so if the problem had paused, has stopped flapping or has become critical.
func (r *review) notePresence(incident *model.Incident, health model.Health, what text) {
	key, episode := incident.IncidentKey, r.next.Episodes[incident.Kind]
	hadPaused := episode.GoodRuns > 0
	hasStayed := r.countBadRun(string(incident.Kind), &episode)
	r.next.Episodes[incident.Kind] = episode
	summary := what
	if episode.Flapping {
		summary = what.and(say("alert.flapping"))
	}
	switch {
	case hasStayed:
		r.record(key, model.Grew, health, what.lasting(), summary)
		r.announce(eventOf(incident.Kind), what.lasting(), key)
	case hadPaused:
		r.record(key, model.Returned, health, what, summary)
	case health == model.Critical && incident.Health != model.Critical:
		r.record(key, model.Grew, health, what, summary)
		// The first alert about robots.txt has said already that it cannot be read.
		if incident.Kind != model.RobotsIncident || incident.State == model.Acknowledged {
			r.announce(eventOf(incident.Kind), what, key)
		}
	default:
		r.restate(key, incident.Health, summary)
	}
}

// eventOf is the event of the bad news about an incident that may flap.
func eventOf(kind model.IncidentKind) model.Event {
	switch kind {
	case model.DropIncident:
		return model.URLsDropped
	case model.FailureIncident:
		return model.WatchFailed
	default:
		return model.ErrorsAppeared
	}
}

// noteAbsence notes that the problem of an open incident is not there, and reports whether that closed it.
func (r *review) noteAbsence(incident *model.Incident, why text) (closed bool) {
	episode := r.next.Episodes[incident.Kind]
	if r.countGoodRun(string(incident.Kind), &episode) {
		r.close(incident.IncidentKey, why)
		return true
	}
	r.next.Episodes[incident.Kind] = episode
	if episode.GoodRuns == 1 {
		r.record(incident.IncidentKey, model.Eased, model.Attention, why, stored(incident.Texts).paused())
	}
	return false
}
