package audit_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

const (
	shopOrigin  = "https://example.com"
	plainPage   = "<!doctype html><title>T</title><p>Words"
	noIndexPage = "<!doctype html><meta name=robots content=noindex>"
)

// shop maps a path, or "*", to text, a status, "-> location" or "never". Nothing may be asked for twice.
type shop map[string]string

func linking(hrefs ...string) string {
	return plainPage + `<a href="` + strings.Join(hrefs, `"></a><a href="`) + `"></a>`
}

func canonicalTo(href string) string {
	return `<!doctype html><link rel=canonical href="` + href + `">`
}

func (s shop) options(t *testing.T, before func(path string)) audit.Options {
	var asked sync.Map
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reply, found := s[r.RequestURI]
		if !found {
			reply = s["*"]
		}
		if _, again := asked.LoadOrStore(r.RequestURI, true); again || reply == "never" {
			t.Errorf("%s should not have been fetched", r.RequestURI)
		}
		if before != nil {
			before(r.RequestURI)
		}
		status, err := strconv.Atoi(reply)
		switch location, moved := strings.CutPrefix(reply, "-> "); {
		case reply == "":
			http.NotFound(w, r)
		case reply == "hang up":
			_, _ = io.WriteString(w, plainPage)
			_ = http.NewResponseController(w).Flush()
			panic(http.ErrAbortHandler)
		case moved:
			http.Redirect(w, r, location, http.StatusMovedPermanently)
		case err == nil:
			w.WriteHeader(status)
		default:
			_, _ = io.WriteString(w, strings.ReplaceAll(reply, "~", shopOrigin))
		}
	}))
	t.Cleanup(server.Close)
	remap, _ := fetch.ParseRemap(shopOrigin + "=" + server.URL)
	options := audit.Defaults()
	options.Pages, options.Fetch.Remaps, options.Fetch.Retries = true, []fetch.Remap{remap}, 0
	return options
}

// pageFindings is "rule/cause" and the paths, for each finding about pages. It checks that each has words of its own.
func pageFindings(t *testing.T, r *report.Report) string {
	var parts []string
	for _, file := range r.Files {
		for _, finding := range file.Findings {
			name, isPage := strings.CutPrefix(finding.Rule, "page-")
			if !isPage {
				continue
			}
			if key := "finding." + finding.Rule; !words.Has(key+"."+finding.Cause) && !words.Has(key+".any") {
				t.Errorf("%s.%s has no text", key, finding.Cause)
			}
			part := name + "/" + finding.Cause
			for _, example := range finding.Examples {
				part += " " + strings.TrimPrefix(example.Value, shopOrigin)
			}
			parts = append(parts, part)
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, "; ")
}

func TestAListedPage(t *testing.T) {
	cases := map[string]string{
		plainPage: "", canonicalTo("Dir/../A"): "", "%PDF-1.4": "",
		"404": "missing/not-found", "410": "missing/not-found", "400": "missing/client-error",
		"500": "failed/server-error", "hang up": "failed/no-answer",
		"401": "unverified/password", "403": "unverified/forbidden", "429": "unverified/rate-limit",
		"-> /gone": "redirects/dead-end", "<title>Index of /A</title>": "soft-404/listing", "<b>Fatal error</b>: no": "failed/program-error",
		"204": "soft-404/empty", "302": "redirects/nowhere", "-> /A": "redirect-loop/loop",
		`<!doctype html><meta http-equiv=refresh content="0;/b">`: "redirects/other",
		noIndexPage: "noindex/all",
		"<!doctype html><meta name=googlebot content=none>":     "noindex/google",
		"<!doctype html><meta name=sitemapctl content=noindex>": "",
	}
	for location, pattern := range map[string]string{
		"/A/": "add-slash", "/a": "case", "/A?x": "query", "/": "home", "/b": "other",
		"http://example.com/A": "http", "https://www.example.com/A/": "www", "https://example.org/A": "other-site",
	} {
		cases["-> "+location], cases[canonicalTo(location)] = "redirects/"+pattern, "not-canonical/"+pattern
	}
	for reply, want := range cases {
		if want != "" {
			want += " /A"
		}
		options := shop{"/s.xml": urlsetOf("~/ok", "~/A"), "/ok": plainPage, "/A": reply,
			"/": plainPage, "/A/": plainPage, "/a": plainPage, "/A?x": plainPage, "/b": plainPage}.options(t, nil)
		if got := pageFindings(t, reportOf(t.Context(), t, shopOrigin+"/s.xml", options)); got != want {
			t.Errorf("%q gives %q, want %q", reply, got, want)
		}
	}
}

func TestPagesLowerUsableOnceForEachEntry(t *testing.T) {
	options := shop{
		"/robots.txt": "User-agent: Googlebot\nDisallow: /gone\nUser-agent: *\nDisallow: /closed",
		"/s.xml":      urlsetOf("~/ok", "~/gone", "~/gone#again", "~/shy", "~/closed", "https://example.org/"),
		"/ok":         plainPage, "/shy": "<!doctype html><meta name=bingbot content=noindex>", "/closed": "never",
	}.options(t, nil)
	r := reportOf(t.Context(), t, shopOrigin+"/s.xml", options)
	verdicts, pages := r.Files[0].Verdicts, r.Targets[0].Pages
	if got := fmt.Sprint(verdicts[report.Google].Usable, verdicts[report.Bing].Usable, pages.Listed, pages.Checked, len(pages.Remarks)); got != "3 1 4 3 2" {
		t.Errorf("usable at Google and Bing, listed, checked, remarks: %s", got)
	}
}

func TestEachListedSpellingGetsItsOwnAnswer(t *testing.T) {
	const raw, escaped = "/p?f[c]=1", "/p?f%5Bc%5D=1"
	for _, listed := range [][]string{{"~" + raw, "~" + escaped}, {"~" + escaped, "~" + raw}} {
		options := shop{"/s.xml": urlsetOf(listed...), raw: "400", escaped: plainPage}.options(t, nil)
		r := reportOf(t.Context(), t, shopOrigin+"/s.xml", options)
		if got, pages := pageFindings(t, r), r.Targets[0].Pages; got != "missing/client-error "+raw || pages.Listed != 1 || pages.Checked != 1 {
			t.Errorf("%q: got %q, %+v", listed, got, pages)
		}
	}
}

func TestCrawl(t *testing.T) {
	const robots = "Sitemap: ~/s.xml"
	for name, c := range map[string]struct {
		site         shop
		want, remark string
	}{
		"unlisted and orphaned": {shop{
			"/s.xml": urlsetOf("~/", "~/lonely", "~/doc.pdf"), "/": linking("/new", "/new?utm_id=1", "/page/2/", "/hidden", "/doc.pdf", "/index.html"),
			"/new": plainPage, "/page/2/": plainPage, "/lonely": linking("/behind"), "/behind": "never", "/hidden": noIndexPage, "/doc.pdf": "%PDF", "/index.html": plainPage,
		}, "not-listed/linked /new; not-listed/paginated /page/2/; orphan/unlinked /lonely", ""},
		"one cause, one finding": {shop{
			"/s.xml": urlsetOf("~/", "~/a", "~/gone", "http://example.com/b"), "/": linking("/a/", "/b"), "/a": "-> /a/", "/a/": plainPage, "/b": plainPage,
		}, "missing/not-found /gone; redirects/add-slash /a", "not belong to the site"},
		"soft 404s": {shop{
			"/s.xml": urlsetOf("~/", "~/gone"), "/": linking("/gone", "/typo"), "*": "<h1>Not found</h1>",
		}, "soft-404/lookalike /gone", ""},
		"a link that is redirected to the listed spelling": {shop{
			"/s.xml": urlsetOf("~/", "~/p?f%5Bc%5D=1"), "/": linking("/p?f[c]=1"), "/p?f[c]=1": "-> /p?f%5Bc%5D=1", "/p?f%5Bc%5D=1": linking("/new"), "/new": plainPage,
		}, "not-listed/linked /new", ""},
		"a spelling that is refused or closed hides no other": {shop{
			"/robots.txt": robots + "\nUser-agent: *\nDisallow: /q?f[", "/s.xml": urlsetOf("~/", "~/a", "~/b", "~/%c3%b1.pdf"), "/%c3%b1.pdf": "%PDF",
			"/": linking("/p?f[c]=1", "/p?f%5Bc%5D=1", "/q?f[c]=1", "/q?f%5Bc%5D=1", "/ñ.pdf"), "/a": plainPage, "/b": plainPage,
			"/p?f[c]=1": "400", "/p?f%5Bc%5D=1": noIndexPage + linking("/a"), "/q?f[c]=1": "never", "/q?f%5Bc%5D=1": noIndexPage + linking("/b"),
		}, "link-broken/dead /p?f[c]=1", ""},
		"a listed spelling that is redirected": {shop{
			"/s.xml": urlsetOf("~/", "~/p?f[c]=1"), "/": linking("/p?f%5Bc%5D=1"), "/p?f[c]=1": "-> /p?f%5Bc%5D=1", "/p?f%5Bc%5D=1": plainPage,
		}, "redirects/query /p?f[c]=1", ""},
		"a page that is named like a status": {shop{
			"/s.xml": urlsetOf("~/"), "/": linking("/404", "/404?id=7", "/500", "/500.html"), "/404": plainPage, "/404?id=7": plainPage,
			"/500": plainPage, "/500.html": plainPage,
		}, "not-listed/linked /404?id=7 /500", ""},
		"a failed page":  {shop{"/s.xml": urlsetOf("~/", "~/a"), "/": linking("/hub"), "/hub": "500", "/a": plainPage}, "", "/hub"},
		"a refused page": {shop{"/s.xml": urlsetOf("~/", "~/a"), "/": linking("/hub"), "/hub": "403", "/a": plainPage}, "", "/hub"},
		"no home page":   {shop{"/s.xml": urlsetOf("~/a"), "/a": plainPage}, "", "could not start"},
		"JavaScript":     {shop{"/s.xml": urlsetOf("~/", "~/a"), "/": "<script src=/a.js></script>", "/a": plainPage}, "unverified/shell /", "JavaScript"},
		"too many pages": {shop{
			"/s.xml": urlsetOf("~/", "~/a"), "/": linking(strings.Fields("1 2 3 4 5 6 7 8 9 10")...), "/a": plainPage, "/10": "never",
		}, "link-broken/dead /1 /2 /3 /4 /5", "--max-pages"},
		"a missing sitemap": {shop{"/s.xml": indexOf("~/1.xml", "~/2.xml"), "/1.xml": urlsetOf("~/"), "/": linking("/a"), "/a": plainPage}, "", "Some sitemaps"},
		"another sitemap": {shop{
			"/robots.txt": robots + "\nSitemap: ~/2.xml", "/s.xml": urlsetOf("~/"), "/": linking("/a"), "/a": plainPage,
		}, "", "Some sitemaps"},
	} {
		t.Run(name, func(t *testing.T) {
			if c.site["/robots.txt"] == "" {
				c.site["/robots.txt"] = robots
			}
			options := c.site.options(t, nil)
			options.Crawl, options.MaxPages = true, 10
			r := reportOf(t.Context(), t, shopOrigin+"/s.xml", options)
			got, remarks := pageFindings(t, r), strings.Join(r.Targets[0].Pages.Remarks, " ")
			if got != c.want || !strings.Contains(remarks, c.remark) || c.remark == "" && remarks != "" {
				t.Errorf("got %q and %q, want %q and %q", got, remarks, c.want, c.remark)
			}
		})
	}
}

func TestASitemapInADirectoryAnswersForThatAlone(t *testing.T) {
	options := shop{
		"/blog/s.xml": urlsetOf("~/blog/a"), "/": linking("/blog/a", "/blog/b", "/shop"), "/blog/a": plainPage, "/blog/b": plainPage, "/shop": plainPage,
	}.options(t, nil)
	options.Crawl = true
	if got := pageFindings(t, reportOf(t.Context(), t, shopOrigin+"/blog/s.xml", options)); got != "not-listed/linked /blog/b" {
		t.Errorf("got %q", got)
	}
}

func TestAFolderIsAuditedAndCrawledFromDisk(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"sitemap.xml": strings.ReplaceAll(urlsetOf("~/", "~/about/", "~/about/team", "~/gone/", "~/lonely"), "~", shopOrigin),
		"index.html":  linking("about", "new.html", "new"), "about/index.html": linking("team.html"),
		"about/team.html": plainPage, "new.html": plainPage, "lonely.html": plainPage,
	} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	options := audit.Defaults()
	options.Crawl = true
	const want = "missing/no-file /gone/; not-listed/linked /new.html; orphan/unlinked /lonely"
	if got := pageFindings(t, reportOf(t.Context(), t, dir, options)); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if _, err := audit.Run(t.Context(), filepath.Join(dir, "sitemap.xml"), options); err == nil {
		t.Error("a lone file was not refused")
	}
}

func TestAnInterruptedCrawlKeepsItsFindingsAndNamesNoOrphan(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	// The answer for /stop may arrive before the interrupt is noticed. Its link keeps the crawl unfinished even then.
	options := shop{
		"/s.xml": urlsetOf("~/", "~/gone", "~/lonely"), "/": linking("/gone", "/stop"), "/lonely": "never",
		"/stop": noIndexPage + linking("/beyond"), "/beyond": "never",
	}.options(t, func(path string) {
		if path == "/stop" {
			cancel()
		}
	})
	options.Crawl, options.Fetch.Concurrency = true, 1
	r := reportOf(ctx, t, shopOrigin+"/s.xml", options)
	if got, pages := pageFindings(t, r), r.Targets[0].Pages; got != "missing/not-found /gone" || !r.Summary.Interrupted || pages.Checked != 2 {
		t.Errorf("got %q, %+v, %+v", got, r.Summary, pages)
	}
}
