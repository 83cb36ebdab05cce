package web

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/watch/forecast"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

const sitesPerPage = 50

// health is a site's most serious condition. The values are in order, the worst first.
type health uint8

const (
	unread health = iota
	rejected
	hasErrors
	notChecked
	limitSoon
	stale
	hasWarnings
	waiting
	fine
)

func healthOf(run model.Run, now time.Time) health {
	switch {
	case run.ID == 0:
		return waiting
	case run.Errors > 0 && !run.Complete && run.URLs == 0:
		return unread
	case run.Errors > 0 && slices.ContainsFunc(verdictsOf(run.Outcome), func(v engineStatus) bool { return v.Status == report.Rejected }):
		return rejected
	case run.Errors > 0:
		return hasErrors
	case run.State == model.Failed || !run.Complete:
		return notChecked
	case forecast.Fullness(run.Fullest) >= nearlyFull || isSoon(run.LimitAt, now):
		return limitSoon
	case run.Stale:
		return stale
	case run.Warnings > 0:
		return hasWarnings
	}
	return fine
}

func isSoon(date, now time.Time) bool {
	return !date.IsZero() && model.Day(date)-model.Day(now) <= forecast.SoonDays
}

// Tone is both the CSS class that colours a site and the filter that shows it.
func (h health) Tone() string {
	switch {
	case h <= hasErrors:
		return "error"
	case h <= hasWarnings:
		return "warning"
	case h == waiting:
		return "unknown"
	}
	return "good"
}

type siteRow struct {
	model.Site
	Health health
	// Soon says that the forecast is near enough to warn of.
	Soon bool
}

// Label is the message key for the site's health. The message takes Count.
func (r siteRow) Label() string {
	return [...]string{
		unread: "web.health.unread", rejected: "report.errors", hasErrors: "report.errors", notChecked: "web.health.not-checked",
		limitSoon: "web.health.limit", stale: "web.health.stale", hasWarnings: "report.warnings",
		waiting: "web.health.waiting", fine: "web.health.fine",
	}[r.Health]
}

func (r siteRow) Count() int { return cmp.Or(r.LastRun.Errors, r.LastRun.Warnings) }

func rowOf(site model.Site, now time.Time) siteRow {
	return siteRow{Site: site, Health: healthOf(site.LastRun, now), Soon: isSoon(site.LastRun.LimitAt, now)}
}

func rowsOf(sites []model.Site, now time.Time) []siteRow {
	rows := make([]siteRow, len(sites))
	for i, site := range sites {
		rows[i] = rowOf(site, now)
	}
	return rows
}

func worstFirst(a, b siteRow) int {
	return cmp.Or(
		cmp.Compare(a.Health, b.Health),
		cmp.Compare(b.LastRun.Errors, a.LastRun.Errors),
		cmp.Compare(forecast.Fullness(b.LastRun.Fullest), forecast.Fullness(a.LastRun.Fullest)),
		cmp.Compare(a.URL, b.URL),
	)
}

// toneCounts counts the sites of each tone.
type toneCounts struct {
	All    int
	ByTone map[string]int
}

func (toneCounts) Tones() []string { return []string{"error", "warning", "good"} }

func countByTone(rows []siteRow) toneCounts {
	t := toneCounts{All: len(rows), ByTone: map[string]int{}}
	for _, row := range rows {
		t.ByTone[row.Health.Tone()]++
	}
	return t
}

type overviewView struct {
	Rows           []siteRow
	Counts         toneCounts
	Search, Show   string
	Busy           bool
	From, To, Of   int
	Previous, Next string
	// Added and Known count the new and the already watched sites in the list just submitted.
	Added, Known int
	Notifies     bool
}

func (s *Server) overviewPage(w http.ResponseWriter, r *http.Request) error {
	sites, err := s.Store.Sites(r.Context())
	if err != nil {
		return err
	}
	query := r.URL.Query()
	rows := rowsOf(sites, s.Now())
	view := overviewView{Counts: countByTone(rows), Search: strings.TrimSpace(query.Get("q")), Show: query.Get("show"), Notifies: s.Notifies}
	view.Added, _ = strconv.Atoi(query.Get("added"))
	view.Known, _ = strconv.Atoi(query.Get("known"))
	view.Busy = slices.ContainsFunc(rows, func(row siteRow) bool { return row.Busy })

	search := strings.ToLower(view.Search)
	rows = slices.DeleteFunc(rows, func(row siteRow) bool {
		return view.Show != "" && view.Show != row.Health.Tone() ||
			search != "" && !strings.Contains(strings.ToLower(row.URL+" "+siteName(row.URL)), search)
	})
	slices.SortFunc(rows, worstFirst)

	page, _ := strconv.Atoi(query.Get("page"))
	last := max((len(rows)+sitesPerPage-1)/sitesPerPage, 1)
	page = min(max(page, 1), last)
	link := func(page int) string {
		return "/sites?" + url.Values{"q": {view.Search}, "show": {view.Show}, "page": {strconv.Itoa(page)}}.Encode()
	}
	if page > 1 {
		view.Previous = link(page - 1)
	}
	if page < last {
		view.Next = link(page + 1)
	}
	view.From = (page-1)*sitesPerPage + 1
	view.To = min(page*sitesPerPage, len(rows))
	view.Of = len(rows)
	view.Rows = rows[view.From-1 : view.To]
	return s.show(w, r, http.StatusOK, "sites", view)
}
