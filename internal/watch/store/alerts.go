package store

import (
	"context"
	"crypto/rand"
	"database/sql"

	"github.com/riverqueue/river"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

const selectAlerts = "SELECT alerts.id, event, texts, site_id, run_id, url, raised_at FROM alerts JOIN sites ON sites.id = site_id "

func alertColumns(a *model.Alert) []any {
	return []any{&a.ID, &a.Event, asJSON{&a.Texts}, &a.SiteID, &a.RunID, &a.SiteURL, millis{&a.RaisedAt}}
}

// Alerts lists up to limit alerts of a site, the newest first.
func (s *Store) Alerts(ctx context.Context, siteID int64, limit int) ([]model.Alert, error) {
	return all(ctx, s.reader, alertColumns, selectAlerts+"WHERE site_id = $1 ORDER BY raised_at DESC, event LIMIT $2", siteID, limit)
}

// raise stores a result's alerts, and queues each for every destination that
// any process knows. So it does not matter which of them finished the run.
func (s *Store) raise(ctx context.Context, tx *sql.Tx, run *Started, result model.Result) error {
	if len(result.Alerts) == 0 {
		return nil
	}
	destinations, err := all(ctx, tx, itself[string], "SELECT id FROM destinations")
	if err != nil {
		return err
	}
	for _, alert := range result.Alerts {
		id := rand.Text()
		if _, err := tx.ExecContext(ctx, "INSERT INTO alerts (id, site_id, run_id, event, raised_at, texts) VALUES ($1, $2, $3, $4, $5, $6)",
			id, run.Site.ID, run.RunID, string(alert.Event), result.At.UnixMilli(), asJSON{alert.Texts}); err != nil {
			return err
		}
		for _, destination := range destinations {
			job := alertJob{AlertID: id, Destination: destination}
			if _, err := s.jobs.InsertTx(ctx, tx, job, &river.InsertOpts{Queue: alertQueue(destination)}); err != nil {
				return err
			}
		}
	}
	return nil
}
