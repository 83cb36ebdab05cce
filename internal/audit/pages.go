package audit

import (
	"context"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/robots"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/crawl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/site/walk"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// pageAudit fetches the listed pages, each once, and adds their faults to the files that list them.
type pageAudit struct {
	*run
	crawler *crawl.Crawler
	// robots are the rules of the home page's origin.
	robots *robots.File
	// listed has the site's own pages, by the hash of their address.
	listed map[uint64]listedState
	faults map[uint64][]checks.PageFault
	// coverage is nil unless links are followed.
	coverage *coverage

	fetched int
	summary report.Pages
	remarks []words.Message
}

type listedState uint8

const (
	notListed listedState = iota
	unchecked
	checked
	closed // by robots.txt, to this tool
)

func (r *run) auditPages(ctx context.Context) *pageAudit {
	a := &pageAudit{run: r, listed: map[uint64]listedState{}, faults: map[uint64][]checks.PageFault{}}
	files := slices.DeleteFunc(slices.Clone(r.rules.Files), func(c *checks.Checked) bool {
		return c.File.Format == report.Index || c.File.Format == report.UnknownFormat
	})
	if len(files) == 0 || r.walk.Home.Origin == "" || ctx.Err() != nil {
		return a
	}
	home := r.home()
	a.robots = r.walk.RobotsOf(ctx, home.Origin).Rules
	a.crawler = &crawl.Crawler{Site: r.walk.Site, Home: home, Robots: a.robots.For(robots.Self),
		Options: r.options.Fetch, Now: r.policy.Now}

	byFile := a.gather(ctx, files)
	due := withRevisits(sample(byFile, r.options.Sample), byFile, r.options.Revisit)
	if r.options.Crawl {
		a.follow(ctx, files, len(due))
		due = slices.DeleteFunc(due, func(address string) bool { return a.listed[pageOf(address).Hash()] == checked })
	}
	total := a.fetched + len(due)
	a.showProgress(total)
	a.crawler.Visit(ctx, due, func(p *crawl.Page) {
		a.judge(p)
		a.showProgress(total)
	})
	if a.crawler.GaveUp() {
		a.remark("pages.gave-up", words.Count(crawl.MaxRebuffs))
	}
	a.settle(files)
	return a
}

// home is the site's address. A sitemap that has moved to https or www takes the site with it.
func (r *run) home() weburl.URL {
	home, final := r.walk.Home, r.rules.Files[0].File.Final
	if r.walk.Kind == walk.WebSitemap && fetch.SameSite(home.Origin, final.Origin) {
		return final.WithRest(home.Rest)
	}
	return home
}

// pageOf is the page that a valid URL stands for.
func pageOf(address string) *weburl.URL {
	parsed, _ := weburl.Parse(address)
	return new(parsed.WithoutFragment())
}

// gather notes the site's own pages and gives, for each file, those that it is
// the first to list and that may be fetched.
func (a *pageAudit) gather(ctx context.Context, files []*checks.Checked) [][]string {
	byFile := make([][]string, len(files))
	var foreign, blocked int
	for i, file := range files {
		for listing := range file.Log.All() {
			page := pageOf(listing.URL)
			if !a.owns(file.File, page) {
				foreign++
				continue
			}
			if a.listed[page.Hash()] != notListed {
				continue
			}
			if _, isClosed := a.walk.RobotsOf(ctx, page.Origin).Rules.For(robots.Self).Blocks(page.RequestURI()); isClosed {
				a.listed[page.Hash()] = closed
				blocked++
				continue
			}
			a.listed[page.Hash()] = unchecked
			byFile[i] = append(byFile[i], page.Raw)
		}
	}
	a.summary.Listed = len(a.listed)
	if blocked > 0 {
		a.remark("pages.closed", words.Count(blocked))
	}
	if foreign > 0 {
		a.remark("pages.foreign", words.Count(foreign), words.Text("home", a.crawler.Home.Raw))
	}
	return byFile
}

// owns reports whether a page that file lists is of the target's site.
func (a *pageAudit) owns(file *walk.File, page *weburl.URL) bool {
	home := a.crawler.Home
	if a.walk.Kind == walk.LocalFolder {
		return a.crawler.Covers(*page)
	}
	return page.Origin == home.Origin ||
		fetch.SameSite(page.Origin, home.Origin) && (page.Origin == file.URL.Origin || page.Origin == file.Final.Origin)
}

// judge takes any page that was fetched, listed or not.
func (a *pageAudit) judge(p *crawl.Page) {
	a.fetched++
	hash := p.URL.Hash()
	if a.listed[hash] != unchecked {
		return
	}
	a.listed[hash] = checked
	a.summary.Checked++
	if faults := checks.JudgePage(p); len(faults) > 0 {
		a.faults[hash] = faults
	}
}

// settle adds the findings in file order, whatever the order in which pages were fetched.
func (a *pageAudit) settle(files []*checks.Checked) {
	for _, file := range files {
		for listing := range file.Log.All() {
			page, sound := pageOf(listing.URL), true
			for _, fault := range a.faults[page.Hash()] {
				if !fault.Guess || a.crawler.SpotsMissing() {
					file.AddPageFault(listing, fault)
					a.coverage.accountFor(fault.Instead)
					sound = false
				}
			}
			// A page that has another fault is not blamed for lacking links as well.
			if sound && a.isOrphan(page) {
				file.AddOrphan(listing)
			}
		}
	}
}

func (a *pageAudit) remark(key string, args ...words.Arg) {
	a.remarks = append(a.remarks, words.New(key, args...))
}

func (a *pageAudit) showProgress(total int) {
	if a.options.OnProgress != nil {
		a.options.OnProgress(Progress{Files: int(a.files.Load()), TotalFiles: a.walk.Total(), URLs: int(a.urls.Load()),
			Pages: a.fetched, TotalPages: total})
	}
}
