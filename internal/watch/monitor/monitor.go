// Package monitor runs each watched site when it is due, records what it
// found, and sends the alerts that follow.
package monitor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/engines/consoles"
	"github.com/sitemapctl/sitemapctl/internal/render"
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
	// maxSlowRuns is how many slow runs it holds besides. Those were stopped and queued again, to make room for others.
	maxSlowRuns = 512
	// maxAttempts ends a run that keeps failing, or that keeps killing its process.
	maxAttempts = 5
	// runTimeout cuts a run short. What it had found by then is recorded.
	runTimeout = time.Hour
)

// Monitor takes jobs from a store's queue and does them. Any number of monitors may share a database.
type Monitor struct {
	Store *store.Store
	Log   *slog.Logger
	// Fetch is how sites are fetched. They are always treated as untrusted, whatever it says.
	Fetch  fetch.Options
	Notify []notify.Destination
	// Mail sends to the clients' mailboxes. It may be nil.
	Mail *notify.MailServer
	// Look has the brand, logo and version for the monthly reports.
	Look render.Options
	// Lang is the language of the alerts that this process sends.
	Lang words.Lang
	// Consoles may be empty.
	Consoles consoles.Credentials
	// PublicURL is where people reach the service, with no final slash. If it is empty, alerts have no link.
	PublicURL string
	Now       func() time.Time
	// Budget bounds the memory of the runs. The web app's checks share it.
	Budget Budget
	// Heartbeat is how often due sites and dead processes are looked for. Zero means every 2 seconds.
	Heartbeat time.Duration
}

// Start works until ctx ends. The function that it returns waits until every
// run has been finished or put back for the next process.
func (m *Monitor) Start(ctx context.Context) (wait func(), err error) {
	slots := newReadSlots()
	heartbeat := cmp.Or(m.Heartbeat, defaultHeartbeat)
	waitForJobs, err := m.Store.Queue().Work(ctx, queue.Worker{
		Run: func(ctx context.Context, id int64, isCrowded func() bool) error {
			return m.work(ctx, id, &reader{lease: slots.acquire(ctx), claim: &claim{budget: &m.Budget}, isCrowded: isCrowded})
		},
		MaxRuns:         maxOpenRuns,
		MaxSlowRuns:     maxSlowRuns,
		FindAlert:       m.Store.Alert,
		Destinations:    m.destinations(),
		FindDestination: m.clientDestination,
		Heartbeat:       heartbeat,
	})
	if err != nil {
		return nil, err
	}
	var running sync.WaitGroup
	running.Go(waitForJobs)
	running.Go(func() { m.schedule(ctx, heartbeat) })
	running.Go(func() { m.guardDatabase(ctx, heartbeat) })
	running.Go(func() { m.addOverviews(ctx) })
	if m.Mail != nil {
		running.Go(func() { m.repeat(ctx, heartbeat, "monthly report not sent", m.mailNextReport) })
	}
	if !m.Consoles.IsEmpty() {
		running.Go(func() { m.repeat(ctx, heartbeat, "cannot ask the consoles", m.askConsolesOfNext) })
	}
	return running.Wait, nil
}

// schedule queues the sites that are due. Their due times are in the database,
// so a restart does not change them.
func (m *Monitor) schedule(ctx context.Context, interval time.Duration) {
	for {
		if err := m.Store.QueueDue(ctx, m.Now()); err != nil && ctx.Err() == nil {
			m.Log.Error("cannot queue the sites that are due", "error", err)
		}
		if !sleep(ctx, interval) {
			return
		}
	}
}

// repeat calls task until ctx ends. It pauses when the task fails, or gives ErrNotFound
// because it has nothing to do. A failure or a panic is logged under the given message.
func (m *Monitor) repeat(ctx context.Context, pause time.Duration, message string, task func(context.Context) error) {
	for {
		var err error
		if crash := panics.Catch(func() { err = task(ctx) }); crash != nil {
			err = fmt.Errorf("panic: %s\n%s", crash.Value, crash.Stack)
		}
		if err != nil && !errors.Is(err, model.ErrNotFound) && ctx.Err() == nil {
			m.Log.Warn(message, "error", err)
		}
		if err != nil && !sleep(ctx, pause) {
			return
		}
	}
}

// sleep reports false if ctx ended first.
func sleep(ctx context.Context, pause time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(pause):
		return true
	}
}
