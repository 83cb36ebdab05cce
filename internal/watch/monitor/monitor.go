// Package monitor runs each watched site when it is due, records what it
// found, and sends the alerts that follow.
package monitor

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/site/panics"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/notify"
	"github.com/sitemapctl/sitemapctl/internal/watch/queue"
	"github.com/sitemapctl/sitemapctl/internal/watch/store"
)

const (
	defaultHeartbeat = 2 * time.Second
	// maxOpenRuns is how many runs a process holds at once. Most of them only wait: see readSlots.
	maxOpenRuns = 128
	// maxAttempts ends a run that keeps meeting a fault, or killing its process.
	maxAttempts = 5
	// runTimeout cuts a run short. What it had found by then is recorded.
	runTimeout = time.Hour
)

// Monitor works the queue of a store. Any number may share a database.
type Monitor struct {
	Store *store.Store
	Log   *slog.Logger
	// Fetch is how sites are fetched. They are always treated as untrusted, whatever it says.
	Fetch  fetch.Options
	Notify []notify.Destination
	// Lang is the language of the alerts that this process sends.
	Lang words.Lang
	Now  func() time.Time
	// Heartbeat is how often due sites and dead processes are looked for. Zero means every 2 seconds.
	Heartbeat time.Duration
}

// Start works until ctx ends. The function that it returns waits until every
// run has been finished or put back for the next process.
func (m *Monitor) Start(ctx context.Context) (wait func(), err error) {
	slots := newReadSlots()
	worker := queue.Worker{
		Run:       func(ctx context.Context, id int64) error { return m.work(ctx, id, slots) },
		MaxRuns:   maxOpenRuns,
		FindAlert: m.Store.Alert,
		Send:      map[string]func(context.Context, model.Alert) error{},
		Heartbeat: cmp.Or(m.Heartbeat, defaultHeartbeat),
	}
	for _, destination := range m.Notify {
		worker.Send[destination.Fingerprint] = func(ctx context.Context, a model.Alert) error { return m.send(ctx, destination, a) }
	}
	waitForJobs, err := m.Store.Queue().Work(ctx, worker)
	if err != nil {
		return nil, err
	}
	scheduled := make(chan struct{})
	go func() {
		defer close(scheduled)
		m.schedule(ctx, worker.Heartbeat)
	}()
	return func() {
		<-scheduled
		waitForJobs()
	}, nil
}

// schedule queues the sites that are due. Their due times are in the database,
// so a restart does not change them.
func (m *Monitor) schedule(ctx context.Context, interval time.Duration) {
	for {
		if err := m.Store.QueueDue(ctx, m.Now()); err != nil && ctx.Err() == nil {
			m.Log.Error("cannot queue the sites that are due", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(interval):
		}
	}
}

func (m *Monitor) work(ctx context.Context, runID int64, slots readSlots) error {
	lease := slots.acquire(ctx)
	defer lease.release()
	run, err := m.Store.Start(ctx, runID)
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	log := m.Log.With("site", run.Site.URL, "run", runID)
	if run.Attempt > maxAttempts {
		log.Error("run given up", "attempts", maxAttempts)
		return m.Store.Fail(ctx, run, m.Now())
	}
	began := time.Now()
	var result store.Result
	if crash := panics.Catch(func() { result, err = m.check(ctx, run, lease) }); crash != nil {
		// A panic is a bug that the same site would set off again, so the run is not retried.
		log.Error("run panicked", "panic", crash.Value, "stack", crash.Stack)
		ctx, cancel := cleanupContext(ctx)
		defer cancel()
		return m.Store.Fail(ctx, run, m.Now())
	}
	if err == nil {
		err = m.Store.Finish(ctx, run, result)
	}
	switch {
	case err == nil:
		log.Info("run done", "urls", result.Outcome.URLs, "errors", result.Outcome.Errors, "alerts", len(result.Alerts),
			"took", time.Since(began).Round(time.Millisecond))
	case errors.Is(ctx.Err(), context.Canceled):
		cleanup, cancel := cleanupContext(ctx)
		defer cancel()
		return errors.Join(ctx.Err(), m.Store.Release(cleanup, run))
	}
	return err
}

// cleanupContext leaves time to record how a run ended, even while the process is stopping.
func cleanupContext(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), 30*time.Second)
}

func (m *Monitor) send(ctx context.Context, to notify.Destination, a model.Alert) error {
	log := m.Log.With("site", a.SiteURL, "event", a.Event, "to", to.Name)
	err := to.Send(ctx, a, m.Lang)
	if err == nil {
		log.Info("alert sent")
	} else if ctx.Err() == nil {
		log.Warn("alert not sent", "error", err)
	}
	return err
}
