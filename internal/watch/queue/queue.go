// Package queue holds the jobs that run sites and deliver alerts, and hands them
// to the processes that share a database. It is the only package that uses River.
//
// It owns River's tables and the tables workers, destinations and deliveries, but for
// the destinations of clients, which package store adds and removes.
// A job is added in its caller's transaction, so it is stored together with its run or alert.
package queue

import (
	"context"
	"database/sql"
	"log/slog"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
)

// VersionTable lists, in its column "version", the queue's migrations that a database has had.
const VersionTable = "river_migration"

// Queue is the job queue in one database. It is safe for concurrent use.
type Queue struct {
	writer, reader *sql.DB
	driver         riverdriver.Driver[*sql.Tx]
	// nowSQL is an expression for the database's clock, in milliseconds.
	nowSQL string
	log    *slog.Logger
	// client adds and lists jobs. It is never started: [Queue.Work] makes its own.
	client   *river.Client[*sql.Tx]
	migrator *rivermigrate.Migrator[*sql.Tx]
}

// NewSQLite is the queue in a SQLite database. It does not touch the database yet.
func NewSQLite(writer, reader *sql.DB, log *slog.Logger) (*Queue, error) {
	return newQueue(writer, reader, riversqlite.New(writer), "CAST(unixepoch('subsec') * 1000 AS INTEGER)", log)
}

// NewPostgres is the queue in a PostgreSQL database. It does not touch the database yet.
func NewPostgres(writer, reader *sql.DB, log *slog.Logger) (*Queue, error) {
	return newQueue(writer, reader, riverdatabasesql.New(writer), "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)", log)
}

func newQueue(writer, reader *sql.DB, driver riverdriver.Driver[*sql.Tx], nowSQL string, log *slog.Logger) (*Queue, error) {
	client, err := river.NewClient(driver, &river.Config{Logger: riverLog(log), PollOnly: true})
	if err != nil {
		return nil, err
	}
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: riverLog(log)})
	if err != nil {
		return nil, err
	}
	return &Queue{writer: writer, reader: reader, driver: driver, nowSQL: nowSQL, log: log, client: client, migrator: migrator}, nil
}

// NewestVersion is the number of the last migration of the queue that this release knows.
func (q *Queue) NewestVersion() int { return len(q.migrator.AllVersions()) }

// Migrate creates or updates River's tables. Only one process may call it at a time.
func (q *Queue) Migrate(ctx context.Context) error {
	_, err := q.migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	return err
}

// AddRun adds the job that works a run.
func (q *Queue) AddRun(ctx context.Context, tx *sql.Tx, runID int64) error {
	_, err := q.client.InsertTx(ctx, tx, runJob{RunID: runID}, nil)
	return err
}

// Counts gives the number of deliveries still to be made, and of processes that take jobs.
func (q *Queue) Counts(ctx context.Context) (unsent, workers int, err error) {
	err = q.reader.QueryRowContext(ctx, `SELECT
		(SELECT count(*) FROM deliveries WHERE state = 'pending'),
		(SELECT count(*) FROM workers)`).Scan(&unsent, &workers)
	return unsent, workers, err
}

// scanTexts reads the result of a query for one text column.
func scanTexts(rows *sql.Rows, err error) ([]string, error) {
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }() // rows.Err reports any failure
	var texts []string
	for rows.Next() {
		var text string
		if err := rows.Scan(&text); err != nil {
			return nil, err
		}
		texts = append(texts, text)
	}
	return texts, rows.Err()
}
