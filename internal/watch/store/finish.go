package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"io"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

// Result is everything that is stored when a run finishes.
type Result struct {
	At      time.Time
	Outcome model.Outcome
	// Reports has the report in each language, by two-letter code.
	Reports map[string]*report.Report
	// URLs is what the next run is compared with. If it is nil, the stored set stays.
	URLs           *inventory.URLSet
	Added, Removed *inventory.URLSet
	// Sizes has the files to forecast, by address.
	Sizes      map[string]model.Size
	AlertState model.AlertState
	Alerts     []model.Alert
}

// Finish records a result and queues its alerts, all or nothing. A run can be
// worked twice, and only the first to finish counts: the other gets ErrNotFound.
func (s *Store) Finish(ctx context.Context, run *ActiveRun, result Result) error {
	reports, urls, changes, err := blobsOf(result, run.urlSetDigest.String)
	if err != nil {
		return err
	}
	siteID := run.Site.ID
	return s.transact(ctx, func(tx *sql.Tx) error {
		if err := execOrNotFound(ctx, tx, "UPDATE sites SET last_run_id = $2, memory = $3, url_set = $4 WHERE id = $1",
			siteID, run.RunID, asJSON{result.AlertState}, cmp.Or(urls.nullableDigest(), run.urlSetDigest)); err != nil {
			return err
		}
		if err := execOrNotFound(ctx, tx, `UPDATE runs SET state = $2, finished_at = $3, outcome = $4, report = $5, changes = $6
			WHERE id = $1 AND finished_at IS NULL`,
			run.RunID, string(model.Done), result.At.UnixMilli(), asJSON{result.Outcome}, reports.nullableDigest(), changes.nullableDigest()); err != nil {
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

// blobsOf compresses the large parts of a result. It runs before the transaction
// begins, because other writers must wait for as long as that lasts.
func blobsOf(r Result, storedURLsDigest string) (reports, urls, changes blob, err error) {
	encoded, err := json.Marshal(r.Reports)
	if err != nil {
		return reports, urls, changes, err
	}
	var urlsErr, changesErr error
	reports, err = newBlob(reportsFormat, "", func(w io.Writer) error {
		_, err := w.Write(encoded)
		return err
	})
	if r.URLs != nil {
		urls, urlsErr = newBlob(urlsFormat, storedURLsDigest, r.URLs.WriteKeys)
	}
	if r.Added.Len()+r.Removed.Len() > 0 {
		changes, changesErr = newBlob(changesFormat, "", func(w io.Writer) error {
			addedErr := r.Added.WriteKeys(w)
			_, err := w.Write([]byte{0})
			return errors.Join(addedErr, err, r.Removed.WriteKeys(w))
		})
	}
	return reports, urls, changes, errors.Join(err, urlsErr, changesErr)
}

// Sizes lists a site's recent file sizes by day, the oldest first.
func (s *Store) Sizes(ctx context.Context, siteID int64) ([]model.DaySizes, error) {
	return queryRows(ctx, s.reader, func(d *model.DaySizes) []any { return []any{&d.Day, asJSON{&d.Files}} },
		"SELECT day, files FROM sizes WHERE site_id = $1 ORDER BY day", siteID)
}
