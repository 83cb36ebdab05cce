package crawl

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
)

const origin = "https://example.com"

// siteFunc is a site without a network: it gives the status and markup for a path.
type siteFunc func(ctx context.Context, path string) (int, string)

func (siteFunc) Close() error { return nil }

func (f siteFunc) Get(ctx context.Context, address weburl.URL, _ fetch.Kind) (*fetch.Response, error) {
	status, markup := f(ctx, address.RequestURI())
	return &fetch.Response{
		URL: address, Status: status, Header: http.Header{"Content-Type": {"text/html"}}, Body: io.NopCloser(strings.NewReader(markup)),
	}, ctx.Err()
}

func newCrawler(site siteFunc, concurrency int) *Crawler {
	home, _ := weburl.Parse(origin + "/")
	return &Crawler{Site: site, Home: home, Options: fetch.Options{Concurrency: concurrency}}
}

func numbered(n int) (addresses []string) {
	for i := range n {
		addresses = append(addresses, fmt.Sprintf("%s/%d", origin, i))
	}
	return addresses
}

func TestPagesComeInOrderAndWithinTheCap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var mu sync.Mutex
		var open, most, calls int
		count := func(step int) time.Duration {
			mu.Lock()
			defer mu.Unlock()
			open, calls = open+step, calls+1
			most = max(most, open)
			return time.Duration(calls*7919%100) * time.Millisecond
		}
		addresses := numbered(2*window + 5)
		var got []string
		newCrawler(func(context.Context, string) (int, string) {
			time.Sleep(count(1))
			count(-1)
			return 404, ""
		}, 7).Visit(t.Context(), addresses, func(p *fetched.Page) { got = append(got, p.URL.Raw) })
		if !slices.Equal(got, addresses) || most != 7 {
			t.Errorf("%d pages, in order: %v, %d at once", len(got), slices.Equal(got, addresses), most)
		}
	})
}

func TestAnInterruptKeepsWhatHadArrived(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		var got string
		newCrawler(func(ctx context.Context, path string) (int, string) {
			if path == "/1" || path == "/4" {
				<-ctx.Done()
			}
			return 404, ""
		}, 2).Visit(ctx, numbered(9), func(p *fetched.Page) { got += p.URL.Rest })
		if got != "/0/2/3" {
			t.Errorf("got %v", got)
		}
	})
}

func TestAServerThatKeepsRefusingIsLeftInPeace(t *testing.T) {
	c := newCrawler(func(_ context.Context, path string) (int, string) {
		if path == "/50" {
			return 200, "<p>"
		}
		return 429, ""
	}, 3)
	visited := 0
	c.Visit(t.Context(), numbered(500), func(*fetched.Page) { visited++ })
	if !c.GaveUp() || visited != 51+MaxUnservedInARow {
		t.Errorf("visited %d", visited)
	}
}

func TestSoft404s(t *testing.T) {
	const sorry, home, shell = "<h1>Not found</h1>", "<h1>Welcome</h1>", "<script src=/app.js></script>"
	for name, c := range map[string]struct{ other, real, want string }{
		"an error page":            {sorry, "<h1>Oak</h1>", "/gone"},
		"nothing but error pages":  {sorry, sorry, "/real /gone"},
		"the home page for any":    {home, "<h1>Oak</h1>", "/gone"},
		"the same page everywhere": {home, home, ""},
		"an application's shell":   {shell, "<h1>Oak</h1>", ""},
	} {
		crawler := newCrawler(func(_ context.Context, path string) (int, string) {
			switch path {
			case "/":
				return 200, home
			case "/real":
				return 200, c.real
			}
			return 200, c.other
		}, 2)
		var guessed []string
		crawler.Visit(t.Context(), []string{origin + "/", origin + "/real", origin + "/gone"}, func(p *fetched.Page) {
			if p.LooksMissing {
				guessed = append(guessed, p.URL.Rest)
			}
		})
		if !crawler.CanTellSoft404() {
			guessed = nil
		}
		if got := strings.Join(guessed, " "); got != c.want {
			t.Errorf("%s: guessed %q, want %q", name, got, c.want)
		}
	}
}

func TestOutcomes(t *testing.T) {
	for status, want := range map[int]fetched.Outcome{
		200: fetched.Found, 204: fetched.Found, 301: fetched.Redirects, 308: fetched.Redirects, 400: fetched.Missing, 404: fetched.Missing, 410: fetched.Missing,
		401: fetched.Refused, 403: fetched.Refused, 429: fetched.Refused, 500: fetched.Failed, 503: fetched.Failed,
	} {
		if got := outcomeOf(&fetch.Response{Status: status}); got != want {
			t.Errorf("%d gives %d, want %d", status, got, want)
		}
	}
	if outcomeOf(&fetch.Response{Status: 503, Header: http.Header{"Cf-Mitigated": {"challenge"}}}) != fetched.Refused {
		t.Error("a bot challenge is taken for a failure")
	}
}
