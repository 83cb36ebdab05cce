package web

import (
	"bytes"
	"fmt"
	"net/http"
	"runtime/metrics"
	"strconv"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/watch/forecast"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

func (s *Server) health(w http.ResponseWriter, r *http.Request) error {
	if s.Store.Health(r.Context()) != nil {
		return refuse(http.StatusServiceUnavailable, "web.error.database")
	}
	return writeJSON(w, http.StatusOK, map[string]string{"status": "ok"})
}

// exposition is Prometheus's text format. Prometheus's client library would add over a
// millisecond to the start of every command, and all our gauges come from the database
// anyway. The tests check the output with Prometheus's own parser.
type exposition struct {
	bytes.Buffer
	name string
}

func (e *exposition) gauge(name, help string) *exposition {
	e.name = "sitemapctl_" + name
	fmt.Fprintf(e, "# HELP %s %s\n# TYPE %[1]s gauge\n", e.name, help)
	return e
}

func (e *exposition) sample(labels string, value float64) {
	fmt.Fprintf(e, "%s%s %s\n", e.name, labels, strconv.FormatFloat(value, 'f', -1, 64))
}

func label(name, value string) string {
	if strings.ContainsAny(value, "\\\"\n") {
		value = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(value)
	}
	return "{" + name + `="` + value + `"}`
}

// siteSeries adds the id to an address that is masked, since two sites may differ only in their tokens.
func siteSeries(site model.Site) string {
	if masked := weburl.MaskTokens(site.URL); masked != site.URL {
		return label("site", masked+"#"+strconv.FormatInt(site.ID, 10))
	}
	return label("site", site.URL)
}

// metrics describes the whole database, so workers need no port of their own.
func (s *Server) metrics(w http.ResponseWriter, r *http.Request) error {
	sites, err := s.Store.Sites(r.Context())
	if err != nil {
		return err
	}
	backlog, err := s.Store.Backlog(r.Context())
	if err != nil {
		return err
	}
	memory := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(memory)

	var e exposition
	e.gauge("build_info", "The release that answers.").sample(label("version", s.Version), 1)
	e.gauge("memory_bytes", "Memory that this process's Go runtime holds.").sample("", float64(memory[0].Value.Uint64()-memory[1].Value.Uint64()))
	e.gauge("checks_in_flight", "Checks that this process is making for a page or the API.").sample("", float64(len(s.jobs.slots)))
	e.gauge("workers", "Processes that work the queue, this one included.").sample("", float64(backlog.Workers))
	e.gauge("runs", "Runs that are not finished.").sample(label("state", string(model.Queued)), float64(backlog.Queued))
	e.sample(label("state", string(model.Running)), float64(backlog.Running))
	e.gauge("alerts_unsent", "Deliveries of alerts that are waiting or being retried.").sample("", float64(backlog.Unsent))
	e.gauge("sites", "Sites that are watched.").sample("", float64(len(sites)))

	e.gauge("site_health", "The site's health: 0 is critical, 1 attention, 2 unknown and 3 ok.")
	for _, site := range sites {
		e.sample(siteSeries(site), float64(site.Health().Rank()))
	}

	perSite := func(name, help string, value func(model.Run) (float64, bool)) {
		e.gauge("site_"+name, help)
		for _, site := range sites {
			if x, known := value(site.LastDone); known && site.LastDone.ID != 0 {
				e.sample(siteSeries(site), x)
			}
		}
	}
	perSite("last_run_timestamp_seconds", "When the site's last run was done.",
		func(run model.Run) (float64, bool) { return float64(run.FinishedAt.Unix()), true })
	perSite("errors", "Findings that are errors, in the last run.",
		func(run model.Run) (float64, bool) { return float64(run.Errors), true })
	perSite("warnings", "Findings that are warnings, in the last run.",
		func(run model.Run) (float64, bool) { return float64(run.Warnings), true })
	perSite("urls", "URLs at the last run, with those of unread files carried forward.",
		func(run model.Run) (float64, bool) {
			urls, ok := run.Known()
			return float64(urls), ok || urls > 0
		})
	perSite("limit_ratio", "Share of its limit that the fullest file uses, shards aside.",
		func(run model.Run) (float64, bool) { return forecast.Fullness(run.Fullest), run.Fullest.Bytes > 0 })
	return send(w, http.StatusOK, "text/plain; version=0.0.4; charset=utf-8", e.Bytes())
}
