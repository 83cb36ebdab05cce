package store

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

const (
	// missedPulses is how long a silent process keeps its jobs.
	missedPulses = 5
	// forgetDestination is how long alerts wait for a process that can send them.
	forgetDestination = 3 * 24 * time.Hour
)

// process is a Worker at work.
//
// River hands on the job of a killed process only after the job's time limit,
// which for a large site is long. So each process keeps a pulse in the
// database, and the others take over its jobs within seconds of its last.
type process struct {
	Worker
	store *Store
	id    string
	// inHand has the id of each job that is being worked.
	inHand sync.Map
	// strays counts the pulses for which each job has been ours, but not in
	// hand. River leaves a job so when it ends while the database is down.
	strays map[int64]int
}

// hold notes a job as in hand until the function that it returns is called.
func (p *process) hold(jobID int64) (letGo func()) {
	p.inHand.Store(jobID, true)
	return func() { p.inHand.Delete(jobID) }
}

// keepPulse goes on until the last job has ended, lest another process take it.
func (p *process) keepPulse(ctx context.Context, stopped <-chan struct{}) {
	try := func(step func(context.Context) error) {
		ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
		defer cancel()
		if err := step(ctx); err != nil {
			p.store.log.Error("cannot reach the queue", "error", err)
		}
	}
	ticker := time.NewTicker(p.Pulse)
	defer ticker.Stop()
	for {
		select {
		case <-stopped:
			try(func(ctx context.Context) error {
				_, err := p.store.writer.ExecContext(ctx, "DELETE FROM workers WHERE id = $1", p.id)
				return err
			})
			return
		case <-ticker.C:
			try(func(ctx context.Context) error {
				if err := p.pulse(ctx); err != nil {
					return err
				}
				return errors.Join(p.rescue(ctx), p.store.forgetDestinations(ctx))
			})
		}
	}
}

func (p *process) pulse(ctx context.Context) error {
	touch := " (id, seen_at) VALUES ($1, " + p.store.nowSQL + ") ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at"
	_, err := p.store.writer.ExecContext(ctx, "INSERT INTO workers"+touch, p.id)
	for destination := range p.Send {
		if err == nil {
			_, err = p.store.writer.ExecContext(ctx, "INSERT INTO destinations"+touch, destination)
		}
	}
	return err
}

// rescue frees the jobs that are marked as running, and that nobody is working.
func (p *process) rescue(ctx context.Context) error {
	s := p.store
	// Jobs are read before workers: a process has a pulse before it has a job.
	running, err := s.jobs.JobList(ctx, river.NewJobListParams().States(rivertype.JobStateRunning).First(10_000))
	if err != nil {
		return err
	}
	silence := missedPulses * p.Pulse
	if _, err := s.writer.ExecContext(ctx, "DELETE FROM workers WHERE id <> $1 AND seen_at < "+s.nowSQL+" - $2", p.id, silence.Milliseconds()); err != nil {
		return err
	}
	alive, err := all(ctx, s.reader, itself[string], "SELECT id FROM workers")
	if err != nil {
		return err
	}
	rescued := 0
	for _, job := range p.abandoned(running.Jobs, alive) {
		// River has no call that frees a running job.
		err := change(ctx, s.writer, "UPDATE river_job SET state = 'available' WHERE id = $1 AND state = 'running' AND attempt = $2", job.ID, job.Attempt)
		if err == nil {
			rescued++
		} else if !errors.Is(err, model.ErrNotFound) {
			return err
		}
	}
	if rescued > 0 {
		s.log.Warn("abandoned jobs are queued again", "jobs", rescued)
	}
	return nil
}

func (p *process) abandoned(running []*rivertype.JobRow, alive []string) (jobs []*rivertype.JobRow) {
	strays := map[int64]int{}
	for _, job := range running {
		var holder string
		if n := len(job.AttemptedBy); n > 0 {
			holder = job.AttemptedBy[n-1]
		}
		if _, held := p.inHand.Load(job.ID); holder == p.id && !held {
			strays[job.ID] = p.strays[job.ID] + 1
		}
		if !slices.Contains(alive, holder) || strays[job.ID] > missedPulses {
			jobs = append(jobs, job)
		}
	}
	p.strays = strays
	return jobs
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
