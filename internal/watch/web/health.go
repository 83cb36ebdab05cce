package web

import (
	"cmp"
	"slices"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/watch/forecast"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

// status is a site's health in a few words. Label is a message key that takes Count.
type status struct {
	Health model.Health
	Label  string
	Count  int
}

func (s status) Tone() string { return s.Health.Tone() }

// statusOfRun has the counts of the run's report.
func statusOfRun(run model.Run) status {
	shown := run.Shown()
	s := status{Health: run.Health(), Label: "web.health.fine"}
	switch {
	case run.ID == 0:
		s.Label = "web.health.waiting"
	case run.State != model.Done:
		s.Label = "web.state." + string(run.State)
	case shown.Errors > 0 && !run.Complete && run.URLs == 0:
		s.Label = "web.health.unread"
	case run.HomeDown:
		s.Label = "web.kind.home-page"
	case shown.Errors > 0:
		s.Label, s.Count = "report.errors", shown.Errors
	case s.Health == model.Unknown:
		s.Label = "web.health.not-checked"
	case hasLosses(shown):
		s.Label = "web.health.ignored"
	case shown.Warnings > 0:
		s.Label, s.Count = "report.warnings", shown.Warnings
	case s.Health != model.OK:
		s.Label = "web.health.not-checked"
	}
	return s
}

func hasLosses(shown model.Overview) bool {
	for _, verdict := range shown.Verdicts {
		if verdict != report.Accepted && verdict != report.Unknown {
			return true
		}
	}
	return false
}

// gravestFirst orders the kinds of incident that can give a site its label.
var gravestFirst = []model.IncidentKind{
	model.OutageIncident, model.DropIncident, model.ErrorsIncident, model.HomeIncident, model.RobotsIncident, model.PagesIncident,
	model.FailureIncident, model.LimitIncident, model.StaleIncident,
}

type siteRow struct {
	model.Site
	Status status
	// IsNew says that an incident opened or grew today, and has not been acknowledged.
	IsNew bool
	// Soon says that the forecast is near enough to warn of.
	Soon bool
	// gravity is the place in gravestFirst of the site's gravest open incident.
	gravity int
}

func rowOf(site model.Site, now time.Time) siteRow {
	row := siteRow{Site: site, Status: statusOfRun(site.LastRun), Soon: isSoon(site.LastDone.LimitAt, now), gravity: len(gravestFirst)}
	row.Status.Health = site.Health()
	for _, incident := range site.Incidents {
		if incident.State == model.Open {
			row.IsNew = row.IsNew || isToday(incident.WorsenedAt, now)
			if place := slices.Index(gravestFirst, incident.Kind); place >= 0 {
				row.gravity = min(row.gravity, place)
			}
		}
	}
	if row.gravity == len(gravestFirst) {
		return row
	}
	// A home page that is down gives the label, and then lost URLs do. Otherwise the report's errors give it, and an incident gives it only when there are none.
	kind := gravestFirst[row.gravity]
	hasErrors := site.LastRun.Shown().Errors > 0
	switch {
	case site.LastRun.HomeDown:
	case kind == model.DropIncident:
		row.Status.Label = "web.health.dropped"
	case hasErrors || site.LastRun.State == model.Failed:
	case kind == model.OutageIncident || kind == model.ErrorsIncident:
		if site.LastRun.Health() == model.OK {
			row.Status.Label = "web.health.unsettled"
		}
	default:
		row.Status.Label = "web.kind." + string(kind)
	}
	return row
}

func rowsOf(sites []model.Site, now time.Time) []siteRow {
	rows := make([]siteRow, len(sites))
	for i, site := range sites {
		rows[i] = rowOf(site, now)
	}
	return rows
}

func isToday(t, now time.Time) bool {
	year, month, day := now.Date()
	return !t.Before(time.Date(year, month, day, 0, 0, 0, 0, now.Location()))
}

func isSoon(date, now time.Time) bool {
	return !date.IsZero() && model.Day(date)-model.Day(now) <= forecast.SoonDays
}

func worstFirst(a, b siteRow) int {
	order := cmp.Or(
		cmp.Compare(a.Status.Health.Rank(), b.Status.Health.Rank()),
		findings.TrueFirst(a.IsNew, b.IsNew),
		cmp.Compare(a.gravity, b.gravity),
	)
	if order != 0 {
		return order
	}
	return cmp.Or(
		cmp.Compare(b.LastRun.Shown().Errors, a.LastRun.Shown().Errors),
		cmp.Compare(forecast.Fullness(b.LastRun.Fullest), forecast.Fullness(a.LastRun.Fullest)),
		cmp.Compare(a.URL, b.URL),
	)
}

// toneCounts counts the sites of each tone.
type toneCounts struct {
	All    int
	ByTone map[string]int
}

// Tones lists the tones to offer as filters. It leaves out "unknown" while no site has that health.
func (t toneCounts) Tones() (tones []string) {
	for _, health := range model.Healths {
		if tone := health.Tone(); health != model.Unknown || t.ByTone[tone] > 0 {
			tones = append(tones, tone)
		}
	}
	return tones
}

func countByTone(rows []siteRow) toneCounts {
	t := toneCounts{All: len(rows), ByTone: map[string]int{}}
	for _, row := range rows {
		t.ByTone[row.Status.Tone()]++
	}
	return t
}
