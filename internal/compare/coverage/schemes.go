package coverage

import (
	"github.com/sitemapctl/sitemapctl/internal/read/accesslog"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// isOtherAddress reports whether a request may have been only a redirect from the other scheme, such as http to https.
// Any other answer counts as the page's own, because a server behind a proxy sees https as http.
func isOtherAddress(r *accesslog.Request, origin weburl.Origin) bool {
	return r.Scheme != "" && isRedirect(r.Status) && r.Scheme != origin.Scheme()
}

// schemes finds out whether the logs are of a server that never sees the site's own scheme.
type schemes struct {
	sawOwn, sawNone, servedOther bool
	// counterparts has the target's own row for each that differs from it only in the scheme.
	counterparts map[row]row
}

func (s *schemes) note(r *accesslog.Request, origin weburl.Origin) {
	switch {
	case r.Scheme == "":
		s.sawNone = true
	case s.sawOwn:
	case r.Scheme == origin.Scheme():
		s.sawOwn = true
	case r.Status/100 == 2:
		s.servedOther = true
	}
}

func (s *schemes) noteCounterpart(other, own row) {
	if s.counterparts == nil {
		s.counterparts = map[row]row{}
	}
	s.counterparts[other] = own
}

// settle moves the redirects to the listed pages if the server is behind a proxy, where https looks like http.
func (s *schemes) settle(site *site) {
	if s.sawOwn || !s.servedOther {
		return
	}
	for other, own := range s.counterparts {
		for engine, crawl := range site.pages[other].Crawls {
			site.pages[own].Crawls[engine].add(crawl)
		}
		clear(site.pages[other].Crawls[:])
	}
}
