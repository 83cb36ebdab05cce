package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/queue"
)

// DefaultPath is the database file in the user's data folder.
func DefaultPath() (string, error) {
	folder, err := dataFolder()
	if err != nil {
		return "", words.Wrap(err, "watch.db.no-folder")
	}
	return filepath.Join(folder, "sitemapctl", "watch.db"), nil
}

func dataFolder() (string, error) {
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LocalAppData%, because %AppData% may be copied between machines
	case "darwin":
		return os.UserConfigDir() // Application Support
	}
	if folder := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(folder) {
		return folder, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

func openSQLite(name string) (backend, error) {
	path, err := filepath.Abs(name)
	if err == nil {
		err = createPrivately(path)
	}
	if err != nil {
		return backend{}, words.Wrap(err, "watch.db.open", words.Text("name", name))
	}
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	// A context cannot interrupt SQLite's wait for a lock, so that wait must be much shorter than writeTimeout.
	dsn := uri.String() + "?_pragma=busy_timeout(3000)"
	writer, writerErr := sql.Open("sqlite", dsn+"&_pragma=foreign_keys(1)&_pragma=synchronous(normal)&_txlock=immediate")
	reader, readerErr := sql.Open("sqlite", dsn+"&_pragma=query_only(1)")
	if err := errors.Join(writerErr, readerErr); err != nil {
		return backend{}, err
	}
	// SQLite takes one writer at a time. Readers have their own connections,
	// so that pages do not wait behind the runs.
	const readers = 4
	writer.SetMaxOpenConns(1)
	reader.SetMaxOpenConns(readers)
	reader.SetMaxIdleConns(readers)
	return backend{
		name:       path,
		writer:     writer,
		reader:     reader,
		newQueue:   queue.NewSQLite,
		dialect:    goose.DialectSQLite3,
		migrations: "migrations/sqlite",
		tablesSQL:  "SELECT name FROM sqlite_master WHERE type = 'table'",
		scrubSQL:   []string{"VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"},
		withMigrationLock: func(ctx context.Context, _ bool, migrate func() error) error {
			lock := flock.New(path + ".lock")
			if err := lock.Lock(); err != nil {
				return err
			}
			_, err := writer.ExecContext(ctx, "PRAGMA journal_mode = wal")
			if err == nil {
				err = migrate()
			}
			return errors.Join(err, lock.Close())
		},
		checkRoom: func() error { return checkRoomBeside(path) },
	}, nil
}

// checkRoomBeside writes a file and removes it. A small write to the database
// would not tell, because SQLite uses the room in its log again.
func checkRoomBeside(path string) error {
	const room = 1 << 20
	probe := path + ".room"
	defer func() { _ = os.Remove(probe) }()
	filler := make([]byte, room)
	_, _ = rand.Read(filler) // It never fails. Zeros would take no room on a disk that compresses.
	return os.WriteFile(probe, filler, 0o600)
}

func isLocked(err error) bool {
	const primaryCode, busy = 0xff, 5
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok && failure.Code()&primaryCode == busy
}

// createPrivately keeps other users out of a new database, which will hold the
// sites' request headers. SQLite gives its side files the same mode.
func createPrivately(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// Closing a file drops the process's locks on it, so one that exists is not opened.
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return nil
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}
