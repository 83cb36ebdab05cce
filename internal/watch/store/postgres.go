package store

import (
	"context"
	"net"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/queue"
)

const (
	postgresConnections = 8
	// migrationLock is our number among the server's advisory locks: "sitemap" in ASCII.
	migrationLock = 0x736974656d6170
)

func openPostgres(address string) (backend, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil {
		// The driver's error is dropped because it quotes the address, and may fail to mask the password.
		return backend{}, words.Fail("watch.db.address")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 10 * time.Second
	}
	// A machine that vanishes inside a transaction must not hold its site's row for good.
	db := stdlib.OpenDB(*config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, "SET idle_in_transaction_session_timeout = '2min'")
		return err
	}))
	db.SetMaxOpenConns(postgresConnections)
	db.SetMaxIdleConns(postgresConnections)
	return backend{
		name:       "postgres://" + net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port))) + "/" + config.Database,
		writer:     db,
		reader:     db,
		newQueue:   queue.NewPostgres,
		dialect:    goose.DialectPostgres,
		migrations: "migrations/postgres",
		tablesSQL:  "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()",
		withMigrationLock: func(ctx context.Context, migrate func() error) error {
			// The lock lasts as long as this connection.
			conn, err := pgx.ConnectConfig(ctx, config)
			if err != nil {
				return err
			}
			defer func() { _ = conn.Close(ctx) }()
			if _, err := conn.Exec(ctx, "SELECT pg_advisory_lock($1)", int64(migrationLock)); err != nil {
				return err
			}
			return migrate()
		},
	}, nil
}
