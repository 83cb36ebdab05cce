-- A month is written as its year times 100 plus its number. "Sealed" is described in seal.go.

-- +goose Up
CREATE TABLE clients (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    name    TEXT NOT NULL,
    lang    TEXT NOT NULL,
    monthly BOOLEAN NOT NULL                 -- whether its report is mailed
);

ALTER TABLE sites ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE sites ADD COLUMN client_id BIGINT REFERENCES clients ON DELETE SET NULL;
-- With a key, the request headers are sealed here, and are not in settings.
ALTER TABLE sites ADD COLUMN sealed_header TEXT;
-- The first run since the address last named another site, and the first that the site's client may be told of.
ALTER TABLE sites ADD COLUMN moved_at_run BIGINT NOT NULL DEFAULT 0;
ALTER TABLE sites ADD COLUMN reported_from_run BIGINT NOT NULL DEFAULT 0;
CREATE INDEX sites_of_client ON sites (client_id);

-- A client's destination never expires, and has a random id and no name. Its address may be sealed.
ALTER TABLE destinations ADD COLUMN client_id BIGINT REFERENCES clients ON DELETE CASCADE;
ALTER TABLE destinations ADD COLUMN address TEXT;
ALTER TABLE destinations ADD COLUMN place INTEGER;
-- Only a mailbox has these: the last month whose report it no longer waits for, and when to try the next.
ALTER TABLE destinations ADD COLUMN reported_month INTEGER;
ALTER TABLE destinations ADD COLUMN report_try_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE destinations ADD COLUMN report_error TEXT NOT NULL DEFAULT '';

-- A client's link, or a site's token.
CREATE TABLE grants (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    digest     TEXT NOT NULL,                -- the SHA-256 of the secret
    client_id  BIGINT REFERENCES clients ON DELETE CASCADE,
    site_id    BIGINT REFERENCES sites ON DELETE CASCADE,
    name       TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE UNIQUE INDEX grants_digest ON grants (digest);

-- The runs that were done on one day of the service's time zone, added up for the monthly reports.
CREATE TABLE days (
    site_id    BIGINT NOT NULL REFERENCES sites ON DELETE CASCADE,
    month      INTEGER NOT NULL,
    day        INTEGER NOT NULL,             -- of the month
    runs       INTEGER NOT NULL,
    run_id     BIGINT NOT NULL,              -- the last of them; that of a month is not pruned
    urls       BIGINT,                       -- NULL if no run read a sitemap
    added      BIGINT NOT NULL,
    removed    BIGINT NOT NULL,
    PRIMARY KEY (site_id, month, day)
);

-- The runs so far are added up by the days of UTC. One with a damaged outcome is left out.
-- A run's count of URLs is known in the same cases as in model.Outcome.Known.
INSERT INTO days (site_id, month, day, runs, run_id, urls, added, removed)
WITH done AS (
    SELECT id, site_id, CAST(strftime('%Y%m%d', finished_at / 1000, 'unixepoch') AS INTEGER) AS date,
        CASE WHEN outcome ->> 'complete' OR outcome ->> 'partial' OR outcome ->> 'verdicts' IS NOT NULL AND outcome ->> 'urls' > 0
            THEN coalesce(outcome ->> 'urls', 0) + coalesce(outcome ->> 'carried', 0) END AS urls,
        coalesce(outcome ->> 'added', 0) AS added, coalesce(outcome ->> 'removed', 0) AS removed
    FROM runs WHERE state = 'done' AND json_valid(outcome)
), counted AS (
    SELECT *, first_value(urls) OVER (PARTITION BY site_id, date ORDER BY urls IS NULL, id DESC) AS last_urls FROM done
)
SELECT site_id, date / 100, date % 100, count(*), max(id), max(last_urls), sum(added), sum(removed) FROM counted GROUP BY site_id, date;
