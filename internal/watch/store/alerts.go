package store

import (
	"context"
	"crypto/rand"
	"database/sql"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

const selectAlerts = "SELECT alerts.id, event, texts, site_id, run_id, url, raised_at FROM alerts JOIN sites ON sites.id = site_id "

func alertColumns(a *model.Alert) []any {
	return []any{&a.ID, &a.Event, asJSON{&a.Texts}, &a.SiteID, &a.RunID, &a.SiteURL, millis{&a.RaisedAt}}
}

// Alert finds one alert.
func (s *Store) Alert(ctx context.Context, id string) (model.Alert, error) {
	return queryRow(ctx, s.reader, alertColumns, selectAlerts+"WHERE alerts.id = $1", id)
}

// Alerts lists up to limit alerts of a site, the newest first.
func (s *Store) Alerts(ctx context.Context, siteID int64, limit int) ([]model.Alert, error) {
	return queryRows(ctx, s.reader, alertColumns, selectAlerts+"WHERE site_id = $1 ORDER BY raised_at DESC, event LIMIT $2", siteID, limit)
}

// insertAlerts stores a result's alerts and queues their deliveries.
func (s *Store) insertAlerts(ctx context.Context, tx *sql.Tx, run *ActiveRun, result Result) error {
	for _, alert := range result.Alerts {
		id := rand.Text()
		if _, err := tx.ExecContext(ctx, "INSERT INTO alerts (id, site_id, run_id, event, raised_at, texts) VALUES ($1, $2, $3, $4, $5, $6)",
			id, run.Site.ID, run.RunID, string(alert.Event), result.At.UnixMilli(), asJSON{alert.Texts}); err != nil {
			return err
		}
		if err := s.queue.AddAlert(ctx, tx, id); err != nil {
			return err
		}
	}
	return nil
}
