package watchtest

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

// Site is a web site on loopback whose robots.txt names /sitemap.xml.
type Site struct {
	URL                   string
	handler, robots, home atomic.Pointer[http.HandlerFunc]
}

// NewSite starts a site that lists the given number of pages.
func NewSite(t *testing.T, pages int) *Site {
	t.Helper()
	site := &Site{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/robots.txt" {
			(*site.robots.Load())(w, r)
			return
		}
		if r.URL.RequestURI() == "/" {
			(*site.home.Load())(w, r)
			return
		}
		(*site.handler.Load())(w, r)
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	site.URL = server.URL
	site.Robots(http.StatusOK, "Sitemap: "+site.URL+"/sitemap.xml\n")
	site.Home(http.StatusOK, "<!doctype html><title>Home</title><p>Welcome to our shop.")
	site.List(site.Pages(0, pages)...)
	return site
}

// Handle has handler answer for every path but robots.txt and the home page.
func (s *Site) Handle(handler http.HandlerFunc) { s.handler.Store(&handler) }

// Robots changes the answer for robots.txt.
func (s *Site) Robots(status int, body string) { s.robots.Store(answer(status, body)) }

// Home changes the answer for the home page.
func (s *Site) Home(status int, body string) { s.home.Store(answer(status, body)) }

func answer(status int, body string) *http.HandlerFunc {
	return new(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}))
}

// Files makes /sitemap.xml an index of the given paths, each of which lists its
// locs. One with nil answers 404, as does every other path.
func (s *Site) Files(files map[string][]string) {
	var index strings.Builder
	bodies := map[string]string{}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		index.WriteString("<sitemap><loc>" + s.URL + path + "</loc></sitemap>\n")
		if files[path] != nil {
			bodies[path] = Sitemap(files[path]...)
		}
	}
	bodies["/sitemap.xml"] = `<?xml version="1.0" encoding="UTF-8"?><sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">` + index.String() + "</sitemapindex>"
	s.Handle(func(w http.ResponseWriter, r *http.Request) {
		if bodies[r.URL.Path] == "" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(w, bodies[r.URL.Path])
	})
}

// List makes the sitemap list locs, and every other path a 404.
func (s *Site) List(locs ...string) {
	sitemap := Sitemap(locs...)
	s.Handle(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/sitemap.xml" {
			http.NotFound(w, r)
			return
		}
		_, _ = io.WriteString(w, sitemap)
	})
}

// Hang makes the site go silent after robots.txt. It counts the requests that it leaves waiting.
func (s *Site) Hang() *atomic.Int32 {
	var waiting atomic.Int32
	s.Handle(func(_ http.ResponseWriter, r *http.Request) {
		waiting.Add(1)
		<-r.Context().Done()
	})
	return &waiting
}

// Pages are the addresses of the pages numbered from first up to, but without, end.
func (s *Site) Pages(first, end int) (locs []string) {
	for n := first; n < end; n++ {
		locs = append(locs, fmt.Sprintf("%s/p/%d", s.URL, n))
	}
	return locs
}

// Sitemap lists locs as they are, without escaping them.
func Sitemap(locs ...string) string {
	var text strings.Builder
	text.WriteString(`<?xml version="1.0" encoding="UTF-8"?>` + "\n" + `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">` + "\n")
	for _, loc := range locs {
		text.WriteString("<url><loc>" + loc + "</loc></url>\n")
	}
	return text.String() + "</urlset>\n"
}
