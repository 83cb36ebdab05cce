package queue

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// AddAlert adds a job to deliver a stored alert to each destination that any process was
// given, and to those of its site's client. It therefore does not matter which process finished the run.
func (q *Queue) AddAlert(ctx context.Context, tx *sql.Tx, alertID string) error {
	given, err := scanTexts(tx.QueryContext(ctx, "SELECT id FROM destinations WHERE client_id IS NULL"))
	if err != nil {
		return err
	}
	ofClient, err := scanTexts(tx.QueryContext(ctx, `SELECT id FROM destinations
		WHERE client_id = (SELECT client_id FROM sites JOIN alerts ON site_id = sites.id WHERE alerts.id = $1)`, alertID))
	if err != nil {
		return err
	}
	for i, destination := range slices.Concat(given, ofClient) {
		job := alertJob{AlertID: alertID, Destination: destination}
		if err := q.addDelivery(ctx, tx, job); err != nil {
			return err
		}
		options := &river.InsertOpts{Queue: clientQueue}
		if i < len(given) {
			options.Queue = alertQueue(destination)
		}
		if _, err := q.client.InsertTx(ctx, tx, job, options); err != nil {
			return err
		}
	}
	return nil
}

// addDelivery does nothing if the delivery is there already, or its alert is not.
func (q *Queue) addDelivery(ctx context.Context, tx *sql.Tx, job alertJob) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO deliveries (alert_id, site_id, destination, state, queued_at)
		SELECT id, site_id, $2, 'pending', `+q.nowSQL+` FROM alerts WHERE id = $1 ON CONFLICT DO NOTHING`, job.AlertID, job.Destination)
	return err
}

// AdoptAlerts adds a row of deliveries, in order, for each unsent alert of format 1, which had only a job.
func (q *Queue) AdoptAlerts(ctx context.Context) error {
	const batch = 1000
	unsent := river.NewJobListParams().Kinds(alertJob{}.Kind()).OrderBy(river.JobListOrderByID, river.SortOrderAsc).First(batch).
		States(rivertype.JobStateAvailable, rivertype.JobStateRetryable, rivertype.JobStateRunning, rivertype.JobStateScheduled)
	for {
		page, err := q.client.JobList(ctx, unsent)
		if err != nil || len(page.Jobs) == 0 {
			return err
		}
		if err := q.adopt(ctx, page.Jobs); err != nil {
			return err
		}
		unsent = unsent.After(page.LastCursor)
	}
}

func (q *Queue) adopt(ctx context.Context, jobs []*rivertype.JobRow) error {
	tx, err := q.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	for _, row := range jobs {
		var job alertJob
		if json.Unmarshal(row.EncodedArgs, &job) != nil {
			continue // River fails such a job itself
		}
		if err := q.addDelivery(ctx, tx, job); err != nil {
			return err
		}
	}
	return tx.Commit()
}

// Undelivered lists the deliveries of a site's alerts that are not known to have arrived.
func (q *Queue) Undelivered(ctx context.Context, siteID int64) ([]model.Delivery, error) {
	rows, err := q.reader.QueryContext(ctx, `SELECT alert_id, coalesce(clients.name, destinations.name, ''), state, deliveries.error FROM alerts
		JOIN deliveries ON alert_id = alerts.id LEFT JOIN destinations ON destinations.id = destination LEFT JOIN clients ON clients.id = client_id
		WHERE alerts.site_id = $1 AND state <> $2 ORDER BY deliveries.id`, siteID, string(model.Delivered))
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }() // rows.Err reports any failure
	var deliveries []model.Delivery
	for rows.Next() {
		var d model.Delivery
		if err := rows.Scan(&d.AlertID, &d.Destination, &d.State, &d.Error); err != nil {
			return nil, err
		}
		deliveries = append(deliveries, d)
	}
	return deliveries, rows.Err()
}

// FailingDestinations names the destinations of --notify to which the last attempt failed.
func (q *Queue) FailingDestinations(ctx context.Context) ([]string, error) {
	return scanTexts(q.reader.QueryContext(ctx, "SELECT DISTINCT name FROM destinations WHERE error <> '' AND client_id IS NULL ORDER BY name"))
}

// dropExpiredDestinations deletes the destinations that no process has had for
// deliveryLifetime, and gives up the deliveries that wait for them.
func (q *Queue) dropExpiredDestinations(ctx context.Context) error {
	tx, err := q.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	expired, err := scanTexts(tx.QueryContext(ctx,
		"DELETE FROM destinations WHERE client_id IS NULL AND seen_at < "+q.nowSQL+" - $1 RETURNING id", deliveryLifetime.Milliseconds()))
	if err != nil {
		return err
	}
	for _, destination := range expired {
		if _, err := tx.ExecContext(ctx, "UPDATE deliveries SET state = $2 WHERE destination = $1 AND state = 'pending'", destination, string(model.GivenUp)); err != nil {
			return err
		}
		if err := q.deleteJobs(ctx, tx, alertQueue(destination)); err != nil {
			return err
		}
	}
	return tx.Commit()
}

func (q *Queue) deleteJobs(ctx context.Context, tx *sql.Tx, queue string) error {
	for {
		deleted, err := q.client.JobDeleteManyTx(ctx, tx, river.NewJobDeleteManyParams().Queues(queue).First(1000))
		if err != nil || len(deleted.Jobs) == 0 {
			return err
		}
	}
}
