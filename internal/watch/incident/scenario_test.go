package incident_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/incident"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

const (
	appeared = "errors-appeared"
	cleared  = "errors-cleared"
	dropped  = "urls-dropped"
	limit    = "limit-approaching"
)

// scenario is a site whose runs a test looks at, one by one.
type scenario struct {
	*site
	t              *testing.T
	products, blog *sitemap
}

// begin gives a sound site that has had its first run.
func begin(t *testing.T) scenario {
	t.Helper()
	s := scenario{site: newSite(), t: t}
	s.products, s.blog = s.files["products"], s.files["blog"]
	s.runs("", "")
	return s
}

// withDeadBlog gives a site with an old fault.
func withDeadBlog(t *testing.T) scenario {
	t.Helper()
	s := scenario{site: newSite(), t: t}
	s.products, s.blog = s.files["products"], s.files["blog"]
	s.blog.status = 404
	s.runs(appeared, "errors")
	return s
}

// runs makes a run, and wants its events, the incidents that it leaves, and texts in its last alert.
func (s scenario) runs(events, incidents string, texts ...string) {
	s.t.Helper()
	if got := s.check(); got != events || s.incidents() != incidents {
		s.t.Fatalf("run %d: got %q with the incidents %q, want %q with %q\n%v", s.run, got, s.incidents(), events, incidents, s.last.Alerts)
	}
	for _, want := range texts {
		if text := s.last.Alerts[len(s.last.Alerts)-1].Texts.In(words.English); !strings.Contains(text, want) {
			s.t.Errorf("run %d: %q lacks %q", s.run, text, want)
		}
	}
}

func TestADeadFileHidesNothing(t *testing.T) {
	s := withDeadBlog(t)
	s.products.end = 200
	s.runs(dropped, "errors urls-dropped", "100 URLs of 300 have left")
	s.products.end = 300
	s.runs("", "errors")
	s.products.status = 404
	s.runs(appeared, "errors errors", "now in another file", "products", "300 of the site's 300 URLs")
	if blog, products := s.state.Incidents[0].Health, s.state.Incidents[1].Health; blog != model.Attention || products != model.Critical {
		t.Errorf("the dead blog is %s, and the dead products %s", blog, products)
	}
	s.products.status = 0
	s.runs(cleared, "errors", "1 error resolved, and the site still has 1")
	for range 2 {
		s.status = 503
		s.runs(appeared, "errors outage", "is down")
		s.status = 0
		s.runs(cleared, "errors", "is back")
	}
}

func TestAnUnreadFileIsOneFaultAndRemovesNothing(t *testing.T) {
	s := begin(t)
	s.products.faults[foreign] = 1
	s.runs(appeared, "errors")
	s.products.status = 502
	s.runs(appeared, "errors errors")
	s.products.status = 404
	s.runs("", "errors errors")
	s.products.status, s.products.end = 0, 250
	s.runs(dropped+" "+cleared, "errors urls-dropped", "see the previous alert")
}

func TestAFileThatLeavesTheIndexTakesItsURLsAlong(t *testing.T) {
	s := begin(t)
	delete(s.files, "products")
	s.runs(dropped, "urls-dropped")

	s = begin(t)
	s.files["renamed"] = &sitemap{end: 300, status: 404}
	delete(s.files, "products")
	s.runs(appeared, "errors")
	s.runs("", "errors")
	s.files["renamed"].status = 0
	s.runs(cleared, "")
}

func TestASiteThatMovesAndReturnsLeavesNoFileBehindItsDeadOne(t *testing.T) {
	s := scenario{site: newSite(), t: t}
	live := map[string]*sitemap{"https://example.com/posts": {end: 50}, "https://example.com/users": {status: 404}}
	s.files = live
	s.runs(appeared, "errors")
	s.files = map[string]*sitemap{"https://staging.example.com/posts": {first: 100, end: 150}, "https://staging.example.com/users": {}}
	s.runs(dropped+" "+cleared, "urls-dropped", "No longer listed", "see the previous alert")
	s.files = live
	s.runs(appeared, "errors")
	if s.removed != 50 {
		t.Errorf("%d URLs left with the staging site", s.removed)
	}
	live["https://example.com/posts"].end = 40
	s.runs(dropped, "errors urls-dropped", "10 URLs of 50")
}

func TestWhatShowsBesideADeadFileClosesBesideIt(t *testing.T) {
	s := withDeadBlog(t)
	s.run++
	seen, _ := s.observe()
	found := seen.Reports[words.English]
	found.Files[1].Findings = append(found.Files[1].Findings, s.finding("error sitemap-blocked/disallowed", 1))
	found.Files = append(found.Files, report.File{Source: "robots.txt", Format: report.Robots, Complete: true, Findings: []report.Finding{s.finding("error site-unlisted/host", 1)}})
	s.take(seen)
	s.runs(cleared, "errors", "2 errors resolved, and the site still has 1")
}

func TestADropShowsInTheCountsWhenThereIsNoListToCompare(t *testing.T) {
	s := withDeadBlog(t)
	s.products.end = 100
	s.run++
	seen, urls := s.observe()
	s.take(seen)
	s.stored = urls.Stored()
	if s.events() != dropped || s.state.Incidents[1].Health != model.Critical {
		t.Errorf("got %q with %+v", s.events(), s.state.Incidents)
	}
	s.products.end = 200
	s.runs("", "errors urls-dropped")
	if health := s.state.Incidents[1].Health; health != model.Attention {
		t.Errorf("with two thirds of the URLs there: %s", health)
	}
	s.products.end = 300
	s.runs("", "errors")
}

func TestURLsThatMayHaveMovedToAnUnreadShardAreNotRemoved(t *testing.T) {
	s := begin(t)
	s.products.series, s.blog.series = 1, 1
	s.runs("", "")
	s.products.first, s.products.end, s.blog.status = -100, 200, 503
	s.runs(appeared, "errors")
	s.products.end = 50
	s.runs(dropped, "errors urls-dropped")
}

func TestAnErrorAlertsWhenItSpreadsOrGrowsSharply(t *testing.T) {
	s := begin(t)
	s.products.faults[foreign] = 1
	s.runs(appeared, "errors", "has a new error")
	s.products.faults[foreign] = 3
	s.runs("", "errors")
	s.acknowledge()
	s.runs("", "(errors)")
	s.products.faults[foreign] = 151
	s.runs(appeared, "errors", "grown sharply", "151 of url-invalid. Before: 1 ")
	s.products.faults[foreign] = 152
	s.runs("", "errors")
	s.products.faults[foreign] = 200
	s.runs(appeared, "errors", "200 of url-invalid")
	s.blog.faults[foreign] = 1
	s.runs(appeared, "errors", "now in another file", "blog")
	s.blog.faults[ampersand], s.products.faults[ampersand] = 2, 3
	s.runs(appeared, "errors errors", "5 cases", "and 1 more file")
	clear(s.blog.faults)
	clear(s.products.faults)
	s.runs(cleared, "", "no errors any more")
}

func TestAnErrorThatNowCostsManyMoreURLsHasGrown(t *testing.T) {
	s := begin(t)
	s.products.faults[ampersand] = 1
	s.runs(appeared, "errors")
	s.products.lost = 200
	s.runs(appeared, "errors", "now lose more URLs")
	s.runs("", "errors")
}

func TestAnErrorThatMovesBetweenShardsIsNoNews(t *testing.T) {
	s := begin(t)
	s.products.series, s.blog.series = 1, 1
	s.products.faults[foreign] = 9
	s.runs(appeared, "errors")
	s.products.faults[foreign], s.blog.faults[foreign] = 0, 9
	s.runs("", "errors")
}

func TestAFaultOfSampledPages(t *testing.T) {
	s := begin(t)
	s.settings.Sample = 30
	s.products.faults[noindex] = 1
	s.runs(appeared, "errors", "1 of page-noindex (30 pages were checked)")
	s.products.faults[noindex], s.blog.faults[noindex] = 2, 1
	s.runs("", "errors")
	s.products.faults[noindex], s.blog.faults[noindex] = 20, 10
	s.runs(appeared, "errors", "30 of the 30")
	s.products.faults, s.blog.faults = map[string]int{unseen: 30}, nil
	s.runs(appeared, "errors pages-unverified", "30 of the 30")
	s.products.faults = nil
	s.runs(cleared, "")
}

func TestPagesThatCanNoLongerBeSeenAlertAndResolveNothing(t *testing.T) {
	for _, hiding := range []string{unseen, "note page-unverified/all-alike"} {
		s := begin(t)
		s.settings.Sample = 33
		s.products.faults[noindex] = 1
		s.runs(appeared, "errors")
		s.products.faults = map[string]int{hiding: 20}
		s.runs(appeared, "errors pages-unverified", "20 of the 33")
		s.products.faults[hiding] = 12
		s.runs("", "errors pages-unverified")
		s.products.faults = map[string]int{noindex: 1}
		s.runs(cleared, "errors", "can be verified again")
	}
}

func TestASiteWhosePagesNeverCouldBeSeenRaisesNoAlertForThat(t *testing.T) {
	s := begin(t)
	s.settings.Sample = 33
	s.products.faults = map[string]int{"note page-unverified/all-alike": 32, "error page-missing/404": 1}
	s.runs(appeared, "errors")
	s.products.faults = map[string]int{"note page-unverified/all-alike": 33}
	s.runs(cleared, "")
}

func TestAPageFaultIsNotResolvedByBecomingAnother(t *testing.T) {
	for _, next := range []string{"warning page-redirects/login", "warning page-redirects/home", "warning page-soft-404/title"} {
		s := begin(t)
		s.settings.Sample = 33
		s.products.faults = map[string]int{"error page-redirects/login": 20}
		s.runs(appeared, "errors")
		s.products.faults = map[string]int{next: 16}
		s.runs("", "errors")
		s.runs("", "errors")
		s.products.faults = nil
		s.runs(cleared, "")
	}
}

func TestAnErrorThatLeavesAWarningOfItsRuleIsOnlyPartlyResolved(t *testing.T) {
	s := begin(t)
	s.products.faults = map[string]int{foreign: 9}
	s.runs(appeared, "errors")
	s.products.faults = map[string]int{"warning url-invalid/other": 1}
	s.runs(cleared, "", "Partly resolved")
	if len(s.last.Resolved) > 0 {
		t.Errorf("resolved: %v", s.last.Resolved)
	}
}

func TestOneOutageIsOneIncident(t *testing.T) {
	s := begin(t)
	s.products.faults[foreign] = 1
	s.runs(appeared, "errors")
	s.status, s.robots = 502, 502
	s.runs(appeared, "errors outage", "the site is down")
	opened := s.last.Alerts[0].Incidents[0]
	for _, s.status = range []int{504, 404, 503} {
		s.runs("", "errors outage")
	}
	s.status, s.robots, s.products.status, s.blog.status = 0, 0, 502, 502
	s.runs("", "errors outage")
	s.products.status, s.blog.status = 0, 0
	s.runs(cleared, "errors", "back, 5 hours after")
	if closed := s.last.Alerts[0].Incidents[0]; closed != opened || s.removed != 0 {
		t.Errorf("%v opened and %v closed, with %d URLs removed", opened, closed, s.removed)
	}
}

func TestASiteThatNeverHadASitemapCanStillGoDown(t *testing.T) {
	s := scenario{site: newSite(), t: t}
	s.status = 404
	s.runs(appeared, "errors")
	s.status = 503
	s.runs(appeared, "errors outage")
	s.status = 404
	s.runs(cleared, "errors")
}

func TestWhatFlapsAlertsAFewTimes(t *testing.T) {
	for name, set := range map[string]func(s scenario, turn int, isBad bool){
		"the site":   func(s scenario, _ int, isBad bool) { s.status = pick(isBad, 503, 0) },
		"robots.txt": func(s scenario, _ int, isBad bool) { s.robots = pick(isBad, 500, 0) },
		"the home page": func(s scenario, _ int, isBad bool) {
			s.home = map[bool]incident.HomeAnswer{true: incident.HomeFails, false: incident.HomeWorks}[isBad]
		},
		"an error":  func(s scenario, _ int, isBad bool) { s.products.faults[foreign] = pick(isBad, 200, 0) },
		"its count": func(s scenario, _ int, isBad bool) { s.products.faults[foreign] = pick(isBad, 200, 1) },
		"the URLs":  func(s scenario, _ int, isBad bool) { s.products.end = pick(isBad, 100, 300) },
		"one file after another": func(s scenario, turn int, isBad bool) {
			for i := range 30 {
				s.files[fmt.Sprint(i)] = &sitemap{first: 1000 + i, end: 1001 + i, status: pick(isBad && i == turn/2, 504, 0)}
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := begin(t)
			alerts := 0
			for turn := range 60 {
				set(s, turn, turn%2 == 0)
				s.check()
				alerts += len(s.last.Alerts)
			}
			if alerts < 3 || alerts > 5 {
				t.Errorf("%d alerts in 60 runs", alerts)
			}
			s.products.faults[foreign] = 0
			for range 3 {
				s.check()
			}
			s.runs("", "")
		})
	}
}

func TestADailySiteThatIsDownTwoDaysInThreeFallsSilent(t *testing.T) {
	s := begin(t)
	s.every = 24 * time.Hour
	for day := range 60 {
		s.status = pick(day%3 < 2, 503, 0)
		s.check()
		if day >= 30 && len(s.last.Alerts) > 0 {
			t.Fatalf("day %d: %v", day, s.last.Alerts)
		}
	}
}

func TestAHomePageThatWasReportedAsASampledPageIsNoNews(t *testing.T) {
	s := scenario{site: newSite(), t: t}
	key := model.FindingKey{Rule: "page-failed", Severity: report.Error}
	s.state.Faults = []model.Fault{{FindingKey: key, Pages: []string{"https://example.com/"}}}
	s.home = incident.HomeFails
	s.check()
	if strings.Contains(s.events(), appeared) || s.state.Incidents[0].Health != model.Critical {
		t.Errorf("got %v and %v", s.last.Alerts, s.state.Incidents)
	}
}

func TestWhatFlappedAlertsWhenItStays(t *testing.T) {
	for name, test := range map[string]struct {
		set             func(s scenario, isBad bool)
		kind, bad, good string
	}{
		"the site": {func(s scenario, isBad bool) { s.status = pick(isBad, 503, 0) }, "outage", appeared, cleared},
		"a file":   {func(s scenario, isBad bool) { s.products.status = pick(isBad, 503, 0) }, "errors", appeared, cleared},
		"the URLs": {func(s scenario, isBad bool) { s.products.end = pick(isBad, 100, 300) }, "urls-dropped", dropped, ""},
	} {
		for every, silentRuns := range map[time.Duration]int{time.Hour: 2, 24 * time.Hour: 1} {
			t.Run(fmt.Sprint(name, " every ", every), func(t *testing.T) {
				s := begin(t)
				s.every = every
				for turn := range 8 {
					test.set(s, turn%2 == 0)
					s.check()
				}
				s.shows("the last check did not find this")
				test.set(s, true)
				for range silentRuns {
					s.runs("", test.kind)
				}
				s.runs(test.bad, test.kind, "now it has stayed")
				s.runs("", test.kind)
				test.set(s, false)
				s.runs(test.good, "")
			})
		}
	}
}

// shows wants a text in the headline of the first incident.
func (s scenario) shows(want string) {
	s.t.Helper()
	if headline := s.state.Incidents[0].Texts.Headline(words.English); !strings.Contains(headline, want) {
		s.t.Errorf("run %d: %q lacks %q", s.run, headline, want)
	}
}

func TestAnIncidentShowsThePresentCountAndSaysWhenItFallsBack(t *testing.T) {
	s := begin(t)
	s.products.faults[blocked] = 2
	s.runs(appeared, "errors")
	s.products.faults[blocked] = 3
	s.runs("", "errors")
	s.shows("3 of url-blocked")
	s.products.faults[blocked] = 300
	s.runs(appeared, "errors", "grown sharply")
	s.products.faults[blocked] = 200
	s.runs("", "errors")
	s.shows("200 of url-blocked")
	s.products.faults[blocked] = 2
	s.runs(cleared, "errors", "fallen back", "2 of url-blocked")
	s.shows("2 of url-blocked")
	s.runs("", "errors")

	// A count that swings must stay low before that is announced, so that no rise after the good news is silent.
	for range 2 {
		s.products.faults[blocked] = 300
		s.runs(appeared, "errors", "grown sharply")
		s.products.faults[blocked] = 2
		s.runs("", "errors")
		s.runs("", "errors")
		s.runs(cleared, "errors", "fallen back")
	}
}

func TestACountThatSettingsLowerHasNotFallenBack(t *testing.T) {
	s := begin(t)
	s.products.faults[foreign] = 100
	s.runs(appeared, "errors")
	s.products.faults[foreign] = 1
	s.run++
	seen, _ := s.observe()
	seen.Site.Settings.Ignore = []string{"url-invalid:/old/**"}
	s.take(seen)
	if s.events() != "" {
		t.Errorf("got %v", s.last.Alerts)
	}
}

func TestABrokenHomePageAlertsWhateverElseIsOpen(t *testing.T) {
	for answer, health := range map[incident.HomeAnswer]model.Health{
		incident.HomeFails: model.Critical, incident.HomeGone: model.Critical, incident.HomeDoubtful: model.Attention,
	} {
		s := withDeadBlog(t)
		s.home = answer
		s.runs(appeared, "errors home-page", "Home page: it is empty (https://example.com/)")
		s.runs("", "errors home-page")
		if got := s.state.Incidents[1].Health; got != health {
			t.Errorf("answer %d: health %s", answer, got)
		}
		s.home = incident.HomeWorks
		s.runs(cleared, "errors", "the home page works again")
	}
}

func TestAHomePageThatNeverWorkedAlertsOnlyWhenItFails(t *testing.T) {
	s := scenario{site: newSite(), t: t}
	s.home = incident.HomeGone
	s.runs("", "home-page")
	s.home = incident.HomeFails
	s.runs(appeared, "home-page", "does not work")
	s.home = incident.HomeNotAsked
	s.runs("", "")
}

func pick(isBad bool, bad, good int) int {
	if isBad {
		return bad
	}
	return good
}

func TestALossNeedsActionUntilTheSameURLsReturnOrItIsAcknowledged(t *testing.T) {
	s := begin(t)
	s.products.end = 268
	s.runs("", "")
	s.products.end = 12
	s.runs(dropped, "urls-dropped")
	if health := s.state.Incidents[0].Health; health != model.Critical {
		t.Errorf("health: %s", health)
	}
	s.files["other"] = &sitemap{first: 500, end: 800}
	s.runs("", "urls-dropped")
	s.products.end = 268
	s.runs("", "")

	s.products.end = 12
	s.runs(dropped, "urls-dropped")
	s.acknowledge()
	s.runs("", "(urls-dropped)")
	s.files["other"].end = 600
	s.runs(dropped, "urls-dropped")
	s.acknowledge()
	s.every = 30 * 24 * time.Hour
	s.runs("", "")
}

func TestASlowDeclineIsALossAndAFeedThatMovesOnIsNone(t *testing.T) {
	s := begin(t)
	for _, s.products.end = range []int{275, 250} {
		s.runs("", "")
	}
	s.products.end = 225
	s.runs("", "")
	s.products.end = 205
	s.runs(dropped, "urls-dropped", "from 320 URLs to 225")
	s.runs("", "urls-dropped")

	s = begin(t)
	s.products.isFeed = true
	s.runs("", "")
	s.products.first, s.products.end = 200, 500
	s.runs("", "")
}

func TestRobotsTxtAloneIsReportedAndResolvesNothing(t *testing.T) {
	for _, status := range []int{403, 404, 500} {
		s := begin(t)
		s.products.faults = map[string]int{blocked: 100, ampersand: 1}
		s.runs(appeared, "errors")
		s.robots = status
		s.runs(appeared, "errors robots", "robots.txt cannot be read", "still being read")
		s.runs("", "errors robots")
		if fmt.Sprint(s.state.Robots.Named) != "[index]" {
			t.Errorf("named: %v", s.state.Robots.Named)
		}
		s.robots = 0
		s.runs(cleared, "errors", "robots.txt no longer fails")
	}
}

func TestAMissingRobotsTxtThatWasAcknowledgedAlertsWhenItFails(t *testing.T) {
	s := begin(t)
	s.robots = 404
	s.runs(appeared, "robots")
	s.acknowledge()
	s.runs("", "(robots)")
	s.robots = 500
	s.runs(appeared, "robots", "may stop crawling")
}

func TestAMissingRobotsTxtBecomesCriticalWhenItFailsWithNoSecondAlert(t *testing.T) {
	s := begin(t)
	s.robots = 404
	s.runs(appeared, "robots")
	s.robots = 500
	s.runs("", "robots")
	if health := s.state.Incidents[0].Health; health != model.Critical {
		t.Errorf("health: %s", health)
	}
}

func TestAChangeOfSettingsResolvesNothing(t *testing.T) {
	for name, change := range map[string]func(*model.Settings){
		"a rule":     func(s *model.Settings) { s.Ignore = []string{"page-noindex"} },
		"a path":     func(s *model.Settings) { s.Ignore = []string{"page-noindex:/cart/**"} },
		"an engine":  func(s *model.Settings) { s.Engines = []report.Engine{report.Google} },
		"the sample": func(s *model.Settings) { s.Sample = 0 },
	} {
		t.Run(name, func(t *testing.T) {
			s := begin(t)
			s.settings.Sample = 9
			s.products.faults["error page-noindex/yandex"] = 1
			s.runs(appeared, "errors")
			change(&s.settings)
			if s.settings.Sample == 0 {
				clear(s.products.faults)
			}
			s.runs("", "")
			if len(s.last.Resolved) > 0 || !strings.Contains(s.last.Steps[0].Texts.In(words.English), "settings changed") {
				t.Errorf("resolved %v, with the steps %v", s.last.Resolved, s.last.Steps)
			}
		})
	}
}

func TestAnIgnoredErrorIsNotCalledGone(t *testing.T) {
	s := begin(t)
	s.settings.Ignore = []string{"url-invalid"}
	s.products.faults = map[string]int{foreign: 1, ampersand: 1, fragment: 1}
	s.runs(appeared, "errors")
	s.products.faults = map[string]int{foreign: 1}
	s.runs(cleared, "", "example.com: 1 error resolved\n")
}

func TestLimits(t *testing.T) {
	s := begin(t)
	for _, day := range []struct {
		fullInDays        int
		events, incidents string
	}{{31, "", ""}, {30, limit, limit}, {33, "", limit}, {0, "", ""}, {28, "", limit}, {5, limit, limit}, {9, "", limit}, {4, "", limit}} {
		s.products.fullInDays = day.fullInDays
		s.runs(day.events, day.incidents)
	}

	s = begin(t)
	s.products.entries, s.products.faults = 46_000, map[string]int{near: 1}
	s.runs(limit, limit, "46,000 entries")
	s.products.entries, s.products.faults = 50_001, map[string]int{tooMany: 1}
	s.runs(appeared, "errors")
	if len(s.last.Resolved) > 0 {
		t.Errorf("passing the limit resolved %v", s.last.Resolved)
	}

	s = begin(t)
	s.settings.Ignore = []string{"near-limit"}
	s.products.fullInDays = 5
	s.runs("", "")
}

func TestOnlyAShardThatIsSplitPassesForOne(t *testing.T) {
	for name, test := range map[string]struct {
		first, second []int
		want          string
	}{
		"a store beside a smaller one": {[]int{49_000, 49_500}, []int{12_000, 12_000}, limit},
		"the last store":               {[]int{12_000, 12_000}, []int{49_000, 49_500}, limit},
		"two that grow":                {[]int{46_000, 46_500}, []int{47_000, 47_500}, limit},
		"the last shard fills up":      {[]int{50_000, 50_000}, []int{49_000, 49_500}, ""},
		"a full shard varies":          {[]int{49_990, 49_996}, []int{100, 900}, ""},
	} {
		s := begin(t)
		s.products.series, s.blog.series = 1, 1
		var got string
		for run := range 2 {
			s.products.entries, s.blog.entries = test.first[run], test.second[run]
			got += s.check()
		}
		if got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestStaleIsForASitemapThatUsedToChange(t *testing.T) {
	// One letter a day stands for the content, and "-" for an outage.
	for contents, want := range map[string]string{
		strings.Repeat("a", 60):                                  "",
		"ab" + strings.Repeat("c", 60):                           "",
		"abcd" + strings.Repeat("d", 30):                         "10 sitemap-stale",
		"abcd" + strings.Repeat("-", 30):                         "4 errors-appeared",
		"aaaaaaabbbbbbbcccccccddddddd" + strings.Repeat("d", 14): "",
		"aaaaaaabbbbbbbcccccccddddddd" + strings.Repeat("d", 15): "42 sitemap-stale",
		"abcdddddddde" + strings.Repeat("e", 24):                 "10 sitemap-stale, 35 sitemap-stale",
	} {
		s := newSite()
		s.every = 24 * time.Hour
		var got []string
		for day, content := range contents {
			s.files["blog"].version, s.status = uint64(content), pick(content == '-', 503, 0)
			if events := s.check(); events != "" {
				got = append(got, fmt.Sprint(day, " ", events))
			}
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q, want %q", contents, got, want)
		}
	}
}

func TestFailedRunsAreOneIncidentAndChangeNothingElse(t *testing.T) {
	s := withDeadBlog(t)
	for _, want := range []string{"watch-failed", ""} {
		s.run++
		s.take(incident.Observation{Run: s.run, At: s.now(), Failure: new(words.New("alert.why.crashed"))})
		if s.events() != want || s.incidents() != "errors watch-failed" {
			t.Errorf("got %q with %q", s.events(), s.incidents())
		}
	}
	s.runs("", "errors")
}

func TestWhatFormat1ReportedIsNotReportedAgain(t *testing.T) {
	for name, test := range map[string]struct {
		before, after     func(s *site)
		events, incidents string
	}{
		"an old fault":        {func(s *site) { s.files["blog"].status = 404 }, func(*site) {}, "", "errors"},
		"mended since":        {func(s *site) { s.files["blog"].status = 404 }, func(s *site) { s.files["blog"].status = 0 }, cleared, ""},
		"a new one beside it": {func(s *site) { s.files["blog"].status = 404 }, func(s *site) { s.files["products"].faults[ampersand] = 1 }, appeared, "errors errors"},
		"still out":           {func(s *site) { s.status = 502 }, func(s *site) { s.status = 503 }, "", "outage"},
		"a fault behind an outage": {
			func(s *site) { s.status = 502; s.files["products"].faults[foreign] = 9 }, func(s *site) { s.status = 0 }, cleared, "errors",
		},
		"robots.txt":     {func(s *site) { s.robots = 500 }, func(*site) {}, "", "robots"},
		"near the limit": {func(s *site) { s.files["products"].entries = 46_000 }, func(*site) {}, "", limit},
	} {
		t.Run(name, func(t *testing.T) {
			s := scenario{site: newSite(), t: t}
			s.run = 1
			test.before(s.site)
			last, _ := s.observe()
			test.after(s.site)
			present, _ := s.observe()
			reported := model.ReportedFinding{FindingKey: model.FindingKey{Rule: "url-invalid", Cause: "relative", Severity: report.Error}, Files: []string{"products"}}
			inherited := incident.Inherit(incident.State{Memory: model.Memory{WasRead: true, Reported: []model.ReportedFinding{reported}}}, last, present)
			s.state = inherited.State
			s.runs(test.events, test.incidents)
		})
	}
}

func TestATextIsShortInertAndInBothLanguages(t *testing.T) {
	s := newSite()
	hostile := &sitemap{end: 100, faults: map[string]int{}}
	s.files["https://me:hunter2@example.com/a.xml\r\nBcc: x\x1b"+strings.Repeat("ñ", 1000)] = hostile
	for i := range 50 {
		hostile.faults[fmt.Sprint("error url-invalid/", i)] = 1
	}
	s.check()
	for lang, headline := range map[words.Lang]string{words.English: "has 50 new errors", words.Spanish: "tiene 50 errores nuevos"} {
		text := s.last.Alerts[0].Texts.In(lang)
		lines := strings.Split(text, "\n")
		if len(lines) != 8 || !strings.HasSuffix(lines[0], headline) || !strings.Contains(lines[7], "44") ||
			len(text) > 4096 || strings.ContainsAny(text, "\r\x1b\ufffd") || strings.Contains(text, "hunter2") {
			t.Errorf("%d bytes: %q", len(text), text)
		}
	}
}
