package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/sitelist"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// ChangeSite stores what change makes of a site, while nobody else can change it. change must
// not use the store. The next run moves with the interval, and the history stays with a new address.
// With ErrAlreadyWatched, otherID is that of the site which has the new address.
func (s *Store) ChangeSite(ctx context.Context, id int64, now time.Time, change func(*model.Site) error) (otherID int64, err error) {
	err = s.transact(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if err := lockSite(ctx, tx, id); err != nil {
			return err
		}
		before, err := first(s.sitesWhere(ctx, tx, "sites.id = $1", id))
		if err != nil {
			return err
		}
		site := before
		if err := change(&site); err != nil {
			return err
		}
		otherID, err = queryRow(ctx, tx, singleColumn[int64], "SELECT id FROM sites WHERE url = $1 AND id <> $2", site.URL, id)
		if !errors.Is(err, model.ErrNotFound) {
			return cmp.Or(err, model.ErrAlreadyWatched)
		}
		if err := requireClient(ctx, tx, site.ClientID); err != nil {
			return err
		}
		changes := []statement{{"UPDATE sites SET due_at = due_at + ($2 - every_seconds) * 1000, every_seconds = $2, url = $3, name = $4, client_id = $5 WHERE id = $1",
			[]any{id, int64(site.Every.Seconds()), site.URL, site.Name, nullableID(site.ClientID)}}}
		// Settings that could not be read are not replaced by empty ones, unless change says that they are sound again.
		if !site.Damaged {
			plain, header := s.sealer.settingsColumns(site.Settings)
			changes = append(changes, statement{"UPDATE sites SET settings = $2, sealed_header = $3 WHERE id = $1", []any{id, plain, header}})
		}
		err = execAll(ctx, tx, changes...)
		if err == nil && sitelist.Key(site.URL) != sitelist.Key(before.URL) {
			err = s.startAfresh(ctx, tx, before, now)
		}
		if err == nil && before.ClientID != 0 && site.ClientID != before.ClientID {
			err = leaveClient(ctx, tx, before)
		}
		return err
	})
	return otherID, err
}

// leaveClient drops the alerts that wait for the site's former client. If the site once had another address, the history
// of that address belongs to the former client, so it is kept out of the next client's reports.
func leaveClient(ctx context.Context, tx *sql.Tx, site model.Site) error {
	return execAll(ctx, tx,
		statement{"DELETE FROM deliveries WHERE site_id = $1 AND destination IN (SELECT id FROM destinations WHERE client_id = $2)", []any{site.ID, site.ClientID}},
		statement{"DELETE FROM days WHERE site_id = $1 AND run_id < (SELECT moved_at_run FROM sites WHERE id = $1)", []any{site.ID}},
		// The day on which the address changed may add up runs of both addresses.
		statement{`UPDATE days SET added = 0, removed = 0 WHERE site_id = $1 AND run_id = (SELECT min(run_id) FROM days WHERE site_id = $1)
			AND (SELECT moved_at_run > reported_from_run FROM sites WHERE id = $1)`, []any{site.ID}},
		statement{"UPDATE sites SET reported_from_run = moved_at_run WHERE id = $1", []any{site.ID}})
}

// startAfresh makes the next run a new baseline, for a site whose address now names another site. Compared
// with the old one, it would say that every URL had left. The finished runs stay, and the incidents close.
func (s *Store) startAfresh(ctx context.Context, tx *sql.Tx, site model.Site, now time.Time) error {
	texts := model.Texts{}
	for _, lang := range words.Langs {
		texts[lang.String()] = lang.Say("clients.site.moved")
	}
	for _, incident := range site.Incidents {
		if err := applyStep(ctx, tx, site.ID, model.Step{IncidentKey: incident.IncidentKey, Change: model.Ended, RunID: site.LastRun.ID, At: now, Texts: texts}); err != nil {
			return err
		}
	}
	id := []any{site.ID}
	if err := execAll(ctx, tx,
		statement{"UPDATE sites SET url_set = NULL, last_run_id = NULL, memory = $2 WHERE id = $1", []any{site.ID, asJSON{model.Memory{ByFile: true}}}},
		statement{"DELETE FROM sizes WHERE site_id = $1", id},
		statement{"DELETE FROM consoles WHERE site_id = $1", id},
		// A run under way has read the old address, and would store its memory.
		statement{"DELETE FROM runs WHERE site_id = $1 AND finished_at IS NULL", id},
	); err != nil {
		return err
	}
	runID, err := s.insertRun(ctx, tx, site.ID, now)
	if err != nil {
		return err
	}
	return execOrNotFound(ctx, tx, "UPDATE sites SET moved_at_run = $2 WHERE id = $1", site.ID, runID)
}
