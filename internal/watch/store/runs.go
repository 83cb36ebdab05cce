package store

import (
	"context"
	"database/sql"
	"math"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// MaxUnfinished bounds the runs of one site that are queued or running.
const MaxUnfinished = 10

const selectRuns = "SELECT id, site_id, state, queued_at, finished_at, outcome, overview FROM runs "

func runColumns(r *model.Run) []any {
	return []any{&r.ID, &r.SiteID, &r.State, millis{&r.QueuedAt}, millis{&r.FinishedAt}, lenientJSON{value: &r.Outcome}, lenientJSON{value: &r.Overview}}
}

// Run finds one run.
func (s *Store) Run(ctx context.Context, id int64) (model.Run, error) {
	return queryRow(ctx, s.reader, runColumns, selectRuns+"WHERE id = $1", id)
}

// Runs lists up to limit runs of a site, the newest first: those older than
// the run before, unless that is 0.
func (s *Store) Runs(ctx context.Context, siteID, before int64, limit int) ([]model.Run, error) {
	if before == 0 {
		before = math.MaxInt64
	}
	return queryRows(ctx, s.reader, runColumns, selectRuns+"WHERE site_id = $1 AND id < $2 ORDER BY id DESC LIMIT $3", siteID, before, limit)
}

// QueueRun queues a run of a site and returns its id. If the site has MaxUnfinished
// runs already, it returns the newest instead: that one has not started, so it
// will see the same as a new one would.
func (s *Store) QueueRun(ctx context.Context, siteID int64, now time.Time) (id int64, err error) {
	err = s.transact(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if err := lockSite(ctx, tx, siteID); err != nil {
			return err
		}
		unfinished, err := unfinishedRuns(ctx, tx, siteID)
		if err != nil {
			return err
		}
		if len(unfinished) >= MaxUnfinished {
			id = unfinished[len(unfinished)-1]
			return nil
		}
		id, err = s.insertRun(ctx, tx, siteID, now)
		return err
	})
	return id, err
}

func unfinishedRuns(ctx context.Context, q querier, siteID int64) ([]int64, error) {
	return queryRows(ctx, q, singleColumn[int64], "SELECT id FROM runs WHERE site_id = $1 AND finished_at IS NULL ORDER BY id", siteID)
}

// insertRun writes a run and its job in the same transaction, so neither can exist without the other.
func (s *Store) insertRun(ctx context.Context, tx *sql.Tx, siteID int64, now time.Time) (int64, error) {
	id, err := queryRow(ctx, tx, singleColumn[int64], "INSERT INTO runs (site_id, state, queued_at) VALUES ($1, $2, $3) RETURNING id",
		siteID, string(model.Queued), now.UnixMilli())
	if err != nil {
		return 0, err
	}
	return id, s.queue.AddRun(ctx, tx, id)
}

// Backlog counts the unfinished work of all processes.
func (s *Store) Backlog(ctx context.Context) (model.Backlog, error) {
	// Runs are counted before alerts. A run that finishes between the two queries is then
	// counted along with its alerts. In the other order, both would be missed.
	backlog, err := queryRow(ctx, s.reader, func(b *model.Backlog) []any { return []any{&b.Queued, &b.Running} }, `SELECT
		(SELECT count(*) FROM runs WHERE finished_at IS NULL AND state = $1),
		(SELECT count(*) FROM runs WHERE finished_at IS NULL AND state = $2)`, string(model.Queued), string(model.Running))
	if err != nil {
		return model.Backlog{}, err
	}
	backlog.Unsent, backlog.Workers, err = s.queue.Counts(ctx)
	return backlog, err
}

// ActiveRun is a run under way, with what it needs of the site's past.
type ActiveRun struct {
	RunID int64
	Site  model.Site
	// Attempt counts from 1, and grows when a run is cut off or meets a fault.
	Attempt int
	Memory  model.Memory
	// MemoryIsDamaged says that the stored memory could not be read, so Memory is empty.
	MemoryIsDamaged bool
	// HasURLs says that an earlier run has stored its URLs.
	HasURLs bool

	listingDigest, robotsDigest sql.NullString
	listingIsSound              bool
}

// Start marks a run as running. A site's runs go one at a time and in order,
// each compared with the one before, so it may give [model.ErrEarlierRunUnfinished].
// It gives [model.ErrNotFound] for a run that is finished or deleted.
func (s *Store) Start(ctx context.Context, runID int64) (*ActiveRun, error) {
	run, err := s.Run(ctx, runID)
	if err != nil {
		return nil, err
	}
	unfinished, err := unfinishedRuns(ctx, s.reader, run.SiteID)
	if err != nil {
		return nil, err
	}
	if run.FinishedAt.IsZero() && len(unfinished) > 0 && unfinished[0] < runID {
		return nil, model.ErrEarlierRunUnfinished
	}
	active, err := queryRow(ctx, s.reader, func(r *ActiveRun) []any {
		return []any{lenientJSON{&r.Memory, &r.MemoryIsDamaged}, &r.listingDigest, &r.robotsDigest}
	}, "SELECT memory, url_set, (SELECT content FROM robots WHERE site_id = $1 ORDER BY id DESC LIMIT 1) FROM sites WHERE id = $1", run.SiteID)
	if err != nil {
		return nil, err
	}
	if active.MemoryIsDamaged {
		active.Memory = model.Memory{}
	}
	active.RunID = runID
	active.HasURLs = active.listingDigest.Valid
	active.Site, err = s.Site(ctx, run.SiteID)
	if err != nil {
		return nil, err
	}
	active.Attempt, err = queryRow(ctx, s.writer, singleColumn[int], `UPDATE runs SET state = $2, attempts = attempts + 1
		WHERE id = $1 AND finished_at IS NULL RETURNING attempts`, runID, string(model.Running))
	return &active, err
}

// Release puts back a run that a clean stop cut off, or that makes way for others. The attempt does not count.
func (s *Store) Release(ctx context.Context, run *ActiveRun) error {
	return s.change(ctx, writeTimeout, "UPDATE runs SET state = $2, attempts = attempts - 1 WHERE id = $1 AND finished_at IS NULL",
		run.RunID, string(model.Queued))
}
