package coverage

import (
	"net/http"
	"path"
	"strings"
	"unsafe"

	"github.com/sitemapctl/sitemapctl/internal/read/accesslog"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// The limits on the unlisted URLs that are remembered from logs.
const (
	MaxUnlisted     = 200_000
	MaxUnlistedSize = 16 << 20
)

// These stand for a row where a request is for no URL of the table.
const (
	noRow row = -1 - iota
	// noVisit is a request of a robot that crawls no pages, or one that is not a GET.
	noVisit
	unanswered
	asset
	overLimit
)

// locator finds the row of the URL that a crawler asked for.
type locator struct {
	site   *site
	parser weburl.Parser
	buffer []byte
	// added and addedSize measure the rows that logs have added.
	added, addedSize int
	schemes          schemes
}

// locate takes the row that [batch.findExactRows] has found, which spares most requests the search.
func (l *locator) locate(r *accesslog.Request, h *host, exact row) row {
	if !r.Robot.CrawlsPages || r.Target == "" || r.Method != http.MethodGet && r.Method != "" {
		return noVisit
	}
	if r.Status == 0 {
		return unanswered
	}
	l.schemes.note(r, h.origins[0])
	if exact != noRow && (r.Scheme == "" || r.Scheme == h.origins[0].Scheme()) {
		return exact
	}
	target, _, _ := strings.Cut(r.Target, "#")
	if at, found := l.findOwn(r, h, target); found {
		return at
	}
	if r.Format == accesslog.IIS && strings.Contains(target, "+") {
		stem, query, hasQuery := strings.Cut(target, "?")
		spaced := strings.ReplaceAll(stem, "+", "%20")
		if hasQuery {
			spaced += "?" + query
		}
		if at, found := l.findOwn(r, h, spaced); found {
			return at
		}
	}
	if !h.hasPages && h.doubt != twinName {
		return noVisit
	}
	origin := h.origins[0]
	if !isOtherAddress(r, origin) {
		return l.findUnlisted(l.parse(origin, target))
	}
	at := l.findUnlisted(l.parse(weburl.Origin(r.Scheme+"://"+origin.HostPort()), target))
	if own, isTargets := l.findOfTarget(origin, target); isTargets && at >= 0 {
		l.schemes.noteCounterpart(at, own)
	}
	return at
}

// findOwn finds a listed page, or one of the target's own files.
func (l *locator) findOwn(r *accesslog.Request, h *host, target string) (row, bool) {
	var best row
	found := false
	for _, origin := range h.origins {
		if isOtherAddress(r, origin) {
			continue
		}
		at, isTargets := l.findOfTarget(origin, target)
		if isTargets && (r.Scheme == "" || r.Scheme == origin.Scheme()) {
			return at, true
		}
		if isTargets && !found {
			best, found = at, true
		}
	}
	return best, found
}

func (l *locator) findOfTarget(origin weburl.Origin, target string) (row, bool) {
	address := l.parse(origin, target)
	at, known := l.site.rows.find(hashOf(address.Key()))
	return at, known && int(at) < l.site.listed+l.site.ownRows
}

// join gives a text that is valid until the next call.
func (l *locator) join(origin weburl.Origin, target string) string {
	l.buffer = append(append(l.buffer[:0], origin...), target...)
	return unsafe.String(unsafe.SliceData(l.buffer), len(l.buffer))
}

// parse gives a URL that is valid until the next call of join or parse.
func (l *locator) parse(origin weburl.Origin, target string) weburl.URL {
	var address weburl.URL
	l.parser.Parse(l.join(origin, target), &address)
	return address
}

func (l *locator) findUnlisted(address weburl.URL) row {
	isSitemap := looksLikeSitemap(address)
	if !isSitemap && (address.IsAsset() || strings.HasPrefix(address.Rest, "/.well-known/")) {
		return asset
	}
	key := address.Key()
	at, known := l.site.rows.find(hashOf(key))
	if !known {
		if l.added >= MaxUnlisted || l.addedSize >= MaxUnlistedSize {
			return overLimit
		}
		l.added++
		l.addedSize += len(key)
		at = l.site.findOrAdd(key)
		// Private values are masked, because the report goes to people who may not be allowed to see the logs.
		l.site.pages[at].URL = weburl.MaskPrivateValues(l.site.pages[at].URL)
	}
	if isSitemap && !l.site.pages[at].Listed {
		l.site.pages[at].isNoPage = true
	}
	return at
}

// looksLikeSitemap is false for a page of links such as /sitemap.html or /sitemap/.
func looksLikeSitemap(address weburl.URL) bool {
	name := address.Path()
	switch strings.ToLower(path.Ext(name)) {
	case ".xml", ".gz", ".txt", ".rss":
		return strings.Contains(strings.ToLower(name), "sitemap")
	}
	query := address.Query()
	return strings.HasPrefix(query, "sitemap=") || strings.HasSuffix(query, "google_sitemap")
}
