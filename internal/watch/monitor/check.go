package monitor

import (
	"context"
	"errors"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/incident"
	"github.com/sitemapctl/sitemapctl/internal/watch/listing"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/store"
	"github.com/sitemapctl/sitemapctl/report"
)

// check audits a site and compares what it found with the site's past.
func (m *Monitor) check(ctx context.Context, run *store.ActiveRun, options audit.Options, reader *reader) (store.Result, error) {
	state := incident.State{Memory: run.Memory, Incidents: run.Site.Incidents}
	last, err := m.lastRunToInherit(ctx, run, &state)
	if err != nil {
		return store.Result{}, err
	}
	options.Now = m.Now
	known := state.Memory
	if last != nil {
		known.Faults = last.Faults() // The pages of the faults that will be inherited must be fetched again.
	}
	read, err := reader.read(ctx, run.Site, known, options)
	if err != nil {
		return store.Result{}, err
	}
	seen := incident.Observation{Site: run.Site, Run: run.RunID, At: m.Now()}
	read.observe(&seen)
	seen.Pages.ListsOwn = slices.Contains(read.urls.origins, originOf(seen.Robots.Source))
	result := resultOf(read, seen)
	if last != nil {
		inherited := incident.Inherit(state, *last, seen)
		state, result.Steps = inherited.State, inherited.Steps
	}
	files := incident.NextFiles(state.Files, seen)
	if err := m.measure(ctx, files, &seen, &result); err != nil {
		return store.Result{}, err
	}
	comparison, err := m.observeURLs(ctx, run, read, incident.KeptFiles(state.Files, files, seen), &state, &seen, &result)
	if err != nil {
		return store.Result{}, err
	}
	next := incident.Next(state, seen)
	if comparison != nil {
		result.Listing = comparison.Stored(next.KeepsMissing, next.Dropped)
	}
	result.Memory = next.State.Memory
	result.Steps = append(result.Steps, next.Steps...)
	result.Alerts = next.Alerts
	outcome := &result.Outcome
	outcome.New, outcome.Resolved, outcome.Stale = next.New, next.Resolved, next.State.Stale
	outcome.HomeDown = slices.ContainsFunc(next.State.Incidents, func(i model.Incident) bool {
		return i.Kind == model.HomeIncident && i.Health == model.Critical && seen.Home.Answer != incident.HomeWorks
	})
	for _, found := range result.Reports {
		keepFewExamples(found, options.MaxExamples)
	}
	outcome.Carried = carriedIn(files, seen.Reports[words.English])
	if seen.Pages.Sample > 0 {
		outcome.Round = read.sample.round
		result.Memory.Sampled = read.sample.takenAfter(state.Sampled, files)
	}
	return result, nil
}

// lastRunToInherit is the last run of a site whose memory is of format 1, or was damaged. Otherwise it is nil.
func (m *Monitor) lastRunToInherit(ctx context.Context, run *store.ActiveRun, state *incident.State) (*incident.Observation, error) {
	done := run.Site.LastDone
	if state.ByFile || done.ID == 0 {
		return nil, nil
	}
	state.WasRead = run.HasURLs
	last := &incident.Observation{Site: run.Site, Run: done.ID, At: done.FinishedAt, Reports: map[words.Lang]*report.Report{}}
	for _, lang := range words.Langs {
		found, err := m.Store.Report(ctx, done.ID, lang)
		if errors.Is(err, model.ErrDamaged) || errors.Is(err, model.ErrNotFound) {
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		last.Reports[lang] = found
	}
	state.Robots.Named = incident.NamedIn(last.Reports[words.English])
	state.Robots.Seen = len(state.Robots.Named) > 0
	return last, nil
}

// observeURLs compares the run's URLs with the stored ones, and notes why the site was not
// fully watched, if it was not. It gives nil if the URLs were not compared.
func (m *Monitor) observeURLs(ctx context.Context, run *store.ActiveRun, read *reading, kept map[string]bool, state *incident.State, seen *incident.Observation, result *store.Result) (*listing.Comparison, error) {
	if run.MemoryIsDamaged {
		seen.Failure = new(words.New("alert.why.memory"))
	}
	if seen.ReadNothing() {
		return nil, nil
	}
	if seen.Reports[words.English].Summary.Interrupted {
		seen.Failure = new(words.New("alert.why.too-slow"))
	}
	if read.urls.overflowed() {
		seen.Failure = new(words.New("alert.why.too-many"))
		return nil, nil
	}
	comparison, err := m.compareURLs(ctx, run, read.urls, kept, state)
	if errors.Is(err, model.ErrDamaged) {
		m.Log.Error("the stored URLs are damaged, so this run is the new baseline", "site", run.Site.URL, "error", err)
		seen.Failure = new(words.New("alert.why.damaged"))
	} else if err != nil {
		return nil, err
	}
	if comparison == nil {
		result.Listing = read.urls.builder.Stored()
		state.ForgetURLs()
		return nil, nil
	}
	seen.URLs = &incident.URLs{Before: comparison.Before, Now: comparison.Now, Removed: comparison.Lost, Missing: comparison.Missing}
	result.Added, result.Removed = comparison.Added, comparison.Removed
	result.Outcome.Added, result.Outcome.Removed = result.Added.Len(), result.Removed.Len()
	return comparison, nil
}

func resultOf(read *reading, seen incident.Observation) store.Result {
	found := seen.Reports[words.English]
	summary := found.Summary
	result := store.Result{Reports: map[string]*report.Report{}, Overview: overviewOf(found)}
	result.At = seen.At
	result.Outcome = model.Outcome{Complete: summary.Complete && !summary.Interrupted, URLs: summary.URLs, Errors: summary.Errors, Warnings: summary.Warnings}
	result.Outcome.Partial = !result.Outcome.Complete && !seen.ReadNothing()
	for lang, inLang := range seen.Reports {
		result.Reports[lang.String()] = inLang
	}
	if robots := ownRobots(read.Inventory); robots != nil && seen.Robots.Trouble == nil {
		result.Robots = robots.Text
	}
	return result
}

// keepFewExamples drops the examples that only the comparison of the runs needed.
func keepFewExamples(found *report.Report, most int) {
	for _, file := range found.Files {
		for i, finding := range file.Findings {
			if most > 0 && len(finding.Examples) > most {
				file.Findings[i].Examples = finding.Examples[:most]
			}
		}
	}
}

func overviewOf(found *report.Report) model.Overview { return model.Overview(render.OverviewOf(found)) }

// carriedIn counts the entries that the files had in earlier runs and that this run could not read.
func carriedIn(files map[string]model.FileState, found *report.Report) (carried int) {
	read := map[string]int{}
	for _, file := range found.Files {
		read[file.Source] = file.Entries
	}
	for source, file := range files {
		carried += max(file.Entries-read[source], 0)
	}
	return carried
}
