package incident

import (
	"time"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// A problem flaps when it returns after it has ended twice, each time within rememberedRuns of
// the time before. It then stays one incident until it has been absent for leastGoodRuns in a
// row. That number doubles each time that the problem flaps again.
const (
	flapsAfter     = 2
	rememberedRuns = 20
	leastGoodRuns  = 3
	mostDoublings  = 3
	// After longAbsence, leastGoodRuns are always enough.
	longAbsence = 24 * time.Hour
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
	if !episode.Flapping {
		return true
	}
	endings := r.next.Endings[problem]
	endings.Age = 0
	r.next.Endings[problem] = endings
	return episode.GoodRuns >= leastGoodRuns<<min(max(endings.Episodes-1, 0), mostDoublings) || episode.GoodRuns >= leastGoodRuns && r.seen.At.Sub(episode.GoodSince) >= longAbsence
}

// newEpisode begins the episode of a problem that has just appeared.
func (r *review) newEpisode(problem string) model.Episode {
	if !r.flaps(problem) {
		return model.Episode{}
	}
	endings := r.next.Endings[problem]
	endings.Episodes = r.before.Endings[problem].Episodes + 1
	r.next.Endings[problem] = endings
	return model.Episode{Flapping: true}
}

// begin opens an incident and raises its alert. It is for the kinds of which a site has at most one incident at a time.
func (r *review) begin(kind model.IncidentKind, health model.Health, event model.Event, what text) {
	episode := r.newEpisode(string(kind))
	if episode.Flapping {
		what = what.and(say("alert.flapping"))
	}
	r.announce(event, what, r.open(kind, health, what))
	r.next.Episodes[kind] = episode
}

// notePresence notes that the problem of an open incident is still there. The incident's history says so if the
// problem had paused, or has become critical. The latter raises an alert only if the incident was acknowledged.
func (r *review) notePresence(incident *model.Incident, health model.Health, what text) {
	episode := r.next.Episodes[incident.Kind]
	switch {
	case episode.GoodRuns > 0:
		r.record(incident.IncidentKey, model.Returned, health, what, what.and(say("alert.flapping")))
	case health == model.Critical && incident.Health != model.Critical:
		r.record(incident.IncidentKey, model.Grew, health, what, what)
		if incident.State == model.Acknowledged {
			r.announce(model.ErrorsAppeared, what, incident.IncidentKey)
		}
	}
	r.next.Episodes[incident.Kind] = model.Episode{Flapping: episode.Flapping}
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
		r.record(incident.IncidentKey, model.Eased, model.Attention, why, stored(incident.Texts))
	}
	return false
}
