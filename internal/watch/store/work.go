package store

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/riverqueue/river"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// Worker is one process's share in the queue.
type Worker struct {
	// Run works a run. It may be called twice for one, and may pass on the
	// errors of [Store.Start] and [Store.Finish]. Any other is retried.
	Run func(ctx context.Context, runID int64) error
	// Runs is how many calls of Run may be open at once.
	Runs int
	// Send delivers an alert, for the fingerprint of each destination.
	Send map[string]func(context.Context, model.Alert) error
	// Pulse is how often the process says that it lives, looks for those that
	// do not, and gives itself to finish its jobs when told to stop.
	Pulse time.Duration
}

// Work takes jobs until ctx ends. The function that it returns waits until
// they are finished or put back.
func (s *Store) Work(ctx context.Context, w Worker) (wait func(), err error) {
	p := &process{store: s, Worker: w, id: rand.Text()}
	client, err := river.NewClient(s.driver, p.queueConfig())
	if err != nil {
		return nil, err
	}
	if err := p.pulse(ctx); err != nil {
		return nil, err
	}
	if err := client.Start(ctx); err != nil {
		return nil, err
	}
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		p.keepPulse(context.WithoutCancel(ctx), client.Stopped())
	}()
	return func() { <-stopped }, nil
}

func (p *process) queueConfig() *river.Config {
	workers := river.NewWorkers()
	river.AddWorker(workers, &runWorker{process: p})
	river.AddWorker(workers, &alertWorker{process: p})
	queues := map[string]river.QueueConfig{runQueue: {MaxWorkers: p.Runs}}
	for destination := range p.Send {
		queues[alertQueue(destination)] = river.QueueConfig{MaxWorkers: 1} // in order, unless one fails
	}
	poll := min(p.Pulse/2, 500*time.Millisecond)
	return &river.Config{
		ID:                          p.id,
		Logger:                      p.store.queueLog(),
		Workers:                     workers,
		Queues:                      queues,
		PollOnly:                    true,
		FetchPollInterval:           poll,
		FetchCooldown:               poll / 10,
		JobTimeout:                  2 * time.Hour, // a last resort: Run and Send have limits of their own
		SoftStopTimeout:             p.Pulse,
		CompletedJobRetentionPeriod: time.Hour,
	}
}

// Backlog counts over all processes.
func (s *Store) Backlog(ctx context.Context) (model.Backlog, error) {
	return one(ctx, s.reader, func(b *model.Backlog) []any { return []any{&b.Queued, &b.Running, &b.Unsent, &b.Workers} }, `SELECT
		(SELECT count(*) FROM runs WHERE finished_at IS NULL AND state = $1),
		(SELECT count(*) FROM runs WHERE finished_at IS NULL AND state = $2),
		(SELECT count(*) FROM river_job WHERE kind = $3 AND finalized_at IS NULL),
		(SELECT count(*) FROM workers)`, string(model.Queued), string(model.Running), alertJob{}.Kind())
}
