package queue

import (
	"context"
	"errors"
	"time"
)

// runHeartbeat goes on until the last job has ended, so that no other process
// takes over a job that this one is still finishing.
//
// River hands on the job of a killed process only after the job's time limit,
// which must be long for the sake of large sites. So each process records a
// heartbeat in the database, and the others take its jobs soon after that stops.
func (p *process) runHeartbeat(ctx context.Context, stopped <-chan struct{}) {
	try := func(step func(context.Context) error) {
		ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
		defer cancel()
		if err := step(ctx); err != nil {
			p.queue.log.Error("cannot reach the queue", "error", err)
		}
	}
	ticker := time.NewTicker(p.Heartbeat)
	defer ticker.Stop()
	for {
		select {
		case <-stopped:
			try(p.deregister)
			return
		case <-ticker.C:
			try(p.tick)
		}
	}
}

func (p *process) tick(ctx context.Context) error {
	if err := p.recordHeartbeat(ctx); err != nil {
		return err
	}
	return errors.Join(p.rescueJobs(ctx), p.queue.dropExpiredDestinations(ctx))
}

// recordHeartbeat marks the process and its destinations as seen now.
func (p *process) recordHeartbeat(ctx context.Context) error {
	q := p.queue
	seenNow := " (id, seen_at) VALUES ($1, " + q.nowSQL + ") ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at"
	if _, err := q.writer.ExecContext(ctx, "INSERT INTO workers"+seenNow, p.id); err != nil {
		return err
	}
	for destination := range p.Send {
		if _, err := q.writer.ExecContext(ctx, "INSERT INTO destinations"+seenNow, destination); err != nil {
			return err
		}
	}
	return nil
}

func (p *process) deregister(ctx context.Context) error {
	_, err := p.queue.writer.ExecContext(ctx, "DELETE FROM workers WHERE id = $1", p.id)
	return err
}

// destinationLifetime is how long alerts wait for a process that can send them.
const destinationLifetime = 3 * 24 * time.Hour

// dropExpiredDestinations deletes the destinations that no process has had for
// destinationLifetime, together with the deliveries that wait for them.
func (q *Queue) dropExpiredDestinations(ctx context.Context) error {
	tx, err := q.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	expired, err := scanIDs(tx.QueryContext(ctx,
		"DELETE FROM destinations WHERE seen_at < "+q.nowSQL+" - $1 RETURNING id", destinationLifetime.Milliseconds()))
	if err != nil {
		return err
	}
	for _, destination := range expired {
		if _, err := tx.ExecContext(ctx, "DELETE FROM river_job WHERE queue = $1", alertQueue(destination)); err != nil {
			return err
		}
	}
	return tx.Commit()
}
