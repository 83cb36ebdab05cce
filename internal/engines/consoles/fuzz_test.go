package consoles

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/testkit/consoletest"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// cannedReplies answers in the place of the network. It gives each body once, and the last one has the status.
type cannedReplies struct {
	bodies []string
	status int
}

func (c *cannedReplies) RoundTrip(request *http.Request) (*http.Response, error) {
	status, body := http.StatusOK, "{}"
	switch {
	case strings.HasSuffix(request.URL.Path, "/token"):
		body = `{"access_token":"a token of the test","expires_in":3600}`
	case len(c.bodies) == 1:
		status = c.status
		fallthrough
	case len(c.bodies) > 1:
		body, c.bodies = c.bodies[0], c.bodies[1:]
	}
	header := http.Header{"Content-Type": {"application/json"}}
	return &http.Response{StatusCode: status, Header: header, Body: io.NopCloser(strings.NewReader(body)), ContentLength: -1, Request: request}, nil
}

// Whatever a console replies, the result can be written as JSON, has words for all that it says, and shows no secret.
func FuzzReplies(f *testing.F) {
	const (
		homePage = "https://example.com/"
		sitemap  = homePage + "sitemap.xml"
	)
	seeds := map[report.Engine]string{
		report.Google: `{"siteEntry":[{"siteUrl":"sc-domain:example.com","permissionLevel":"siteOwner"}]}
{"sitemap":[{"path":"~sitemap.xml","isSitemapsIndex":true,"lastDownloaded":"2026-03-05T10:00:00Z","errors":"1","contents":[{"type":"web","submitted":"2"}]}]}
{"sitemap":[{"path":"~a.xml"}],"error":{"message":"no"}}`,
		report.Yandex: `{"user_id":1}
{"hosts":[{"host_id":"h","ascii_host_url":"~","verified":true}]}
{"sitemaps":[{"sitemap_id":"a","sitemap_url":"~sitemap.xml","last_access_date":"2026-03-05T10:00:00,000+0300","errors_count":1,"children_count":1}]}
{"error_code":"HOST_NOT_LOADED","error_message":"` + consoletest.Secret + `"}`,
		report.Bing: `{"d":[{"Url":"~","IsVerified":true}]}
{"d":[{"Url":"~sitemap.xml","Type":"Sitemap Index","Status":"Failed","UrlCount":2,"LastCrawled":"/Date(1772704800000-0700)/"}]}
{"ErrorCode":11,"Message":"` + consoletest.Secret + `"}`,
	}
	for i, engine := range Engines {
		f.Add(uint8(i), strings.ReplaceAll(seeds[engine], "~", homePage), false)
		f.Add(uint8(i), strings.ReplaceAll(seeds[engine], "~", homePage), true)
	}
	mock := consoletest.Start(f, homePage)
	homeURL, _ := weburl.Parse(homePage)
	sitemapURL, _ := weburl.Parse(sitemap)
	site := Site{Home: homeURL, Sitemaps: []Own{{URL: sitemapURL, topLevel: true}}}
	f.Fuzz(func(t *testing.T, console uint8, bodies string, isRefusal bool) {
		engine := Engines[int(console)%len(Engines)]
		replies := &cannedReplies{bodies: strings.Split(bodies, "\n"), status: http.StatusOK}
		if isRefusal {
			replies.status = http.StatusForbidden
		}
		options := Options{Fetch: fetch.Options{Transport: replies, Remaps: mock.Remaps()}}
		result := Ask(t.Context(), site, Credentials{engine: mock.Getenv(Variable(engine))}, options)
		shown, err := json.Marshal(result.In(words.Spanish))
		if err != nil {
			t.Fatal(err)
		}
		text := string(shown) + result.Conclusion().In(words.Spanish)
		showsSecret := engine != report.Google && strings.Contains(text, consoletest.Secret)
		if showsSecret || strings.Contains(text, "consoles.") && !strings.Contains(bodies, "consoles.") {
			t.Errorf("the result is %s", text)
		}
	})
}
