package walk

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"sync"

	"github.com/sitemapctl/sitemapctl/internal/read/robots"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
)

// Robots is what came of asking a host for its robots.txt.
type Robots struct {
	Source string
	URL    weburl.URL
	// Status is 0 if there was a Failure.
	Status  int
	Failure error
	Bytes   int
	// Rules is nil where there are none, or they are to be ignored.
	Rules *robots.File

	// The rest is set for the target's own site.

	// BadLines are the Sitemap lines that are no absolute URL.
	BadLines []robots.Line
	// Absent are the sitemaps that a folder's robots.txt names at another address.
	Absent  []weburl.URL
	Outcome Outcome
	// Found is the address of a Guessed sitemap.
	Found weburl.URL

	final    weburl.URL
	sitemaps []robots.Line
	names    map[string]bool
}

// Outcome is how a site's sitemaps were found.
type Outcome uint8

// The outcomes.
const (
	Named Outcome = iota
	Guessed
	NotFound
	// Unreachable: the Failure is that of the whole site.
	Unreachable
)

// RobotsOf fetches the robots.txt of an origin, once in a run.
func (w *Walk) RobotsOf(ctx context.Context, origin weburl.Origin) *Robots {
	w.mu.Lock()
	get := w.robotsOf[origin]
	if get == nil {
		get = sync.OnceValue(func() *Robots {
			address, _ := weburl.Parse(string(origin) + "/robots.txt")
			r := w.getRobots(ctx, address)
			w.shareRobots(r)
			return r
		})
		w.robotsOf[origin] = get
	}
	w.mu.Unlock()
	return get()
}

// shareRobots spares a second request where r has redirected to another host's robots.txt.
func (w *Walk) shareRobots(r *Robots) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if origin := r.final.Origin; r.final.Rest == "/robots.txt" && w.robotsOf[origin] == nil {
		moved := *r
		moved.URL = r.final.WithRest(r.final.Rest)
		moved.Source = moved.URL.Raw
		w.robotsOf[origin] = func() *Robots { return &moved }
	}
}

func (w *Walk) getRobots(ctx context.Context, address weburl.URL) *Robots {
	r := &Robots{Source: address.Raw, URL: address, final: address, names: map[string]bool{}}
	response, err := w.Site.Get(ctx, address, fetch.File)
	if err != nil {
		r.Failure = err
		return r
	}
	defer func() { _ = response.Body.Close() }()
	r.Status, r.final = response.Status, response.URL
	if response.Path != "" {
		r.Source = response.Path
	}
	if r.Status/100 != 2 {
		return r
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, robots.MaxBytes))
	if err != nil {
		r.Status, r.Failure = 0, err
		return r
	}
	file := robots.Parse(data)
	r.Bytes, r.sitemaps = len(data), file.Sitemaps
	if !w.options.Fetch.IgnoreRobots {
		r.Rules = file
	}
	for _, line := range file.Sitemaps {
		if named, problem := weburl.Parse(line.Value); problem == weburl.None {
			r.names[named.Key()] = true
		}
	}
	return r
}

// adopt makes r the robots.txt of the target's site, at origin.
func (w *Walk) adopt(r *Robots, origin weburl.Origin) {
	own := *r
	own.URL, _ = weburl.Parse(string(origin) + "/robots.txt")
	if w.Kind == WebSite {
		own.Source = own.URL.Raw
	}
	w.Robots = &own
	w.robotsOf[origin] = func() *Robots { return &own }
}

func (w *Walk) addHost(ctx context.Context, f *File, origin weburl.Origin) {
	if (w.Kind == WebSite || w.Kind == WebSitemap) && f.RobotsOf(origin) == nil {
		f.Hosts = append(f.Hosts, w.RobotsOf(ctx, origin))
	}
}

// NamesUnread reports whether r names a sitemap that the run has not read. Call it after Run.
func (w *Walk) NamesUnread(r *Robots) bool {
	return slices.ContainsFunc(r.sitemaps, func(line robots.Line) bool {
		address, problem := weburl.Parse(line.Value)
		return problem == weburl.None && w.Lookup(address) == nil
	})
}

// HidesSitemaps reports whether the file failed in a way that may pass, so
// that the site may have sitemaps which could not be learnt of.
func (r *Robots) HidesSitemaps() bool {
	if failure, ok := errors.AsType[*fetch.Failure](r.Failure); ok && failure.Problem == fetch.RedirectLoop {
		return false
	}
	return r.Failure != nil || r.Status >= http.StatusInternalServerError || r.Status == http.StatusTooManyRequests
}
