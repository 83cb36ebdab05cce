package monitor_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"os"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/store"
)

// restoreFormat1 fills a database from testdata, which the first release made and which is never made again.
// Each of its three sites has had two runs and has a third queued, and three alerts are unsent:
//
//   - sound lists five pages, and one with brackets.
//   - dead had an index of a blog and 30 products. Then the blog answered 404, and the products became 10 to 34.
//   - down had five pages and a relative URL. Then it answered 503.
func restoreFormat1(t *testing.T, location string) {
	t.Helper()
	unpack := func(name string) []byte {
		packed := watchtest.Must(os.Open("testdata/" + name))(t)
		defer packed.Close()
		return watchtest.Must(io.ReadAll(watchtest.Must(gzip.NewReader(packed))(t)))(t)
	}
	if store.IsPostgres(location) {
		watchtest.Must(watchtest.OpenSQL(t, location).ExecContext(t.Context(), string(unpack("format-1.sql.gz"))))(t)
	} else {
		watchtest.Check(t, os.WriteFile(location, unpack("format-1.db.gz"), 0o600))
	}
}

func (f *fixture) siteAt(address string) *watchtest.Site {
	site := watchtest.NewSite(f.t, 0)
	f.Fetch.Remaps = append(f.Fetch.Remaps, watchtest.Must(fetch.ParseRemap(address+"="+site.URL))(f.t))
	site.URL = address
	site.Robots(http.StatusOK, "Sitemap: "+address+"/sitemap.xml\n")
	return site
}

func TestAfterFormat1NothingChangesAndNothingIsToldAgain(t *testing.T) {
	watchtest.Each(t, func(t *testing.T, location string) {
		restoreFormat1(t, location)
		f := newFixture(t, location)
		f.Fetch.Retries = 0
		watchtest.Check(t, watchtest.OpenSQL(t, location).QueryRowContext(t.Context(), "SELECT id FROM destinations").Scan(&f.Notify[0].Fingerprint))
		sound, dead, down := f.siteAt("https://sound.example.com"), f.siteAt("https://dead.example.com"), f.siteAt("https://down.example.com")
		sound.List(append(sound.Pages(0, 5), sound.URL+"/p?f[c]=1")...)
		dead.Files(map[string][]string{"/blog.xml": nil, "/products.xml": dead.Pages(10, 35)})
		down.Robots(http.StatusBadGateway, "")
		down.Handle(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })

		month := watchtest.Must(f.Store.For(model.Scope{SiteID: 2}).Months(t.Context()))(t)[0]
		days := watchtest.Must(f.Store.For(model.Scope{SiteID: 2}).Month(t.Context(), month, time.UTC))(t)[0].Days
		watchtest.Same(t, "URLs beside the dead file, for the monthly report", days[len(days)-1].URLs, new(25))

		stop := f.start()
		for id, want := range map[int64][]any{1: {[3]int{6, 0, 0}, ""}, 2: {[3]int{25, 0, 0}, "errors"}, 3: {[3]int{}, "outage"}} {
			watchtest.Same(t, "the queued run and the incidents", []any{counts(f.today(id)), f.incidents(id)}, want)
		}
		watchtest.Same(t, "alerts, which are the unsent ones", f.alerts(), "errors-appeared errors-appeared errors-appeared")
		watchtest.Until(t, "the older runs' overviews", func() bool { return len(watchtest.Must(f.Store.RunsWithoutOverview(t.Context(), 1))(t)) == 0 })
		history := watchtest.Must(f.Store.Runs(t.Context(), 3, 0, 9))(t)
		watchtest.Same(t, "the outage as format 1 saw it", []any{len(history), history[1].Health()}, []any{3, model.Critical})

		dead.Files(map[string][]string{"/blog.xml": nil, "/products.xml": dead.Pages(10, 20)})
		watchtest.Same(t, "a loss beside the dead file", []any{counts(f.again(2)), f.alerts()}, []any{[3]int{10, 0, 15}, "urls-dropped"})
		down.Robots(http.StatusOK, "Sitemap: "+down.URL+"/sitemap.xml\n")
		down.List(append(down.Pages(0, 5), "/relative")...)
		watchtest.Same(t, "back with its old error", []any{counts(f.again(3)), f.alerts(), f.incidents(3)}, []any{[3]int{6, 0, 0}, "errors-cleared", "errors"})

		stop()
		next := watchtest.Must(f.Store.Start(t.Context(), watchtest.Must(f.Store.QueueRun(t.Context(), 1, f.now()))(t)))(t)
		watchtest.Same(t, "days on which the sound sitemap changed", len(next.Memory.ChangedOn), 0)
	})
}
