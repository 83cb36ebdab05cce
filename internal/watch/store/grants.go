package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// A grant's owner is the scope that it opens: one client, or one site.
const ofOwner = "(client_id = $1 OR site_id = $2)"

// digestOf hashes a secret. It needs no salt or stretching, because a secret has 130 random bits.
func digestOf(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

func nullableID(id int64) sql.NullInt64 { return sql.NullInt64{Int64: id, Valid: id != 0} }

// AddGrant stores the hash of a secret that opens owner, and returns the grant's id.
func (s *Store) AddGrant(ctx context.Context, owner model.Scope, grant model.Grant, secret string) (id int64, err error) {
	err = s.transact(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if owner.SiteID != 0 {
			err = lockSite(ctx, tx, owner.SiteID)
		} else {
			err = lockClient(ctx, tx, owner.ClientID)
		}
		if err != nil {
			return err
		}
		id, err = queryRow(ctx, tx, singleColumn[int64], "INSERT INTO grants (client_id, site_id, digest, name, created_at) VALUES ($1, $2, $3, $4, $5) RETURNING id",
			nullableID(owner.ClientID), nullableID(owner.SiteID), digestOf(secret), grant.Name, grant.CreatedAt.UnixMilli())
		return err
	})
	return id, err
}

// Grants lists a client's links or a site's tokens, the oldest first.
func (s *Store) Grants(ctx context.Context, owner model.Scope) ([]model.Grant, error) {
	return queryRows(ctx, s.reader, func(g *model.Grant) []any { return []any{&g.ID, &g.Name, millis{&g.CreatedAt}} },
		"SELECT id, name, created_at FROM grants WHERE "+ofOwner+" ORDER BY id", owner.ClientID, owner.SiteID)
}

// Revoke deletes one grant of owner.
func (s *Store) Revoke(ctx context.Context, owner model.Scope, id int64) error {
	return s.change(ctx, writeTimeout, "DELETE FROM grants WHERE "+ofOwner+" AND id = $3", owner.ClientID, owner.SiteID, id)
}

// ScopeOf gives the client or the site that a secret gives access to.
func (s *Store) ScopeOf(ctx context.Context, secret string) (model.Scope, error) {
	return queryRow(ctx, s.reader, func(s *model.Scope) []any { return []any{&s.ClientID, &s.SiteID} },
		"SELECT coalesce(client_id, 0), coalesce(site_id, 0) FROM grants WHERE digest = $1", digestOf(secret))
}
