package limits_test

import (
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/testkit/captest"
)

const (
	pageStart = "<!doctype html><html><head><title>Oak</title>"
	noIndex   = `<meta name="robots" content="noindex">`
)

// serveHops makes /hops/N redirect N times, to a path that then gives the content.
func (t *trial) serveHops(content input) {
	t.serve("/hops/0", content)
	t.server.HandleFunc("/hops/{left}", func(w http.ResponseWriter, r *http.Request) {
		left, _ := strconv.Atoi(r.PathValue("left"))
		http.Redirect(w, r, fmt.Sprint("/hops/", left-1), http.StatusMovedPermanently)
	})
}

// countRequests answers a pattern with a status, and counts how often.
func (t *trial) countRequests(pattern string, status int) *atomic.Int64 {
	var count atomic.Int64
	t.server.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
		count.Add(1)
		w.WriteHeader(status)
	})
	return &count
}

// hangUp has the site close the connection without a reply.
func (t *trial) hangUp(pattern string) {
	t.server.HandleFunc(pattern, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
}

// crawl checks a site whose sitemap lists only its home page.
func (t *trial) crawl(home input) string {
	t.serve("/sitemap.xml", urlset(text(entry("/"))))
	t.serve("/{$}", home)
	return t.check(site+"/sitemap.xml", "--crawl")
}

func TestFetching(t *testing.T) {
	tryAll(t, limit{
		name: "redirects", most: 10, within: "urls=1 ", past: "redirect-loop",
		try: func(t *trial, hops int) string {
			t.serveHops(urlset(text(entry("/hops/a"))))
			return t.check(fmt.Sprint(site, "/hops/", hops))
		},
	}, limit{
		name: "headers", most: miB, within: "urls=1 ", past: "urls=0 ",
		try: func(t *trial, size int) string {
			t.server.HandleFunc("/sitemap.xml", func(w http.ResponseWriter, _ *http.Request) {
				connection, _, err := http.NewResponseController(w).Hijack()
				if err != nil {
					t.Error(err)
					return
				}
				defer connection.Close()
				_ = join(padded(size, "HTTP/1.1 200 OK\r\nX: ", "a", "\r\n\r\n"), urlset(text(entry("/a"))))(connection)
			})
			return t.check(site + "/sitemap.xml")
		},
	}, limit{
		name: "robots.txt", most: 500 * kiB, within: "^true$", past: "^false$",
		try: func(t *trial, size int) string {
			t.serve("/robots.txt", padded(size, "User-agent: *\n", "Disallow: /*b*c\n", "\nDisallow: /a"))
			t.serve("/sitemap.xml", urlset(text(entry("/a")+entry("/d"))))
			return fmt.Sprint(strings.Contains(t.check(site+"/sitemap.xml"), "url-blocked"))
		},
	}, limit{
		name: "a page", most: 2 * miB, within: "^true$", past: "^false$",
		try: func(t *trial, size int) string {
			t.serve("/sitemap.xml", urlset(text(entry("/a"))))
			t.serve("/a", padded(size, pageStart, `<meta name="a">`, noIndex))
			return fmt.Sprint(strings.Contains(t.check(site+"/sitemap.xml", "--pages"), "page-noindex"))
		},
	}, limit{
		name: "a page in a crawl", most: 10 * miB, within: "reached=2 ", past: "reached=1 ",
		try: func(t *trial, size int) string {
			t.serve("/a", text(pageStart+"<p>Chairs"))
			return t.crawl(padded(size, pageStart, "<p>"+strings.Repeat("oak ", 50), `<a href="/a">`))
		},
	}, limit{
		name: "links on a page", most: 50_000, within: "crawled-all=true", past: "crawled-all=false",
		try: func(t *trial, links int) string { return t.crawl(join(text(pageStart), repeat(`<a href="/">`, links))) },
	}, limit{
		name: "a link", most: 2047, within: "^1$", past: "^0$",
		try: func(t *trial, size int) string {
			requests := t.countRequests(pathOfLength(size), http.StatusNotFound)
			t.crawl(text(pageStart + `<a href="` + pathOfLength(size) + `">`))
			return fmt.Sprint(requests.Load())
		},
	}, limit{
		name: "pages in a row with no reply", most: 99, within: "checked=300 ", past: "checked=100 remarks=1 ",
		try: func(t *trial, pages int) string {
			t.hangUp("/silent/")
			t.serve("/good/", text(pageStart))
			t.serve("/sitemap.xml", urlset(numbered(entry("/silent/%d"), pages), numbered(entry("/good/%d"), 300-pages)))
			return t.check(site+"/sitemap.xml", "--pages")
		},
	}, limit{
		name: "sitemaps in a row that are not served", most: 19, within: "urls=1 ", past: "urls=0 .*read-limit/host",
		try: func(t *trial, files int) string {
			t.countRequests("/busy/", http.StatusGatewayTimeout)
			t.serve("/last.xml", urlset(text(entry("/a"))))
			t.serve("/sitemap.xml", index(numbered(child("/busy/%d.xml"), files), text(child("/last.xml"))))
			return t.check(site+"/sitemap.xml", "--concurrency", "1")
		},
	}, limit{
		name: "images that are tried", most: 200, within: "^200 of 200$", past: "^200 of 201$",
		try: func(t *trial, images int) string {
			requests := t.countRequests("/images/", http.StatusOK)
			t.serve("/a", text(pageStart))
			image := "<image:image><image:loc>" + site + "/images/%d.jpg</image:loc></image:image>"
			t.serve("/sitemap.xml", urlset(text("<url>"+loc("/a")), numbered(image, images), text("</url>")))
			t.check(site+"/sitemap.xml", "--pages")
			return fmt.Sprint(requests.Load(), " of ", images)
		},
	}, limit{
		name: "redirects that an audit follows", most: 200, within: "^200 of 200$", past: "^200 of 201$",
		try: func(t *trial, chains int) string {
			requests := t.countRequests("/new/", http.StatusOK)
			t.server.HandleFunc("/old/{page}", func(w http.ResponseWriter, r *http.Request) {
				http.Redirect(w, r, "/new/"+r.PathValue("page"), http.StatusMovedPermanently)
			})
			t.serve("/sitemap.xml", urlset(numbered(entry("/old/%d"), chains)))
			t.check(site+"/sitemap.xml", "--pages")
			return fmt.Sprint(requests.Load(), " of ", chains)
		},
	})
}

func TestLargeCrawl(t *testing.T) {
	captest.Large(t)
	tryAll(t, limit{
		name: "pages of a crawl", most: 100_000, within: "reached=100000 crawled-all=true", past: "reached=100000 crawled-all=false", mb: 500, seconds: 120,
		try: func(t *trial, pages int) string {
			t.server.HandleFunc("/p/{number}", func(w http.ResponseWriter, r *http.Request) {
				number, _ := strconv.Atoi(r.PathValue("number"))
				if number == 0 {
					http.NotFound(w, r)
					return
				}
				_, _ = io.WriteString(w, pageStart+"<p>Chair "+r.PathValue("number"))
				for next := 2 * number; next <= 2*number+1 && next < pages; next++ {
					fmt.Fprintf(w, `<a href="/p/%d">`, next)
				}
			})
			return t.crawl(text(pageStart + `<a href="/p/1">`))
		},
	})
}
