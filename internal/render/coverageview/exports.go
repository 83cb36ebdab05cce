package coverageview

import (
	"cmp"
	"maps"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/compare/coverage"
	"github.com/sitemapctl/sitemapctl/internal/read/export"
	"github.com/sitemapctl/sitemapctl/internal/render/grid"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// exportedPages are the pages of the exports that need attention. The conclusion and the section both count
// these lists, so their figures agree. A page that fails may be in one of the other two lists as well.
func (v view) exportedPages() (failing, respelt, earning []*coverage.Page) {
	for i := range v.Pages {
		page := &v.Pages[i]
		if page.Clicks() > 0 && page.LastCrawl().Failed() {
			failing = append(failing, page)
		}
		switch {
		case isListedOtherwise(page):
			respelt = append(respelt, page)
		case earnsUnlisted(page):
			earning = append(earning, page)
		}
	}
	return failing, respelt, earning
}

func (v view) exportsSection() section {
	failing, respelt, earning := v.exportedPages()
	blocks := []block{
		v.pagesBlock(report.Warning, "failing-clicks", byClicks(failing), columns("url", "clicks", "status", "last-visit"), func(page *coverage.Page) []grid.Cell {
			crawl := page.LastCrawl()
			return []grid.Cell{grid.Text(page.URL), grid.Number(page.Clicks()), grid.Number(crawl.Status()), grid.Time(crawl.Last())}
		}),
		v.pagesBlock(report.Warning, "listed-otherwise", byClicks(respelt), columns("url", "clicks", "listed-as"), func(page *coverage.Page) []grid.Cell {
			return []grid.Cell{grid.Text(page.URL), grid.NumberOrEmpty(page.Clicks()), grid.Text(page.Console.ListedAs)}
		}),
		v.pagesBlock(report.Warning, "unlisted-clicks", byClicks(earning), columns("url", "clicks", "impressions"), func(page *coverage.Page) []grid.Cell {
			return []grid.Cell{grid.Text(page.URL), grid.Number(page.Clicks()), grid.Number(page.Console.Impressions)}
		}),
	}
	blocks = append(blocks, v.reasonBlocks()...)
	blocks = append(blocks, block{
		statement: v.state(report.Note, words.New("coverage.heading.tables", words.Count(len(v.Exports)))),
		rows:      len(v.Exports),
		table: tableOf(v.Exports, columns("source", "engine", "kind", "rows", "clicks"), func(e coverage.Export) []grid.Cell {
			cells := []grid.Cell{grid.Text(e.Source), grid.Phrase(coverage.NameOf(e.Engine)), grid.Phrase(words.New("coverage.kind." + string(e.Kind))), grid.Number(e.Rows)}
			if e.Kind == export.Performance {
				cells = append(cells, grid.Number(e.Clicks))
			}
			return cells
		}),
	})
	return section{title: v.lang.Say("coverage.exports"), blocks: slices.DeleteFunc(blocks, func(b block) bool { return b.rows == 0 })}
}

// reason is why one engine leaves pages out of its index, as its console says it.
type reason struct {
	engine report.Engine
	text   string
	// isWarning says that the pages are indexed all the same.
	isWarning bool
}

// reasonBlocks has a block for each reason, that with the most listed pages first.
func (v view) reasonBlocks() []block {
	pages := map[reason][]*coverage.Page{}
	explained := map[reason]string{}
	for page := range byClicks(slices.Collect(v.listedWhere(hasIndexing))).pages {
		for _, word := range page.Console.Indexing {
			why := reason{word.Engine, cmp.Or(word.Warning, word.Reason), word.IsIndexed()}
			if why.isWarning && word.Warning == "" {
				continue
			}
			if pages[why] == nil {
				explained[why] = cmp.Or(word.Warning, word.ExplainReason(v.lang), v.lang.Say("coverage.no-reason"))
			}
			pages[why] = append(pages[why], page)
		}
	}
	var blocks []block
	for _, why := range slices.SortedFunc(maps.Keys(pages), func(a, b reason) int {
		return cmp.Or(cmp.Compare(len(pages[b]), len(pages[a])), cmp.Compare(a.engine, b.engine), cmp.Compare(a.text, b.text))
	}) {
		key := "coverage.heading.not-indexed"
		if why.isWarning {
			key = "coverage.heading.indexed-with-warning"
		}
		heading := words.New(key, words.Count(len(pages[why])), words.Nested("engine", coverage.NameOf(why.engine)), words.Text("reason", explained[why]))
		blocks = append(blocks, block{
			statement: v.state(report.Warning, heading), rows: len(pages[why]), listsPages: true,
			table: tableOf(pages[why], columns("url", "console-crawl"), func(page *coverage.Page) []grid.Cell {
				at := slices.IndexFunc(page.Console.Indexing, func(word coverage.Indexing) bool { return word.Engine == why.engine })
				return []grid.Cell{grid.Text(page.URL), grid.Date(page.Console.Indexing[at].LastCrawl)}
			}),
		})
	}
	return blocks
}
