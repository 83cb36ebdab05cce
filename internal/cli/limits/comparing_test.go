package limits_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/testkit/captest"
	"github.com/sitemapctl/sitemapctl/internal/testkit/consoletest"
)

func TestRedirects(t *testing.T) {
	tryAll(t, limit{
		name: "hops", most: 10, within: `"chain"`, past: `"too-many-hops"`,
		try: func(t *trial, hops int) string {
			t.serve("/sitemap.xml", urlset(text(entry("/hops/0"))))
			t.serveHops(text(pageStart))
			return t.given(text(fmt.Sprint(site, "/hops/", hops))).run("redirects", "-", site, "--format", "json")
		},
	})
}

// visit is a line of a log.
func visit(path string) string {
	return `192.0.2.1 - - [05/Mar/2026:10:00:00 +0000] "GET ` + path + ` HTTP/1.1" 200 1 "-" "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)"` + "\n"
}

// coverage runs on a site that lists one page.
func (t *trial) coverage(args ...string) string {
	t.Helper()
	t.serve("/sitemap.xml", urlset(text(entry("/a"))))
	return t.run(append([]string{"coverage", site + "/sitemap.xml", "--format", "json"}, args...)...)
}

type googleCoverage struct {
	Unlisted int
	Partial  bool       `json:"unlisted_partial"`
	Patterns []struct{} `json:"patterns"`
	Sitemaps []struct{} `json:"other_sitemaps"`
}

func (t *trial) coverageByGoogle(log input) googleCoverage {
	t.Helper()
	t.serve("/sitemap.xml", urlset(text(entry("/a"))))
	type result struct {
		Engines struct{ Google googleCoverage }
	}
	return decode[result](t.given(log), "coverage", site+"/sitemap.xml", "--log", "-").Engines.Google
}

const (
	accepted     = "^exit [01]"
	exportHeader = "Top pages,Clicks,Impressions,CTR,Position\n"
	exportRow    = site + "/a,1,2,50%,1\n"
)

func TestCoverage(t *testing.T) {
	tryAll(t, limit{
		name: "a line", most: 128 * kiB, within: `"unread": 0`, past: `"unread": 1`,
		try: func(t *trial, size int) string {
			return t.given(text(visit("/a")+visit("/"+strings.Repeat("a", size+len("\n")-len(visit("/")))))).coverage("--log", "-")
		},
	}, limit{
		name: "unknown lines at the start", most: 9999, within: `"unread": 9999`, past: "^exit 2",
		try: func(t *trial, lines int) string {
			return t.given(repeat("no line of a log\n", lines), text(visit("/a"))).coverage("--log", "-")
		},
	}, limit{
		name: "patterns", most: 100, within: "^100 of 100$", past: "^100 of 101$",
		try: func(t *trial, patterns int) string {
			var log strings.Builder
			for i := range patterns {
				folder := fmt.Sprintf("/%c%c/", 'a'+i/26, 'a'+i%26)
				log.WriteString(visit(folder+"oak") + visit(folder+"pine") + visit(folder+"beech"))
			}
			return fmt.Sprint(len(t.coverageByGoogle(text(log.String())).Patterns), " of ", patterns)
		},
	}, limit{
		name: "other sitemaps", most: 20, within: "^20 of 20$", past: "^20 of 21$",
		try: func(t *trial, files int) string {
			return fmt.Sprint(len(t.coverageByGoogle(numbered(visit("/sitemap-%d.xml"), files)).Sitemaps), " of ", files)
		},
	}, limit{
		name: "a file of ranges", most: miB, within: accepted, past: "^exit 2.* 1.0 MB",
		try: func(t *trial, size int) string {
			name := t.save("ranges.txt", padded(size, "", "192.0.2.0/24\n", ""))
			return t.given(text(visit("/a"))).coverage("--log", "-", "--ranges", "google="+name)
		},
	}, limit{
		name: "archives within one another", most: 3, within: accepted, past: "^exit 2.* 3 archives",
		try: func(t *trial, levels int) string {
			file := part{name: "Pages.csv", content: text(exportHeader + exportRow)}
			for range levels {
				file = part{name: "export.zip", content: zipped(file)}
			}
			return t.coverage("--export", t.save(file.name, file.content))
		},
	})
}

func TestLargeCoverage(t *testing.T) {
	captest.Large(t)
	unlisted := func(format string) func(*trial, int) string {
		return func(t *trial, urls int) string {
			google := t.coverageByGoogle(numbered(visit(format), urls))
			return fmt.Sprint(google.Unlisted, " ", google.Partial)
		}
	}
	tryAll(t, limit{
		name: "unlisted URLs", most: 200_000, within: "^200000 false", past: "^200000 true", mb: 400, seconds: 30, try: unlisted("/%d"),
	}, limit{
		name: "bytes of unlisted URLs", most: 16 * miB / kiB, within: "^16384 false", past: "^16384 true", mb: 300, try: unlisted(pathOfLength(kiB-6) + "%06d"),
	}, limit{
		name: "a line that is skipped", most: 2 * giB, step: miB, within: `"unread": 1`, past: "^exit 2.* 2.0 GB", seconds: 30,
		try: func(t *trial, size int) string {
			return t.given(text(visit("/a")), padded(size, "", "a", "\n")).coverage("--log", "-")
		},
	}, limit{
		name: "bytes of an export", most: 256 * miB, within: accepted, past: "^exit 2.* 256.0 MB", mb: 1000, seconds: 60,
		try: func(t *trial, size int) string {
			return t.coverage("--export", t.save("Pages.csv", padded(size, exportHeader, site+pathOfLength(1000)+",1,2,50%,1\n", "")))
		},
	}, limit{
		name: "rows of an export", most: 1_000_000, within: accepted, past: "^exit 2.* 1,000,000", mb: 1500, seconds: 60,
		try: func(t *trial, rows int) string {
			return t.coverage("--export", t.save("Pages.csv", join(text(exportHeader), numbered(site+"/%d,1,2,50%%,1\n", rows-1))))
		},
	}, limit{
		name: "files of an export", most: 2000, within: accepted, past: "^exit 2.* 2,000", mb: 300, seconds: 30,
		try: func(t *trial, files int) string {
			for i := range files {
				t.save(fmt.Sprintf("export/%d.csv", i), text(exportHeader+exportRow))
			}
			return t.coverage("--export", "export")
		},
	})
}

// askYandex has a mock console that answers for the list of sitemaps with the handler.
func (t *trial) askYandex(list http.HandlerFunc) string {
	t.Helper()
	mock := consoletest.Start(t.T, site)
	mock.Override = func(w http.ResponseWriter, r *http.Request) bool {
		isList := strings.HasSuffix(r.URL.Path, "/sitemaps")
		if isList {
			list(w, r)
		}
		return isList
	}
	t.env = []string{"YANDEX_WEBMASTER_TOKEN=" + consoletest.Secret}
	t.serve("/sitemap.xml", urlset(text(entry("/a"))))
	return t.run(append([]string{"consoles", site, "--format", "json"}, mock.Flags()...)...)
}

func TestLargeConsoles(t *testing.T) {
	captest.Large(t)
	const answered, failed = `"state": "ok"`, `"state": "failed"`
	tryAll(t, limit{
		name: "requests", most: 2000, within: answered, past: failed + ".* 2,000",
		try: func(t *trial, requests int) string {
			// The others ask for the user, the hosts, the empty last page and the added sitemaps.
			pages := int64(requests - 4)
			var asked atomic.Int64
			return t.askYandex(func(w http.ResponseWriter, _ *http.Request) {
				fmt.Fprintf(w, `{"sitemaps":[{"sitemap_id":"%[1]d","sitemap_url":"%[2]s/%[1]d.xml"}]}`, min(asked.Add(1), pages), site)
			})
		},
	}, limit{
		name: "a reply", most: 64 * miB, within: answered, past: failed, mb: 600, seconds: 30,
		try: func(t *trial, size int) string {
			sitemap := `{"sitemap_id":"1","sitemap_url":"` + site + pathOfLength(1000) + `"}`
			return t.askYandex(func(w http.ResponseWriter, _ *http.Request) {
				_ = padded(size, `{"sitemaps":[`, sitemap+",", sitemap+"]}")(w)
			})
		},
	})
}
