// Package pages audits the pages that a site's sitemaps list. It fetches each
// once and adds its faults to the files that list it. If asked, it also follows
// the site's links, to find the pages that are unlisted or unlinked.
package pages

import (
	"context"
	"slices"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/page"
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
	// Choose, if set, picks the pages to fetch in place of the sample.
	Choose func([]Listing) []string
	// Crawl follows links too, up to MaxPages.
	Crawl    bool
	MaxPages int
	// Home is the home page of a site or a folder, or nil.
	Home *fetched.Home
	// NoChildren says that the children of an index were not read.
	NoChildren bool
	Engines    catalogue.EngineSet
	Fetch      fetch.Options
	Now        time.Time
	// OnProgress may be nil.
	OnProgress func(fetched.Progress)
}

// Listing has the pages that may be fetched, of those that a file lists and no earlier file does.
type Listing struct {
	File  string
	Pages []string
}

// Result is what the audit found, apart from the findings that it added to the files.
type Result struct {
	Summary report.Pages
	// Remarks say what was not looked at, and why.
	Remarks []words.Message
	// Unlisted are the pages that belong in a sitemap and are in none.
	Unlisted []LinkedPage
	// Dead are the unlisted pages that links lead to, and that do not exist.
	Dead []LinkedPage
}

// auditor is the state of one call of Audit.
type auditor struct {
	Options
	Result
	walk      *walk.Walk
	inventory *inventory.Inventory
	// files are the sitemaps that list pages.
	files    []listingFile
	crawler  *crawl.Crawler
	listed   *listedPages
	faults   map[request][]checks.PageFault
	answers  answers
	claims   claims
	copies   copies
	sameText sameText
	// linkAudit is nil unless links are followed.
	linkAudit *linkAudit
	progress  fetched.Progress
}

type listingFile struct {
	*fetched.File
	*checks.Checked
}

// Audit audits the pages of a walk that has ended. The checked files are those of the inventory, with their logs.
func Audit(ctx context.Context, w *walk.Walk, inv *inventory.Inventory, checkedFiles []*checks.Checked, options Options) *Result {
	a := &auditor{Options: options, walk: w, inventory: inv, listed: newListedPages(), faults: map[request][]checks.PageFault{},
		answers: newAnswers(), claims: newClaims(), sameText: sameText{counts: page.TextCounts{}},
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
	due := a.choose(byFile)
	a.findCopies(byFile)
	if a.Home != nil && a.Home.Facts != nil {
		a.sameText.home = a.Home.Facts.Gist.Text
	}
	a.crawler.Dates = slices.ContainsFunc(a.files, func(file listingFile) bool { return file.References.HasDates() })
	if a.Crawl {
		a.followLinks(ctx, len(due))
		due = slices.DeleteFunc(due, func(address string) bool { return a.listed.stateOf(requestFor(pageOf(address))) == checked })
	}
	total := a.progress.Pages + len(due)
	a.showProgress(total)
	a.crawler.Visit(ctx, due, func(p *fetched.Page) {
		a.judge(p)
		a.showProgress(total)
	})
	a.judgeDestinations(ctx)
	a.settleGuesses()
	a.judgeCopies()
	a.judgeSameText()
	a.markWidespread(byFile)
	a.fetchAlternates(ctx)
	a.checkImages(ctx)
	if a.crawler.GaveUp() {
		a.remark("pages.gave-up", words.Count(crawl.MaxUnservedInARow))
	}
	a.Summary.Listed = len(a.listed.byHash)
	a.Summary.Checked = a.listed.checked
	a.Summary.Failed = a.countFailed()
	a.addFindings()
	if a.Crawl {
		a.findUnlisted()
	}
}

func (a *auditor) choose(byFile [][]string) []string {
	if a.Choose == nil {
		return sample(byFile, a.Sample)
	}
	listings := make([]Listing, len(byFile))
	for i, pages := range byFile {
		listings[i] = Listing{File: a.files[i].Name(), Pages: pages}
	}
	return a.Choose(listings)
}

// home is the site's address. If the sitemap redirects to https or www, the site is taken to be there too.
func (a *auditor) home() weburl.URL {
	home, final := a.walk.Home, a.inventory.Files[0].Final
	if a.walk.Kind == walk.WebSitemap && weburl.SameSite(home.Origin, final.Origin) {
		return final.WithRest(home.Rest)
	}
	return home
}

// pageOf parses a URL that is known to be valid, and drops its fragment.
func pageOf(address string) *weburl.URL {
	parsed, _ := weburl.Parse(address)
	return new(parsed.WithoutFragment())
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
