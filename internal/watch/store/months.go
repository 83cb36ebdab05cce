package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// tallying gives the SQL that adds a finished run to the totals of its day, in the time zone of at.
func tallying(siteID, runID int64, at time.Time, outcome model.Outcome) statement {
	count, isKnown := outcome.Known()
	urls := sql.NullInt64{Int64: int64(count), Valid: isKnown}
	return statement{`INSERT INTO days (site_id, month, day, runs, run_id, urls, added, removed) VALUES ($1, $2, $3, 1, $4, $5, $6, $7)
		ON CONFLICT (site_id, month, day) DO UPDATE SET runs = days.runs + 1, run_id = excluded.run_id, urls = coalesce(excluded.urls, days.urls),
		added = days.added + excluded.added, removed = days.removed + excluded.removed`,
		[]any{siteID, int(model.MonthOf(at)), at.Day(), runID, urls, outcome.Added, outcome.Removed}}
}

// Months lists the months in which some site had a run, the newest first.
func (s Scoped) Months(ctx context.Context) ([]model.Month, error) {
	return queryRows(ctx, s.store.reader, singleColumn[model.Month],
		"SELECT DISTINCT month FROM days WHERE site_id IN (SELECT id FROM sites WHERE "+s.inScope()+") ORDER BY month DESC")
}

// Month gives what is kept of each site in a month of zone. Sites that were added later are left out.
func (s Scoped) Month(ctx context.Context, month model.Month, zone *time.Location) ([]model.SiteMonth, error) {
	start, end := month.Start(zone), month.Add(1).Start(zone)
	sites, err := s.store.sitesWhere(ctx, s.store.reader, "sites.created_at < $1 AND "+s.inScope(), end.UnixMilli())
	if err != nil {
		return nil, err
	}
	months := make([]model.SiteMonth, len(sites))
	for i, site := range sites {
		months[i], err = s.store.siteMonth(ctx, site, start, end)
		if err != nil {
			return nil, err
		}
	}
	return months, nil
}

func (s *Store) siteMonth(ctx context.Context, site model.Site, start, end time.Time) (model.SiteMonth, error) {
	month := int(model.MonthOf(start))
	days, daysErr := queryRows(ctx, s.reader, func(t *model.Tally) []any { return []any{&t.Day, &t.Runs, &t.URLs, &t.Added, &t.Removed} },
		"SELECT day, runs, urls, added, removed FROM days WHERE site_id = $1 AND month = $2 ORDER BY day", site.ID, month)
	before, beforeErr := queryRow(ctx, s.reader, singleColumn[*int],
		"SELECT (SELECT urls FROM days WHERE site_id = $1 AND month < $2 AND urls IS NOT NULL ORDER BY month DESC, day DESC LIMIT 1)", site.ID, month)
	incidents, incidentsErr := queryRows(ctx, s.reader, incidentColumns,
		selectIncidents+"WHERE site_id = $1 AND first_run_id >= reported_from_run AND opened_at < $3 AND (closed_at IS NULL OR closed_at >= $2) ORDER BY incidents.id", site.ID, start.UnixMilli(), end.UnixMilli())
	last, lastErr := queryRow(ctx, s.reader, runColumns, selectRuns+"WHERE id = (SELECT max(run_id) FROM days WHERE site_id = $1 AND month <= $2)", site.ID, month)
	if errors.Is(lastErr, model.ErrNotFound) {
		lastErr = nil
	}
	return model.SiteMonth{Site: site, Days: days, URLsBefore: before, LastRun: last, Incidents: incidents}, errors.Join(daysErr, beforeErr, incidentsErr, lastErr)
}
