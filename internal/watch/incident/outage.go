package incident

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

// reviewOutage reports whether the site has an outage. Nothing else is judged during one, so an
// outage resolves no fault, and a change in its symptoms raises no alert.
//
// A site that answers but has never had a sitemap has an error, not an outage.
func (r *review) reviewOutage() (isOut bool) {
	readNothing := r.seen.ReadNothing()
	isOut = readNothing && (r.before.WasRead || r.seen.isFailing())
	r.next.WasRead = r.before.WasRead || !readNothing
	incident := r.incident(model.OutageIncident)
	if isOut {
		r.noteOutage(incident)
	} else if incident != nil {
		back := say("alert.back", words.Nested("time", Duration(r.seen.At.Sub(incident.OpenedAt))))
		if r.noteAbsence(incident, back) {
			r.announce(model.ErrorsCleared, back, incident.IncidentKey)
		}
	}
	return isOut
}

func (r *review) noteOutage(incident *model.Incident) {
	health, headline := model.Critical, say("alert.unreadable")
	if r.seen.Robots.Failing && r.seen.isFailing() || r.seen.Home.Answer == HomeFails || r.seen.Home.Answer == HomeGone && r.before.HomeWorked {
		headline = say("alert.down")
	} else if !r.seen.isFailing() && r.seen.wasRefused() {
		health, headline = model.Unknown, say("alert.refused")
	}
	errs := slices.DeleteFunc(r.seen.Faults(), func(f model.Fault) bool { return f.Severity != report.Error })
	if slices.ContainsFunc(errs, func(f model.Fault) bool { return f.Rule == catalogue.SiteNoindex.ID }) {
		headline = say("alert.down-noindex")
	}
	what := headline.and(r.describe(errs, nil)).and(r.seen.describeHome())
	if incident != nil {
		r.notePresence(incident, health, what)
		return
	}
	for _, fault := range errs {
		r.New = withKey(r.New, fault.FindingKey)
	}
	r.begin(model.OutageIncident, health, what)
}

// wasRefused reports whether the site blocked this tool. The search engines may still have access.
func (o Observation) wasRefused() bool {
	return slices.ContainsFunc(o.report().Targets, func(target report.Target) bool {
		return target.Conclusion != nil && target.Conclusion.Level == report.ConclusionUnknown
	})
}

// reviewRobots follows a robots.txt that fails, or that used to have content and now has none.
func (r *review) reviewRobots() {
	robots := r.seen.Robots
	incident := r.incident(model.RobotsIncident)
	switch {
	case robots.Trouble == nil:
		r.next.Robots = model.RobotsState{Seen: true, Named: robots.Named}
	case incident != nil && incident.State == model.Acknowledged:
		r.forgetLostSitemaps()
	}
	r.next.Robots.Unread = robots.Trouble != nil
	ignored := slices.Contains(r.seen.Site.Settings.Ignore, catalogue.RobotsUnreachable.ID)
	isBroken := robots.Trouble != nil && !ignored && (r.next.Robots.Seen || r.seen.hasRobotsError())
	health := model.Attention
	if r.seen.hasRobotsError() {
		health = model.Critical // The engines stop crawling.
	}
	switch {
	case isBroken && incident == nil:
		r.begin(model.RobotsIncident, health, r.describeRobots())
	case isBroken && incident.Health == model.Critical && health != model.Critical:
		r.record(incident.IncidentKey, model.Eased, health, r.describeRobots(), r.describeRobots())
	case isBroken:
		r.notePresence(incident, health, r.describeRobots())
	case incident == nil:
	case robots.Trouble != nil && ignored:
		r.close(incident.IncidentKey, say("alert.ignored"))
	case robots.Trouble != nil && r.before.Robots.Seen:
		r.close(incident.IncidentKey, say("alert.accepted"))
	case r.noteAbsence(incident, say("alert.robots-back")):
		r.announce(model.ErrorsCleared, say("alert.robots-back"), incident.IncidentKey)
	}
}

// forgetLostSitemaps is for a missing robots.txt whose incident was acknowledged. The sitemaps
// that it named are still read, and each is forgotten when it is gone too.
func (r *review) forgetLostSitemaps() {
	named := slices.DeleteFunc(slices.Clone(r.before.Robots.Named), func(source string) bool {
		file, isKnown := r.next.Files[source]
		return !isKnown || file.UnreadSince != 0 && !r.seen.Files[source].Failing
	})
	r.next.Robots = model.RobotsState{Seen: len(named) > 0, Named: named}
}

func (o Observation) hasRobotsError() bool {
	return slices.ContainsFunc(o.report().Files, func(file report.File) bool {
		return file.Source == o.Robots.Source && slices.ContainsFunc(file.Findings, func(f report.Finding) bool {
			return f.Rule == catalogue.RobotsUnreachable.ID && f.Severity == report.Error
		})
	})
}

func (r *review) describeRobots() text {
	what := say("alert.robots").and(say("alert.robots-why", words.Nested("why", *r.seen.Robots.Trouble), words.Text("file", r.seen.Robots.Source)))
	if r.seen.hasRobotsError() {
		what = what.and(say("alert.robots-stops"))
	}
	if named := len(r.next.Robots.Named); named > 0 {
		what = what.and(say("alert.robots-named", words.Count(named)))
	}
	return what
}

// reviewFailure follows the faults of the service itself.
func (r *review) reviewFailure() {
	incident := r.incident(model.FailureIncident)
	if r.seen.Failure == nil {
		if incident != nil {
			r.noteAbsence(incident, say("alert.watched-again"))
		}
		return
	}
	what := say("alert.failed").and(func(lang words.Lang) []string { return []string{r.seen.Failure.In(lang)} })
	if incident == nil {
		r.begin(model.FailureIncident, model.Attention, what)
	} else {
		r.notePresence(incident, model.Attention, what)
	}
}
