-- Times are milliseconds since 1970, UTC. The JSON columns are described in forms.go.

-- +goose Up
CREATE TABLE sites (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    url           TEXT NOT NULL,
    every_seconds BIGINT NOT NULL,
    settings      TEXT NOT NULL,
    created_at    BIGINT NOT NULL,
    due_at        BIGINT NOT NULL,
    last_run_id   BIGINT,                    -- the newest run that is done or failed
    url_set       TEXT,                      -- the blob of the last complete run's URLs
    memory        TEXT NOT NULL DEFAULT '{}'
);
-- An index, not a constraint: SQLite drops a constraint only with its table,
-- and dropping this table would delete every site's history.
CREATE UNIQUE INDEX sites_url ON sites (url);
CREATE INDEX sites_due ON sites (due_at);

CREATE TABLE runs (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    site_id     BIGINT NOT NULL REFERENCES sites ON DELETE CASCADE,
    state       TEXT NOT NULL,
    attempts    INTEGER NOT NULL DEFAULT 0,
    queued_at   BIGINT NOT NULL,
    finished_at BIGINT,
    outcome     TEXT NOT NULL DEFAULT '{}',
    report      TEXT,                        -- a blob
    changes     TEXT                         -- a blob
);
CREATE INDEX runs_of_site ON runs (site_id, id);
CREATE INDEX runs_unfinished ON runs (site_id, id) WHERE finished_at IS NULL;

-- A blob is named by the SHA-256 of its content, so a site never holds one twice.
CREATE TABLE blobs (
    site_id BIGINT NOT NULL REFERENCES sites ON DELETE CASCADE,
    digest  TEXT NOT NULL,
    format  TEXT NOT NULL,
    data    BLOB NOT NULL,
    PRIMARY KEY (site_id, digest)
);

-- The last measure of each day, for the forecast.
CREATE TABLE sizes (
    site_id BIGINT NOT NULL REFERENCES sites ON DELETE CASCADE,
    day     INTEGER NOT NULL,                -- days since 1970
    files   TEXT NOT NULL,
    PRIMARY KEY (site_id, day)
);

CREATE TABLE alerts (
    id        TEXT PRIMARY KEY,
    site_id   BIGINT NOT NULL REFERENCES sites ON DELETE CASCADE,
    run_id    BIGINT NOT NULL,               -- the run may have been pruned
    event     TEXT NOT NULL,
    raised_at BIGINT NOT NULL,
    texts     TEXT NOT NULL
);
CREATE INDEX alerts_of_site ON alerts (site_id, raised_at);

-- The processes at work, and the places where they can send alerts. Both are
-- timed by the database's clock, since the machines' own may differ.
CREATE TABLE workers (
    id      TEXT PRIMARY KEY,
    seen_at BIGINT NOT NULL
);
CREATE TABLE destinations (
    id      TEXT PRIMARY KEY,                -- a fingerprint, never the address
    seen_at BIGINT NOT NULL
);
