package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// Finish records a result and queues its alerts, all or nothing. A run can be
// worked twice, and only the first to finish counts: the other gets ErrNotFound.
func (s *Store) Finish(ctx context.Context, run *Started, result model.Result) error {
	reports, urls, changes, err := packResult(result, run.urlSet.String)
	if err != nil {
		return err
	}
	siteID := run.Site.ID
	return s.transact(ctx, func(tx *sql.Tx) error {
		if err := change(ctx, tx, "UPDATE sites SET last_run_id = $2, memory = $3, url_set = $4 WHERE id = $1",
			siteID, run.RunID, asJSON{result.AlertState}, cmp.Or(urls.reference(), run.urlSet)); err != nil {
			return err
		}
		if err := change(ctx, tx, `UPDATE runs SET state = $2, finished_at = $3, outcome = $4, report = $5, changes = $6
			WHERE id = $1 AND finished_at IS NULL`,
			run.RunID, string(model.Done), result.At.UnixMilli(), asJSON{result.Outcome}, reports.reference(), changes.reference()); err != nil {
			return err
		}
		for _, b := range []blob{reports, urls, changes} {
			if err := b.save(ctx, tx, siteID); err != nil {
				return err
			}
		}
		if len(result.Sizes) > 0 {
			if _, err := tx.ExecContext(ctx, `INSERT INTO sizes (site_id, day, files) VALUES ($1, $2, $3)
				ON CONFLICT (site_id, day) DO UPDATE SET files = excluded.files`, siteID, model.Day(result.At), asJSON{result.Sizes}); err != nil {
				return err
			}
		}
		if err := s.insertAlerts(ctx, tx, run, result); err != nil {
			return err
		}
		return prune(ctx, tx, siteID, result.At)
	})
}

// pack compresses before the transaction begins, which others wait for.
func packResult(r model.Result, heldURLs string) (reports, urls, changes blob, err error) {
	encoded, err := json.Marshal(r.Reports)
	if err != nil {
		return reports, urls, changes, err
	}
	var urlsErr, changesErr error
	reports, err = pack(reportsFormat, "", encoded)
	if r.URLs != nil {
		urls, urlsErr = pack(urlsFormat, heldURLs, r.URLs)
	}
	if len(r.Added)+len(r.Removed) > 0 {
		changes, changesErr = pack(changesFormat, "", slices.Concat(r.Added, []byte{0}, r.Removed))
	}
	return reports, urls, changes, errors.Join(err, urlsErr, changesErr)
}

// Sizes lists a site's recent measures, the oldest first.
func (s *Store) Sizes(ctx context.Context, siteID int64) ([]model.DaySizes, error) {
	return all(ctx, s.reader, func(d *model.DaySizes) []any { return []any{&d.Day, asJSON{&d.Files}} },
		"SELECT day, files FROM sizes WHERE site_id = $1 ORDER BY day", siteID)
}
