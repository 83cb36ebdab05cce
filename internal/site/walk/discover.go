package walk

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
)

// UsualNames are where a sitemap is looked for when robots.txt names none.
var UsualNames = [...]string{"sitemap.xml", "sitemap_index.xml", "sitemap-index.xml", "wp-sitemap.xml",
	"1_index_sitemap.xml", "media/sitemap.xml", "sitemap.xml.gz", "sitemap.txt"}

func (w *Walk) startWeb(ctx context.Context, address weburl.URL) {
	w.Kind, w.Site = WebSitemap, fetch.NewClient(address, w.options.Fetch)
	w.Home, _ = weburl.Parse(string(address.Origin) + "/")
	f := &File{Source: address.Raw, URL: address}
	if !strings.HasSuffix(address.RequestURI(), "/") || address.Query() != "" {
		w.enqueue(f)
		return
	}
	robots := w.RobotsOf(ctx, address.Origin)
	if address.Path() != "/" && !isUnreachable(robots.Failure) {
		w.open(ctx, f)
		if f.HoldsSitemap() && !f.Reader.LacksURLs() {
			w.enqueue(f)
			return
		}
		f.close()
	}
	w.Kind = WebSite
	moved := robots.final
	if moved.Origin != address.Origin && fetch.SameSite(address.Origin, moved.Origin) {
		robots = w.RobotsOf(ctx, moved.Origin) // the redirect may have dropped the path
	}
	w.settleAt(robots, address, moved)
	if isUnreachable(robots.Failure) {
		w.Robots.Outcome = Unreachable
		return
	}
	w.discover(ctx)
	if w.Robots.Outcome == NotFound && w.followHome(ctx) {
		w.discover(ctx)
	}
}

// settleAt makes the site the one at address or, if it has moved to https or www, at moved.
func (w *Walk) settleAt(robots *Robots, address, moved weburl.URL) {
	origin := address.Origin
	if fetch.SameSite(origin, moved.Origin) {
		origin = moved.Origin
	}
	w.Home, _ = weburl.Parse(string(origin) + address.Dir())
	w.adopt(robots, origin)
}

// followHome moves the site where only its home page says that it has moved.
func (w *Walk) followHome(ctx context.Context) bool {
	response, err := w.Site.Get(ctx, w.Home, fetch.File)
	if err != nil {
		return false
	}
	_ = response.Body.Close()
	moved := response.URL
	if moved.Origin == w.Home.Origin || !fetch.SameSite(moved.Origin, w.Home.Origin) {
		return false
	}
	w.settleAt(w.RobotsOf(ctx, moved.Origin), w.Home, moved)
	return true
}

func isUnreachable(err error) bool {
	failure, ok := errors.AsType[*fetch.Failure](err)
	return ok && (failure.Problem == fetch.DNSFailed || failure.Problem == fetch.ConnectionFailed ||
		failure.Problem == fetch.TLSFailed || failure.Problem == fetch.AddressRefused)
}

// discover enqueues what the site's robots.txt names, or else the first usual path that holds a sitemap.
func (w *Walk) discover(ctx context.Context) {
	var files []*File
	for _, line := range w.Robots.sitemaps {
		address, problem := weburl.Parse(line.Value)
		if problem != weburl.None {
			w.Robots.BadLines = append(w.Robots.BadLines, line)
			var ok bool
			address, ok = Mend(line.Value, problem, w.Robots.URL)
			if !ok {
				continue
			}
		}
		f := w.siteFile(address)
		f.NamedBy = w.Robots
		if w.locate(ctx, f) {
			files = append(files, f)
		} else {
			w.Robots.Absent = append(w.Robots.Absent, address)
		}
	}
	if len(files) == 0 {
		w.guess(ctx)
	}
	w.enqueue(files...)
}

// Mend gives the address that an invalid one in a file at base most likely means.
func Mend(raw string, problem weburl.Problem, base weburl.URL) (weburl.URL, bool) {
	var mended weburl.URL
	switch {
	case problem == weburl.SchemeTypo:
		raw, _ = weburl.MendScheme(raw)
		mended, problem = weburl.Parse(raw)
	case base.Origin == "":
	case problem == weburl.NoScheme:
		mended, problem = base.Resolve("//" + raw)
	case problem == weburl.Relative:
		mended, problem = base.Resolve(raw)
	}
	return mended, problem == weburl.None
}

func (w *Walk) siteFile(address weburl.URL) *File {
	return &File{Source: address.Raw, URL: address, Hosts: []*Robots{w.Robots}, Inferred: w.Kind == LocalFolder && w.options.URL == ""}
}

func (w *Walk) guess(ctx context.Context) {
	var doubtful *File // the first path whose reply leaves open whether a sitemap is there
	for _, name := range UsualNames {
		address, _ := w.Home.Resolve(name)
		f := w.siteFile(address)
		f.Guessed = true
		w.open(ctx, f)
		if f.HoldsSitemap() {
			if f.Response.RedirectStatus != 0 {
				f.Source, f.URL = f.Final.Raw, f.Final
			}
			w.Robots.Outcome, w.Robots.Found = Guessed, f.URL
			w.enqueue(f)
			return
		}
		doubt, response := leavesDoubt(f), f.Response
		f.close()
		if doubt && doubtful == nil {
			doubtful, f.Response = f, response
		}
		if doubt && (response == nil || response.Status == http.StatusOK) {
			break // each further try could take as long to fail
		}
	}
	if doubtful == nil {
		w.Robots.Outcome = NotFound
		return
	}
	w.enqueue(doubtful)
}

func leavesDoubt(f *File) bool {
	if f.Failure != nil {
		failure, ok := errors.AsType[*fetch.Failure](f.Failure)
		return !ok || failure.Problem != fetch.NotOnDisk && failure.Problem != fetch.RedirectLoop
	}
	status := f.Response.Status
	if status == http.StatusOK && f.Reader != nil && f.Reader.Err() != nil {
		f.Failure = f.Reader.Err()
		return true
	}
	return status == http.StatusUnauthorized || status == http.StatusForbidden || status == http.StatusTooManyRequests ||
		status >= http.StatusInternalServerError
}
