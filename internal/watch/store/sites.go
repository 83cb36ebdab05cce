package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

const selectSites = `SELECT sites.id, url, name, coalesce(client_id, 0), every_seconds, settings, sealed_header, due_at,
	EXISTS (SELECT 1 FROM runs AS waiting WHERE waiting.site_id = sites.id AND waiting.finished_at IS NULL),
	coalesce(runs.id, 0), sites.id, coalesce(state, ''), queued_at, finished_at, outcome, overview
	FROM sites LEFT JOIN runs ON runs.id = last_run_id `

func (s *Store) siteColumns(site *model.Site) []any {
	return append([]any{&site.ID, &site.URL, &site.Name, &site.ClientID, seconds{&site.Every}, lenientJSON{&site.Settings, &site.Damaged},
		sealedHeader{s.sealer, site}, millis{&site.DueAt}, &site.Busy}, runColumns(&site.LastRun)...)
}

// Sites lists every site, the oldest first.
func (s *Store) Sites(ctx context.Context) ([]model.Site, error) {
	return s.sitesWhere(ctx, s.reader, "TRUE")
}

// Site finds one site.
func (s *Store) Site(ctx context.Context, id int64) (model.Site, error) {
	return first(s.sitesWhere(ctx, s.reader, "sites.id = $1", id))
}

// sitesWhere takes a condition on the table sites.
func (s *Store) sitesWhere(ctx context.Context, q querier, condition string, args ...any) ([]model.Site, error) {
	sites, err := queryRows(ctx, q, s.siteColumns, selectSites+"WHERE "+condition+" ORDER BY sites.id", args...)
	if err != nil {
		return nil, err
	}
	incidents, err := queryRows(ctx, q, incidentColumns, selectIncidents+"WHERE closed_at IS NULL AND "+condition+" ORDER BY incidents.id DESC", args...)
	if err != nil {
		return nil, err
	}
	bySite := map[int64][]model.Incident{}
	for _, incident := range incidents {
		bySite[incident.SiteID] = append(bySite[incident.SiteID], incident)
	}
	for i := range sites {
		site := &sites[i]
		site.Incidents = bySite[site.ID]
		site.LastDone = site.LastRun
		if site.LastRun.State != model.Failed {
			continue
		}
		site.LastDone, err = queryRow(ctx, q, runColumns, selectRuns+"WHERE site_id = $1 AND state = $2 ORDER BY id DESC LIMIT 1", site.ID, string(model.Done))
		if err != nil && !errors.Is(err, model.ErrNotFound) {
			return nil, err
		}
	}
	return sites, nil
}

// AddSite watches site.URL, queues its first run and returns its id. With
// ErrAlreadyWatched, the id is that of the site that has the address.
func (s *Store) AddSite(ctx context.Context, site model.Site, now time.Time) (id int64, err error) {
	err = s.transact(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if err := requireClient(ctx, tx, site.ClientID); err != nil {
			return err
		}
		settings, header := s.sealer.settingsColumns(site.Settings)
		id, err = queryRow(ctx, tx, singleColumn[int64], `INSERT INTO sites (url, name, client_id, every_seconds, settings, sealed_header, created_at, due_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (url) DO NOTHING RETURNING id`,
			site.URL, site.Name, nullableID(site.ClientID), int64(site.Every.Seconds()), settings, header, now.UnixMilli(), now.Add(site.Every).UnixMilli())
		if errors.Is(err, model.ErrNotFound) {
			id, err = queryRow(ctx, tx, singleColumn[int64], "SELECT id FROM sites WHERE url = $1", site.URL)
			if err == nil {
				err = model.ErrAlreadyWatched
			}
		}
		if err != nil {
			return err
		}
		_, err := s.insertRun(ctx, tx, id, now)
		return err
	})
	return id, err
}

// DeleteSite removes a site and all its history.
func (s *Store) DeleteSite(ctx context.Context, id int64) error {
	return s.change(ctx, 2*writeTimeout, "DELETE FROM sites WHERE id = $1", id)
}

// lockSite makes other transactions on the site wait for this one.
func lockSite(ctx context.Context, tx *sql.Tx, id int64) error {
	return execOrNotFound(ctx, tx, "UPDATE sites SET due_at = due_at WHERE id = $1", id)
}

// QueueDue queues a run for each site whose time has come, unless it has one
// under way. Any number of processes may call it at once.
func (s *Store) QueueDue(ctx context.Context, now time.Time) error {
	due, err := queryRows(ctx, s.reader, singleColumn[int64], "SELECT id FROM sites WHERE due_at <= $1 ORDER BY due_at", now.UnixMilli())
	if err != nil {
		return err
	}
	for _, id := range due {
		err := s.transact(ctx, func(ctx context.Context, tx *sql.Tx) error {
			// Whole intervals are added, so a site keeps its time of day, and several missed runs become one.
			if err := execOrNotFound(ctx, tx, `UPDATE sites
				SET due_at = due_at + (($2 - due_at) / (every_seconds * 1000) + 1) * every_seconds * 1000
				WHERE id = $1 AND due_at <= $2`, id, now.UnixMilli()); err != nil {
				return err
			}
			unfinished, err := unfinishedRuns(ctx, tx, id)
			if err == nil && len(unfinished) == 0 {
				_, err = s.insertRun(ctx, tx, id, now)
			}
			return err
		})
		if err != nil && !errors.Is(err, model.ErrNotFound) {
			return err
		}
	}
	return nil
}
