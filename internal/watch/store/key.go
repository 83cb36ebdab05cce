package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

const (
	keyProbe = "sitemapctl"
	// sealTimeout leaves time to rewrite a large database.
	sealTimeout = 30 * time.Minute
)

// UseKey must be called before the store is shared. Once a database has been given a key, it refuses any other
// key, and an empty one. With a key, it encrypts the secrets that are not encrypted yet.
func (s *Store) UseKey(ctx context.Context, key string) error {
	check, err := s.keyCheck(ctx)
	isFirst := errors.Is(err, model.ErrNotFound)
	switch {
	case isFirst && key == "":
		return nil
	case isFirst && len(key) < shortestKey:
		return words.Fail("clients.key.short", words.Number("least", shortestKey))
	case isFirst:
		check, err = s.addKeyCheck(ctx, key)
	}
	if err != nil {
		return err
	}
	if key == "" {
		return words.Fail("clients.key.missing")
	}
	salt, probe, _ := strings.Cut(check, " ")
	s.sealer, err = newSealer(key, salt)
	if err != nil {
		return err
	}
	if text, _ := s.sealer.open(probe); text != keyProbe {
		return words.Fail("clients.key.wrong")
	}
	if err := s.transactWithin(ctx, sealTimeout, s.sealExisting); err != nil {
		return err
	}
	return s.scrub(ctx)
}

func (s *Store) keyCheck(ctx context.Context) (string, error) {
	return queryRow(ctx, s.writer, singleColumn[string], "SELECT value FROM service WHERE name = 'key_check'")
}

// addKeyCheck gives the check that was stored first, which may be another process's.
func (s *Store) addKeyCheck(ctx context.Context, key string) (string, error) {
	salt := rand.Text()
	first, err := newSealer(key, salt)
	if err != nil {
		return "", err
	}
	// Secrets that were deleted long ago may lie in the file too, so a first key always scrubs it.
	_, err = s.writer.ExecContext(ctx, "INSERT INTO service (name, value) VALUES ('key_check', $1), ('unscrubbed', '') ON CONFLICT DO NOTHING",
		salt+" "+first.seal(keyProbe))
	if err != nil {
		return "", err
	}
	return s.keyCheck(ctx)
}

func (s *Store) sealExisting(ctx context.Context, tx *sql.Tx) error {
	type row struct {
		id       int64
		stored   string
		settings model.Settings
	}
	sites, err := queryRows(ctx, tx, func(r *row) []any { return []any{&r.id, &r.stored} }, `SELECT id, settings FROM sites WHERE settings LIKE '%"header":%' ORDER BY id`)
	if err != nil {
		return err
	}
	var changes []statement
	for _, site := range sites {
		if json.Unmarshal([]byte(site.stored), &site.settings) == nil && len(site.settings.Header) > 0 {
			plain, header := s.sealer.settingsColumns(site.settings)
			changes = append(changes, statement{"UPDATE sites SET settings = $2, sealed_header = $3 WHERE id = $1 AND settings = $4", []any{site.id, plain, header, site.stored}})
		}
	}
	recipients, err := queryRows(ctx, tx, func(r *model.Recipient) []any { return []any{&r.ID, &r.Address} },
		"SELECT id, address FROM destinations WHERE address NOT LIKE $1 ORDER BY id", sealedPrefix+"%")
	if err != nil {
		return err
	}
	for _, recipient := range recipients {
		changes = append(changes, statement{"UPDATE destinations SET address = $2 WHERE id = $1", []any{recipient.ID, s.sealer.seal(recipient.Address)}})
	}
	if len(changes) > 0 {
		changes = append(changes, statement{sql: "INSERT INTO service (name, value) VALUES ('unscrubbed', '') ON CONFLICT DO NOTHING"})
	}
	return execAll(ctx, tx, changes...)
}

// scrub rewrites the tables, because their free space still holds the unencrypted
// secrets. If the process is killed first, the next start does it.
func (s *Store) scrub(ctx context.Context) error {
	pending, err := queryRows(ctx, s.writer, singleColumn[string], "SELECT name FROM service WHERE name = 'unscrubbed'")
	if len(pending) == 0 {
		return err
	}
	var steps []statement
	for _, text := range s.scrubSQL {
		steps = append(steps, statement{sql: text})
	}
	return execAll(ctx, s.writer, append(steps, statement{sql: "DELETE FROM service WHERE name = 'unscrubbed'"})...)
}
