package incident

import (
	"time"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

const (
	// A drop is the loss of more than one URL in dropOneIn from one run to the
	// next, or of more than one in declineOneIn within declineDays.
	dropOneIn    = 10
	declineOneIn = 4
	declineDays  = 7
	// When a file has been unread for deadDays, its URLs no longer count in the total against which a drop is measured.
	deadDays = 7
	// An acknowledged drop closes after acceptedAfter, since the URLs are not meant to return.
	acceptedAfter = 30 * 24 * time.Hour
)

// reviewURLs follows the URLs that leave the sitemap. Their incident closes when
// they return, and other URLs in their place do not close it.
func (r *review) reviewURLs(loss loss) {
	incident := r.incident(model.DropIncident)
	isByCount := r.seen.URLs == nil
	if isByCount {
		// With no list to compare with, a fall in the files' counts still shows a drop.
		before, now := entriesIn(r.before.Files), entriesIn(r.next.Files)
		r.seen.URLs = &URLs{Before: before, Now: now, Removed: max(before-now, 0)}
	}
	urls := r.seen.URLs
	var drop model.Drop
	var what text
	if incident == nil || isByCount || !isUndone(r.before.Drop, urls) {
		drop, what = r.findDrop(loss)
	}
	if isByCount {
		drop.Floor = nearlyAll(drop.Before)
		r.next.Peak = 0
	} else if drop.Lost > 0 || urls.Now >= r.next.Peak || r.seen.today()-r.next.PeakOn > declineDays {
		r.next.Peak = urls.Now
		r.next.PeakOn = r.seen.today()
	}
	switch {
	case drop.Lost > 0:
		r.noteDrop(incident, drop, what)
	case incident == nil:
	case r.before.Drop.Lost == 0: // The memory was damaged, so only a person can say whether the URLs have returned.
		if incident.State == model.Acknowledged {
			r.close(incident.IncidentKey, say("alert.accepted"))
		}
	case hasReturned(r.before.Drop, urls):
		r.noteAbsence(incident, say("alert.returned"))
	case incident.State == model.Acknowledged && r.seen.At.Sub(incident.AcknowledgedAt) >= acceptedAfter:
		r.close(incident.IncidentKey, say("alert.accepted"))
	case incident.Health == model.Critical && r.healthAfter(r.before.Drop) != model.Critical:
		r.record(incident.IncidentKey, model.Eased, model.Attention, say("alert.partly-returned"), r.describeMissing())
	case r.next.Episodes[model.DropIncident].BadRuns > 0:
		r.notePresence(incident, incident.Health, r.describeMissing())
	case 0 < urls.Missing && urls.Missing < r.before.Drop.Lost && r.before.Drop.Floor == 0:
		r.restate(incident.IncidentKey, incident.Health, r.describeMissing())
	}
	if r.incident(model.DropIncident) == nil {
		r.next.Drop = model.Drop{}
		r.KeepsMissing = false
	}
}

// describeMissing sums up an open drop by the URLs that have still not returned.
func (r *review) describeMissing() text {
	urls := r.seen.URLs
	return say("alert.missing", words.Count(max(urls.Missing, r.before.Drop.Before-urls.Now))).and(say("alert.dropped-advice"))
}

// ForgetURLs is for a site whose stored URLs are lost. An open drop can no longer
// wait for the same URLs to return, so it waits for about as many.
func (s *State) ForgetURLs() {
	s.Drop.Floor = nearlyAll(s.Drop.Before)
	s.Peak = 0
}

// nearlyAll is the fewest of the given number of URLs that may be left before the loss counts as a drop.
func nearlyAll(urls int) int { return urls - urls/dropOneIn }

func entriesIn(files map[string]model.FileState) (entries int) {
	for _, file := range files {
		entries += file.Entries
	}
	return entries
}

func hasReturned(drop model.Drop, urls *URLs) bool {
	return urls.Missing*dropOneIn <= drop.Before && urls.Missing*2 <= drop.Lost && urls.Now >= drop.Floor
}

// isUndone reports whether the site is as it was before a drop. The URLs that leave in such a run had only
// replaced the site's own, as those of a staging host do. Their loss is not a new drop.
func isUndone(drop model.Drop, urls *URLs) bool {
	return drop.Lost > 0 && hasReturned(drop, urls) && urls.Now >= nearlyAll(drop.Before) && urls.Removed <= drop.Lost+drop.Lost/dropOneIn
}

// findDrop looks for a new drop in this run. If there is none, the result's Lost is 0.
func (r *review) findDrop(loss loss) (model.Drop, text) {
	urls := r.seen.URLs
	live := urls.Before
	for _, file := range r.next.Files {
		if file.UnreadSince != 0 && r.seen.today()-file.UnreadSince >= deadDays {
			live -= file.Entries
		}
	}
	live = max(live, urls.Removed)
	isSudden := urls.Removed*dropOneIn > live
	costsUsable := loss.usable > 0 && isLargePart(urls.Removed, loss.usable)
	peak := r.before.Peak
	switch {
	case isSudden || costsUsable:
		what := say("alert.dropped", words.Count(urls.Removed), words.Number("before", live), words.Number("percent", urls.Removed*100/live))
		if !isSudden {
			what = what.and(say("alert.dropped-usable", words.Count(loss.usable)))
		}
		if added := urls.Now - urls.Before + urls.Removed; added*2 > urls.Removed {
			what = what.and(say("alert.dropped-moved", words.Count(added)))
		}
		return model.Drop{Lost: urls.Removed, Before: live}, what.and(say("alert.dropped-advice"))
	case urls.Removed > 0 && (peak-urls.Now)*declineOneIn > peak && r.seen.today()-r.before.PeakOn <= declineDays:
		what := say("alert.declined", words.Number("before", peak), words.Count(urls.Now))
		return model.Drop{Lost: peak - urls.Now, Before: peak, Floor: nearlyAll(peak)}, what.and(say("alert.dropped-advice"))
	}
	return model.Drop{}, nil
}

func (r *review) noteDrop(incident *model.Incident, drop model.Drop, what text) {
	earlier := r.before.Drop
	r.Dropped = true
	isRepeat := incident != nil && r.next.Episodes[model.DropIncident].GoodRuns > 0 && drop.Lost <= earlier.Lost+earlier.Lost/dropOneIn
	switch {
	case isRepeat:
		r.notePresence(incident, r.healthAfter(earlier), what)
	case incident != nil && incident.State == model.Open:
		drop.Lost += r.seen.URLs.Missing
		drop.Before = max(drop.Before, earlier.Before)
		drop.Floor = max(drop.Floor, earlier.Floor)
		r.next.Drop = drop
		r.next.Episodes[model.DropIncident] = model.Episode{Flapping: r.next.Episodes[model.DropIncident].Flapping}
		summary := say("alert.missing", words.Count(drop.Lost)).and(say("alert.dropped-advice"))
		r.record(incident.IncidentKey, model.Grew, r.healthAfter(drop), what, summary)
		r.announce(model.URLsDropped, what, incident.IncidentKey)
	default:
		if incident != nil {
			r.close(incident.IncidentKey, say("alert.accepted"))
		}
		r.KeepsMissing = false
		r.next.Drop = drop
		r.begin(model.DropIncident, r.healthAfter(drop), what)
	}
}

// healthAfter is critical if the site is left with under half as many URLs.
func (r *review) healthAfter(drop model.Drop) model.Health {
	if r.seen.URLs.Now*2 < drop.Before {
		return model.Critical
	}
	return model.Attention
}
