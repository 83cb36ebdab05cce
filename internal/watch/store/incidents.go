package store

import (
	"cmp"
	"context"
	"database/sql"
	"math"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

const selectIncidents = `SELECT incidents.id, site_id, url, kind, first_run_id, state, health, texts,
	opened_at, worsened_at, acknowledged_at, closed_at FROM incidents JOIN sites ON sites.id = site_id `

func incidentColumns(i *model.Incident) []any {
	return []any{&i.ID, &i.SiteID, &i.SiteURL, &i.Kind, &i.FirstRun, &i.State, &i.Health, lenientJSON{value: &i.Texts},
		millis{&i.OpenedAt}, millis{&i.WorsenedAt}, millis{&i.AcknowledgedAt}, millis{&i.ClosedAt}}
}

// IncidentFilter says which incidents to list. A zero field lets all pass.
type IncidentFilter struct {
	SiteID int64
	State  model.IncidentState
	// Before is the id of an incident. Only older ones pass.
	Before int64
}

// Incidents lists up to limit incidents, the newest first.
func (s *Store) Incidents(ctx context.Context, filter IncidentFilter, limit int) ([]model.Incident, error) {
	return queryRows(ctx, s.reader, incidentColumns,
		selectIncidents+"WHERE site_id BETWEEN $1 AND $2 AND (state = $3 OR $3 = '') AND incidents.id < $4 ORDER BY incidents.id DESC LIMIT $5",
		filter.SiteID, cmp.Or(filter.SiteID, math.MaxInt64), string(filter.State), cmp.Or(filter.Before, math.MaxInt64), limit)
}

// Incident finds one incident.
func (s *Store) Incident(ctx context.Context, id int64) (model.Incident, error) {
	return queryRow(ctx, s.reader, incidentColumns, selectIncidents+"WHERE incidents.id = $1", id)
}

// Acknowledge notes that someone knows of an incident. It changes only one that is open.
func (s *Store) Acknowledge(ctx context.Context, id int64, now time.Time) (model.Incident, error) {
	err := s.transact(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "UPDATE incidents SET state = $2, acknowledged_at = $3 WHERE id = $1 AND state = $4",
			id, string(model.Acknowledged), now.UnixMilli(), string(model.Open))
		return err
	})
	if err != nil {
		return model.Incident{}, err
	}
	return s.Incident(ctx, id)
}

const selectSteps = "SELECT kind, first_run_id, change, run_id, made_at, steps.texts FROM steps JOIN incidents ON incidents.id = incident_id "

func stepColumns(s *model.Step) []any {
	return []any{&s.Kind, &s.FirstRun, &s.Change, &s.RunID, millis{&s.At}, lenientJSON{value: &s.Texts}}
}

// Steps is the history of an incident, the newest first.
func (s *Store) Steps(ctx context.Context, incidentID int64) ([]model.Step, error) {
	return queryRows(ctx, s.reader, stepColumns, selectSteps+"WHERE incident_id = $1 ORDER BY steps.id DESC", incidentID)
}

// StepsOfRun lists what a run did to its site's incidents.
func (s *Store) StepsOfRun(ctx context.Context, runID int64) ([]model.Step, error) {
	return queryRows(ctx, s.reader, stepColumns, selectSteps+"WHERE run_id = $1 ORDER BY steps.id", runID)
}

func incidentID(ctx context.Context, tx *sql.Tx, siteID int64, key model.IncidentKey) (int64, error) {
	return queryRow(ctx, tx, singleColumn[int64], "SELECT id FROM incidents WHERE site_id = $1 AND first_run_id = $2 AND kind = $3",
		siteID, key.FirstRun, string(key.Kind))
}

// maxSteps bounds the history of an incident that flaps for months, and so also the runs that are kept for it.
const maxSteps = 200

// applyStep leaves an acknowledgement that came during the run as it is, unless the incident grew.
func applyStep(ctx context.Context, tx *sql.Tx, siteID int64, step model.Step) error {
	at := step.At.UnixMilli()
	if step.Change == model.Opened {
		if _, err := tx.ExecContext(ctx, `INSERT INTO incidents (site_id, kind, first_run_id, state, health, texts, opened_at, worsened_at)
			VALUES ($1, $2, $3, $4, '', '{}', $5, $5) ON CONFLICT DO NOTHING`, siteID, string(step.Kind), step.FirstRun, string(model.Open), at); err != nil {
			return err
		}
	}
	id, err := incidentID(ctx, tx, siteID, step.IncidentKey)
	if err != nil {
		return err
	}
	change := statement{"UPDATE incidents SET health = $2, texts = $3 WHERE id = $1", []any{id, string(step.Health), asJSON{step.Summary}}}
	switch step.Change {
	case model.Opened, model.Grew:
		change.sql = "UPDATE incidents SET health = $2, texts = $3, state = $4, worsened_at = $5, acknowledged_at = NULL, closed_at = NULL WHERE id = $1"
		change.args = append(change.args, string(model.Open), at)
	case model.Restated:
		return execAll(ctx, tx, change)
	case model.Ended:
		change = statement{"UPDATE incidents SET state = $2, closed_at = $3 WHERE id = $1", []any{id, string(model.Closed), at}}
	default:
	}
	return execAll(ctx, tx, change,
		statement{"INSERT INTO steps (incident_id, run_id, change, made_at, texts) VALUES ($1, $2, $3, $4, $5)",
			[]any{id, step.RunID, string(step.Change), at, asJSON{step.Texts}}},
		statement{`DELETE FROM steps WHERE incident_id = $1 AND change IN ($2, $3)
			AND id <= (SELECT id FROM steps WHERE incident_id = $1 ORDER BY id DESC LIMIT 1 OFFSET $4)`,
			[]any{id, string(model.Eased), string(model.Returned), maxSteps}})
}
