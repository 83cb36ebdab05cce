package walk

import (
	"context"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/site/crawl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
)

// ReadHome reads the home page of a site or a folder, as it is at the given time. It returns
// nil for other targets, and for a site that could not be reached. From then on, Site serves the
// home page from memory, so a later call or an audit of the pages does not ask the server again.
func (w *Walk) ReadHome(ctx context.Context, now time.Time) *fetched.Home {
	if w.Robots == nil || w.Robots.Discovery == fetched.SiteUnreachable {
		return nil
	}
	recorder := fetch.NewRecorder(w.Site)
	crawler := &crawl.Crawler{Site: recorder, Home: w.Home, Robots: w.Robots.Rules, Options: w.options.Fetch, Now: now}
	if w.Home.IsZero() {
		crawler.Home = placeholderHome()
	}
	home := crawler.ReadHome(ctx)
	if home != nil {
		home.Header, home.Markup = recorder.Recorded(home.URL)
	}
	w.Site = recorder.Replay()
	return home
}

// followHome moves the site to https or www if its home page redirects there, although its
// robots.txt does not. It reports whether the site has moved.
func (w *Walk) followHome(ctx context.Context) bool {
	home := w.ReadHome(ctx, time.Time{})
	if home == nil || home.Failure != nil || home.Outcome == fetched.Redirects || home.URL.Origin == w.Home.Origin {
		return false
	}
	w.settleAt(w.RobotsOf(ctx, home.URL.Origin), w.Home, home.URL)
	return true
}
