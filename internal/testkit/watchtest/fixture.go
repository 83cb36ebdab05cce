package watchtest

import (
	"database/sql"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/store"
)

// Fixture is a store with one site, and a way to the rows behind it.
type Fixture struct {
	*store.Store
	T      *testing.T
	Raw    *sql.DB
	SiteID int64
}

// NewFixture opens a store and adds a daily site, whose first run is queued at now.
func NewFixture(t *testing.T, location string, now time.Time) Fixture {
	t.Helper()
	f := Fixture{Store: Open(t, location), T: t, Raw: OpenSQL(t, location)}
	f.SiteID = Must(f.AddSite(t.Context(), model.Site{URL: "https://example.com", Every: 24 * time.Hour}, now))(t)
	return f
}

// Count is the number of rows in a table, whose name a WHERE clause may follow.
func (f Fixture) Count(from string) (n int) {
	Check(f.T, f.Raw.QueryRowContext(f.T.Context(), "SELECT count(*) FROM "+from).Scan(&n))
	return n
}

// SiteRuns lists the runs of the site, newest first.
func (f Fixture) SiteRuns() []model.Run {
	return Must(f.Runs(f.T.Context(), f.SiteID, 0, 10_000))(f.T)
}
