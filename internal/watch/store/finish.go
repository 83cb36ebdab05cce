package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/sitemapctl/sitemapctl/report"
)

// Result is all that a run leaves behind.
type Result struct {
	At      time.Time
	Outcome Outcome
	// Reports has the report in each language, by two-letter code.
	Reports map[string]*report.Report
	// URLs, unless nil, is what the next run is compared with.
	URLs           URLSet
	Added, Removed URLSet
	// Sizes has the files to forecast, by address.
	Sizes  map[string]Size
	Memory Memory
	Alerts []Alert
}

// Finish records a result and queues its alerts, all or nothing. A run can be
// worked twice, and only the first to finish counts: the other gets ErrNotFound.
func (s *Store) Finish(ctx context.Context, run *Started, result Result) error {
	reports, urls, changes, err := result.pack(run.urlSet.String)
	if err != nil {
		return err
	}
	siteID := run.Site.ID
	return s.transact(ctx, func(tx *sql.Tx) error {
		if err := change(ctx, tx, "UPDATE sites SET last_run_id = $2, memory = $3, url_set = $4 WHERE id = $1",
			siteID, run.RunID, asJSON{result.Memory}, cmp.Or(urls.reference(), run.urlSet)); err != nil {
			return err
		}
		if err := change(ctx, tx, `UPDATE runs SET state = $2, finished_at = $3, outcome = $4, report = $5, changes = $6
			WHERE id = $1 AND finished_at IS NULL`,
			run.RunID, string(Done), result.At.UnixMilli(), asJSON{result.Outcome}, reports.reference(), changes.reference()); err != nil {
			return err
		}
		for _, b := range []blob{reports, urls, changes} {
			if err := b.save(ctx, tx, siteID); err != nil {
				return err
			}
		}
		if len(result.Sizes) > 0 {
			if _, err := tx.ExecContext(ctx, `INSERT INTO sizes (site_id, day, files) VALUES ($1, $2, $3)
				ON CONFLICT (site_id, day) DO UPDATE SET files = excluded.files`, siteID, Day(result.At), asJSON{result.Sizes}); err != nil {
				return err
			}
		}
		if err := s.raise(ctx, tx, run, result); err != nil {
			return err
		}
		return prune(ctx, tx, siteID, result.At)
	})
}

// pack compresses before the transaction begins, which others wait for.
func (r Result) pack(heldURLs string) (reports, urls, changes blob, err error) {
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

// DaySizes is the last measure of a site's files on one day.
type DaySizes struct {
	Day   int
	Files map[string]Size
}

// Sizes lists a site's recent measures, the oldest first.
func (s *Store) Sizes(ctx context.Context, siteID int64) ([]DaySizes, error) {
	return all(ctx, s.reader, func(d *DaySizes) []any { return []any{&d.Day, asJSON{&d.Files}} },
		"SELECT day, files FROM sizes WHERE site_id = $1 ORDER BY day", siteID)
}
