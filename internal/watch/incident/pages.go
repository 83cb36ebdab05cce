package incident

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// leastUnverified keeps a very small sample from raising an alert by chance.
const leastUnverified = 3

// reviewUnverifiedPages follows a site whose sampled pages could be verified, and now mostly cannot. The incident opens
// above half of the sample and closes at a quarter, so a change of sample alone neither opens nor closes it.
func (r *review) reviewUnverifiedPages() {
	incident := r.incident(model.PagesIncident)
	settings := r.seen.Site.Settings
	if settings.Sample == 0 || slices.Contains(settings.Ignore, catalogue.PageUnverified.ID) {
		r.next.PagesWereVerified = false
		if incident != nil {
			r.close(incident.IncidentKey, say("alert.ignored"))
		}
		return
	}
	faults := slices.DeleteFunc(r.seen.Faults(), func(f model.Fault) bool { return f.Rule != catalogue.PageUnverified.ID })
	count, checked := countOf(faults), r.seen.Pages.Sample+len(r.seen.Pages.Revisited)
	switch {
	case r.seen.Pages.Sample == 0: // The pages were not fetched in this run.
	case count*4 <= checked:
		r.next.PagesWereVerified = true
		if incident != nil && r.noteAbsence(incident, say("alert.pages-back")) {
			r.announce(model.ErrorsCleared, say("alert.pages-back"), incident.IncidentKey)
		}
	case count*2 > checked && (count >= leastUnverified || r.seen.Pages.All):
		what := say("alert.pages-unverified", words.Number("failed", min(count, checked)), words.Count(checked)).and(r.describe(faults, nil)).and(say("alert.pages-advice"))
		if incident != nil {
			r.notePresence(incident, model.Unknown, what)
		} else if r.before.PagesWereVerified {
			r.begin(model.PagesIncident, model.Unknown, what)
		}
	}
}
