package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

// Report is what a run found, or ErrNotFound unless the run is done.
func (s *Store) Report(ctx context.Context, runID int64, lang words.Lang) (*report.Report, error) {
	data, err := s.readBlob(ctx, reportsFormat, `SELECT format, data FROM runs
		JOIN blobs ON blobs.site_id = runs.site_id AND digest = report WHERE runs.id = $1`, runID)
	if err != nil {
		return nil, err
	}
	var reports map[string]json.RawMessage
	var r report.Report
	err = json.Unmarshal([]byte(data), &reports)
	if err == nil {
		err = json.Unmarshal(model.InLanguage(reports, lang), &r)
	}
	return &r, damaged(err)
}

// Changes lists the URLs that a run added and removed.
func (s *Store) Changes(ctx context.Context, runID int64) (added, removed *inventory.URLSet, err error) {
	data, err := s.readBlob(ctx, changesFormat, `SELECT format, data FROM runs
		JOIN blobs ON blobs.site_id = runs.site_id AND digest = changes WHERE runs.id = $1`, runID)
	if errors.Is(err, model.ErrNotFound) {
		return nil, nil, nil
	}
	addedKeys, removedKeys, _ := strings.Cut(data, "\x00")
	return inventory.ParseKeys(addedKeys), inventory.ParseKeys(removedKeys), err
}

// StoredURLs are the URLs that a site's next run is compared with.
type StoredURLs struct {
	// Listing is in the form of package listing. It is nil if the URLs were stored by format 1, which gave them no files.
	Listing []byte
	Unfiled *inventory.URLSet
}

// URLs gives ErrNotFound if no run has stored any.
func (s *Store) URLs(ctx context.Context, siteID int64) (StoredURLs, error) {
	b, err := queryRow(ctx, s.reader, func(b *blob) []any { return []any{&b.format, &b.data, &b.digest} },
		"SELECT coalesce(format, ''), data, url_set FROM sites LEFT JOIN blobs ON site_id = id AND digest = url_set WHERE id = $1 AND url_set IS NOT NULL", siteID)
	if err != nil {
		return StoredURLs{}, err
	}
	if b.format == urlsFormat {
		keys, err := b.unpack()
		return StoredURLs{Unfiled: inventory.ParseKeys(keys)}, err
	}
	if packedBlob(b.format, b.data).digest != b.digest {
		return StoredURLs{}, fmt.Errorf("%w: the list of URLs does not match its digest", model.ErrDamaged)
	}
	return StoredURLs{Listing: append([]byte{}, b.data...)}, nil
}

// LastURLs is [Store.URLs] for an active run. It notes that the stored URLs could be read,
// so that the run need not store them again if they are unchanged.
func (s *Store) LastURLs(ctx context.Context, run *ActiveRun) (StoredURLs, error) {
	urls, err := s.URLs(ctx, run.Site.ID)
	run.listingIsSound = err == nil
	return urls, err
}

// Sizes lists a site's recent file sizes by day, the oldest first.
func (s *Store) Sizes(ctx context.Context, siteID int64) ([]model.DaySizes, error) {
	return queryRows(ctx, s.reader, func(d *model.DaySizes) []any { return []any{&d.Day, lenientJSON{value: &d.Files}} },
		"SELECT day, files FROM sizes WHERE site_id = $1 ORDER BY day", siteID)
}

// Robots lists up to limit versions of a site's robots.txt, the newest first. A damaged one is left out.
func (s *Store) Robots(ctx context.Context, siteID int64, limit int) (versions []model.RobotsVersion, err error) {
	type row struct {
		blob
		at time.Time
	}
	rows, err := queryRows(ctx, s.reader, func(r *row) []any { return []any{millis{&r.at}, &r.data} }, `SELECT seen_at, data FROM robots
		JOIN blobs ON blobs.site_id = robots.site_id AND digest = content WHERE robots.site_id = $1 ORDER BY id DESC LIMIT $2`, siteID, limit)
	for _, r := range rows {
		if text, err := r.unpack(); err == nil {
			versions = append(versions, model.RobotsVersion{At: r.at, Text: text})
		}
	}
	return versions, err
}

// RunsWithoutOverview lists up to limit runs of format 1 that still need one, the newest first.
func (s *Store) RunsWithoutOverview(ctx context.Context, limit int) ([]model.Run, error) {
	return queryRows(ctx, s.reader, runColumns, selectRuns+"WHERE overview IS NULL AND report IS NOT NULL ORDER BY id DESC LIMIT $1", limit)
}

// SetOverview gives an overview to a run, and to the others of its site that have the same report.
func (s *Store) SetOverview(ctx context.Context, run model.Run, overview model.Overview) error {
	return s.transact(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if err := lockSite(ctx, tx, run.SiteID); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, "UPDATE runs SET overview = $3 WHERE site_id = $1 AND report = (SELECT report FROM runs WHERE id = $2)",
			run.SiteID, run.ID, asJSON{overview})
		return err
	})
}
