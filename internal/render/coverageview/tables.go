package coverageview

import (
	"slices"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/compare/coverage"
	"github.com/sitemapctl/sitemapctl/internal/read/accesslog"
	"github.com/sitemapctl/sitemapctl/internal/render/grid"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// perEngine are the columns that the table of pages has for each engine.
var perEngine = []string{"visits", "last-visit", "status", "changed-since"}

// pagesTable is the table with a row for each URL. Its columns are always the same,
// and a cell is empty where nothing is known.
func pagesTable(result *coverage.Result, lang words.Lang) grid.Table {
	v := view{result, lang}
	headings := columns("url", "listed", "sitemap", "lastmod")
	for engine := range accesslog.Engines {
		for _, column := range columns(perEngine...) {
			headings = append(headings, grid.Column{Name: string(engine.ID()) + "_" + column.Name,
				Heading: words.New("coverage.column.of-engine", words.Nested("engine", coverage.NameOf(engine.ID())), words.Nested("column", column.Heading))})
		}
	}
	headings = append(headings, columns("clicks", "impressions", "indexed", "reason")...)
	return grid.Table{Title: words.New("coverage.sheet.pages"), Columns: headings, Rows: func(yield func([]grid.Cell) bool) {
		row := make([]grid.Cell, len(headings))
		for i := range v.Pages {
			clear(row)
			v.fillRow(row, &v.Pages[i])
			if !yield(row) {
				return
			}
		}
	}}
}

func (v view) fillRow(row []grid.Cell, page *coverage.Page) {
	// put fills the next cells, or leaves them empty.
	put := func(isKnown bool, cells ...grid.Cell) {
		if isKnown {
			copy(row, cells)
		}
		row = row[len(cells):]
	}
	put(true, grid.Text(page.URL), grid.Bool(page.Listed))
	if page.Listed {
		put(true, grid.Text(v.Files[page.File]), grid.Text(page.LastMod))
	} else {
		put(false, grid.Cell{}, grid.Cell{})
	}
	for engine := range accesslog.Engines {
		crawl := page.Crawls[engine]
		put(v.hasCrawls(), grid.Number(crawl.Hits()), grid.Time(crawl.Last()), grid.NumberOrEmpty(crawl.Status()))
		put(crawl.Hits() > 0 && page.LastMod != "", grid.Bool(page.ChangedSinceCrawl(engine)))
	}
	if page.Console == nil {
		return
	}
	put(page.Console.HasClicks, grid.Number(page.Console.Clicks), grid.Number(page.Console.Impressions))
	if word := page.Indexing(); word != nil {
		put(true, grid.Bool(word.IsIndexed()), grid.Text(word.ExplainReason(v.lang)))
	}
}

// Sentences are what a table of pages cannot say: the conclusion, the remarks and what the logs held.
func Sentences(result *coverage.Result, lang words.Lang) []string {
	v := view{result, lang}
	var sentences []string
	for _, s := range v.conclusion() {
		sentences = append(sentences, s.Text)
	}
	sentences = append(sentences, v.remarks()...)
	if v.Logs != nil {
		logs := v.logsSection()
		sentences = append(sentences, logs.intro)
		for _, b := range logs.blocks {
			sentences = append(sentences, b.Text+".")
		}
	}
	return sentences
}

// Sheets are the tables of a workbook.
func Sheets(result *coverage.Result, lang words.Lang) []grid.Table {
	v := view{result, lang}
	summary := tableOf(Sentences(result, lang), columns("conclusion"), func(text string) []grid.Cell { return []grid.Cell{grid.Text(text)} })
	summary.Title = words.New("coverage.sheet.summary")
	summary.Summary = true
	sheets := []grid.Table{summary, pagesTable(result, lang)}
	if !v.hasCrawls() {
		return sheets
	}
	var sitemaps, patterns [][]grid.Cell
	for _, e := range v.Engines {
		name := []grid.Cell{grid.Phrase(coverage.NameOf(e.Engine.ID()))}
		for _, sitemap := range e.Sitemaps {
			sitemaps = append(sitemaps, slices.Concat(name, sitemapCells(sitemap)))
		}
		for _, pattern := range e.Patterns {
			patterns = append(patterns, slices.Concat(name, patternCells(pattern)))
		}
	}
	return append(sheets,
		grid.Table{Title: words.New("coverage.sheet.sitemaps"), Columns: append(columns("engine"), columns(sitemapColumns...)...), Rows: grid.RowsOf(sitemaps...)},
		grid.Table{Title: words.New("coverage.sheet.patterns"), Columns: append(columns("engine"), columns(patternColumns...)...), Rows: grid.RowsOf(patterns...)},
		v.daysTable())
}

func (v view) daysTable() grid.Table {
	headings := columns("day")
	rows := make([][]grid.Cell, v.Logs.Days())
	for day := range rows {
		rows[day] = []grid.Cell{grid.Date(v.day(day))}
	}
	for _, e := range v.Engines {
		headings = append(headings, grid.Column{Name: string(e.Engine.ID()), Heading: coverage.NameOf(e.Engine.ID())})
		for day, visits := range e.VisitsByDay {
			rows[day] = append(rows[day], grid.Number(visits))
		}
	}
	return grid.Table{Title: words.New("coverage.sheet.days"), Columns: headings, Rows: grid.RowsOf(rows...)}
}

// day counts from the first of the period, which is 0.
func (v view) day(number int) time.Time { return v.Logs.From.AddDate(0, 0, number) }
