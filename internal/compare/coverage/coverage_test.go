package coverage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/accesslog"
	"github.com/sitemapctl/sitemapctl/internal/testkit/proptest"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

const (
	origin    = "https://example.com"
	googlebot = "Googlebot/2.1"
	bingbot   = "bingbot/2.0"
	browser   = "Firefox/140.0"
)

// line is a request on a day of March 2026. A client may have a host before its address.
func line(client string, day int, path string, status int, agent string) string {
	return fmt.Sprintf(`%s - - [%02d/Mar/2026:10:00:00 +0000] "GET %s HTTP/1.1" %03d 5 "-" "%s"`+"\n", client, day, path, status, agent)
}

func visit(day int, path string, status int) string {
	return line("192.0.2.1", day, path, status, googlebot)
}

// urlset lists each entry, which is a path or a URL, with perhaps a lastmod after a space.
func urlset(entries ...string) string {
	text := `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`
	for _, entry := range entries {
		loc, lastMod, _ := strings.Cut(entry, " ")
		if strings.HasPrefix(loc, "/") {
			loc = origin + loc
		}
		text += "<url><loc>" + loc + "</loc><lastmod>" + lastMod + "</lastmod></url>"
	}
	return text + "</urlset>"
}

func inputs(texts ...string) []Input {
	var all []Input
	for i, text := range texts {
		all = append(all, Input{Name: fmt.Sprint("input", i), Reader: strings.NewReader(text)})
	}
	return all
}

func run(t *testing.T, sitemap string, options Options) *Result {
	t.Helper()
	options.Inventory = inventory.Defaults()
	options.Inventory.URL = origin + "/sitemap.xml"
	options.Inventory.Stdin = strings.NewReader(sitemap)
	result, err := Run(t.Context(), "-", options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func runLog(t *testing.T, sitemap string, lines ...string) *Result {
	t.Helper()
	return run(t, sitemap, Options{Logs: inputs(strings.Join(lines, ""))})
}

// crawls spells what Google did with each page: its hits and last status, and a + if it is not listed.
func crawls(r *Result) string {
	var all []string
	for _, page := range r.Pages {
		crawl := page.Crawls[accesslog.Google]
		mark := map[bool]string{false: "+"}[page.Listed]
		all = append(all, fmt.Sprintf("%s%s %d×%d", mark, strings.TrimPrefix(page.URL, origin), crawl.Hits(), crawl.Status()))
	}
	return strings.Join(all, ", ")
}

func remarks(r *Result) string {
	var keys []string
	for _, remark := range r.Remarks {
		keys = append(keys, strings.TrimPrefix(remark.Key, "coverage.remark."))
	}
	return strings.Join(keys, " ")
}

func expect[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("\n got %v\nwant %v", got, want)
	}
}

func TestWhatAnEngineDid(t *testing.T) {
	r := runLog(t, urlset("/a 2026-03-02", "/mended 2026-03-02T10:00:01Z", "/broken", "/moved", "/never", "/niño#top 2026-03-01 11:00"),
		visit(2, "/a", 304), visit(2, "/mended", 200), visit(1, "/mended", 503), visit(1, "/broken", 200), visit(2, "/broken", 404),
		visit(1, "/moved", 301), visit(2, "/ni%c3%b1o", 200), visit(1, "/sitemap.xml", 200), visit(2, "/sitemap.xml", 500),
		visit(1, "/old-sitemap.xml", 404), visit(1, "/robots.txt", 200), visit(1, "/app.css?v=2", 200), visit(1, "/guide.pdf", 200),
		visit(2, "/never", 0), line("192.0.2.1", 2, "/never", 200, "Googlebot-Image/1.0"), line("192.0.2.1", 4, "/never", 200, browser),
		strings.Replace(visit(2, "/never", 405), "GET", "POST", 1))
	expect(t, crawls(r), "/a 1×304, /mended 2×200, /broken 2×404, /moved 1×301, /never 0×0, /niño 1×200, +/guide.pdf 1×200")
	e := r.Engines[accesslog.Google]
	expect(t, [...]int{e.Crawled, e.NeverCrawled, e.ChangedSince, e.Failing, e.Redirected, e.Unlisted}, [...]int{5, 1, 1, 1, 1, 1})
	expect(t, fmt.Sprint(e.VisitsByDay, e.Visits, r.Logs.Crawlers), "[8 5 0 0] 13 [16 0 0]")
	expect(t, fmt.Sprint(e.Sitemaps[0].Fetches.Last().Day(), e.Sitemaps[0].Fetches.Status(), e.Sitemaps[0].Crawled), "2 500 5")
	expect(t, e.OtherSitemaps[0].URL, origin+"/old-sitemap.xml")
	expect(t, remarks(r), "missing-days unanswered")
}

func TestTheOrderOfLinesChangesNothing(t *testing.T) {
	lines := []string{
		visit(1, "/a", 301), visit(1, "/a", 200), visit(1, "/b", 200), visit(1, "/b", 503), visit(2, "/x?p=1", 200), visit(3, "/y?p=2", 404),
	}
	want := runLog(t, urlset("/a", "/b"), lines...)
	expect(t, crawls(want), "/a 2×200, /b 2×503, +/x?p=1 1×200, +/y?p=2 1×404")
	proptest.Check(t, func(p *rapid.T) {
		got := runLog(t, urlset("/a", "/b"), rapid.Permutation(lines).Draw(p, "lines")...)
		if fmt.Sprint(got.Pages, got.Engines, *got.Logs) != fmt.Sprint(want.Pages, want.Engines, *want.Logs) {
			p.Fatalf("got %+v", got)
		}
	})
}

func TestHostsAndSchemes(t *testing.T) {
	at := func(host, path string, status int) string { return line(host+" 192.0.2.1", 1, path, status, googlebot) }
	named := func(tail, path string) string { return strings.Replace(visit(1, path, 200), "\n", " "+tail+"\n", 1) }
	for _, c := range []struct {
		name, sitemap, log, crawls, remarks string
	}{
		{"a host after the agent", urlset("/a", "/b"), named(`"example.org"`, "/b") + named(`"-" host="example.com"`, "/a") + named("example.org", "/x"),
			"/a 1×200, /b 0×0", "other-hosts"},
		{"a machine's name after the agent", urlset("/a"), named("web1.example.net", "/a"), "/a 1×200", ""},
		{"case and port", urlset("/a"), at("EXAMPLE.com.:8443", "/a", 200), "/a 1×200", ""},
		{"another host", urlset("/a", "/b"), at("example.com", "/a", 200) + at("example.org", "/b", 200) + at("www.example.com", "/b", 301), "/a 1×200, /b 0×0", "other-hosts"},
		{"another site", urlset("/a"), at("example.org", "/a", 200), "/a 0×0", "other-site"},
		{"the server's own name", urlset("/a"), at("www.example.com:443", "/a", 200), "/a 1×200", "twin"},
		{"a redirect from http", urlset("/a"), at("example.com:80", "/a", 301) + at("example.com:443", "/a", 200), "/a 1×200, +http://example.com/a 1×301", ""},
		{"https behind a proxy", urlset("/a", "/b"), at("example.com:80", "/a", 200) + at("example.com:80", "/b", 301), "/a 1×200, /b 1×301", ""},
		{"only the log of http", urlset("/a"), at("example.com:80", "/a", 301), "/a 0×0, +http://example.com/a 1×301", "nothing-in-common"},
		{"both schemes listed", urlset("/a", "/b", "http://example.com/a"), at("example.com:80", "/a", 200), "/a 0×0, /b 0×0, http://example.com/a 1×200", ""},
		{"no host", urlset("/a", "/b", "https://example.es/a", "https://example.es/c", "/d"), visit(1, "/a", 200) + visit(1, "/c", 200),
			"/a 1×200, /b 0×0, https://example.es/a 0×0, https://example.es/c 1×200, /d 0×0", "several-hosts"},
		{"no host and no page in common", urlset("/", "/a"), visit(1, "/", 200) + visit(1, "/x", 200), "/ 1×200, /a 0×0, +/x 1×200", "nothing-in-common"},
		{"a space in IIS", urlset("/a%20b", "/c+d"), "#Fields: date time cs-uri-stem cs(User-Agent) sc-status\n2026-03-01 10:00:00 /a+b Googlebot 200\n2026-03-01 10:00:00 /c+d Googlebot 200",
			"/a%20b 1×200, /c+d 1×200", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := runLog(t, c.sitemap, c.log)
			expect(t, crawls(r), c.crawls)
			expect(t, remarks(r), c.remarks)
		})
	}
}

func TestUnlistedPagesAreGroupedByPattern(t *testing.T) {
	var lines []string
	for path := range strings.FieldsSeq(`/search?q=a /search?q=b /search?q=b /p/1?size=s&color=1 /p/2?color=2&size=m /tag/a/ /tag/b/ /es/tag/a/ /es/tag/b/
		/hello/feed/ /bye/feed/ /blog/page/2/ /blog/page/3/ /old /older/ /cart/view`) {
		lines = append(lines, visit(1, path, 200))
	}
	var got []string
	for _, p := range runLog(t, urlset("/a"), lines...).Engines[accesslog.Google].Patterns {
		got = append(got, fmt.Sprint(p.Pattern, " ", p.Visits))
	}
	expect(t, strings.Join(got, ", "), "/search?q=* 3, /* 2, /*/feed/ 2, /blog/page/* 2, /es/tag/* 2, /p/*?color=*&size=* 2, /tag/* 2, /cart/view 1")
}

func TestEndlessURLsMeetTheLimit(t *testing.T) {
	long := strings.Repeat("x", 100_000)
	const kept = MaxUnlistedSize/100_000 + 1
	var log []io.Reader
	for i := range kept + 10 {
		log = append(log, strings.NewReader(visit(1, fmt.Sprint("/", i, long), 200)))
	}
	log = append(log, strings.NewReader(visit(1, "/a", 200)))
	r := run(t, urlset("/a"), Options{Logs: []Input{{Reader: io.MultiReader(log...)}}})
	e := r.Engines[accesslog.Google]
	expect(t, [...]int{e.Crawled, e.Unlisted, e.UnlistedVisits}, [...]int{1, kept, kept + 10})
	expect(t, remarks(r), "over-limit")
}

func writeFolder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestAFolderOfLogs(t *testing.T) {
	dir := writeFolder(t, map[string]string{
		"access.log": visit(1, "/a", 200), "2026/access.log.1": visit(2, "/a", 200), "empty.log": "",
		"error.log": "2026/03/01 10:00:00 [error] 7#7: no file", ".old/access.log": visit(2, "/a", 500),
	})
	r := run(t, urlset("/a"), Options{Logs: []Input{{Name: dir}, {Name: filepath.Join(dir, "access.log")}}})
	expect(t, crawls(r), "/a 2×200")
	expect(t, fmt.Sprint(r.Logs.Files, r.Logs.Lines, r.Logs.Unread, " ", remarks(r)), "3 2 0 skipped")
}

func TestEachSitemapHasItsShare(t *testing.T) {
	index := `<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`
	for _, name := range []string{"one", "two", "lost"} {
		index += "<sitemap><loc>" + origin + "/" + name + ".xml</loc></sitemap>"
	}
	dir := writeFolder(t, map[string]string{"index.xml": index + "</sitemapindex>", "one.xml": urlset("/a", "/b", "/a"), "two.xml": urlset("/a", "/c", "/d")})
	log := visit(1, "/a", 200) + visit(1, "/c", 200) + visit(1, "/index.xml", 200) + visit(1, "/two.xml", 304)
	r, err := Run(t.Context(), filepath.Join(dir, "index.xml"), Options{Inventory: inventory.Defaults(), Logs: inputs(log)})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, s := range r.Engines[accesslog.Google].Sitemaps {
		got = append(got, fmt.Sprintf("%s %d %d/%d", strings.TrimPrefix(s.URL, origin), s.Fetches.Status(), s.Crawled, s.Listed))
	}
	expect(t, strings.Join(got, ", "), "/index.xml 200 0/0, /one.xml 0 1/2, /two.xml 304 2/3")
	expect(t, fmt.Sprint(r.Listed, len(r.Gaps), " ", remarks(r)), "4 1 guessed-address")
}

func TestAnInputThatCannotBeUsedIsAnError(t *testing.T) {
	dir := writeFolder(t, map[string]string{
		"sitemap.xml": urlset("/a"), "page.html": "<html><body>", "errors/error.log": "no file",
		"mixed/good.log": visit(1, "/a", 200), "mixed/common.log": `192.0.2.1 - - [01/Mar/2026:10:00:00 +0000] "GET /a HTTP/1.1" 200 5`,
	})
	t.Chdir(dir)
	for _, c := range []struct{ target, log, want string }{
		{"sitemap.xml", "absent.log", "absent.log: no such file"},
		{"sitemap.xml", "sitemap.xml", "not an access log"},
		{"sitemap.xml", "errors", "has no access log"},
		{"sitemap.xml", "mixed", "common.log: this log has no user agent"},
		{"page.html", "mixed/good.log", "cannot read page.html"},
	} {
		_, err := Run(t.Context(), c.target, Options{Inventory: inventory.Defaults(), Logs: []Input{{Name: c.log}}})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %s: got %v, want %q", c.target, c.log, err, c.want)
		}
	}
}

func TestARunEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options := Options{Inventory: inventory.Defaults(), Logs: inputs(visit(1, "/a", 200)), OnProgress: func(Progress) { cancel() }}
	options.Inventory.Stdin = strings.NewReader(urlset("/a"))
	if _, err := Run(ctx, "-", options); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestASitemapInAnExportIsStillNoUnlistedPage(t *testing.T) {
	r := run(t, urlset("/a"), Options{Logs: inputs(visit(1, "/old-sitemap.xml", 200)), Exports: inputs("URL,Last crawled\n" + origin + "/old-sitemap.xml,2026-03-01\n")})
	expect(t, [...]int{r.Engines[accesslog.Google].Unlisted, len(r.Engines[accesslog.Google].OtherSitemaps)}, [...]int{0, 1})
}

func TestExportsAreJoined(t *testing.T) {
	performance := "Top pages,Clicks,Impressions,CTR,Position\n" + origin + "/niño,7,70,10%,2\nhttps://www.example.com/old,3,30,10%,1\nhttps://example.org/,5,50,10%,1\n"
	yandex := "url,httpCode,status,lastAccess\n" + origin + "/a,200,LOW_DEMAND,01.03.2026\n" + origin + "/ni%C3%B1o,200,SEARCHABLE,01.03.2026\n"
	r := run(t, urlset("/a", "/b", "/ni%C3%B1o"), Options{Exports: inputs(performance, yandex, performance)})
	var got []string
	for _, page := range r.Pages {
		text := fmt.Sprint(strings.TrimPrefix(page.URL, origin), " ", page.Listed, page.Clicks())
		if word := page.Indexing(); word != nil {
			text += fmt.Sprint(" ", word.Engine, " ", word.IsIndexed())
		}
		got = append(got, text)
	}
	expect(t, strings.Join(got, ", "), "/a true 0 yandex false, /b true 0, /ni%C3%B1o true 7 yandex true, https://www.example.com/old false 3")
	expect(t, fmt.Sprint(r.Exports[0].Rows, r.Exports[0].Clicks, r.Logs, r.Engines), "3 15 <nil> []")
	for _, want := range []string{"example.org", "same rows as input0"} {
		if !slices.ContainsFunc(r.Remarks, func(m words.Message) bool { return strings.Contains(m.In(words.English), want) }) {
			t.Errorf("no remark has %q", want)
		}
	}
}

func TestManyFailuresOnUnlistedPagesStandOut(t *testing.T) {
	dead := visit(1, "/x", 404) + visit(1, "/y", 410) + visit(1, "/z", 500)
	for name, c := range map[string]struct {
		log  string
		want bool
	}{
		"a migration":      {dead + visit(1, "/a", 200), true},
		"among assets":     {dead + strings.Repeat(visit(1, "/s.css", 200), 100), true},
		"a small share":    {dead + strings.Repeat(visit(1, "/a", 200), 28), false},
		"one dead link":    {strings.Repeat(visit(1, "/x", 404), 9), false},
		"redirected since": {dead + visit(2, "/x", 301) + visit(2, "/y", 301), false},
	} {
		if got := runLog(t, urlset("/a"), c.log).Engines[0].OftenFailsOnUnlisted(); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestTheLastCrawlIsNotOneEnginesRefusal(t *testing.T) {
	bing := func(day, status int) string { return line("192.0.2.1", day, "/a", status, bingbot) }
	for want, log := range map[int]string{
		404: visit(1, "/a", 200) + bing(2, 404),
		301: visit(2, "/a", 301) + bing(1, 404),
		200: visit(1, "/a", 200) + bing(2, 403),
		403: bing(2, 403),
	} {
		if got := runLog(t, urlset("/a"), log).Pages[0].LastCrawl().Status(); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}

func TestTwoLogsOfTheSameRequestsGetARemark(t *testing.T) {
	log := func(client string, day int) string {
		return line(client, day, "/a", 200, googlebot) + line(client, day+1, "/b", 200, bingbot)
	}
	for second, want := range map[string]bool{log("example.com:443 192.0.2.1", 1): true, log("192.0.2.1", 3): false} {
		result := run(t, urlset("/a"), Options{Logs: inputs(log("192.0.2.1", 1), second)})
		if got := slices.ContainsFunc(result.Remarks, func(m words.Message) bool { return m.Key == "coverage.remark.log-copies" }); got != want {
			t.Errorf("got %v for\n%s", got, second)
		}
	}
}
