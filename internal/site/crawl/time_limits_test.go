package crawl

import (
	"context"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
)

// slowSite has pages that end some time after their headers.
type slowSite struct{ takes time.Duration }

func (slowSite) Close() error { return nil }

func (s slowSite) Get(ctx context.Context, address weburl.URL, _ fetch.Kind) (*fetch.Response, error) {
	body, writer := io.Pipe()
	time.AfterFunc(s.takes, func() { writer.CloseWithError(ctx.Err()) })
	return &fetch.Response{URL: address, Status: 200, Body: body}, nil
}

func TestTheTimeForOnePage(t *testing.T) {
	for _, c := range []struct {
		takes, timeout time.Duration
		fails          bool
	}{
		{29 * time.Second, time.Second, false},
		{31 * time.Second, time.Second, true},
		{59 * time.Second, time.Minute, false},
		{61 * time.Second, time.Minute, true},
	} {
		synctest.Test(t, func(t *testing.T) {
			crawler := newCrawler(nil, 1)
			crawler.Site = slowSite{c.takes}
			crawler.Options.Timeout = c.timeout
			var failed []bool
			crawler.Visit(t.Context(), numbered(1), func(p *fetched.Page) { failed = append(failed, p.Failure != nil) })
			if len(failed) != 1 || failed[0] != c.fails {
				t.Errorf("%+v: failed is %v", c, failed)
			}
		})
	}
}
