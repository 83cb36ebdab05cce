package audit_test

import (
	"fmt"
	"maps"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/report"
)

const namesSitemap = "Sitemap: ~/s.xml"

// numbered is so many addresses, made from a format with one %d.
func numbered(format string, count int) []string {
	addresses := make([]string, count)
	for i := range addresses {
		addresses[i] = fmt.Sprintf(format, i)
	}
	return addresses
}

func verdictOn(r *report.Report, engine report.Engine) string {
	v := (*r.Targets[0].Verdicts)[engine]
	return strings.TrimSpace(fmt.Sprintf("%s %d usable %d lost %s", v.Status, v.Usable, v.Lost, v.Rule))
}

func TestTheVerdictOnASite(t *testing.T) {
	two := urlsetOf("~/a", "~/b")
	for _, c := range []struct {
		name   string
		site   shop
		engine report.Engine
		want   string
	}{
		{"sound", shop{"/s.xml": two}, report.Google, "accepted 2 usable 0 lost"},
		{"noindex", shop{"/s.xml": two, "/": noIndexPage}, report.Bing, "rejected 0 usable 2 lost site-noindex"},
		{"noindex for another engine", shop{"/s.xml": two, "/": "<!doctype html><meta name=googlebot content=noindex>"}, report.Bing, "accepted 2 usable 0 lost"},
		{"a dead sitemap", shop{}, report.Google, "rejected 0 usable 0 lost http-status"},
		{"refused", shop{"/s.xml": "403"}, report.Google, "unknown 0 usable 0 lost http-status"},
		{"robots.txt unread", shop{"/robots.txt": "429", "/sitemap.xml": two}, report.Google, "unknown 2 usable 0 lost"},
		{"a dead child", shop{"/s.xml": indexOf("~/a.xml", "~/b.xml"), "/a.xml": two}, report.Google, "partial 2 usable 0 lost http-status"},
		{"a dead child beside a staging host", shop{"/s.xml": indexOf("~/a.xml", "~/b.xml"), "/a.xml": urlsetOf("https://staging.example.com/a")},
			report.Google, "rejected 0 usable 1 lost url-other-host"},
		{"all children dead", shop{"/s.xml": indexOf("~/a.xml", "~/b.xml")}, report.Google, "rejected 0 usable 0 lost http-status"},
		{"a child that the index does not lead to", shop{"/s.xml": indexOf("~/a.xml", "/b.xml"), "/a.xml": two, "/b.xml": urlsetOf("~/c")},
			report.Google, "partial 2 usable 1 lost url-invalid"},
		{"an index that Yandex does not follow", shop{"/s.xml": "-> /i.xml", "/i.xml": indexOf("~/a.xml"), "/a.xml": two},
			report.Yandex, "rejected 0 usable 2 lost sitemap-redirects"},
	} {
		site := shop{"/robots.txt": namesSitemap, "/": plainPage}
		maps.Copy(site, c.site)
		options := site.options(t, nil)
		options.Pages = false
		if got := verdictOn(reportOf(t.Context(), t, shopOrigin, options), c.engine); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAnUncheckedPageIsNotUsable(t *testing.T) {
	for reply, want := range map[string]string{
		plainPage:   "accepted 10 usable 0 lost, 0 failed",
		noIndexPage: "partial 0 usable 10 lost page-noindex, 10 failed",
		"204":       "partial 0 usable 10 lost page-soft-404, 10 failed",
		"403":       "unknown 0 usable 0 lost page-unverified, 0 failed",
	} {
		site := shop{"/robots.txt": namesSitemap, "/": plainPage, "/s.xml": urlsetOf(numbered("~/p/%d", 263)...)}
		for _, path := range numbered("/p/%d", 263) {
			site[path] = strings.Replace(reply, "Words", path, 1)
		}
		options := site.options(t, nil)
		options.Sample = 10
		r := reportOf(t.Context(), t, shopOrigin, options)
		if got := fmt.Sprintf("%s, %d failed", verdictOn(r, report.Google), r.Targets[0].Pages.Failed); got != want {
			t.Errorf("%q: got %q, want %q", reply, got, want)
		}
	}
}

func TestImagesAreSpreadOverTheFiles(t *testing.T) {
	withImages := func(name string, count int) string {
		var images strings.Builder
		for _, address := range numbered("~/"+name+"/%d.jpg", count) {
			images.WriteString(`<image xmlns="http://www.google.com/schemas/sitemap-image/1.1"><loc>` + address + "</loc></image>")
		}
		return strings.Replace(urlsetOf("~/"+name), "</url>", images.String()+"</url>", 1)
	}
	var large, small atomic.Int32
	options := shop{"/s.xml": indexOf("~/large.xml", "~/small.xml"), "/large.xml": withImages("large", 1000), "/small.xml": withImages("small", 30),
		"/large": plainPage, "/small": plainPage}.options(t, func(path string) {
		if strings.HasPrefix(path, "/large/") {
			large.Add(1)
		} else if strings.HasPrefix(path, "/small/") {
			small.Add(1)
		}
	})
	remarks := reportOf(t.Context(), t, shopOrigin+"/s.xml", options).Targets[0].Pages.Remarks
	if got := fmt.Sprint(large.Load(), small.Load(), remarks); got != "170 30 [Checked 200 of 1,030 listed images.]" {
		t.Errorf("got %s", got)
	}
}

func TestAHostThatStoppedAnsweringIsLeftAlone(t *testing.T) {
	var requests atomic.Int32
	options := shop{"/robots.txt": "404", "/s.xml": indexOf(numbered("~/%d.xml", 400)...), "*": "503"}.options(t, func(string) { requests.Add(1) })
	options.Pages = false
	r := reportOf(t.Context(), t, shopOrigin+"/s.xml", options)
	if last := r.Files[400]; requests.Load() > 30 || last.Complete || last.Verdicts[report.Google].Status != report.Unknown {
		t.Errorf("after %d requests, the last file is %+v", requests.Load(), last)
	}
}

func TestAHomePageStandsForItsSite(t *testing.T) {
	files := map[string]string{"/sitemap.xml": urlsetOf("~/", "~/es/"), "/list": urlsetOf("~/a")}
	for _, path := range []string{"/es", "/es/", "/index.html", "/es/index.php", "/sitemap", "/a.html"} {
		files[path] = plainPage
	}
	const site = "robots.txt:sitemap-not-in-robots sitemap.xml: 2 true"
	origin := serveFiles(t, nil, files)
	for typed, want := range map[string]string{
		"/es": site, "/index.html": site, "/es/index.php": site, "/?utm_source=mail": site, "/?lang=es": site,
		"/list": "list: 1 true", "/sitemap": "sitemap:html-page 0 false", "/a.html": "a.html:html-page 0 false", "/gone": "gone:http-status 0 false",
	} {
		if got := outline(reportOf(t.Context(), t, origin+typed, audit.Defaults())); got != want {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}

func TestAFileWhosePagesAllLeadHomeIsLost(t *testing.T) {
	site := shop{"/robots.txt": namesSitemap, "/": plainPage, "/s.xml": indexOf("~/posts.xml", "~/pages.xml"),
		"/posts.xml": urlsetOf(numbered("~/post/%d", 5)...), "/pages.xml": urlsetOf(numbered("~/page/%d", 8)...)}
	for i := range 8 {
		site[fmt.Sprint("/post/", i)], site[fmt.Sprint("/page/", i)] = canonicalTo("/"), fmt.Sprint(plainPage, i)
	}
	r := reportOf(t.Context(), t, shopOrigin, site.options(t, nil))
	if got := verdictOn(r, report.Google); got != "partial 8 usable 5 lost page-not-canonical" || r.Summary.Errors != 1 {
		t.Errorf("got %q and %d errors", got, r.Summary.Errors)
	}
}
