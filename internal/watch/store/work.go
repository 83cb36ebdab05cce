package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"slices"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
)

// Worker is one process's share in the queue.
type Worker struct {
	// Run works a run. It may be called twice for one, and may pass on the
	// errors of [Store.Start] and [Store.Finish]. Any other is retried.
	Run func(ctx context.Context, runID int64) error
	// Runs is how many calls of Run may be open at once.
	Runs int
	// Send delivers an alert, for the fingerprint of each destination.
	Send map[string]func(context.Context, Alert) error
	// Pulse is how often the process says that it lives, looks for those that
	// do not, and gives itself to finish its jobs when told to stop.
	Pulse time.Duration
}

const (
	// missedPulses is how long a silent process keeps its jobs.
	missedPulses = 5
	// forgetDestination is how long alerts wait for a process that can send them.
	forgetDestination = 3 * 24 * time.Hour
)

// Work takes jobs until ctx ends. The function that it returns waits until
// they are finished or put back.
//
// River hands on the job of a killed process only after the job's time limit,
// which for a large site is long. So each process keeps a pulse in the
// database, and the others take over its jobs within seconds of its last.
func (s *Store) Work(ctx context.Context, w Worker) (wait func(), err error) {
	id := rand.Text()
	client, err := river.NewClient(s.driver, s.queueConfig(id, w))
	if err != nil {
		return nil, err
	}
	if err := s.pulse(ctx, id, w); err != nil {
		return nil, err
	}
	if err := client.Start(ctx); err != nil {
		return nil, err
	}
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		s.keepPulse(context.WithoutCancel(ctx), id, w, client.Stopped())
	}()
	return func() { <-stopped }, nil
}

func (s *Store) queueConfig(id string, w Worker) *river.Config {
	workers := river.NewWorkers()
	river.AddWorker(workers, &runWorker{Worker: w, log: s.log})
	river.AddWorker(workers, &alertWorker{Worker: w, store: s})
	queues := map[string]river.QueueConfig{runQueue: {MaxWorkers: w.Runs}}
	for destination := range w.Send {
		queues[alertQueue(destination)] = river.QueueConfig{MaxWorkers: 1} // in order, unless one fails
	}
	poll := min(w.Pulse/4, 500*time.Millisecond)
	return &river.Config{
		ID:                          id,
		Logger:                      s.queueLog(),
		Workers:                     workers,
		Queues:                      queues,
		PollOnly:                    true,
		FetchPollInterval:           poll,
		FetchCooldown:               poll / 10,
		JobTimeout:                  2 * time.Hour, // a last resort: Run and Send have limits of their own
		SoftStopTimeout:             w.Pulse,
		CompletedJobRetentionPeriod: time.Hour,
	}
}

// keepPulse goes on until the last job has ended, lest another process take it.
func (s *Store) keepPulse(ctx context.Context, id string, w Worker, stopped <-chan struct{}) {
	try := func(step func(context.Context) error) {
		ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
		defer cancel()
		if err := step(ctx); err != nil {
			s.log.Error("cannot reach the queue", "error", err)
		}
	}
	ticker := time.NewTicker(w.Pulse)
	defer ticker.Stop()
	for {
		select {
		case <-stopped:
			try(func(ctx context.Context) error {
				_, err := s.writer.ExecContext(ctx, "DELETE FROM workers WHERE id = $1", id)
				return err
			})
			return
		case <-ticker.C:
			try(func(ctx context.Context) error {
				if err := s.pulse(ctx, id, w); err != nil {
					return err
				}
				return errors.Join(s.rescue(ctx, id, w.Pulse*missedPulses), s.forgetDestinations(ctx))
			})
		}
	}
}

func (s *Store) pulse(ctx context.Context, id string, w Worker) error {
	touch := " (id, seen_at) VALUES ($1, " + s.nowSQL + ") ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at"
	_, err := s.writer.ExecContext(ctx, "INSERT INTO workers"+touch, id)
	for destination := range w.Send {
		if err == nil {
			_, err = s.writer.ExecContext(ctx, "INSERT INTO destinations"+touch, destination)
		}
	}
	return err
}

// rescue frees the jobs of every process that has been silent for too long.
func (s *Store) rescue(ctx context.Context, self string, silence time.Duration) error {
	// Jobs are read before workers: a process has a pulse before it has a job.
	running, err := s.jobs.JobList(ctx, river.NewJobListParams().States(rivertype.JobStateRunning).First(10_000))
	if err != nil {
		return err
	}
	if _, err := s.writer.ExecContext(ctx, "DELETE FROM workers WHERE id <> $1 AND seen_at < "+s.nowSQL+" - $2", self, silence.Milliseconds()); err != nil {
		return err
	}
	alive, err := all(ctx, s.reader, itself[string], "SELECT id FROM workers")
	if err != nil {
		return err
	}
	rescued := 0
	for _, job := range running.Jobs {
		if holders := job.AttemptedBy; len(holders) > 0 && slices.Contains(alive, holders[len(holders)-1]) {
			continue
		}
		// River has no call that frees a running job.
		err := change(ctx, s.writer, "UPDATE river_job SET state = 'available' WHERE id = $1 AND state = 'running' AND attempt = $2", job.ID, job.Attempt)
		if err == nil {
			rescued++
		} else if !errors.Is(err, ErrNotFound) {
			return err
		}
	}
	if rescued > 0 {
		s.log.Warn("took over the jobs of a process that went silent", "jobs", rescued)
	}
	return nil
}

func (s *Store) forgetDestinations(ctx context.Context) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		gone, err := all(ctx, tx, itself[string], "DELETE FROM destinations WHERE seen_at < "+s.nowSQL+" - $1 RETURNING id", forgetDestination.Milliseconds())
		for _, destination := range gone {
			if err == nil {
				_, err = tx.ExecContext(ctx, "DELETE FROM river_job WHERE queue = $1", alertQueue(destination))
			}
		}
		return err
	})
}

// Backlog is the work that waits, and who is there to do it.
type Backlog struct {
	Queued, Running int
	// Unsent counts the deliveries of alerts that are still to be made.
	Unsent  int
	Workers int
}

// Backlog counts over all processes.
func (s *Store) Backlog(ctx context.Context) (Backlog, error) {
	return one(ctx, s.reader, func(b *Backlog) []any { return []any{&b.Queued, &b.Running, &b.Unsent, &b.Workers} }, `SELECT
		(SELECT count(*) FROM runs WHERE finished_at IS NULL AND state = $1),
		(SELECT count(*) FROM runs WHERE finished_at IS NULL AND state = $2),
		(SELECT count(*) FROM river_job WHERE kind = $3 AND finalized_at IS NULL),
		(SELECT count(*) FROM workers)`, string(Queued), string(Running), alertJob{}.Kind())
}
