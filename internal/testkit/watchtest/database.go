// Package watchtest gives tests an empty database of each kind, and a site to watch.
package watchtest

import (
	"context"
	"crypto/rand"
	"database/sql"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/sitemapctl/sitemapctl/internal/watch/store"
)

const serverVariable = "SITEMAPCTL_TEST_POSTGRES"

// Each runs test side by side with the location of an empty SQLite database
// and, where SITEMAPCTL_TEST_POSTGRES names a server, of a PostgreSQL one.
func Each(t *testing.T, test func(t *testing.T, location string)) {
	t.Helper()
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		test(t, SQLite(t))
	})
	t.Run("postgres", func(t *testing.T) {
		t.Parallel()
		test(t, Postgres(t))
	})
}

// SQLite is the path of a database that does not exist yet.
func SQLite(t *testing.T) string {
	t.Helper()
	return filepath.Join(t.TempDir(), "watch.db")
}

// Postgres is the address of an empty schema, which lasts as long as the test.
func Postgres(t *testing.T) string {
	t.Helper()
	server := os.Getenv(serverVariable)
	if server == "" {
		t.Skip("no PostgreSQL: set " + serverVariable + " to the postgres:// address of a server")
	}
	address, err := url.Parse(server)
	if err != nil {
		t.Fatalf("%s is not a URL", serverVariable)
	}
	execute := func(statement string) {
		ctx := context.Background()
		conn, err := pgx.Connect(ctx, server)
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = conn.Close(ctx) }()
		if _, err := conn.Exec(ctx, statement); err != nil {
			t.Fatal(err)
		}
	}
	schema := "test_" + strings.ToLower(rand.Text())
	execute("CREATE SCHEMA " + schema)
	t.Cleanup(func() { execute("DROP SCHEMA " + schema + " CASCADE") })
	query := address.Query()
	query.Set("search_path", schema)
	address.RawQuery = query.Encode()
	return address.String()
}

// emptyDatabase is the content of a new SQLite database. It is made once,
// because running the migrations takes longer than most tests do.
var emptyDatabase = sync.OnceValues(func() ([]byte, error) {
	folder, err := os.MkdirTemp("", "sitemapctl-test-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	path := filepath.Join(folder, "watch.db")
	s, err := store.Open(context.Background(), path, slog.New(slog.DiscardHandler))
	if err != nil {
		return nil, err
	}
	if err := s.Close(); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
})

// Open opens a store for as long as the test lasts.
func Open(t *testing.T, location string) *store.Store {
	t.Helper()
	if _, err := os.Stat(location); err != nil && !store.IsPostgres(location) {
		Check(t, os.WriteFile(location, Must(emptyDatabase())(t), 0o600))
	}
	s, err := store.Open(t.Context(), location, Log(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// OpenSQL opens a database without a store, for a test that reads or changes its rows.
func OpenSQL(t *testing.T, location string) *sql.DB {
	t.Helper()
	driver, source := "sqlite", location+"?_pragma=busy_timeout(30000)"
	if store.IsPostgres(location) {
		driver, source = "pgx", location
	}
	db := Must(sql.Open(driver, source))(t)
	t.Cleanup(func() { _ = db.Close() })
	return db
}
