package store

import (
	"context"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/engines/consoles"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// ClaimConsoles gives a site whose consoles were last asked before since, and marks them as asked
// now, so that no other process asks too. It gives ErrNotFound if there is none. A site that has an
// outage is skipped, since there is nothing to compare the answers with.
func (s *Store) ClaimConsoles(ctx context.Context, since, now time.Time) (siteID int64, err error) {
	siteID, err = queryRow(ctx, s.reader, singleColumn[int64], `SELECT sites.id FROM sites JOIN runs ON runs.id = last_run_id AND state = $2
		LEFT JOIN consoles ON consoles.site_id = sites.id WHERE (asked_at IS NULL OR asked_at <= $1)
		AND NOT EXISTS (SELECT 1 FROM incidents WHERE incidents.site_id = sites.id AND kind = $3 AND closed_at IS NULL)
		ORDER BY sites.id LIMIT 1`, since.UnixMilli(), string(model.Done), string(model.OutageIncident))
	if err != nil {
		return 0, err
	}
	return siteID, s.change(ctx, writeTimeout, `INSERT INTO consoles (site_id, asked_at, answers) VALUES ($1, $2, '{}')
		ON CONFLICT (site_id) DO UPDATE SET asked_at = excluded.asked_at WHERE consoles.asked_at <= $3`, siteID, now.UnixMilli(), since.UnixMilli())
}

// ConsoleAnswers is what the consoles said of a site, and when.
type ConsoleAnswers struct {
	At time.Time
	consoles.Result
}

// SetConsoles stores the answers for a site that was claimed.
func (s *Store) SetConsoles(ctx context.Context, siteID int64, answers ConsoleAnswers) error {
	return s.change(ctx, writeTimeout, "UPDATE consoles SET answered_at = $2, answers = $3 WHERE site_id = $1", siteID, answers.At.UnixMilli(), asJSON{answers.Result})
}

// Consoles gives ErrNotFound unless a site's consoles have answered.
func (s *Store) Consoles(ctx context.Context, siteID int64) (ConsoleAnswers, error) {
	return queryRow(ctx, s.reader, func(a *ConsoleAnswers) []any { return []any{millis{&a.At}, lenientJSON{value: &a.Result}} },
		"SELECT answered_at, answers FROM consoles WHERE site_id = $1 AND answered_at IS NOT NULL", siteID)
}
