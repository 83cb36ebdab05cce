// Package pages audits the pages that a site's sitemaps list. It fetches each
// once and adds its faults to the files that list it. If asked, it also follows
// the site's links, to find the pages that are unlisted or unlinked.
package pages

import (
	"context"
	"slices"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/robots"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/crawl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/site/walk"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Options say which pages to fetch, and how.
type Options struct {
	// Sample is how many pages to fetch, or 0 for all.
	Sample int
	// Revisit has pages that are fetched on top of the sample, if they are still listed.
	Revisit []string
	// Crawl follows links too, up to MaxPages.
	Crawl    bool
	MaxPages int
	// NoChildren says that the children of an index were not read.
	NoChildren bool
	Fetch      fetch.Options
	Now        time.Time
	// OnProgress may be nil.
	OnProgress func(fetched.Progress)
}

// Result is what the audit has to say beyond the findings that it added to the files.
type Result struct {
	Summary report.Pages
	// Remarks say what was not looked at, and why.
	Remarks []words.Message
	// Unlisted are the pages that belong in a sitemap and are in none.
	Unlisted []LinkedPage
}

// auditor is the state of one call of Audit.
type auditor struct {
	Options
	Result
	walk      *walk.Walk
	inventory *inventory.Inventory
	// files are the sitemaps that list pages.
	files   []listingFile
	crawler *crawl.Crawler
	// listed has the site's own pages, by the hash of their address.
	listed map[uint64]listedPage
	faults map[uint64][]checks.PageFault
	// links is nil unless links are followed.
	links    *links
	progress fetched.Progress
}

type listingFile struct {
	*fetched.File
	*checks.Checked
}

type listedPage struct {
	state pageState
	// spelling is a hash of the address as the sitemap spells it. A server may answer another spelling differently.
	spelling uint32
}

type pageState uint8

const (
	notListed pageState = iota
	unchecked
	checked
	closedByRobots
)

// Audit audits the pages of a walk that has ended. The checked files are those of the inventory, with their logs.
func Audit(ctx context.Context, w *walk.Walk, inv *inventory.Inventory, checkedFiles []*checks.Checked, options Options) *Result {
	a := &auditor{Options: options, walk: w, inventory: inv, listed: map[uint64]listedPage{}, faults: map[uint64][]checks.PageFault{},
		progress: fetched.Progress{Files: len(inv.Files), TotalFiles: w.Total(), URLs: inv.URLs()}}
	for i, file := range inv.Files {
		if file.Format != report.Index && file.Format != report.UnknownFormat {
			a.files = append(a.files, listingFile{file.File, checkedFiles[i]})
		}
	}
	if len(a.files) > 0 && !w.Home.IsZero() && ctx.Err() == nil {
		a.run(ctx)
	}
	return new(a.Result)
}

func (a *auditor) run(ctx context.Context) {
	home := a.home()
	a.crawler = &crawl.Crawler{Site: a.walk.Site, Home: home, Robots: a.walk.RobotsOf(ctx, home.Origin).Rules, Options: a.Fetch, Now: a.Now}

	byFile := a.gather(ctx)
	due := withRevisits(sample(byFile, a.Sample), byFile, a.Revisit)
	if a.Crawl {
		a.followLinks(ctx, len(due))
		due = slices.DeleteFunc(due, func(address string) bool { return a.listed[pageOf(address).Hash()].state == checked })
	}
	total := a.progress.Pages + len(due)
	a.showProgress(total)
	a.crawler.Visit(ctx, due, func(p *fetched.Page) {
		a.judge(p)
		a.showProgress(total)
	})
	if a.crawler.GaveUp() {
		a.remark("pages.gave-up", words.Count(crawl.MaxUnservedInARow))
	}
	a.addFindings()
	if a.Crawl {
		a.findUnlisted()
	}
}

// home is the site's address. A sitemap that has moved to https or www takes the site with it.
func (a *auditor) home() weburl.URL {
	home, final := a.walk.Home, a.inventory.Files[0].Final
	if a.walk.Kind == walk.WebSitemap && weburl.SameSite(home.Origin, final.Origin) {
		return final.WithRest(home.Rest)
	}
	return home
}

// pageOf is the page that a valid URL stands for.
func pageOf(address string) *weburl.URL {
	parsed, _ := weburl.Parse(address)
	return new(parsed.WithoutFragment())
}

func spellingOf(page *weburl.URL) uint32 {
	return uint32(xxhash.Sum64String(weburl.Escape(page.RequestURI())))
}

// gather notes the site's own pages and gives, for each file, those that it is
// the first to list and that may be fetched.
func (a *auditor) gather(ctx context.Context) [][]string {
	byFile := make([][]string, len(a.files))
	var foreign, blocked int
	for i, file := range a.files {
		for logged := range file.Log.All() {
			page := pageOf(logged.URL)
			if !a.isOwnPage(file.File, page) {
				foreign++
				continue
			}
			if a.listed[page.Hash()].state != notListed {
				continue
			}
			if _, isClosed := a.walk.RobotsOf(ctx, page.Origin).Rules.For(robots.Self).Blocks(page.RequestURI()); isClosed {
				a.listed[page.Hash()] = listedPage{state: closedByRobots}
				blocked++
				continue
			}
			a.listed[page.Hash()] = listedPage{unchecked, spellingOf(page)}
			byFile[i] = append(byFile[i], page.Raw)
		}
	}
	a.Summary.Listed = len(a.listed)
	if blocked > 0 {
		a.remark("pages.closed", words.Count(blocked))
	}
	if foreign > 0 {
		a.remark("pages.foreign", words.Count(foreign), words.Text("home", a.crawler.Home.Raw))
	}
	return byFile
}

// isOwnPage reports whether a page that file lists is of the target's site.
func (a *auditor) isOwnPage(file *fetched.File, page *weburl.URL) bool {
	home := a.crawler.Home
	if a.walk.Kind == walk.LocalFolder {
		return a.crawler.Covers(*page)
	}
	return page.Origin == home.Origin ||
		weburl.SameSite(page.Origin, home.Origin) && (page.Origin == file.URL.Origin || page.Origin == file.Final.Origin)
}

// judge takes any page that was fetched, listed or not.
func (a *auditor) judge(p *fetched.Page) {
	a.progress.Pages++
	hash := p.URL.Hash()
	if a.listed[hash] != (listedPage{unchecked, spellingOf(&p.URL)}) {
		return
	}
	a.listed[hash] = listedPage{state: checked}
	a.Summary.Checked++
	if faults := checks.JudgePage(p); len(faults) > 0 {
		a.faults[hash] = faults
	}
}

// addFindings goes in file order, whatever the order in which pages were fetched.
func (a *auditor) addFindings() {
	for _, file := range a.files {
		for logged := range file.Log.All() {
			page := pageOf(logged.URL)
			// A page that has another fault is not blamed for lacking links as well.
			if !a.addFaults(file, logged, page) && a.isOrphan(page) {
				file.AddOrphan(logged)
			}
		}
	}
}

// addFaults reports whether the page has any.
func (a *auditor) addFaults(file listingFile, logged checks.LoggedEntry, page *weburl.URL) (isFaulty bool) {
	for _, fault := range a.faults[page.Hash()] {
		if fault.IsGuess && !a.crawler.CanTellSoft404() {
			continue
		}
		file.AddPageFault(logged, fault)
		if a.Crawl {
			a.links.accountFor(fault.Instead)
		}
		isFaulty = true
	}
	return isFaulty
}

func (a *auditor) remark(key string, args ...words.Arg) {
	a.Remarks = append(a.Remarks, words.New(key, args...))
}

func (a *auditor) showProgress(total int) {
	if a.OnProgress != nil {
		a.progress.TotalPages = total
		a.OnProgress(a.progress)
	}
}
