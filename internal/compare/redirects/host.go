package redirects

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/robots"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/crawl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// host is what is known of one origin.
type host struct {
	once   sync.Once
	origin weburl.Origin
	robots *fetched.Robots
	pages  *crawl.Single
	// unservedInARow counts the latest pages for which the server was too busy or too slow.
	unservedInARow atomic.Int32
}

// hostAt reads an origin's robots.txt, the first time.
func (w *web) hostAt(ctx context.Context, address weburl.URL) *host {
	w.mu.Lock()
	h := w.hosts[address.Origin]
	if h == nil {
		h = &host{origin: address.Origin}
		w.hosts[address.Origin] = h
	}
	w.mu.Unlock()
	h.once.Do(func() { w.open(ctx, h, address.WithRest("/")) })
	return h
}

func (w *web) open(ctx context.Context, h *host, home weburl.URL) {
	site, client := w.site, w.strangers
	// The new site's client knows whether the user named a private site, and so may reach others.
	if w.isNewHost(h.origin) || weburl.IsPrivateHost(h.origin.Host()) {
		client = site.client
	}
	h.robots = new(fetched.Robots)
	switch {
	case site.options.IgnoreRobots:
	case h.origin == site.Home.Origin && site.robots != nil:
		h.robots = site.robots
	default:
		h.robots = fetch.GetRobots(ctx, client, home.WithRest("/robots.txt"), false)
	}
	if h.origin == site.Home.Origin {
		home = site.Home
	}
	crawler := &crawl.Crawler{Site: client, Home: home, Robots: h.robots.Rules, Options: site.options, Now: w.now}
	// A third party's site is not asked for a page that does not exist. It gets only the requests that the redirects need.
	h.pages = crawler.Single(ctx, site.owns(h.origin) || w.survey.hasOrigin(h.origin))
}

func robotsLine(origin weburl.Origin, line robots.Line, agents string) words.Message {
	return words.New("redirects.detail.robots", words.Text("url", string(origin)+"/robots.txt"),
		words.Text("agents", agents), words.Number("line", line.Number), words.Text("text", line.Text))
}

var engineNames = map[robots.Agent]string{robots.Google: "Google", robots.Bing: "Bing", robots.Yandex: "Yandex"}

// blockingRule names the search engines that robots.txt blocks from an address, and the first one's line. It is nil if there is none.
func blockingRule(rules *robots.File, address weburl.URL) *words.Message {
	engines, line := rules.BlockedEngines(address.RequestURI())
	if len(engines) == 0 {
		return nil
	}
	var names []string
	for _, engine := range engines {
		names = append(names, engineNames[engine])
	}
	return new(robotsLine(address.Origin, line, strings.Join(names, ", ")))
}

func (h *host) gaveUp() bool { return h.unservedInARow.Load() >= crawl.MaxUnservedInARow }

// learnFrom counts the slow failures. One that comes at once, such as a refused connection, does not
// count: asking for the other URLs then takes no time, and gives each of them its true outcome.
func (h *host) learnFrom(p *fetched.Page) {
	isSlow := p.Failure != nil && (p.Failure.Problem == fetched.Timeout || p.Failure.Problem == fetched.TooSlow)
	if isSlow || fetched.IsBusy(p.Status) {
		h.unservedInARow.Add(1)
	} else if !h.gaveUp() {
		h.unservedInARow.Store(0)
	}
}
