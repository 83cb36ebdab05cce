// Package alert decides what has changed since a site's last run, and words the
// alerts that follow. It does no I/O: package notify delivers them.
package alert

import (
	"maps"
	"slices"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/forecast"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

const (
	// A drop is the loss of more than one URL in dropOneIn.
	dropOneIn = 10
	// rewarnDays without a near forecast let a file be warned of again, so
	// that one which wavers around forecast.SoonDays alerts once.
	rewarnDays = 14

	// A sitemap is stale when it changed on at least staleAfterChanges days,
	// and has now rested staleFactor times its longest rest between them, and
	// at least staleMinDays.
	staleAfterChanges = 3
	staleFactor       = 3
	staleMinDays      = 7
	rememberedChanges = 10
)

// Observation is what a run saw.
type Observation struct {
	Site    model.Site
	At      time.Time
	Reports map[words.Lang]*report.Report
	// Removed counts the URLs that are gone, of the Before that the last complete run had.
	Removed, Before int
	// Complete says that the run saw every listed URL. ContentHash then stands for them and their dates.
	Complete    bool
	ContentHash string
	// Reaches has the forecasts, by file.
	Reaches map[string]forecast.Reach
}

// Review is how an observation differs from what was remembered.
type Review struct {
	New, Resolved []model.FindingKey
	Alerts        []model.Alert
	// AlertState is for the next run.
	AlertState model.AlertState
}

// Compare raises at most one alert for each event. A site's first run is
// compared with a clean one, so errors that it starts with are told too.
func Compare(before model.AlertState, seen Observation) Review {
	r := Review{AlertState: before}
	r.AlertState.OpenFindings, r.New, r.Resolved = compareFindings(before.OpenFindings, seen)
	raise := func(event model.Event, text func(words.Lang) []string) {
		r.Alerts = append(r.Alerts, model.Alert{Event: event, Texts: inEachLanguage(text)})
	}

	if appeared := only(r.New, isError); len(appeared) > 0 {
		raise(model.ErrorsAppeared, func(lang words.Lang) []string { return seen.tellAppeared(lang, appeared) })
	}
	if cleared := only(r.Resolved, isError); len(cleared) > 0 {
		left := len(only(keysOf(r.AlertState.OpenFindings), isError))
		raise(model.ErrorsCleared, func(lang words.Lang) []string { return seen.tellCleared(lang, cleared, left) })
	}
	if seen.Removed*dropOneIn > seen.Before {
		raise(model.URLsDropped, seen.tellDropped)
	}
	near := only(r.New, func(key model.FindingKey) bool { return key.Rule == catalogue.NearLimit.ID })
	if soon := r.newlySoon(seen); len(near)+len(soon) > 0 {
		raise(model.LimitApproaching, func(lang words.Lang) []string { return seen.tellApproaching(lang, near, soon) })
	}
	if rested, stale := r.noteContent(seen); stale && !before.Stale {
		raise(model.SitemapStale, func(lang words.Lang) []string { return seen.tellStale(lang, rested) })
	}
	return r
}

// newlySoon lists the files whose forecast has just come within forecast.SoonDays.
func (r *Review) newlySoon(seen Observation) (files []string) {
	today := model.Day(seen.At)
	warned := map[string]int{}
	for file, day := range r.AlertState.LimitWarnedOn {
		if today-day < rewarnDays {
			warned[file] = day
		}
	}
	for _, file := range slices.Sorted(maps.Keys(seen.Reaches)) {
		if seen.Reaches[file].Days > forecast.SoonDays || seen.ignores(catalogue.NearLimit.ID) {
			continue
		}
		if _, told := warned[file]; !told && !r.wasToldNear(file) {
			files = append(files, file)
		}
		warned[file] = today
	}
	r.AlertState.LimitWarnedOn = warned
	return files
}

// wasToldNear reports whether an earlier run found the file near its limit.
func (r *Review) wasToldNear(file string) bool {
	return slices.ContainsFunc(r.AlertState.OpenFindings, func(open model.OpenFinding) bool {
		return open.Rule == catalogue.NearLimit.ID && slices.Contains(open.Files, file) && !slices.Contains(r.New, open.FindingKey)
	})
}

// noteContent follows the sitemap's rhythm of change.
func (r *Review) noteContent(seen Observation) (restedDays int, stale bool) {
	if !seen.Complete {
		return 0, false
	}
	m := &r.AlertState
	today := model.Day(seen.At)
	if m.ContentHash != "" && m.ContentHash != seen.ContentHash && !slices.Contains(m.ChangedOn, today) {
		days := append(slices.Clone(m.ChangedOn), today)
		m.ChangedOn = days[max(len(days)-rememberedChanges, 0):]
	}
	m.ContentHash = seen.ContentHash
	m.Stale = false
	if len(m.ChangedOn) < staleAfterChanges {
		return 0, false
	}
	longestRest := 0
	for i, day := range m.ChangedOn[1:] {
		longestRest = max(longestRest, day-m.ChangedOn[i])
	}
	restedDays = today - m.ChangedOn[len(m.ChangedOn)-1]
	m.Stale = restedDays >= max(staleMinDays, staleFactor*longestRest)
	return restedDays, m.Stale
}

func (o Observation) ignores(rule string) bool { return slices.Contains(o.Site.Settings.Ignore, rule) }

func isError(key model.FindingKey) bool { return key.Severity == report.Error }

func only(keys []model.FindingKey, keep func(model.FindingKey) bool) []model.FindingKey {
	return slices.DeleteFunc(slices.Clone(keys), func(key model.FindingKey) bool { return !keep(key) })
}
