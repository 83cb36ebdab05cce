package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// How much history a site keeps. It is pruned whenever a run is finished.
const (
	KeepDays = 90
	// KeepRuns leaves room for an hourly run over KeepDays.
	KeepRuns = 2500
	// keepSizeDays is as far back as the forecast looks.
	keepSizeDays = 30
)

func prune(ctx context.Context, tx *sql.Tx, siteID int64, now time.Time) error {
	horizon := now.AddDate(0, 0, -KeepDays).UnixMilli()
	for _, step := range []struct {
		statement string
		args      []any
	}{
		{`DELETE FROM runs WHERE site_id = $1 AND finished_at IS NOT NULL AND (finished_at < $2
			OR id <= (SELECT id FROM runs WHERE site_id = $1 ORDER BY id DESC LIMIT 1 OFFSET $3))`, []any{siteID, horizon, KeepRuns}},
		{"DELETE FROM alerts WHERE site_id = $1 AND raised_at < $2", []any{siteID, horizon}},
		{"DELETE FROM sizes WHERE site_id = $1 AND day < $2", []any{siteID, model.Day(now) - keepSizeDays}},
		{`DELETE FROM blobs WHERE site_id = $1 AND digest NOT IN (
			SELECT report FROM runs WHERE site_id = $1 AND report IS NOT NULL
			UNION SELECT changes FROM runs WHERE site_id = $1 AND changes IS NOT NULL
			UNION SELECT url_set FROM sites WHERE id = $1 AND url_set IS NOT NULL)`, []any{siteID}},
	} {
		if _, err := tx.ExecContext(ctx, step.statement, step.args...); err != nil {
			return err
		}
	}
	return nil
}
