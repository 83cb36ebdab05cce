package monitor

import (
	"context"
	"fmt"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/engines/consoles"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/store"
)

const consolesTimeout = 5 * time.Minute

// askConsolesOfNext asks about one site that was last asked about over a day ago. It gives ErrNotFound if there is none.
// The sites take turns, so that the consoles' quotas are not used up.
func (m *Monitor) askConsolesOfNext(ctx context.Context) error {
	now := m.Now()
	siteID, err := m.Store.ClaimConsoles(ctx, now.Add(-day), now)
	if err != nil {
		return err
	}
	if err := m.askConsolesOf(ctx, siteID); err != nil {
		return fmt.Errorf("site %d: %w", siteID, err)
	}
	return nil
}

func (m *Monitor) askConsolesOf(ctx context.Context, siteID int64) error {
	watched, err := m.Store.Site(ctx, siteID)
	if err != nil {
		return err
	}
	found, err := m.Store.Report(ctx, watched.LastDone.ID, words.English)
	if err != nil {
		return err
	}
	site, err := consoles.SiteOf(found)
	if err != nil {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, consolesTimeout)
	defer cancel()
	result := consoles.Ask(limited, site, m.Consoles, consoles.Options{Fetch: m.Fetch, Lang: m.Lang})
	return m.Store.SetConsoles(ctx, siteID, store.ConsoleAnswers{At: m.Now(), Result: result})
}
