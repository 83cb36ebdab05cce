package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"time"

	"github.com/riverqueue/river"
)

// Event is a kind of change that raises an alert.
type Event string

// The events.
const (
	ErrorsAppeared   Event = "errors-appeared"
	ErrorsCleared    Event = "errors-cleared"
	URLsDropped      Event = "urls-dropped"
	LimitApproaching Event = "limit-approaching"
	SitemapStale     Event = "sitemap-stale"
)

// Alert tells of one change. [Store.Finish] needs only its Event and Texts.
type Alert struct {
	// ID is the same in every delivery of the alert.
	ID            string
	Event         Event
	Texts         Texts
	SiteID, RunID int64
	SiteURL       string
	RaisedAt      time.Time
}

const selectAlerts = "SELECT alerts.id, event, texts, site_id, run_id, url, raised_at FROM alerts JOIN sites ON sites.id = site_id "

func (a *Alert) columns() []any {
	return []any{&a.ID, &a.Event, asJSON{&a.Texts}, &a.SiteID, &a.RunID, &a.SiteURL, millis{&a.RaisedAt}}
}

// Alerts lists up to limit alerts of a site, the newest first.
func (s *Store) Alerts(ctx context.Context, siteID int64, limit int) ([]Alert, error) {
	return all(ctx, s.reader, (*Alert).columns, selectAlerts+"WHERE site_id = $1 ORDER BY raised_at DESC, event LIMIT $2", siteID, limit)
}

// raise stores a result's alerts, and queues each for every destination that
// any process knows. So it does not matter which of them finished the run.
func (s *Store) raise(ctx context.Context, tx *sql.Tx, run *Started, result Result) error {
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
