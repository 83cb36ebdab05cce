package walk

import (
	"context"
	"errors"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
)

func (w *Walk) startWeb(ctx context.Context, address weburl.URL) {
	w.Kind = WebSitemap
	w.Site = fetch.NewClient(address, w.options.Fetch)
	w.Home, _ = weburl.Parse(string(address.Origin) + "/")
	f := &File{facts: fetched.File{Source: address.Raw, URL: address}}
	home, mayBeHome := address.AsHome()
	if !mayBeHome {
		w.enqueue(f)
		return
	}
	robots := w.RobotsOf(ctx, address.Origin)
	if address.WithoutTracking().RequestURI() != "/" && !isUnreachable(robots.Failure) {
		w.open(ctx, f)
		if !f.standsForSite(address.RequestURI() == home.Rest) {
			w.enqueue(f)
			return
		}
		f.close()
	}
	w.startSite(ctx, home, robots)
}

// standsForSite reports whether an opened address is that of a site and not of a sitemap. An address that ends in a
// slash is a site unless it holds a sitemap. Any other address is a site only if it gives a web page.
func (f *File) standsForSite(endsInSlash bool) bool {
	if endsInSlash {
		return !f.facts.HoldsSitemap || f.reading.LacksURLs()
	}
	return f.reading != nil && f.reading.Content == parse.HTML && !f.facts.Reply.HasBadStatus()
}

func (w *Walk) startSite(ctx context.Context, address weburl.URL, robots *fetched.Robots) {
	w.Kind = WebSite
	w.Asked = address.Origin
	moved := robots.Final
	if moved.Origin != address.Origin && weburl.SameSite(address.Origin, moved.Origin) {
		robots = w.RobotsOf(ctx, moved.Origin) // the redirect may have dropped the path
	}
	w.settleAt(robots, address, moved)
	if isUnreachable(robots.Failure) {
		w.Robots.Discovery = fetched.SiteUnreachable
		return
	}
	w.discover(ctx)
	if w.Robots.Discovery == fetched.NoneFound && w.followHome(ctx) {
		w.discover(ctx)
	}
}

// settleAt sets the site's address and its robots.txt. It uses the origin of moved
// if that differs from address only in its scheme or "www.".
func (w *Walk) settleAt(robots *fetched.Robots, address, moved weburl.URL) {
	origin := address.Origin
	if weburl.SameSite(origin, moved.Origin) {
		origin = moved.Origin
	}
	w.Home, _ = weburl.Parse(string(origin) + address.Dir())
	w.adopt(robots, origin)
}

func isUnreachable(err error) bool {
	failure, ok := errors.AsType[*fetched.Failure](err)
	return ok && (failure.Problem == fetched.DNSFailed || failure.Problem == fetched.ConnectionFailed ||
		failure.Problem == fetched.TLSFailed || failure.Problem == fetched.AddressRefused)
}

// discover enqueues what the site's robots.txt names, or else the first usual path that holds a sitemap.
func (w *Walk) discover(ctx context.Context) {
	var files []*File
	for _, line := range w.Robots.Sitemaps {
		address, problem := weburl.Parse(line.Value)
		if problem != weburl.None {
			w.Robots.BadLines = append(w.Robots.BadLines, line)
			var ok bool
			address, ok = weburl.Mend(line.Value, problem, w.Robots.URL)
			if !ok {
				continue
			}
		}
		f := w.siteFile(address)
		f.facts.NamedBy = w.Robots
		if w.locate(ctx, f) {
			files = append(files, f)
		} else {
			w.Robots.Absent = append(w.Robots.Absent, address)
		}
	}
	if w.Robots.SaysNothing() {
		files = w.lastNamed()
	}
	if len(files) == 0 {
		w.guess(ctx)
	}
	w.enqueue(files...)
}

func (w *Walk) lastNamed() []*File {
	var files []*File
	for _, named := range w.options.LastNamed {
		if address, problem := weburl.Parse(named); problem == weburl.None {
			f := w.siteFile(address)
			f.facts.NamedBy = w.Robots
			w.Robots.Named[address.Key()] = true
			files = append(files, f)
		}
	}
	return files
}

func (w *Walk) siteFile(address weburl.URL) *File {
	return &File{facts: fetched.File{Source: address.Raw, URL: address, Hosts: []*fetched.Robots{w.Robots}, Inferred: w.Robots.Inferred}}
}
