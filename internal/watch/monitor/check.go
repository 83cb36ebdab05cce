package monitor

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/alert"
	"github.com/sitemapctl/sitemapctl/internal/watch/forecast"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/store"
	"github.com/sitemapctl/sitemapctl/report"
)

// check audits a site and compares what it found with the site's past.
func (m *Monitor) check(ctx context.Context, run *store.ActiveRun, lease *slotLease) (store.Result, error) {
	options, err := AuditOptions(run.Site.Settings, m.Fetch)
	if err != nil {
		return store.Result{}, err
	}
	urls := newURLCollector(lease.renew)
	options.Now = m.Now
	options.OnEntry = urls.add
	options.Revisit = alert.PagesToRevisit(run.AlertState)
	limited, cancel := context.WithTimeout(ctx, runTimeout)
	defer cancel()
	audited, err := audit.Run(limited, run.Site.URL, options)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return store.Result{}, err
	}
	lease.hold()

	seen := alert.Observation{Site: run.Site, At: m.Now(), Reports: map[words.Lang]*report.Report{}}
	result := store.Result{At: seen.At, Reports: map[string]*report.Report{}}
	for _, lang := range words.Langs {
		seen.Reports[lang] = audited.Report(lang)
		result.Reports[lang.String()] = seen.Reports[lang]
	}
	found := seen.Reports[words.English]
	result.Outcome = outcomeOf(found)
	if result.Outcome.Complete {
		seen.Complete = true
		seen.ContentHash = urls.contentHash()
	}
	if urls.overflowed() {
		m.Log.Warn("too many URLs to tell which were added or removed", "site", run.Site.URL)
	} else if seen.Complete {
		result.URLs = urls.builder.Build()
		if err := m.compareURLs(ctx, run, &result, &seen); err != nil {
			return store.Result{}, err
		}
	}
	if err := m.forecast(ctx, found, &result, &seen); err != nil {
		return store.Result{}, err
	}
	review := alert.Compare(run.AlertState, seen)
	result.AlertState = review.AlertState
	result.Alerts = review.Alerts
	result.Outcome.New = review.New
	result.Outcome.Resolved = review.Resolved
	result.Outcome.Stale = review.AlertState.Stale
	return result, nil
}

func (m *Monitor) compareURLs(ctx context.Context, run *store.ActiveRun, result *store.Result, seen *alert.Observation) error {
	before, err := m.Store.LastURLs(ctx, run)
	if errors.Is(err, model.ErrNotFound) {
		return nil // the first complete run
	}
	if err != nil {
		return err
	}
	before, wasOutdated := before.WithCurrentKeys()
	if wasOutdated {
		// The stored hash is of the outdated keys, so it would differ although nothing has changed.
		run.AlertState.ContentHash = ""
	}
	result.Added = result.URLs.Without(before)
	result.Removed = before.Without(result.URLs)
	result.Outcome.Added = result.Added.Len()
	result.Outcome.Removed = result.Removed.Len()
	seen.Before = before.Len()
	seen.Removed = result.Outcome.Removed
	return nil
}

func (m *Monitor) forecast(ctx context.Context, found *report.Report, result *store.Result, seen *alert.Observation) error {
	sizes := map[string]model.Size{}
	for _, file := range found.Files {
		if size, ok := forecast.SizeOf(file); ok {
			sizes[file.Source] = size
		}
	}
	if len(sizes) == 0 {
		return nil
	}
	fullest := slices.SortedFunc(maps.Keys(sizes), func(a, b string) int {
		return cmp.Or(cmp.Compare(forecast.Fullness(sizes[b]), forecast.Fullness(sizes[a])), cmp.Compare(a, b))
	})
	for _, file := range fullest[min(len(fullest), forecast.MaxFiles):] {
		delete(sizes, file)
	}
	result.Sizes = sizes
	result.Outcome.Fullest = sizes[fullest[0]]

	history, err := m.Store.Sizes(ctx, seen.Site.ID)
	if err != nil {
		return err
	}
	today := model.Day(seen.At)
	history = slices.DeleteFunc(history, func(day model.DaySizes) bool { return day.Day >= today })
	history = append(history, model.DaySizes{Day: today, Files: sizes})
	seen.Predictions = map[string]forecast.Prediction{}
	for file := range sizes {
		if prediction, ok := forecast.ForFile(history, file); ok {
			seen.Predictions[file] = prediction
			if first := &result.Outcome.LimitAt; first.IsZero() || prediction.Date.Before(*first) {
				*first = prediction.Date
			}
		}
	}
	return nil
}

func outcomeOf(found *report.Report) model.Outcome {
	bestFirst := []report.Status{report.Accepted, report.Unknown, report.Partial, report.Stopped, report.Rejected}
	verdicts := map[report.Engine]report.Status{}
	for _, file := range found.Files {
		for engine, verdict := range file.Verdicts {
			if slices.Index(bestFirst, verdict.Status) > slices.Index(bestFirst, verdicts[engine]) {
				verdicts[engine] = verdict.Status
			}
		}
	}
	summary := found.Summary
	return model.Outcome{
		Complete: summary.Complete && !summary.Interrupted,
		URLs:     summary.URLs, Errors: summary.Errors, Warnings: summary.Warnings,
		Verdicts: verdicts,
	}
}
