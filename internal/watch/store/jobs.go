package store

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/riverqueue/river"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// The jobs' kinds, queues and arguments are stored, like the values of forms.go.

const runQueue = "runs"

// alertQueue is worked only by the processes that know the destination.
func alertQueue(destination string) string { return "alerts-" + destination }

type runJob struct {
	RunID int64 `json:"run"`
}

func (runJob) Kind() string { return "run" }

// InsertOpts leaves giving up to the run's own count of attempts: a job that
// River discarded would leave its run unfinished for ever.
func (runJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: runQueue, MaxAttempts: 30_000}
}

type alertJob struct {
	AlertID     string `json:"alert"`
	Destination string `json:"destination"`
}

func (alertJob) Kind() string { return "alert" }

// InsertOpts allows about three days of tries, at the pace of retryAfter.
func (alertJob) InsertOpts() river.InsertOpts { return river.InsertOpts{MaxAttempts: 300} }

// retryAfter doubles from 2 seconds to a quarter of an hour.
func retryAfter(attempt int) time.Time {
	return time.Now().Add(min(time.Second<<min(attempt, 10), 15*time.Minute))
}

type runWorker struct {
	river.WorkerDefaults[runJob]
	*process
}

func (w *runWorker) Work(ctx context.Context, job *river.Job[runJob]) error {
	defer w.hold(job.ID)()
	err := w.Run(ctx, job.Args.RunID)
	switch {
	case errors.Is(err, model.ErrEarlierRunUnfinished):
		return river.JobSnooze(time.Second)
	case errors.Is(err, model.ErrNotFound):
		return nil
	case err != nil && ctx.Err() == nil:
		w.store.log.Error("run will be tried again", "run", job.Args.RunID, "error", err)
	}
	return err
}

func (*runWorker) NextRetry(job *river.Job[runJob]) time.Time { return retryAfter(job.Attempt) }

type alertWorker struct {
	river.WorkerDefaults[alertJob]
	*process
}

func (w *alertWorker) Work(ctx context.Context, job *river.Job[alertJob]) error {
	defer w.hold(job.ID)()
	alert, err := one(ctx, w.store.reader, alertColumns, selectAlerts+"WHERE alerts.id = $1", job.Args.AlertID)
	if errors.Is(err, model.ErrNotFound) {
		return nil // its site was deleted
	}
	if err != nil {
		return err
	}
	err = w.Send[job.Args.Destination](ctx, alert)
	if err != nil && job.Attempt >= job.MaxAttempts {
		w.store.log.Error("alert given up", "alert", alert.ID, "site", alert.SiteURL, "event", alert.Event)
	}
	return err
}

func (*alertWorker) NextRetry(job *river.Job[alertJob]) time.Time { return retryAfter(job.Attempt) }

// queueLog keeps River's account of its routine out of the log.
func (s *Store) queueLog() *slog.Logger { return slog.New(warningsOnly{s.log.Handler()}) }

type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}
