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

const (
	runQueue = "runs"
	// slowQueue has the runs that were stopped to make room for others, because their sites answer very slowly or not at all.
	slowQueue = "slow-runs"
	// clientQueue has the alerts for clients, whose destinations every process finds in the database.
	clientQueue = "client-alerts"
)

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

// InsertOpts is as for a run. The delivery counts its own attempts. If River
// discarded its job, the site's later alerts would wait for ever.
func (alertJob) InsertOpts() river.InsertOpts { return river.InsertOpts{MaxAttempts: 30_000} }

// backoff doubles from 2 seconds to a quarter of an hour.
func backoff(attempt int) time.Duration { return min(time.Second<<min(attempt, 10), 15*time.Minute) }

func retryAfter(attempt int) time.Time { return time.Now().Add(backoff(attempt)) }

type runWorker struct {
	river.WorkerDefaults[runJob]
	*process
}

func (w *runWorker) Work(ctx context.Context, job *river.Job[runJob]) error {
	w.activeJobs.Store(job.ID, true)
	defer w.activeJobs.Delete(job.ID)
	isCrowded := func() bool { return false }
	if job.Queue == runQueue {
		w.quickRuns.Add(1)
		defer w.quickRuns.Add(-1)
		isCrowded = func() bool { return int(w.quickRuns.Load()) > w.MaxRuns/2 }
	}
	err := w.Run(ctx, job.Args.RunID, isCrowded)
	switch {
	case errors.Is(err, model.ErrSlowSite):
		_, err = w.queue.client.Insert(ctx, job.Args, &river.InsertOpts{Queue: slowQueue})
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
	return w.deliver(ctx, job.Args)
}

func (*alertWorker) NextRetry(job *river.Job[alertJob]) time.Time { return retryAfter(job.Attempt) }
