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
	// A file can raise a second limit alert only after rewarnDays with no near
	// forecast, so a forecast that wavers around forecast.SoonDays alerts once.
	rewarnDays = 14

	// A sitemap is stale when it changed on at least staleAfterChanges days, and
	// has since been unchanged for staleFactor times the longest gap between
	// those days, and for at least staleMinDays.
	staleAfterChanges = 3
	staleFactor       = 3
	staleMinDays      = 7
	maxStoredChanges  = 10
)

// Observation is what a run saw.
type Observation struct {
	Site    model.Site
	At      time.Time
	Reports map[words.Lang]*report.Report
	// Before counts the URLs of the last complete run, and Removed those of them that are gone.
	Removed, Before int
	// Complete says that the run saw every listed URL. Only then is ContentHash set.
	Complete    bool
	ContentHash string
	// Predictions has the forecasts, by file.
	Predictions map[string]forecast.Prediction
}

// Review is how an observation differs from the state that earlier runs left.
type Review struct {
	New, Resolved []model.FindingKey
	Alerts        []model.Alert
	// AlertState is for the next run.
	AlertState model.AlertState
}

// Compare raises at most one alert for each event. A site's first run is
// compared with a clean one, so errors that it starts with raise an alert too.
func Compare(before model.AlertState, seen Observation) Review {
	r := Review{AlertState: before}
	r.AlertState.OpenFindings, r.New, r.Resolved = compareFindings(before.OpenFindings, seen)
	raise := func(event model.Event, text func(words.Lang) []string) {
		r.Alerts = append(r.Alerts, model.Alert{Event: event, Texts: inEachLanguage(text)})
	}

	if appeared := filterKeys(r.New, isError); len(appeared) > 0 {
		raise(model.ErrorsAppeared, func(lang words.Lang) []string { return seen.describeAppeared(lang, appeared) })
	}
	if cleared := filterKeys(r.Resolved, isError); len(cleared) > 0 {
		left := len(filterKeys(keysOf(r.AlertState.OpenFindings), isError))
		raise(model.ErrorsCleared, func(lang words.Lang) []string { return seen.describeCleared(lang, cleared, left) })
	}
	if seen.Removed*dropOneIn > seen.Before {
		raise(model.URLsDropped, seen.describeDropped)
	}
	near := filterKeys(r.New, func(key model.FindingKey) bool { return key.Rule == catalogue.NearLimit.ID })
	if soon := r.updateLimitWarnings(seen); len(near)+len(soon) > 0 {
		raise(model.LimitApproaching, func(lang words.Lang) []string { return seen.describeApproaching(lang, near, soon) })
	}
	if unchangedDays, stale := r.updateStaleness(seen); stale && !before.Stale {
		raise(model.SitemapStale, func(lang words.Lang) []string { return seen.describeStale(lang, unchangedDays) })
	}
	return r
}

// updateLimitWarnings records the files whose forecast is within forecast.SoonDays,
// and returns those for which that is news.
func (r *Review) updateLimitWarnings(seen Observation) (files []string) {
	today := model.Day(seen.At)
	warned := map[string]int{}
	for file, day := range r.AlertState.LimitWarnedOn {
		if today-day < rewarnDays {
			warned[file] = day
		}
	}
	for _, file := range slices.Sorted(maps.Keys(seen.Predictions)) {
		if seen.Predictions[file].Days > forecast.SoonDays || seen.ignores(catalogue.NearLimit.ID) {
			continue
		}
		if _, wasWarned := warned[file]; !wasWarned && !r.wasAlreadyNearLimit(file) {
			files = append(files, file)
		}
		warned[file] = today
	}
	r.AlertState.LimitWarnedOn = warned
	return files
}

// wasAlreadyNearLimit reports whether an earlier run found the file near its limit.
func (r *Review) wasAlreadyNearLimit(file string) bool {
	return slices.ContainsFunc(r.AlertState.OpenFindings, func(open model.OpenFinding) bool {
		return open.Rule == catalogue.NearLimit.ID && slices.Contains(open.Files, file) && !slices.Contains(r.New, open.FindingKey)
	})
}

// updateStaleness records whether the content changed today, and reports whether
// it has been unchanged for unusually long.
func (r *Review) updateStaleness(seen Observation) (unchangedDays int, stale bool) {
	if !seen.Complete {
		return 0, false
	}
	state := &r.AlertState
	today := model.Day(seen.At)
	if state.ContentHash != "" && state.ContentHash != seen.ContentHash && !slices.Contains(state.ChangedOn, today) {
		days := append(slices.Clone(state.ChangedOn), today)
		state.ChangedOn = days[max(len(days)-maxStoredChanges, 0):]
	}
	state.ContentHash = seen.ContentHash
	state.Stale = false
	if len(state.ChangedOn) < staleAfterChanges {
		return 0, false
	}
	longestGap := 0
	for i, day := range state.ChangedOn[1:] {
		longestGap = max(longestGap, day-state.ChangedOn[i])
	}
	unchangedDays = today - state.ChangedOn[len(state.ChangedOn)-1]
	state.Stale = unchangedDays >= max(staleMinDays, staleFactor*longestGap)
	return unchangedDays, state.Stale
}

func (o Observation) ignores(rule string) bool { return slices.Contains(o.Site.Settings.Ignore, rule) }

func isError(key model.FindingKey) bool { return key.Severity == report.Error }

func filterKeys(keys []model.FindingKey, keep func(model.FindingKey) bool) []model.FindingKey {
	return slices.DeleteFunc(slices.Clone(keys), func(key model.FindingKey) bool { return !keep(key) })
}
