package monitor_test

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

const (
	homePage  = "<!doctype html><title>Home</title><p>Welcome to our shop."
	shopPages = 40
)

// shop is a watched site with pages that a test breaks.
type shop struct {
	*fixture
	site *watchtest.Site
	id   int64
}

// watchShop makes the first run of a shop whose pages answer as in answers.
func watchShop(t *testing.T, sample int, statusOf func(page int) int) shop {
	t.Helper()
	s := shop{fixture: newFixture(t, watchtest.SQLite(t)), site: watchtest.NewSite(t, 0)}
	s.Fetch.Retries, s.Fetch.Rate = 0, 0
	s.answers(statusOf)
	s.start()
	s.id = s.add(s.site.URL, model.Settings{Sample: sample})
	s.today(s.id)
	return s
}

// noindex stands for the status of a page that is found, and is marked noindex.
const noindex = -1

// answers gives each page a status, where 0 is that of a sound page.
func (s shop) answers(statusOf func(page int) int) {
	s.site.Handle(func(w http.ResponseWriter, r *http.Request) {
		var page int
		if r.URL.Path == "/sitemap.xml" {
			_, _ = io.WriteString(w, watchtest.Sitemap(s.site.Pages(0, shopPages)...))
			return
		}
		if _, err := fmt.Sscanf(r.URL.Path, "/p/%d", &page); err != nil {
			http.NotFound(w, r)
			return
		}
		if status := statusOf(page); status == noindex {
			w.Header().Set("X-Robots-Tag", "noindex")
		} else if status != 0 {
			w.WriteHeader(status)
		}
		_, _ = fmt.Fprintf(w, "<!doctype html><title>Chair %d</title><p>All about chair %[1]d.", page)
	})
}

// only gives the status to the pages that are named, or to all if none is.
func only(status int, pages ...int) func(int) int {
	return func(page int) int {
		if len(pages) == 0 || slices.Contains(pages, page) {
			return status
		}
		return 0
	}
}

func (s shop) runs(times int) string {
	for range times {
		s.again(s.id)
	}
	return s.alerts()
}

func (s shop) text() string {
	return watchtest.Must(s.Store.Site(s.t.Context(), s.id))(s.t).Incidents[0].Texts.In(words.English)
}

func TestABrokenHomePageIsNeverAllGood(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		status int
		body   string
		health model.Health
	}{
		"a server error": {500, homePage, model.Critical}, "gone": {404, homePage, model.Critical}, "empty": {200, "", model.Critical},
		"refused": {403, homePage, model.Attention}, "a placeholder": {200, "<!doctype html><h1>Coming soon</h1>", model.Attention},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := watchShop(t, 0, only(0))
			s.site.Home(test.status, test.body)
			watchtest.Same(t, "broken", []any{s.runs(2), s.health(s.id), s.incidents(s.id)}, []any{"errors-appeared", test.health, "home-page"})
			watchtest.Same(t, "the run itself is all good", s.again(s.id).Health() == model.OK, test.health != model.Critical)
			s.site.Home(http.StatusOK, homePage)
			watchtest.Same(t, "mended", []any{s.runs(1), s.health(s.id)}, []any{"errors-cleared", model.OK})
		})
	}
}

func TestAListedHomePageThatIsGoneAlertsAtTheFirstRun(t *testing.T) {
	t.Parallel()
	f, site := newFixture(t, watchtest.SQLite(t)), watchtest.NewSite(t, 0)
	site.List(site.URL + "/")
	site.Home(http.StatusNotFound, "")
	f.start()
	id := f.add(site.URL, model.Settings{})
	f.today(id)
	watchtest.Same(t, "first run", []any{f.alerts(), f.health(id)}, []any{"errors-appeared", model.Critical})
}

func TestAnOldFaultOfAPageOutlastsAFaultOfTheWholeSite(t *testing.T) {
	t.Parallel()
	for name, wide := range map[string]int{"of the same rule": noindex, "that hides it": http.StatusNotFound} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := watchShop(t, 10, only(noindex, 38))
			watchtest.Same(t, "the first round", s.runs(4), "errors-appeared")
			s.answers(only(wide))
			watchtest.Same(t, "the whole site", s.runs(3), "errors-appeared")
			s.answers(only(noindex, 38))
			watchtest.Same(t, "mended", []any{s.runs(1), s.health(s.id)}, []any{"errors-cleared", model.Attention})
			watchtest.Same(t, "the present count", strings.HasPrefix(s.text(), "1 listed page"), true)
			watchtest.Same(t, "the next round", []any{s.runs(5), s.incidents(s.id)}, []any{"", "errors"})
			s.answers(only(0))
			watchtest.Same(t, "all mended", []any{s.runs(1), s.health(s.id)}, []any{"errors-cleared", model.OK})
		})
	}
}

func TestAnErrorOfPagesLastsUntilEachKnownPageIsSeenWithoutIt(t *testing.T) {
	t.Parallel()
	broken := []int{3, 9, 14, 20, 27, 33, 38}
	s := watchShop(t, 10, only(404, broken...))
	s.runs(4)
	for ; len(broken) > 1; broken = broken[1:] {
		s.answers(only(404, broken[1:]...))
		s.runs(1)
		watchtest.Same(t, "incidents", s.incidents(s.id), "errors")
	}
	s.site.Robots(http.StatusOK, "User-agent: *\nDisallow: /p/38\nSitemap: "+s.site.URL+"/sitemap.xml\n")
	watchtest.Same(t, "while robots.txt blocks the page", s.runs(1), "errors-appeared")
}

func TestAFaultThatIsTakenFromTheLastReportIsFetchedAgain(t *testing.T) {
	t.Parallel()
	s := watchShop(t, 4, only(404, 17))
	s.runs(shopPages / 4)
	// A lost memory is rebuilt as that of format 1 is.
	watchtest.Must(watchtest.OpenSQL(t, s.location).ExecContext(t.Context(), "UPDATE sites SET memory = '{'"))(t)
	if alerts := s.runs(1); strings.Contains(alerts, "errors-cleared") || !strings.Contains(s.incidents(s.id), "errors") {
		t.Errorf("got the alerts %q and the incidents %q", alerts, s.incidents(s.id))
	}
}

func TestAnotherSampleIsNoRecovery(t *testing.T) {
	t.Parallel()
	f, site := newFixture(t, watchtest.SQLite(t)), watchtest.NewSite(t, 0)
	f.Fetch.Retries, f.Fetch.Rate = 0, 0
	const broken, all = 250, 1250
	site.Robots(http.StatusOK, fmt.Sprintf("Sitemap: %s/old.xml\nSitemap: %[1]s/new.xml\n", site.URL))
	site.Handle(func(w http.ResponseWriter, r *http.Request) {
		var page int
		_, _ = fmt.Sscanf(r.URL.Path, "/p/%d", &page)
		switch {
		case r.URL.Path == "/old.xml":
			_, _ = io.WriteString(w, watchtest.Sitemap(site.Pages(0, broken)...))
		case r.URL.Path == "/new.xml":
			_, _ = io.WriteString(w, watchtest.Sitemap(site.Pages(broken, all)...))
		case page < broken:
			http.NotFound(w, r)
		default:
			_, _ = fmt.Fprintf(w, "<!doctype html><title>Chair %d</title><p>All about chair %[1]d.", page)
		}
	})
	f.start()
	s := shop{fixture: f, site: site, id: f.add(site.URL, model.Settings{Sample: 500})}
	watchtest.Same(t, "the first run", []any{s.today(s.id).URLs, s.alerts()}, []any{all, "errors-appeared"})
	watchtest.Same(t, "the later runs", s.runs(3), "")
}

func TestAnOldMissingPageHidesNoLossOfOthers(t *testing.T) {
	t.Parallel()
	s := watchShop(t, 100, only(404, 0))
	s.alerts()
	s.answers(only(404, 0, 1, 2, 3, 4))
	watchtest.Same(t, "over a tenth", s.runs(2), "errors-appeared")
	s.answers(only(404))
	found := watchtest.Must(s.Store.Report(t.Context(), s.again(s.id).ID, words.English))(t)
	for _, file := range found.Files {
		for _, finding := range file.Findings {
			watchtest.Same(t, "a stored finding has few examples", len(finding.Examples) <= 5, true)
		}
	}
}

func TestAnEmptyDeployIsAnOutageAndNoRefusal(t *testing.T) {
	t.Parallel()
	for name, isNamed := range map[string]bool{"robots.txt named the sitemap": true, "the sitemap was at a usual path": false} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := watchShop(t, 0, only(0))
			if !isNamed {
				s.site.Robots(http.StatusOK, "User-agent: *\nDisallow:\n")
				s.runs(1)
			}
			s.site.Robots(http.StatusNotFound, "")
			s.site.Home(http.StatusForbidden, "")
			s.site.Handle(func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path == "/" {
					w.WriteHeader(http.StatusForbidden)
					return
				}
				http.NotFound(w, r)
			})
			watchtest.Same(t, "run", []any{s.runs(1), s.health(s.id), s.incidents(s.id)}, []any{"errors-appeared", model.Critical, "outage"})
			if text := s.text(); strings.Contains(text, "sitemap=index") || isNamed && !strings.Contains(text, "/sitemap.xml") {
				t.Errorf("the incident says %q", text)
			}
		})
	}
}
