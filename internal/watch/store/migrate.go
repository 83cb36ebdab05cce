package store

import (
	"context"
	"embed"
	"io/fs"
	"slices"

	"github.com/pressly/goose/v3"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/queue"
)

//go:embed migrations
var migrationFiles embed.FS

const versionTable = "sitemapctl_version"

// migrate applies our migrations and then the queue's. Nothing is written to a
// database that a newer release or another program made.
func (s *Store) migrate(ctx context.Context) error {
	files, err := fs.Sub(migrationFiles, s.migrations)
	if err != nil {
		return err
	}
	ours, err := goose.NewProvider(s.dialect, s.writer, files, goose.WithTableName(versionTable), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	if err := s.recognize(ctx, len(ours.ListSources()), s.queue.NewestVersion()); err != nil {
		return err
	}
	return s.exclusively(ctx, func() error {
		if _, err := ours.Up(ctx); err != nil {
			return err
		}
		return s.queue.Migrate(ctx)
	})
}

// recognize only reads.
func (s *Store) recognize(ctx context.Context, ourNewest, queueNewest int) error {
	tables, err := all(ctx, s.reader, itself[string], s.tablesSQL)
	if err != nil {
		return err
	}
	if len(tables) > 0 && !slices.Contains(tables, versionTable) {
		return words.Fail("watch.db.foreign", words.Text("table", tables[0]))
	}
	for _, line := range []struct {
		table, column string
		newest        int
	}{{versionTable, "version_id", ourNewest}, {queue.VersionTable, "version", queueNewest}} {
		if !slices.Contains(tables, line.table) {
			continue
		}
		version, err := one(ctx, s.reader, itself[int], "SELECT coalesce(max("+line.column+"), 0) FROM "+line.table)
		if err != nil {
			return err
		}
		if version > line.newest {
			return words.Fail("watch.db.newer", words.Number("found", version), words.Number("known", line.newest))
		}
	}
	return nil
}
