package monitor

import (
	"net/http"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/incident"
	"github.com/sitemapctl/sitemapctl/report"
)

// observe fills in what a reading says of the site's files, robots.txt and pages.
func (read *reading) observe(seen *incident.Observation) {
	seen.Reports = map[words.Lang]*report.Report{}
	for _, lang := range words.Langs {
		seen.Reports[lang] = read.Report(lang.OnPage())
	}
	seen.Files = map[string]incident.File{}
	series := map[*fetched.Series]int{nil: 0}
	for _, file := range read.Inventory.Files {
		if _, isNumbered := series[file.Series]; !isNumbered {
			series[file.Series] = len(series)
		}
		seen.Files[file.Name()] = incident.File{
			Failing: isFailing(file.Trouble, file.Reply.Status), Series: series[file.Series], Skipped: file.Skipped, Hash: read.urls.hashes[file.File],
		}
	}
	if robots := ownRobots(read.Inventory); robots != nil {
		seen.Robots = observeRobots(robots)
	}
	if read.Home != nil {
		seen.Home = observeHome(read.Home)
		seen.Home.IsListed = read.urls.lists(seen.Site.URL)
	}
	if read.sampleWasChecked(seen.Reports[words.English]) {
		seen.Pages.Sample = len(read.sample.picked)
		seen.Pages.Revisited = read.sample.revisited
		seen.Pages.Skipped = slices.DeleteFunc(read.sample.notRevisited(), func(page string) bool { return !read.urls.lists(page) })
		seen.Pages.All = len(read.sample.picked) == read.sample.round.Pages
	}
}

func observeHome(home *fetched.Home) incident.Home {
	seen := incident.Home{Answer: incident.HomeDoubtful, URL: home.URL.Raw, Why: checks.FlawOfHome(home), WasRead: home.Outcome == fetched.Found}
	switch {
	case seen.Why.Key == "":
		seen.Answer = incident.HomeWorks
	case home.Outcome == fetched.Failed, home.IsLoop:
		seen.Answer = incident.HomeFails
	case home.Outcome == fetched.Missing, seen.WasRead && (home.Facts.Empty || home.Facts.Gist.IsListing):
		seen.Answer = incident.HomeGone
	}
	return seen
}

// sampleWasChecked reports whether the sample was fetched. A few picks may be
// missing, because they were other spellings of one page.
func (read *reading) sampleWasChecked(found *report.Report) bool {
	pages := found.Targets[0].Pages
	picks := len(read.sample.picked) + len(read.sample.revisited)
	return pages != nil && picks > 0 && !found.Summary.Interrupted && pages.Checked >= min(picks-picks/10, pages.Listed)
}

// isFailing reports whether a server gave no answer, or an error that may pass.
func isFailing(trouble *fetched.Trouble, status int) bool {
	switch {
	case trouble == nil:
		return false
	case trouble.Failure != nil:
		problem := trouble.Failure.Problem
		return problem != fetched.AddressRefused && problem != fetched.RedirectLoop && problem != fetched.GzipCorrupt
	}
	return trouble.Reason == fetched.Interrupted || trouble.Reason == fetched.ReadFailed ||
		status >= http.StatusInternalServerError || status == http.StatusRequestTimeout
}

// ownRobots is the robots.txt of the site, or of the host of a sitemap that is watched by its address. It may be nil.
func ownRobots(inv *inventory.Inventory) *fetched.Robots {
	if inv.Robots == nil && len(inv.Files) > 0 && len(inv.Files[0].Hosts) > 0 {
		return inv.Files[0].Hosts[0]
	}
	return inv.Robots
}

func observeRobots(robots *fetched.Robots) incident.Robots {
	seen := incident.Robots{Source: robots.Source}
	trouble := &fetched.Trouble{Reason: fetched.BadStatus, Detail: fetched.StatusText(robots.Status)}
	switch {
	case !robots.SaysNothing():
		for _, line := range robots.Sitemaps {
			address, problem := weburl.Parse(line.Value)
			if problem != weburl.None {
				address, _ = weburl.Mend(line.Value, problem, robots.URL)
			}
			if !address.IsZero() && weburl.Redact(address.Raw) == address.Raw { // A password is never stored.
				seen.Named = append(seen.Named, address.Raw)
			}
		}
		return seen
	case robots.Failure != nil:
		trouble = fetched.TroubleOfError(robots.Failure)
		seen.Trouble = new(trouble.Message())
	case robots.Status/100 != 2:
		seen.Trouble = new(trouble.Message())
	case robots.Bytes == 0:
		seen.Trouble = new(words.New("alert.robots-empty"))
	default:
		seen.Trouble = new(words.New("alert.robots-other"))
	}
	seen.Failing = isFailing(trouble, robots.Status)
	return seen
}
