package crawl

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/robots"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// Options say how to survey a site.
type Options struct {
	Fetch fetch.Options
	Limits
	Now time.Time
	// OnProgress may be nil. The total grows as links are found.
	OnProgress func(visited, total int)
}

// Survey crawls the site at start for the pages that its sitemap should list.
// If the site redirects to https or "www.", that is the site. The only error
// is that of ctx: what went wrong with the site is in [Map.Gaps].
func Survey(ctx context.Context, start weburl.URL, options Options) (*Map, error) {
	client := fetch.NewClient(start, options.Fetch)
	defer client.Close()

	home := start.WithRest(start.RequestURI())
	var tried []weburl.Origin
	for {
		found, movedTo := survey(ctx, client, home, options)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		tried = append(tried, home.Origin)
		if movedTo.Origin == "" || !fetch.SameSite(movedTo.Origin, home.Origin) || slices.Contains(tried, movedTo.Origin) {
			return found, nil
		}
		home = movedTo.WithRest(home.Rest)
	}
}

func survey(ctx context.Context, site fetch.Site, home weburl.URL, options Options) (found *Map, movedTo weburl.URL) {
	c := &Crawler{Site: site, Home: home, Options: options.Fetch, Now: options.Now, Dates: true}
	m := &mapper{crawler: c, limits: options.Limits, Map: Map{Home: home}}
	if !options.Fetch.IgnoreRobots {
		file, trouble := readRobots(ctx, site, home)
		if trouble.Key != "" {
			m.Gaps = append(m.Gaps, trouble)
			return &m.Map, weburl.URL{}
		}
		c.Robots, m.robots = file.For(robots.Self), file
	}
	reach := c.Follow(ctx, options.Limits, func(p *Page, reach *Reach) {
		m.add(p)
		if options.OnProgress != nil {
			options.OnProgress(reach.Visited, reach.Queued)
		}
	})
	return m.finish(reach), reach.MovedTo
}

// readRobots says what is wrong if it cannot be known which pages are closed.
func readRobots(ctx context.Context, site fetch.Site, home weburl.URL) (*robots.File, words.Message) {
	p := &Page{URL: home.WithRest("/robots.txt")}
	response, err := site.Get(ctx, p.URL, fetch.File)
	var data []byte
	if err == nil {
		p.Status = response.Status
		if p.Status < http.StatusMultipleChoices {
			data, err = io.ReadAll(io.LimitReader(response.Body, robots.MaxBytes))
		}
		_ = response.Body.Close()
	}
	p.Failure, _ = errors.AsType[*fetch.Failure](err)
	switch {
	case p.Failure != nil && p.Failure.Problem != fetch.RedirectLoop:
		return nil, words.New("crawl.gap.page", words.Text("url", p.URL.Raw), words.Nested("trouble", p.Trouble()))
	case p.Status >= http.StatusInternalServerError, p.Status == http.StatusTooManyRequests:
		return nil, words.New("crawl.gap.robots", words.Text("url", p.URL.Raw), words.Nested("trouble", p.Trouble()))
	default:
		return robots.Parse(data), words.Message{}
	}
}
