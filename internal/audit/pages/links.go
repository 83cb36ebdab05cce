package pages

import (
	"context"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/page"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/crawl"
	"github.com/sitemapctl/sitemapctl/internal/site/walk"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// LinkedPage is a page that a crawl reached.
type LinkedPage struct {
	URL string
	// Referrer is a page that links to it. It is empty for the home page.
	Referrer string

	looksMissing bool
}

// linkAudit compares the pages that a crawl reached with those that the sitemaps list.
type linkAudit struct {
	onDisk bool
	extent *crawl.Extent
	// The keys of these maps come from identity. A page is accounted for if a
	// sitemap lists it or a finding already names it.
	reached, accounted map[uint64]bool
	// maybeUnlisted belong in a sitemap, and were not accounted for when they were reached.
	maybeUnlisted []LinkedPage
}

// identity is a hash that is equal for the addresses that are in practice one page.
func (l *linkAudit) identity(address weburl.URL) uint64 {
	address = address.WithoutTracking()
	if !l.onDisk {
		return xxhash.Sum64String(crawl.WithoutIndexName(address.Key()))
	}
	// A folder has the page under every spelling of its path. A real server would redirect to one of them.
	path := strings.TrimSuffix(crawl.WithoutIndexName(address.CleanPath()), ".html")
	return xxhash.Sum64String(string(address.Origin) + strings.TrimSuffix(path, "/"))
}

func (l *linkAudit) accountFor(text string) {
	if address, problem := weburl.Parse(text); problem == weburl.None {
		l.accounted[l.identity(address)] = true
	}
}

// followLinks crawls the site, and judges the listed pages that it comes to.
func (a *auditor) followLinks(ctx context.Context, due int) {
	l := &linkAudit{onDisk: a.walk.Kind == walk.LocalFolder, reached: map[uint64]bool{}, accounted: map[uint64]bool{}}
	a.linkAudit = l
	for _, file := range a.files {
		for logged := range file.Log.All() {
			// A page that is listed under the wrong origin has its finding already.
			if listed := pageOf(logged.URL); weburl.SameSite(listed.Origin, a.crawler.Home.Origin) {
				l.accounted[l.identity(a.crawler.Home.WithRest(listed.RequestURI()))] = true
			}
		}
	}
	knowsAll := a.knowsEverySitemap(ctx)
	dir := a.dirOfSitemaps()
	l.extent = a.crawler.Follow(ctx, crawl.Limits{MaxPages: a.MaxPages}, func(p *fetched.Page, extent *crawl.Extent) {
		a.judge(p)
		a.showProgress(max(extent.Queued, due))
		if p.Outcome == fetched.Missing && p.Referrer != "" && a.listed.stateOf(requestFor(&p.URL)) == notListed {
			a.Dead = append(a.Dead, LinkedPage{URL: p.URL.Raw, Referrer: p.Referrer})
		}
		if p.Outcome != fetched.Found {
			return
		}
		identity := l.identity(p.URL)
		l.reached[identity] = true
		if knowsAll && p.Exclusion == page.NotExcluded && !l.accounted[identity] && strings.HasPrefix(p.URL.CleanPath(), dir) {
			l.maybeUnlisted = append(l.maybeUnlisted, LinkedPage{p.URL.Raw, p.Referrer, p.LooksMissing})
		}
	})
	a.Summary.Crawl = &report.Crawl{Reached: len(l.reached), Complete: l.extent.Whole()}
	a.explainExtent(l.extent)
	if !knowsAll {
		a.remark("pages.sitemaps-unread")
	}
}

// knowsEverySitemap reports whether a page that this run has not seen listed is listed nowhere.
func (a *auditor) knowsEverySitemap(ctx context.Context) bool {
	isIndex := func(file inventory.File) bool { return file.Format == report.Index }
	if a.NoChildren && slices.ContainsFunc(a.inventory.Files, isIndex) {
		return false
	}
	return a.inventory.Complete() && !a.walk.NamesUnread(a.walk.RobotsOf(ctx, a.crawler.Home.Origin))
}

// dirOfSitemaps is the directory whose pages the run's sitemaps should list. A sitemap that the user named, and
// robots.txt does not, may be one of several, so it need cover only its own directory.
func (a *auditor) dirOfSitemaps() string {
	if first := a.inventory.Files[0]; a.walk.Kind == walk.WebSitemap && !first.IsNamedInRobots(a.crawler.Home.Origin) {
		return first.URL.Dir()
	}
	return "/"
}

func (a *auditor) explainExtent(extent *crawl.Extent) {
	if extent.Truncated {
		a.remark("pages.max-pages", words.Count(a.MaxPages))
	}
	if extent.Endless != "" {
		a.remark("pages.endless", words.Text("url", extent.Endless))
	}
	switch home := words.Text("url", a.crawler.Home.Raw); {
	case extent.NoHome && extent.Visited == extent.Queued:
		a.remark("pages.no-home", home)
	case extent.NeedsScript:
		a.remark("pages.script", home)
	case extent.Hidden > 0:
		a.remark("pages.hidden", words.Count(extent.Hidden), words.Text("url", extent.FirstHidden))
	}
}

func (a *auditor) isOrphan(listed *weburl.URL) bool {
	l := a.linkAudit
	return a.Crawl && l.extent.Whole() && a.crawler.Covers(*listed) && a.listed.stateOf(requestFor(listed)) != closedByRobots &&
		!l.extent.Linked(*listed) && !l.reached[l.identity(*listed)]
}

// findUnlisted names each unlisted page once. It runs last, because a page is not
// reported if a listed page redirects to it or names it as canonical.
func (a *auditor) findUnlisted() {
	l := a.linkAudit
	for _, linked := range l.maybeUnlisted {
		identity := l.identity(*pageOf(linked.URL))
		if l.accounted[identity] || linked.looksMissing && a.crawler.CanTellSoft404() {
			continue
		}
		l.accounted[identity] = true
		a.Unlisted = append(a.Unlisted, linked)
	}
}
