package walk

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// guess enqueues the first usual path that holds a sitemap. If there is none, it enqueues the first path
// whose reply does not show whether a sitemap is there, so that this reply is reported.
func (w *Walk) guess(ctx context.Context) {
	var firstUnclear *File
	for _, address := range w.usualAddresses() {
		f, isFound := w.tryAddress(ctx, address, "")
		if isFound {
			return
		}
		if f.facts.IsLocked() {
			w.Robots.Lock = f.facts.Final
		}
		// Some sites redirect in a loop at every address that does not exist. But if robots.txt loops too, the whole site may be looping.
		siteLoops := fetched.IsRedirectLoop(f.facts.Failure) && fetched.IsRedirectLoop(w.Robots.Failure)
		// A server refuses a folder that has no index file, whatever the query. That says nothing of a sitemap.
		isBareFolder := address.Path() == address.Dir() && f.facts.Reply.Status == http.StatusForbidden
		if isBareFolder || !isUnclear(&f.facts) && !siteLoops {
			continue
		}
		firstUnclear = cmp.Or(firstUnclear, f)
		if f.facts.Failure != nil {
			break // each further try could take as long to fail
		}
	}
	if firstUnclear == nil {
		w.Robots.Discovery = fetched.NoneFound
		return
	}
	w.enqueue(firstUnclear)
}

// usualAddresses are the usual paths under the site's own directory, and then at the host's
// root. A language or a section often has its pages in the root's sitemap.
func (w *Walk) usualAddresses() []weburl.URL {
	dirs := []string{w.Home.Dir()}
	if w.Kind == WebSite && dirs[0] != "/" {
		dirs = append(dirs, "/")
	}
	var addresses []weburl.URL
	for _, dir := range dirs {
		addresses = append(addresses, w.usualAddressesIn(dir)...)
	}
	return addresses
}

func (w *Walk) usualAddressesIn(dir string) []weburl.URL {
	var addresses []weburl.URL
	for _, name := range fetched.UsualNames {
		addresses = append(addresses, w.Home.WithRest(dir+name))
	}
	if w.Kind == WebSite {
		// WordPress with plain permalinks has no other address for it, and no robots.txt.
		addresses = append(addresses, w.Home.WithRest(dir+"?sitemap=index"))
	}
	return addresses
}

// guessUnderPath looks for the sitemap of a site that lives under a path, such as a shop or a manual. It does so
// only if no sitemap that robots.txt led to is under that path. Call it when no file is pending.
func (w *Walk) guessUnderPath(ctx context.Context, merged []*File) {
	dir := w.Home.Dir()
	isUnder := func(f *File) bool { return strings.HasPrefix(f.facts.URL.CleanPath(), dir) }
	if w.Kind != WebSite || dir == "/" || w.Robots.Discovery != fetched.NamedInRobots || w.options.NoChildren || slices.ContainsFunc(merged, isUnder) {
		return
	}
	for _, address := range w.usualAddressesIn(dir) {
		if f, isFound := w.tryAddress(ctx, address, dir); isFound || f.facts.Failure != nil {
			return
		}
	}
}

// tryAddress asks for a guessed address. If that leads to a sitemap whose path
// begins with dir, the sitemap is enqueued. Otherwise the file is returned closed.
func (w *Walk) tryAddress(ctx context.Context, address weburl.URL, dir string) (f *File, isFound bool) {
	f = w.siteFile(address)
	f.facts.Guessed = true
	w.open(ctx, f)
	if !f.facts.HoldsSitemap || !strings.HasPrefix(f.facts.Final.CleanPath(), dir) {
		if f.reading != nil && !f.facts.Reply.HasBadStatus() {
			f.facts.Failure = f.reading.Err()
		}
		f.close()
		return f, false
	}
	if f.facts.Reply.RedirectStatus != 0 {
		f.facts.Source, f.facts.URL = f.facts.Final.Raw, f.facts.Final
	}
	w.Robots.Discovery = fetched.FoundByGuess
	w.Robots.Guess = f.facts.URL
	w.enqueue(f)
	return f, true
}

// isUnclear reports whether a guess failed in a way that leaves open whether a sitemap is there.
func isUnclear(f *fetched.File) bool {
	if f.Failure != nil {
		failure, ok := errors.AsType[*fetched.Failure](f.Failure)
		return !ok || failure.Problem != fetched.NotOnDisk && failure.Problem != fetched.RedirectLoop
	}
	status := f.Reply.Status
	return status == http.StatusUnauthorized || fetched.IsRefusal(status) || status >= http.StatusInternalServerError
}
