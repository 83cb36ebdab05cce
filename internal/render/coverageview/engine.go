package coverageview

import (
	"cmp"
	"iter"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/compare/coverage"
	"github.com/sitemapctl/sitemapctl/internal/render/grid"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

func (v view) engineSection(e *coverage.Engine) section {
	crawlOf := func(page *coverage.Page) coverage.Crawl { return page.Crawls[e.Engine] }
	lastVisit := func(page *coverage.Page) []grid.Cell {
		return append([]grid.Cell{grid.Text(page.URL)}, crawlCells(crawlOf(page))...)
	}
	visitColumns := columns("url", "status", "last-visit", "visits")

	failing := v.pagesWhere(e.Failing, func(page *coverage.Page) bool { return crawlOf(page).Failed() })
	redirecting := v.pagesWhere(e.Redirected, func(page *coverage.Page) bool { return crawlOf(page).Redirected() })
	never := v.pagesWhere(e.NeverCrawled, func(page *coverage.Page) bool { return crawlOf(page).Hits() == 0 })
	changed := v.pagesWhere(e.ChangedSince, func(page *coverage.Page) bool { return page.ChangedSinceCrawl(e.Engine) })
	failingBlock := v.pagesBlock(report.Error, "failing", failing, visitColumns, lastVisit)
	if 2*e.Refused > e.Failing {
		failingBlock.advice = v.lang.Say("coverage.advice.refused")
	}
	redirectedBlock := v.pagesBlock(report.Warning, "redirected", redirecting, visitColumns, lastVisit)
	if v.Logs.LacksScheme || v.Logs.WithNoHost > 0 {
		redirectedBlock.advice = v.lang.Say("coverage.advice.maybe-redirected")
	}
	blocks := []block{
		v.sitemapsBlock(e),
		failingBlock,
		redirectedBlock,
		v.pagesBlock(report.Warning, "never", never, columns("url", "lastmod"), func(page *coverage.Page) []grid.Cell {
			return []grid.Cell{grid.Text(page.URL), grid.Text(page.LastMod)}
		}),
		v.pagesBlock(report.Note, "changed", changed, columns("url", "lastmod", "last-visit"), func(page *coverage.Page) []grid.Cell {
			return []grid.Cell{grid.Text(page.URL), grid.Text(page.LastMod), grid.Time(crawlOf(page).Last())}
		}),
		v.patternsBlock(e),
		v.otherSitemapsBlock(e),
	}
	return section{
		title:  coverage.NameOf(e.Engine.ID()).In(v.lang),
		intro:  v.lang.Say("coverage.visits", words.Count(e.Visits), words.Nested("period", v.period()), methodOf(e)),
		blocks: slices.DeleteFunc(blocks, func(b block) bool { return b.rows == 0 }),
	}
}

// crawlCells are the status, the time of the last visit and the number of visits.
func crawlCells(crawl coverage.Crawl) []grid.Cell {
	return []grid.Cell{grid.NumberOrEmpty(crawl.Status()), grid.Time(crawl.Last()), grid.Number(crawl.Hits())}
}

// pageList is some pages, which are looked for only as far as they are shown.
type pageList struct {
	count int
	pages iter.Seq[*coverage.Page]
}

// pagesWhere is the listed pages that match, of which there are count. Those with the most clicks come first.
func (v view) pagesWhere(count int, matches func(*coverage.Page) bool) pageList {
	if len(v.Exports) > 0 {
		return byClicks(slices.Collect(v.listedWhere(matches)))
	}
	return pageList{count, v.listedWhere(matches)}
}

func (v view) listedWhere(matches func(*coverage.Page) bool) iter.Seq[*coverage.Page] {
	return func(yield func(*coverage.Page) bool) {
		for i := range v.Listed {
			if matches(&v.Pages[i]) && !yield(&v.Pages[i]) {
				return
			}
		}
	}
}

func byClicks(pages []*coverage.Page) pageList {
	slices.SortStableFunc(pages, func(a, b *coverage.Page) int { return cmp.Compare(b.Clicks(), a.Clicks()) })
	return pageList{len(pages), slices.Values(pages)}
}

func (v view) pagesBlock(severity report.Severity, name string, list pageList, headings []grid.Column, cells func(*coverage.Page) []grid.Cell) block {
	return block{
		statement: v.state(severity, words.New("coverage.heading."+name, words.Count(list.count))),
		advice:    v.lang.Say("coverage.advice." + name),
		table:     tableOfSeq(list.pages, headings, cells), rows: list.count, listsPages: true,
	}
}

func (v view) patternsBlock(e *coverage.Engine) block {
	key := "coverage.heading.unlisted"
	if e.UnlistedIsPartial {
		key = "coverage.heading.unlisted-at-least"
	}
	severity, advice := report.Note, "coverage.advice.unlisted"
	if e.OftenFailsOnUnlisted() {
		severity, advice = report.Warning, "coverage.advice.unlisted-failing"
	}
	return block{
		statement: v.state(severity, words.New(key, words.Count(e.Unlisted), words.Nested("percent", v.percent(e.UnlistedVisits, e.Visits)))),
		advice:    v.lang.Say(advice),
		table:     tableOf(e.Patterns, columns(patternColumns...), patternCells), rows: len(e.Patterns),
	}
}

var patternColumns = []string{"pattern", "visits", "urls", "failing", "redirected", "example"}

func patternCells(p coverage.Pattern) []grid.Cell {
	return []grid.Cell{grid.Text(p.Pattern), grid.Number(p.Visits), grid.Number(p.Pages), grid.Number(p.Failing), grid.Number(p.Redirected), grid.Text(p.Example)}
}
