package queue

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

const (
	// deliveryLifetime is how long an alert is tried, and how long it waits for a process that can send it.
	deliveryLifetime = 3 * 24 * time.Hour
	// longestPause bounds what a destination may ask for with Retry-After.
	longestPause = 24 * time.Hour
	// A job sleeps through a wait of up to longestSleep, and so keeps its place in the queue. For a longer wait it is snoozed.
	longestSleep = 2 * time.Second
)

// Destination is one place where a process can send alerts.
type Destination struct {
	// Name is stored and shown, so it holds no secret.
	Name string
	// Pace is the least time between two alerts, from all processes together.
	Pace time.Duration
	// Send makes one attempt. A [*model.SendError] says when to try again, or not to.
	Send func(context.Context, model.Alert) error
}

// delivery is the state of an alertJob. Its waits are counted from now, by the database's clock.
type delivery struct {
	id       int64
	attempts int
	age      time.Duration
	// lastError is why the last attempt failed.
	lastError string
	// isNext says that no earlier alert of the site is waiting for this destination. nextTry is the
	// wait until the site's first waiting alert is tried, which may be this one.
	isNext  bool
	nextTry time.Duration
	// pause is the wait until the destination takes another alert.
	pause time.Duration
}

// pendingDelivery gives sql.ErrNoRows for one that has ended, or whose site was deleted.
func (q *Queue) pendingDelivery(ctx context.Context, job alertJob) (delivery, error) {
	var d delivery
	var now, queuedAt, nextTryAt, freeAt int64
	err := q.reader.QueryRowContext(ctx, `SELECT own.id, own.attempts, own.error, own.id = head.id, `+q.nowSQL+`, own.queued_at, head.next_try_at,
			coalesce((SELECT free_at FROM destinations WHERE id = $2), 0)
		FROM deliveries AS own JOIN deliveries AS head ON head.site_id = own.site_id AND head.destination = own.destination AND head.state = 'pending'
		WHERE own.alert_id = $1 AND own.destination = $2 AND own.state = 'pending' ORDER BY head.id LIMIT 1`,
		job.AlertID, job.Destination).Scan(&d.id, &d.attempts, &d.lastError, &d.isNext, &now, &queuedAt, &nextTryAt, &freeAt)
	d.age = time.Duration(now-queuedAt) * time.Millisecond
	d.nextTry = time.Duration(max(nextTryAt-now, 0)) * time.Millisecond
	d.pause = time.Duration(max(freeAt-now, 0)) * time.Millisecond
	return d, err
}

// deliver sends an alert when its turn has come, and otherwise snoozes its job.
func (p *process) deliver(ctx context.Context, job alertJob) error {
	d, err := p.queue.pendingDelivery(ctx, job)
	wait := max(d.nextTry, d.pause)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return nil
	case err != nil:
		return err
	case !d.isNext:
		return river.JobSnooze(wait + p.pollInterval())
	case wait > longestSleep:
		return river.JobSnooze(wait)
	}
	select {
	case <-time.After(wait):
	case <-ctx.Done():
		return ctx.Err()
	}
	destination, isGiven := p.Destinations[job.Destination]
	if !isGiven {
		destination, err = p.FindDestination(ctx, job.Destination)
	}
	if errors.Is(err, model.ErrNotFound) {
		// It was removed while the alert was being stored.
		_, err = p.queue.writer.ExecContext(ctx, "DELETE FROM deliveries WHERE id = $1", d.id)
		return err
	}
	if err != nil {
		return err
	}
	isOurTurn, err := p.queue.takeTurn(ctx, job.Destination, destination.Pace)
	if err != nil {
		return err
	}
	if !isOurTurn {
		return river.JobSnooze(0)
	}
	alert, err := p.FindAlert(ctx, job.AlertID)
	if errors.Is(err, model.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	err = destination.Send(ctx, alert)
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return p.recordAttempt(ctx, job, d, destination, alert, err)
}

// takeTurn reports false if another process has just sent to a destination that is paced.
func (q *Queue) takeTurn(ctx context.Context, destination string, pace time.Duration) (bool, error) {
	if pace == 0 {
		return true, nil
	}
	result, err := q.writer.ExecContext(ctx, "UPDATE destinations SET free_at = "+q.nowSQL+" + $2 WHERE id = $1 AND free_at <= "+q.nowSQL,
		destination, pace.Milliseconds())
	if err != nil {
		return false, err
	}
	taken, err := result.RowsAffected()
	return taken > 0, err
}

func (p *process) recordAttempt(ctx context.Context, job alertJob, d delivery, destination Destination, alert model.Alert, sendErr error) error {
	q := p.queue
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), stepTimeout)
	defer cancel()
	failure := &model.SendError{}
	if sendErr != nil && !errors.As(sendErr, &failure) {
		failure = &model.SendError{Reason: sendErr.Error()}
	}
	state, pause := model.DeliveryAfter(sendErr, d.lastError), min(failure.RetryAfter, longestPause)
	if state == model.Pending && d.age > deliveryLifetime {
		state = model.GivenUp
	}
	if state == model.GivenUp {
		q.log.Error("alert given up", "alert", alert.ID, "site", alert.SiteURL, "event", alert.Event,
			"to", destination.Name, "reason", failure.Reason)
	}
	if _, err := q.writer.ExecContext(ctx, "UPDATE destinations SET error = $2 WHERE id = $1 AND error <> $2", job.Destination, failure.Reason); err != nil {
		return err
	}
	if pause > 0 {
		if _, err := q.writer.ExecContext(ctx, "UPDATE destinations SET free_at = "+q.nowSQL+" + $2 WHERE id = $1", job.Destination, pause.Milliseconds()); err != nil {
			return err
		}
	}
	wait := max(backoff(d.attempts+1), pause)
	if _, err := q.writer.ExecContext(ctx, "UPDATE deliveries SET state = $2, error = $3, attempts = attempts + 1, next_try_at = "+q.nowSQL+" + $4 WHERE id = $1",
		d.id, string(state), failure.Reason, wait.Milliseconds()); err != nil {
		return err
	}
	if state == model.Pending {
		return river.JobSnooze(wait)
	}
	return nil
}
