package monitor_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/monitor"
	"github.com/sitemapctl/sitemapctl/internal/watch/notify"
	"github.com/sitemapctl/sitemapctl/report"
)

var epoch = time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC)

// fixture is a monitor with a clock that the test moves and a webhook.
type fixture struct {
	*monitor.Monitor
	t        *testing.T
	day      atomic.Int64
	location string

	mu                sync.Mutex
	delivered, events []string
}

func each(t *testing.T, test func(*testing.T, *fixture)) {
	t.Helper()
	watchtest.Each(t, func(t *testing.T, location string) { test(t, newFixture(t, location)) })
}

func newFixture(t *testing.T, location string) *fixture {
	t.Helper()
	f := &fixture{t: t, location: location}
	hook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var sent struct{ ID, Event string }
		if err := json.NewDecoder(r.Body).Decode(&sent); err != nil {
			t.Errorf("the webhook's body: %v", err)
			return
		}
		f.mu.Lock()
		defer f.mu.Unlock()
		if !slices.Contains(f.delivered, sent.ID) { // delivery is at least once
			f.delivered = append(f.delivered, sent.ID)
			f.events = append(f.events, sent.Event)
		}
	}))
	t.Cleanup(hook.Close)
	f.Monitor = &monitor.Monitor{
		Store: watchtest.Open(t, location), Log: watchtest.Log(t), Fetch: fetch.Defaults(), Notify: watchtest.Must(notify.Parse(hook.URL))(t),
		Now: f.now, Heartbeat: 300 * time.Millisecond,
	}
	f.Fetch.AllowPrivate = true
	f.Fetch.Timeout = time.Hour
	return f
}

func (f *fixture) now() time.Time { return epoch.AddDate(0, 0, int(f.day.Load())) }

func (f *fixture) start() (stop func()) {
	ctx, cancel := context.WithCancel(f.t.Context())
	wait := watchtest.Must(f.Start(ctx))(f.t)
	stop = func() {
		cancel()
		wait()
	}
	f.t.Cleanup(stop)
	return stop
}

func (f *fixture) add(url string, settings model.Settings) int64 {
	return watchtest.Must(f.Store.AddSite(f.t.Context(), model.Site{URL: url, Every: 24 * time.Hour, Settings: settings}, f.now()))(f.t)
}

// today waits for the site's run of the present day.
func (f *fixture) today(siteID int64) (run model.Run) {
	watchtest.Until(f.t, "the run", func() bool {
		run = watchtest.Must(f.Store.Site(f.t.Context(), siteID))(f.t).LastRun
		return run.FinishedAt.Equal(f.now())
	})
	return run
}

// after lets days pass, by which the site falls due.
func (f *fixture) after(days, siteID int64) model.Run {
	f.day.Add(days)
	return f.today(siteID)
}

// alerts lists the events sent since the last call, in the order of their arrival.
func (f *fixture) alerts() string {
	watchtest.Until(f.t, "the alerts", func() bool { return watchtest.Must(f.Store.Backlog(f.t.Context()))(f.t).Unsent == 0 })
	f.mu.Lock()
	defer f.mu.Unlock()
	events := strings.Join(f.events, " ")
	f.events = nil
	return events
}

func (f *fixture) health(siteID int64) model.Health {
	return watchtest.Must(f.Store.Site(f.t.Context(), siteID))(f.t).Health()
}

func counts(run model.Run) [3]int { return [3]int{run.URLs, run.Added, run.Removed} }

func TestAnOutageIsAnAlertAndNoLostPages(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		site := watchtest.NewSite(t, 100)
		f.start()
		id := f.add(site.URL, model.Settings{})
		watchtest.Same(t, "first run", counts(f.today(id)), [3]int{100, 0, 0})

		whole := watchtest.Sitemap(site.Pages(0, 100)...)
		for _, answer := range []struct{ body, alerts string }{
			{"<!doctype html><html><body>Back soon", "errors-appeared"}, {"", ""}, {whole[:500], "errors-appeared errors-cleared"},
		} {
			site.Handle(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, answer.body) })
			run := f.after(1, id)
			watchtest.Same(t, answer.body, []any{run.State, run.Complete, run.Removed, f.alerts()}, []any{model.Done, false, 0, answer.alerts})
		}

		site.List(site.Pages(20, 101)...)
		run := f.after(1, id)
		watchtest.Same(t, "against the last complete run", counts(run), [3]int{81, 1, 20})
		watchtest.Same(t, "alerts", f.alerts(), "urls-dropped errors-cleared")
		added, _, err := f.Store.Changes(t.Context(), run.ID)
		watchtest.Check(t, err)
		watchtest.Same(t, "added", slices.Collect(added.Keys()), site.Pages(100, 101))
	})
}

func TestURLsAreComparedByIdentityAndKeptWithoutPasswords(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		site := watchtest.NewSite(t, 0)
		site.List(site.URL+"/año", site.URL)
		f.start()
		id := f.add(site.URL, model.Settings{})
		f.today(id)
		site.List(site.URL+"/", site.URL+"/a%c3%b1o", site.URL+"/año", "https://me:hunter2@example.com/", "two&#10;lines")
		run := f.after(1, id)
		watchtest.Same(t, "counts", counts(run), [3]int{5, 2, 0})
		if added, _, _ := f.Store.Changes(t.Context(), run.ID); strings.Contains(fmt.Sprint(slices.Collect(added.Keys())), "hunter2") {
			t.Errorf("added: %s", slices.Collect(added.Keys()))
		}
	})
}

func TestSteadyGrowthIsForecastAndThenItsEnd(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		site := watchtest.NewSite(t, 0)
		// Growth by bytes is quicker to read than as much of the limit in entries.
		grow := func(megabytes int) {
			body := watchtest.Sitemap(site.Pages(0, 1+megabytes)...) + strings.Repeat(" ", megabytes<<20)
			site.Handle(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) })
		}
		grow(0)
		f.start()
		id := f.add(site.URL, model.Settings{})
		f.today(id)
		for day := 2; day <= 6; day += 2 {
			grow(day * 3 / 2)
			watchtest.Same(t, "too early", []any{f.after(2, id).LimitAt, f.alerts()}, []any{time.Time{}, ""})
		}
		grow(12)
		watchtest.Same(t, "38 MB left at 1.5 a day", f.after(2, id).LimitAt.Format(time.DateOnly), "2026-04-04")
		watchtest.Same(t, "alerts", f.alerts(), "limit-approaching")
		run := f.after(10, id)
		watchtest.Same(t, "after ten days without change", []any{run.LimitAt, run.Stale, f.alerts()}, []any{time.Time{}, true, "sitemap-stale"})
	})
}

func TestASitesSettingsAreApplied(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		site := watchtest.NewSite(t, 0)
		site.Handle(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/sitemap.xml" || r.Header.Get("X-Key") != "k" {
				http.NotFound(w, r)
				return
			}
			_, _ = io.WriteString(w, watchtest.Sitemap(append(site.Pages(0, 9), site.URL+"/#top")...))
		})
		f.start()
		run := f.today(f.add(site.URL, model.Settings{
			Engines: []report.Engine{report.Google}, Ignore: []string{"url-fragment"}, Header: http.Header{"X-Key": {"k"}}, Sample: 3,
		}))
		graver := slices.DeleteFunc(run.New, func(key model.FindingKey) bool { return key.Severity == report.Note })
		watchtest.Same(t, "new errors and warnings", fmt.Sprint(len(graver), graver[0].Rule), "1page-missing")
		watchtest.Same(t, "verdicts", run.Shown().Verdicts, map[report.Engine]report.Status{report.Google: report.Partial})
		watchtest.Same(t, "pages", watchtest.Must(f.Store.Report(t.Context(), run.ID, words.Spanish))(t).Targets[0].Pages.Checked, 3)
	})
}

func TestABrokenPageIsNotMendedByLeavingTheSample(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		site := watchtest.NewSite(t, 0)
		list := func(pages int, missing string) {
			site.Handle(func(w http.ResponseWriter, r *http.Request) {
				switch r.URL.Path {
				case "/sitemap.xml":
					_, _ = io.WriteString(w, watchtest.Sitemap(site.Pages(0, pages)...))
				case missing:
					http.NotFound(w, r)
				default:
					_, _ = io.WriteString(w, "<!doctype html><title>A page</title><p>All about "+r.URL.Path)
				}
			})
		}
		list(4, "/p/3")
		f.start()
		id := f.add(site.URL, model.Settings{Sample: 2})
		watchtest.Same(t, "half a round", f.today(id).Round, model.Round{Checked: 2, Pages: 4})
		run := f.after(1, id)
		watchtest.Same(t, "a whole round", []any{run.Round.Checked, run.Errors, f.alerts()}, []any{4, 1, "errors-appeared"})
		list(14, "/p/3")
		for range 2 {
			watchtest.Same(t, "another sample", []any{f.after(1, id).Errors, f.alerts()}, []any{1, ""})
		}
		list(14, "")
		watchtest.Same(t, "mended", []any{f.after(1, id).Errors, f.alerts()}, []any{0, "errors-cleared"})
	})
}

func TestAPrivateSiteInTheDatabaseIsStillNotFetched(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		f.Fetch.AllowPrivate = false
		site := watchtest.NewSite(t, 1)
		f.start()
		run := f.today(f.add(site.URL, model.Settings{}))
		watchtest.Same(t, "run", []any{run.URLs, run.New[0].Rule}, []any{0, "address-refused"})
	})
}

func TestSitesThatHangDelayNoOtherAndOutliveAStop(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		const hanging = 12 // more than are read at a time
		slow := watchtest.NewSite(t, 0)
		waiting := slow.Hang()
		for i := range hanging {
			f.add(fmt.Sprintf("%s/%d.xml", slow.URL, i), model.Settings{})
		}
		stop := f.start()
		watchtest.Same(t, "the other site", f.today(f.add(watchtest.NewSite(t, 3).URL, model.Settings{})).URLs, 3)
		watchtest.Until(t, "every run to hang", func() bool { return waiting.Load() >= hanging })
		stop()
		watchtest.Same(t, "backlog after the stop", watchtest.Must(f.Store.Backlog(t.Context()))(t), model.Backlog{Queued: hanging})

		slow.Handle(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, watchtest.Sitemap(slow.URL)) })
		f.start()
		for _, site := range watchtest.Must(f.Store.Sites(t.Context()))(t) {
			watchtest.Same(t, "complete", f.today(site.ID).Complete, true)
			watchtest.Same(t, "runs", len(watchtest.Must(f.Store.Runs(t.Context(), site.ID, 0, 9))(t)), 1)
		}
		watchtest.Same(t, "alerts", f.alerts(), "")
	})
}

func TestARunThatKeepsKillingItsProcessIsGivenUp(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		id := f.add(watchtest.NewSite(t, 1).URL, model.Settings{})
		for range 5 {
			watchtest.Must(f.Store.Start(t.Context(), watchtest.Must(f.Store.Runs(t.Context(), id, 0, 1))(t)[0].ID))(t)
		}
		f.start()
		watchtest.Same(t, "state", f.today(id).State, model.Failed)
		watchtest.Same(t, "alerts", f.alerts(), "watch-failed")
		watchtest.Same(t, "the next run", f.after(1, id).State, model.Done)
		watchtest.Same(t, "health", f.health(id), model.OK)
	})
}

func TestAPanicFailsOnlyItsRunAndIsNotRetried(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		var log watchtest.LogBuffer
		f.Log = log.Logger(t)
		// The scheduler reads the clock too. With this heartbeat it does so only once.
		f.Heartbeat = time.Hour
		var clockRead, panicOnce atomic.Bool
		f.Now = func() time.Time {
			if panicOnce.CompareAndSwap(true, false) {
				panic("the clock broke")
			}
			clockRead.Store(true)
			return f.now()
		}
		f.start()
		watchtest.Until(t, "the scheduler", clockRead.Load)

		// Another run is under way throughout, waiting for its sitemap.
		other := watchtest.NewSite(t, 0)
		var otherAsked atomic.Bool
		answer := make(chan struct{})
		other.Handle(func(w http.ResponseWriter, _ *http.Request) {
			otherAsked.Store(true)
			select {
			case <-answer:
			case <-t.Context().Done():
			}
			_, _ = io.WriteString(w, watchtest.Sitemap(other.Pages(0, 3)...))
		})
		otherID := f.add(other.URL, model.Settings{})
		watchtest.Until(t, "the other run to begin", otherAsked.Load)

		// The clock panics only once, so a retry would succeed and end as Done.
		panicOnce.Store(true)
		id := f.add(watchtest.NewSite(t, 1).URL, model.Settings{})
		watchtest.Same(t, "state", f.today(id).State, model.Failed)
		for _, want := range []string{`msg="run panicked"`, `panic="the clock broke"`, "audit.Run("} {
			if !strings.Contains(log.String(), want) {
				t.Errorf("the log lacks %q", want)
			}
		}

		close(answer)
		watchtest.Same(t, "URLs of the other run", f.today(otherID).URLs, 3)
		next := watchtest.Must(f.Store.QueueRun(t.Context(), id, f.now()))(t)
		watchtest.Until(t, "the site's next run", func() bool { return f.today(id).ID == next })
		watchtest.Same(t, "its state", f.today(id).State, model.Done)
	})
}

func TestAPanicInAParserFailsItsRun(t *testing.T) {
	each(t, func(t *testing.T, f *fixture) {
		faulty, sound := watchtest.NewSite(t, 1), watchtest.NewSite(t, 3)
		f.Fetch.Transport = watchtest.PanickingTransport{URL: faulty.URL + "/sitemap.xml"}
		f.start()
		watchtest.Same(t, "state", f.today(f.add(faulty.URL, model.Settings{})).State, model.Failed)
		watchtest.Same(t, "URLs of another site", f.today(f.add(sound.URL, model.Settings{})).URLs, 3)
	})
}
