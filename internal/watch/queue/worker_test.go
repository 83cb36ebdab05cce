package queue_test

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/queue"
	"github.com/sitemapctl/sitemapctl/internal/watch/store"
)

const (
	heartbeat = 400 * time.Millisecond
	day       = 24 * time.Hour
)

var epoch = time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC)

type fixture struct{ watchtest.Fixture }

func each(t *testing.T, test func(*testing.T, fixture)) {
	t.Helper()
	watchtest.Each(t, func(t *testing.T, location string) { test(t, fixture{watchtest.NewFixture(t, location, epoch)}) })
}

// work starts a process, and returns the function that stops it cleanly.
func (f fixture) work(w queue.Worker) (stop func()) {
	if w.Run == nil {
		w.Run = f.finishWith(resultWith())
	}
	w.MaxRuns = 4
	w.Heartbeat = heartbeat
	w.FindAlert = f.Alert
	ctx, cancel := context.WithCancel(f.T.Context())
	wait := watchtest.Must(f.Queue().Work(ctx, w))(f.T)
	stop = func() {
		cancel()
		wait()
	}
	f.T.Cleanup(stop)
	return stop
}

func (f fixture) finishWith(result store.Result) func(context.Context, int64, func() bool) error {
	return func(ctx context.Context, id int64, _ func() bool) error {
		run, err := f.Start(ctx, id)
		if err != nil {
			return err
		}
		return f.Finish(ctx, run, result)
	}
}

func (f fixture) untilIdle() {
	watchtest.Until(f.T, "the queue to empty", func() bool { return f.Count("river_job WHERE finalized_at IS NULL") == 0 })
}

// abandonJobs leaves the queue as a killed process does.
func (f fixture) abandonJobs() {
	holder := `'{killed}'`
	if !store.IsPostgres(f.Name()) {
		holder = `jsonb('["killed"]')`
	}
	watchtest.Must(f.Raw.ExecContext(f.T.Context(), "INSERT INTO workers VALUES ('killed', 0)"))(f.T)
	watchtest.Must(f.Raw.ExecContext(f.T.Context(), "UPDATE river_job SET state = 'running', attempt = attempt + 1, attempted_at = created_at, attempted_by = "+holder+" WHERE finalized_at IS NULL"))(f.T)
}

func TestARunWhoseJobCannotBeStoredIsNotStoredEither(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		watchtest.Must(f.Raw.ExecContext(t.Context(), "ALTER TABLE river_job RENAME TO river_job_hidden"))(t)
		if _, err := f.QueueRun(t.Context(), f.SiteID, epoch); err == nil {
			t.Error("a run was queued without its job")
		}
		watchtest.Same(t, "runs", len(f.SiteRuns()), 1)
	})
}

func TestProcessesShareTheRuns(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		for i := range 30 {
			watchtest.Must(f.AddSite(t.Context(), model.Site{URL: fmt.Sprint("https://example.com/", i), Every: day}, epoch))(t)
		}
		// Neither process can go on until the other has taken a run.
		var bothBusy sync.WaitGroup
		bothBusy.Add(2)
		for range 2 {
			busy := sync.OnceFunc(bothBusy.Done)
			f.work(queue.Worker{Run: func(ctx context.Context, id int64, _ func() bool) error {
				busy()
				bothBusy.Wait()
				return f.finishWith(resultWith())(ctx, id, nil)
			}})
		}
		f.untilIdle()
		watchtest.Same(t, "runs done", f.Count("runs WHERE state = 'done'"), 31)
	})
}

func TestTheRunOfAKilledProcessIsFinishedByTheNext(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		watchtest.Must(f.Start(t.Context(), f.SiteRuns()[0].ID))(t)
		f.abandonJobs()
		f.work(queue.Worker{})
		f.untilIdle()
		watchtest.Same(t, "runs", len(f.SiteRuns()), 1)
		watchtest.Same(t, "state", f.SiteRuns()[0].State, model.Done)
		watchtest.Same(t, "backlog", watchtest.Must(f.Backlog(t.Context()))(t), model.Backlog{Workers: 1})
	})
}

func TestAJobWhoseEndWasNotRecordedIsWorkedAgainButAnActiveOneIsNot(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		const slowRun = 2
		var quickCalls, slowCalls atomic.Int32
		watchtest.Must(f.QueueRun(t.Context(), f.SiteID, epoch))(t)
		f.work(queue.Worker{Run: func(ctx context.Context, id int64, _ func() bool) error {
			if id != slowRun {
				quickCalls.Add(1)
				return nil
			}
			slowCalls.Add(1)
			<-ctx.Done()
			return ctx.Err()
		}})
		watchtest.Until(t, "the quick job", func() bool { return f.Count("river_job WHERE state = 'completed'") == 1 })
		watchtest.Must(f.Raw.ExecContext(t.Context(), "UPDATE river_job SET state = 'running', finalized_at = NULL WHERE state = 'completed'"))(t)
		watchtest.Until(t, "its second attempt", func() bool { return quickCalls.Load() >= 2 })
		watchtest.Same(t, "attempts at the active job", slowCalls.Load(), 1)
	})
}

func TestAStoppedProcessPutsItsRunBack(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		began := make(chan struct{})
		stop := f.work(queue.Worker{Run: func(ctx context.Context, _ int64, _ func() bool) error {
			close(began)
			<-ctx.Done()
			return ctx.Err()
		}})
		<-began
		stop()
		watchtest.Same(t, "backlog", watchtest.Must(f.Backlog(t.Context()))(t), model.Backlog{Queued: 1})
		watchtest.Same(t, "jobs that the next may take at once", f.Count("river_job WHERE state = 'available' AND attempt = 0"), 1)
	})
}

func TestSlowRunsMakeWayOnlyWhileTheQueueIsCrowded(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		const sites = 7 // more than MaxRuns
		for i := range sites - 1 {
			watchtest.Must(f.AddSite(t.Context(), model.Site{URL: fmt.Sprint("https://example.com/", i), Every: day}, epoch))(t)
		}
		var hanging atomic.Int32
		f.work(queue.Worker{MaxSlowRuns: sites, Run: func(ctx context.Context, _ int64, isCrowded func() bool) error {
			hanging.Add(1)
			defer hanging.Add(-1)
			for ; ctx.Err() == nil; time.Sleep(heartbeat / 4) {
				if isCrowded() {
					return model.ErrSlowSite
				}
			}
			return ctx.Err()
		}})
		watchtest.Until(t, "every run to be under way", func() bool { return hanging.Load() == sites })
	})
}

func resultWith(events ...model.Event) (result store.Result) {
	result.At = epoch
	for _, event := range events {
		result.Alerts = append(result.Alerts, model.Announcement{Event: event})
	}
	return result
}
