package checks

import (
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/page"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

func (r *Run) checkHomeIndexable(found *findings.Collector, home *fetched.Home) {
	if home.Outcome != fetched.Found || home.Facts.LateRefresh != nil {
		return
	}
	excluded := enginesOf(home.Facts.NoIndex)
	if excluded == 0 {
		return
	}
	o := findings.Occurrence{Rule: catalogue.SiteNoindex, Cause: causeOfEngines(excluded, catalogue.AllEngines), Exempt: ^excluded, Value: home.URL.Raw}
	if r.home.IsZero() {
		o.Value = home.URL.Path()
	}
	if home.URL.IsSignIn() {
		o.Cause = "locked"
	}
	found.Add(&o).Note("pages.note.directive", words.Text("directive", home.Facts.NoIndexBy))
}

// checkHomeAnswer adds a note if the home page is missing or broken. A folder
// that has only sitemaps needs no home page.
func (r *Run) checkHomeAnswer(found *findings.Collector, site Site) {
	if site.OnDisk && (!site.HasPages || site.Home.Outcome != fetched.Missing || r.home.IsZero()) {
		return
	}
	if why := FlawOfHome(site.Home); why.Key != "" {
		found.Add(&findings.Occurrence{Rule: catalogue.PageUnverified, Cause: "home", Level: report.Note}).With(words.Nested("why", why))
	}
}

// FlawOfHome says, as a clause, why the site's real home page was not seen. It is zero if it seems to have been.
func FlawOfHome(home *fetched.Home) words.Message {
	switch {
	case home.Outcome == fetched.Found:
		return flawOfContent(home.Facts)
	case home.Outcome != fetched.Redirects || home.Location == nil:
		return home.Explanation()
	case home.IsLoop:
		return words.New("pages.home.loop")
	}
	return words.New("pages.home.leaves", words.Text("url", findings.Short(home.Location.Raw)))
}

func flawOfContent(facts *page.Facts) words.Message {
	switch {
	case facts.Empty:
		return words.New("pages.home.empty")
	case facts.Gist.IsListing:
		return words.New("pages.home.listing")
	case facts.Gist.IsPlaceholder:
		return words.New("pages.home.placeholder")
	}
	return words.Message{}
}

// checkHomeCanonical finds a home page whose canonical is on another site.
// That is common in a site copied from staging.
func (r *Run) checkHomeCanonical(found *findings.Collector, home *fetched.Home) {
	if home.Outcome != fetched.Found || r.home.IsZero() || weburl.IsDevHost(r.home.Origin.Host()) {
		return
	}
	if canonical, isOther := home.Facts.CanonicalOtherThan(home.URL); isOther && !weburl.SameSite(canonical.Origin, r.home.Origin) {
		found.Add(&findings.Occurrence{Rule: catalogue.PageNotCanonical, Cause: "site-home", Value: home.URL.Raw}).
			With(words.Text("origin", string(canonical.Origin))).
			Advise(catalogue.TopicAddress, "finding.advice.home-canonical", words.Text("own", string(r.home.Origin))).
			Note("pages.note.canonical", words.Text("url", canonical.Raw))
	}
}
