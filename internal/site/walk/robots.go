package walk

import (
	"context"
	"slices"
	"sync"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/robots"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
)

// RobotsOf fetches the robots.txt of an origin, once in a run.
func (w *Walk) RobotsOf(ctx context.Context, origin weburl.Origin) *fetched.Robots {
	w.mu.Lock()
	get := w.robotsOf[origin]
	if get == nil {
		get = sync.OnceValue(func() *fetched.Robots {
			address, _ := weburl.Parse(string(origin) + "/robots.txt")
			r := fetch.GetRobots(ctx, w.Site, address, w.options.Fetch.IgnoreRobots)
			w.shareRobots(r)
			return r
		})
		w.robotsOf[origin] = get
	}
	w.mu.Unlock()
	return get()
}

// shareRobots saves a second request if r has redirected to another host's robots.txt.
func (w *Walk) shareRobots(r *fetched.Robots) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if origin := r.Final.Origin; r.Final.Rest == "/robots.txt" && w.robotsOf[origin] == nil {
		moved := *r
		moved.URL = r.Final.WithRest(r.Final.Rest)
		moved.Source = moved.URL.Raw
		w.robotsOf[origin] = func() *fetched.Robots { return &moved }
	}
}

// adopt makes r the robots.txt of the target's site, at origin.
func (w *Walk) adopt(r *fetched.Robots, origin weburl.Origin) {
	own := *r
	own.URL, _ = weburl.Parse(string(origin) + "/robots.txt")
	if w.Kind == WebSite {
		own.Source = own.URL.Raw
	}
	w.Robots = &own
	w.robotsOf[origin] = func() *fetched.Robots { return &own }
}

func (w *Walk) addHost(ctx context.Context, f *fetched.File, origin weburl.Origin) {
	if !w.IsLocal() && f.RobotsOf(origin) == nil {
		f.Hosts = append(f.Hosts, w.RobotsOf(ctx, origin))
	}
}

// NamesUnread reports whether r names a sitemap that the run has not read. Call it after Run.
func (w *Walk) NamesUnread(r *fetched.Robots) bool {
	return slices.ContainsFunc(r.Sitemaps, func(line robots.Line) bool {
		address, problem := weburl.Parse(line.Value)
		return problem == weburl.None && w.named[fileKey(address)] == nil
	})
}
