package monitor_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/engines/consoles"
	"github.com/sitemapctl/sitemapctl/internal/testkit/consoletest"
	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/monitor"
	"github.com/sitemapctl/sitemapctl/report"
)

// again makes a run now, and waits for it.
func (f *fixture) again(siteID int64) (run model.Run) {
	id := watchtest.Must(f.Store.QueueRun(f.t.Context(), siteID, f.now()))(f.t)
	watchtest.Until(f.t, "the run", func() bool {
		run = watchtest.Must(f.Store.Run(f.t.Context(), id))(f.t)
		return !run.FinishedAt.IsZero()
	})
	return run
}

// incidents lists the kinds of those that are not closed.
func (f *fixture) incidents(siteID int64) string {
	var kinds []string
	for _, incident := range watchtest.Must(f.Store.Site(f.t.Context(), siteID))(f.t).Incidents {
		kinds = append(kinds, string(incident.Kind))
	}
	return strings.Join(kinds, " ")
}

func TestUnreadFilesAreCarriedForward(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		site := watchtest.NewSite(t, 0)
		site.Files(map[string][]string{"/blog.xml": site.Pages(100, 110), "/products.xml": site.Pages(0, 30)})
		f.start()
		id := f.add(site.URL, model.Settings{})
		f.today(id)
		site.Files(map[string][]string{"/blog.xml": nil, "/products.xml": site.Pages(10, 31)})
		run := f.again(id)
		watchtest.Same(t, "beside a dead file", []any{counts(run), run.Carried, f.alerts()}, []any{[3]int{21, 1, 10}, 10, "errors-appeared urls-dropped"})
		site.Files(map[string][]string{"/blog.xml": site.Pages(100, 110), "/products.xml": site.Pages(0, 31)})
		watchtest.Same(t, "mended", []any{counts(f.again(id)), f.alerts(), f.health(id)}, []any{[3]int{41, 10, 0}, "errors-cleared", model.OK})
	})
}

func TestTheSitemapsThatRobotsTxtLastNamedAreStillRead(t *testing.T) {
	for name, answer := range map[string]struct {
		status int
		body   string
	}{"refused": {403, ""}, "gone": {404, ""}, "empty": {200, ""}, "a page": {200, "<!doctype html><p>Back soon"}, "failing": {500, ""}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, watchtest.SQLite(t))
			f.Fetch.Retries = 0
			site := watchtest.NewSite(t, 0)
			site.Files(map[string][]string{"/offers.xml": site.Pages(0, 20)})
			site.Robots(http.StatusOK, "Sitemap: "+site.URL+"/offers.xml\n")
			f.start()
			id := f.add(site.URL, model.Settings{})
			f.today(id)
			site.Robots(answer.status, answer.body)
			site.Files(map[string][]string{"/offers.xml": site.Pages(0, 21), "/other.xml": site.Pages(50, 60)})
			watchtest.Same(t, "run", []any{counts(f.again(id)), f.alerts(), f.incidents(id)}, []any{[3]int{21, 1, 0}, "errors-appeared", "robots"})

			site.List(site.Pages(0, 21)...)
			watchtest.Same(t, "after a move to the usual path", []any{counts(f.again(id)), f.alerts()}, []any{[3]int{21, 0, 0}, ""})
		})
	}
}

func TestWhatIsDamagedIsToldOnceAndReplaced(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		site := watchtest.NewSite(t, 30)
		raw := watchtest.OpenSQL(t, f.location)
		f.start()
		id := f.add(site.URL, model.Settings{})
		f.today(id)
		var stored []byte
		watchtest.Check(t, raw.QueryRowContext(t.Context(), "SELECT data FROM blobs WHERE format = 'listing/1'").Scan(&stored))
		stored[len(stored)/2] ^= 1
		watchtest.Must(raw.ExecContext(t.Context(), "UPDATE blobs SET data = $1 WHERE format = 'listing/1'", stored))(t)
		watchtest.Same(t, "damaged URLs", []any{counts(f.again(id)), f.alerts()}, []any{[3]int{30, 0, 0}, "watch-failed"})
		site.List(site.Pages(0, 31)...)
		watchtest.Same(t, "the run after", []any{counts(f.again(id)), f.alerts(), f.health(id)}, []any{[3]int{31, 1, 0}, "", model.OK})

		watchtest.Must(raw.ExecContext(t.Context(), "UPDATE sites SET memory = '{'"))(t)
		watchtest.Same(t, "damaged memory", []any{counts(f.again(id)), f.alerts()}, []any{[3]int{31, 0, 0}, "watch-failed"})
		f.again(id)
		watchtest.Must(raw.ExecContext(t.Context(), "UPDATE sites SET settings = '{'"))(t)
		watchtest.Same(t, "damaged settings", []any{f.again(id).State, f.alerts(), f.health(id)}, []any{model.Failed, "watch-failed", model.Unknown})
		watchtest.Same(t, "the last run done", watchtest.Must(f.Store.Sites(t.Context()))(t)[0].LastDone.URLs, 31)
	})
}

func TestADatabaseThatStoresNothingIsToldOfDirectly(t *testing.T) {
	t.Parallel()
	f := newFixture(t, watchtest.SQLite(t))
	f.Heartbeat /= 3
	f.start()
	watchtest.Must(watchtest.OpenSQL(t, f.location).ExecContext(t.Context(), "DROP TABLE service"))(t)
	var events string
	watchtest.Until(t, "the alert", func() bool { events = f.alerts(); return events != "" })
	watchtest.Same(t, "events", events, "watch-failed")
}

func TestMoreDrippingSitesThanAProcessHoldsDelayNoOther(t *testing.T) {
	t.Parallel()
	f := newFixture(t, watchtest.SQLite(t))
	slow := watchtest.NewSite(t, 0)
	slow.Handle(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, strings.TrimSuffix(watchtest.Sitemap(slow.URL), "</urlset>\n"))
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	for _, address := range slow.Pages(0, 130) {
		f.add(address, model.Settings{})
	}
	f.start()
	watchtest.Same(t, "the healthy site", f.today(f.add(watchtest.NewSite(t, 3).URL, model.Settings{})).URLs, 3)
	watchtest.Same(t, "alerts", f.alerts(), "")
}

func TestTheConsolesAreAskedOnceADay(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		site := f.siteAt("https://example.com")
		site.List(site.Pages(0, 2)...)
		mock := consoletest.Start(t, site.URL, consoletest.Sitemap{URL: site.URL + "/sitemap.xml", Errors: 3, URLs: 2, LastRead: epoch})
		f.Fetch.Remaps = append(f.Fetch.Remaps, mock.Remaps()...)
		f.Consoles = consoles.CredentialsFrom(mock.Getenv)
		f.start()
		id := f.add(site.URL, model.Settings{})
		answeredToday := func() bool {
			answers, _ := f.Store.Consoles(t.Context(), id)
			return answers.At.Equal(f.now())
		}
		watchtest.Until(t, "the answers", answeredToday)
		watchtest.Same(t, "Google's errors", *watchtest.Must(f.Store.Consoles(t.Context(), id))(t).Consoles[report.Google].Sitemaps[0].Errors, 3)
		f.again(id)
		_, err := f.Store.ClaimConsoles(t.Context(), f.now().AddDate(0, 0, -1), f.now())
		watchtest.Same(t, "due again after another run", err, model.ErrNotFound)
		f.after(1, id)
		watchtest.Until(t, "the next day's answers", answeredToday)
	})
}

func TestAPublicURLIsAPlainWebAddress(t *testing.T) {
	for typed, want := range map[string]string{
		"https://watch.example.com/": "https://watch.example.com", "http://localhost:8080": "http://localhost:8080",
		"watch.example.com": "", "ftp://example.com": "", "https://me:secret@example.com": "", "https://example.com/?a=1": "",
	} {
		if got, err := monitor.ParsePublicURL(typed); got != want || (err != nil) != (want == "") || err != nil && strings.Contains(err.Error(), "secret") {
			t.Errorf("%q gave %q, %v", typed, got, err)
		}
	}
}

func TestUndoingAMoveToStagingClosesItsDrop(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		site := watchtest.NewSite(t, 30)
		f.start()
		id := f.add(site.URL, model.Settings{})
		f.today(id)
		staged := site.Pages(0, 30)
		for i, page := range staged {
			staged[i] = strings.Replace(page, site.URL, "https://staging.example.com", 1)
		}
		site.List(staged...)
		f.again(id)
		watchtest.Same(t, "on staging", []any{f.alerts(), f.health(id)}, []any{"errors-appeared urls-dropped", model.Critical})
		site.List(site.Pages(0, 30)...)
		f.again(id)
		watchtest.Same(t, "back", []any{f.alerts(), f.health(id)}, []any{"errors-cleared", model.OK})
	})
}

func TestAnOldDeadSitemapIsNoNewsDuringOrAfterAMoveToStaging(t *testing.T) {
	for name, stagedUsers := range map[string]func(*watchtest.Site) []string{
		"it is dead there too": func(*watchtest.Site) []string { return nil },
		"it works there":       func(staging *watchtest.Site) []string { return staging.Pages(50, 51) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, watchtest.SQLite(t))
			site, staging := f.siteAt("https://example.com"), f.siteAt("https://staging.example.com")
			site.Files(map[string][]string{"/posts.xml": site.Pages(0, 30), "/users.xml": nil})
			staging.Files(map[string][]string{"/posts.xml": staging.Pages(0, 30), "/users.xml": stagedUsers(staging)})
			f.start()
			id := f.add(site.URL, model.Settings{})
			f.today(id)
			watchtest.Same(t, "at first", f.alerts(), "errors-appeared")
			site.Robots(http.StatusOK, "Sitemap: "+staging.URL+"/sitemap.xml\n")
			f.again(id)
			watchtest.Same(t, "on staging", []any{f.alerts(), f.health(id)}, []any{"errors-appeared urls-dropped", model.Critical})
			site.Robots(http.StatusOK, "Sitemap: "+site.URL+"/sitemap.xml\n")
			f.again(id)
			watchtest.Same(t, "back", []any{f.alerts(), f.incidents(id)}, []any{"errors-cleared", "errors"})
			watchtest.Same(t, "the incident that is left", watchtest.Must(f.Store.Site(t.Context(), id))(t).Incidents[0].FirstRun, 1)
		})
	}
}
