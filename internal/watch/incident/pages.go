package incident

import (
	"cmp"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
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
	faults := slices.DeleteFunc(r.seen.faults(), func(f model.Fault) bool { return f.Rule != catalogue.PageUnverified.ID })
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
			r.begin(model.PagesIncident, model.Unknown, model.ErrorsAppeared, what)
		}
	}
}

// mayStillHave reports whether the pages that had a fault were not shown to be free of it: they could not
// be seen, or they now break the same rule in another way. A report names only the first few pages of a
// finding, so a finding of many pages is assumed to include them.
func (r *review) mayStillHave(old model.Fault) bool {
	hadFault := func(example report.Example) bool {
		return slices.Contains(old.Pages, cmp.Or(example.Page, example.Value))
	}
	hidden, alike, hasUnnamed := 0, 0, false
	for _, file := range r.seen.report().Files {
		for _, finding := range file.Findings {
			switch {
			case finding.Rule == old.Rule:
				alike += finding.Count
			case r.hides(finding, old):
				hidden += finding.Count
			default:
				continue
			}
			if slices.ContainsFunc(finding.Examples, hadFault) {
				return true
			}
			hasUnnamed = hasUnnamed || finding.Count > len(finding.Examples)
		}
	}
	return hasUnnamed && (hidden*2 >= r.seen.Pages.Sample || alike*2 >= old.Count)
}

// hides reports whether a finding means that its pages' real content was not
// seen. An older fault of those pages may then still be there.
func (r *review) hides(finding report.Finding, old model.Fault) bool {
	rule := catalogue.Of(finding.Rule)
	switch {
	case rule.PageUnseen && finding.Severity == report.Note:
		// The pages all look alike. That is normal if JavaScript fills them in, so it counts only if the site has an incident for it.
		return r.incident(model.PagesIncident) != nil
	case rule.PageUnseen:
		return !catalogue.Of(old.Rule).PageUnseen || old.Severity == report.Error
	case rule == catalogue.PageRedirects:
		return finding.Severity == report.Error // Most pages lead elsewhere, such as to a sign-in page.
	}
	return rule == catalogue.PageSoft404 || rule == catalogue.PageRedirectLoop
}
