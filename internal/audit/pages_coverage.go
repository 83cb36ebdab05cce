package audit

import (
	"context"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/crawl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/site/walk"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// coverage sets what a crawl reached against what the sitemaps list.
type coverage struct {
	onDisk bool
	reach  *crawl.Reach
	// These hold identities. An accounted page is listed, or a finding names it already.
	reached, accounted map[uint64]bool
	// strays are the indexable pages that seemed unlisted when they were reached.
	strays []stray
}

type stray struct {
	address, referrer string
	looksMissing      bool
}

// identity is the same for the addresses that are in practice one page.
func (c *coverage) identity(page weburl.URL) uint64 {
	page = page.WithoutTracking()
	if !c.onDisk {
		return xxhash.Sum64String(crawl.WithoutIndexName(page.Key()))
	}
	// A folder answers at every spelling, where its host would redirect to one.
	path := strings.TrimSuffix(crawl.WithoutIndexName(page.CleanPath()), ".html")
	return xxhash.Sum64String(string(page.Origin) + strings.TrimSuffix(path, "/"))
}

func (c *coverage) accountFor(address string) {
	if c == nil {
		return
	}
	if page, problem := weburl.Parse(address); problem == weburl.None {
		c.accounted[c.identity(page)] = true
	}
}

// follow crawls the site, and judges the listed pages that it comes to.
func (a *pageAudit) follow(ctx context.Context, files []*checks.Checked, due int) {
	c := &coverage{onDisk: a.walk.Kind == walk.LocalFolder, reached: map[uint64]bool{}, accounted: map[uint64]bool{}}
	a.coverage = c
	for _, file := range files {
		for listing := range file.Log.All() {
			// A page that is listed under the wrong origin has its finding already.
			page := pageOf(listing.URL)
			if fetch.SameSite(page.Origin, a.crawler.Home.Origin) {
				c.accounted[c.identity(a.crawler.Home.WithRest(page.RequestURI()))] = true
			}
		}
	}
	listsAll, dir := a.knowsEverySitemap(ctx), a.dirOfSitemaps()
	c.reach = a.crawler.Follow(ctx, crawl.Limits{MaxPages: a.options.MaxPages}, func(p *crawl.Page, reach *crawl.Reach) {
		a.judge(p)
		a.showProgress(max(reach.Queued, due))
		if p.Outcome != crawl.Found {
			return
		}
		identity := c.identity(p.URL)
		c.reached[identity] = true
		if listsAll && !c.accounted[identity] && strings.HasPrefix(p.URL.CleanPath(), dir) &&
			p.Indexable() && !crawl.ClosedToEngines(a.robots, p.URL) {
			c.strays = append(c.strays, stray{p.URL.Raw, p.Referrer, p.LooksMissing})
		}
	})
	a.summary.Crawl = &report.Crawl{Reached: len(c.reached), Complete: c.reach.Whole()}
	a.explainReach(c.reach)
	if !listsAll {
		a.remark("pages.sitemaps-unread")
	}
}

// knowsEverySitemap reports whether a page that this run has not seen listed is listed nowhere.
func (a *pageAudit) knowsEverySitemap(ctx context.Context) bool {
	host := a.walk.RobotsOf(ctx, a.crawler.Home.Origin)
	if a.walk.NamesUnread(host) || host == a.walk.Robots && host.HidesSitemaps() {
		return false
	}
	return !slices.ContainsFunc(a.rules.Files, func(c *checks.Checked) bool {
		return !c.Complete || c.SkipsChildren() || a.options.NoChildren && c.File.Format == report.Index
	})
}

// dirOfSitemaps is the directory that the run's sitemaps answer for. One that
// was asked for by its address, and that robots.txt does not name, may be one of several.
func (a *pageAudit) dirOfSitemaps() string {
	if first := a.rules.Files[0].File; a.walk.Kind == walk.WebSitemap && !first.Vouched(a.crawler.Home.Origin) {
		return first.URL.Dir()
	}
	return "/"
}

func (a *pageAudit) explainReach(reach *crawl.Reach) {
	if reach.Truncated {
		a.remark("pages.max-pages", words.Count(a.options.MaxPages))
	}
	if reach.Endless != "" {
		a.remark("pages.endless", words.Text("url", reach.Endless))
	}
	switch home := words.Text("url", a.crawler.Home.Raw); {
	case reach.NoHome && reach.Visited == reach.Queued:
		a.remark("pages.no-home", home)
	case reach.NeedsScript:
		a.remark("pages.script", home)
	case reach.Hidden > 0:
		a.remark("pages.hidden", words.Count(reach.Hidden), words.Text("url", reach.FirstHidden))
	}
}

func (a *pageAudit) isOrphan(page *weburl.URL) bool {
	c := a.coverage
	return c != nil && c.reach.Whole() && a.crawler.Covers(*page) && a.listed[page.Hash()] != closed &&
		!c.reach.Linked(*page) && !c.reached[c.identity(*page)]
}

// addUnlisted adds the pages that the sitemaps lack, each once. They are a
// finding of the whole site, so they go under its robots.txt or else the sitemap that was asked for.
func (a *pageAudit) addUnlisted(files []resultFile) {
	c := a.coverage
	if c == nil {
		return
	}
	sheet := a.rules.Files[0].Sheet
	if a.walk.Robots != nil {
		sheet = files[0].sheet
	}
	for _, s := range c.strays {
		if identity := c.identity(*pageOf(s.address)); !c.accounted[identity] && (!s.looksMissing || !a.crawler.SpotsMissing()) {
			c.accounted[identity] = true
			sheet.AddUnlisted(s.address, s.referrer)
		}
	}
}
