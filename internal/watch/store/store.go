// Package store keeps the watched sites, their history and the queue of work,
// in SQLite or PostgreSQL. The queries are the same for both.
//
// What it writes is read by every later release: change the tables only by a
// new migration, and the values in forms.go and blob.go only by adding to them.
package store

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"strings"

	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// Store is an open database. It is safe for concurrent use.
type Store struct {
	backend
	jobs *river.Client[*sql.Tx]
	log  *slog.Logger
}

// backend is all that differs between the two databases.
type backend struct {
	// name is fit to show: it holds no password.
	name           string
	writer, reader *sql.DB
	driver         riverdriver.Driver[*sql.Tx]
	dialect        goose.Dialect
	migrations     string
	// nowSQL is the database's clock in milliseconds, and tablesSQL lists its tables.
	nowSQL, tablesSQL string
	// exclusively runs migrate while no other process does.
	exclusively func(ctx context.Context, migrate func() error) error
}

// IsPostgres reports whether location names a PostgreSQL server rather than a file.
func IsPostgres(location string) bool {
	return strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://")
}

// Open opens or creates the database at location and brings it up to date.
func Open(ctx context.Context, location string, log *slog.Logger) (*Store, error) {
	open := openSQLite
	switch scheme, _, isURL := strings.Cut(location, "://"); {
	case IsPostgres(location):
		open = openPostgres
	case isURL:
		return nil, words.Fail("watch.db.scheme", words.Text("scheme", scheme))
	case strings.Contains(location, "password="), strings.HasPrefix(location, "postgres:"), strings.HasPrefix(location, "postgresql:"):
		// As a file's name it would start an empty history, and put the password in the log.
		return nil, words.Fail("watch.db.address")
	}
	b, err := open(location)
	if err != nil {
		return nil, err
	}
	s := &Store{backend: b, log: log}
	err = s.migrate(ctx)
	if err == nil {
		s.jobs, err = river.NewClient(s.driver, &river.Config{Logger: s.queueLog(), PollOnly: true})
	}
	if err != nil {
		_ = s.Close() // the first error says more
		return nil, words.Wrap(err, "watch.db.open", words.Text("name", s.name))
	}
	return s, nil
}

// Name says where the data is, without any password.
func (s *Store) Name() string { return s.name }

// Ping reports whether the database answers.
func (s *Store) Ping(ctx context.Context) error { return s.reader.PingContext(ctx) }

// Close closes the database.
func (s *Store) Close() error { return errors.Join(s.reader.Close(), s.writer.Close()) }

// transact runs work in one transaction. To rule out deadlocks, work that
// changes a site's rows changes the site's own row first.
func (s *Store) transact(ctx context.Context, work func(*sql.Tx) error) error {
	tx, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// querier is a pool or a transaction.
type querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// change runs a statement, and gives ErrNotFound if it touched no row.
func change(ctx context.Context, q querier, statement string, args ...any) error {
	result, err := q.ExecContext(ctx, statement, args...)
	if err != nil {
		return err
	}
	touched, err := result.RowsAffected()
	if err == nil && touched == 0 {
		return model.ErrNotFound
	}
	return err
}

// all reads every row of a query into the fields that columns points at.
func all[T any](ctx context.Context, q querier, columns func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }() // rows.Err tells
	var list []T
	for rows.Next() {
		var row T
		if err := rows.Scan(columns(&row)...); err != nil {
			return nil, err
		}
		list = append(list, row)
	}
	return list, rows.Err()
}

// one is all for a query of one row, or ErrNotFound.
func one[T any](ctx context.Context, q querier, columns func(*T) []any, query string, args ...any) (T, error) {
	list, err := all(ctx, q, columns, query, args...)
	if len(list) > 0 {
		return list[0], nil
	}
	if err == nil {
		err = model.ErrNotFound
	}
	var none T
	return none, err
}

func itself[T any](value *T) []any { return []any{value} }
