package incident

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

// reviewHome follows a home page that does not work. A sitemap is often a static or cached
// file, so it can be sound while the site is down.
func (r *review) reviewHome() {
	home, incident := r.seen.Home, r.incident(model.HomeIncident)
	isIgnored := home.Answer == HomeDoubtful && slices.Contains(r.seen.Site.Settings.Ignore, catalogue.PageUnverified.ID)
	switch {
	case home.Answer == HomeNotAsked || isIgnored:
		if incident != nil && !r.seen.report().Summary.Interrupted {
			r.close(incident.IncidentKey, say("alert.ignored"))
		}
	case home.Answer != HomeWorks:
		r.noteBrokenHome(incident)
	default:
		r.next.HomeWorked = true
		wasAnnounced := incident != nil && (r.before.HomeWorked || incident.Health == model.Critical)
		if incident != nil && r.noteAbsence(incident, say("alert.home-back")) && wasAnnounced {
			r.announce(model.ErrorsCleared, say("alert.home-back"), incident.IncidentKey)
		}
	}
}

func (r *review) noteBrokenHome(incident *model.Incident) {
	home := r.seen.Home
	health, headline := model.Attention, say("alert.home-doubtful")
	if home.Answer != HomeDoubtful {
		headline = say("alert.home-down")
	}
	if home.Answer == HomeFails || home.Answer == HomeGone && (r.before.HomeWorked || home.IsListed) {
		health = model.Critical
	}
	what := headline.and(r.seen.describeHome()).and(say("alert.home-advice"))
	switch {
	case incident != nil:
		r.notePresence(incident, health, what)
	case health == model.Critical && !r.wasHomeReported() || r.before.HomeWorked:
		r.begin(model.HomeIncident, health, what)
	default:
		// Some hosts never had a home page, and some have always refused it to this tool. That is not news.
		r.open(model.HomeIncident, health, what)
	}
}

// wasHomeReported reports whether an earlier run found an error in the home page as one of the sampled pages.
func (r *review) wasHomeReported() bool {
	return slices.ContainsFunc(r.before.Faults, func(fault model.Fault) bool {
		return fault.Severity == report.Error && slices.Contains(fault.Pages, r.seen.Home.URL)
	})
}

// describeHome gives a line that says what is wrong with the home page, or none if nothing is.
func (o Observation) describeHome() text {
	if o.Home.Why.Key == "" {
		return func(words.Lang) []string { return nil }
	}
	return say("alert.home-why", words.Nested("why", o.Home.Why), words.Text("url", o.Home.URL))
}
