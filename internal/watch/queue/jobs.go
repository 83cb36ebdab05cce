package queue

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// Job kinds, queue names and arguments are stored and read by later releases,
// so none of them may be renamed.

const runQueue = "runs"

// alertQueue names the queue of one destination. Only the processes that were
// given that destination take jobs from it.
func alertQueue(destination string) string { return "alerts-" + destination }

type runJob struct {
	RunID int64 `json:"run"`
}

func (runJob) Kind() string { return "run" }

// InsertOpts allows so many attempts that River never discards the job, which
// would leave its run unfinished for ever. The run counts its own attempts.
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
	w.activeJobs.Store(job.ID, true)
	defer w.activeJobs.Delete(job.ID)
	err := w.Run(ctx, job.Args.RunID)
	switch {
	case errors.Is(err, model.ErrEarlierRunUnfinished):
		return river.JobSnooze(time.Second)
	case errors.Is(err, model.ErrNotFound):
		return nil // the run is finished or deleted
	case err != nil && ctx.Err() == nil:
		w.queue.log.Error("run will be tried again", "run", job.Args.RunID, "error", err)
	}
	return err
}

func (*runWorker) NextRetry(job *river.Job[runJob]) time.Time { return retryAfter(job.Attempt) }

type alertWorker struct {
	river.WorkerDefaults[alertJob]
	*process
}

func (w *alertWorker) Work(ctx context.Context, job *river.Job[alertJob]) error {
	w.activeJobs.Store(job.ID, true)
	defer w.activeJobs.Delete(job.ID)
	alert, err := w.FindAlert(ctx, job.Args.AlertID)
	if errors.Is(err, model.ErrNotFound) {
		return nil // its site was deleted
	}
	if err != nil {
		return err
	}
	err = w.Send[job.Args.Destination](ctx, alert)
	if err != nil && job.Attempt >= job.MaxAttempts {
		w.queue.log.Error("alert given up", "alert", alert.ID, "site", alert.SiteURL, "event", alert.Event)
	}
	return err
}

func (*alertWorker) NextRetry(job *river.Job[alertJob]) time.Time { return retryAfter(job.Attempt) }
