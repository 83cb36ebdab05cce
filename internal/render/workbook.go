package render

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/render/grid"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Workbook is the report as the sheets of a workbook: a summary, then every occurrence that the report holds.
func Workbook(r *report.Report, opts Options) []grid.Table {
	l, sites := localizer{opts.Lang}, sitesOf(r)
	var summary [][]grid.Cell
	if !opts.Date.IsZero() {
		summary = append(summary, summaryRow(words.New("workbook.date"), words.LongDate(opts.Date).In(l.Lang)))
	}
	for n, s := range sites {
		if n > 0 {
			summary = append(summary, nil)
		}
		summary = append(summary, l.summaryRows(s)...)
	}
	occurrences := func(yield func([]grid.Cell) bool) {
		for _, s := range sites {
			for _, i := range s.issues {
				if !l.yieldOccurrences(s, i, yield) {
					return
				}
			}
		}
	}
	return []grid.Table{
		{Title: words.New("workbook.summary"), Columns: workbookColumns("subject", "result", "advice"), Rows: grid.RowsOf(summary...), Summary: true},
		{Title: words.New("workbook.occurrences"), Rows: occurrences, Columns: workbookColumns(
			"site", "level", "problem", "page", "value", "note", "file", "line", "column", "advice", "owner", "engines", "rule", "fixable", "known")},
	}
}

func workbookColumns(names ...string) []grid.Column {
	columns := make([]grid.Column, len(names))
	for i, name := range names {
		columns[i] = grid.Column{Name: name, Heading: words.New("workbook." + name)}
	}
	return columns
}

func summaryRow(subject words.Message, texts ...string) []grid.Cell {
	row := []grid.Cell{grid.Phrase(subject)}
	for _, text := range texts {
		row = append(row, grid.Text(text))
	}
	return row
}

func (l localizer) summaryRows(s *site) [][]grid.Cell {
	conclusion := l.conclusion(s)
	rows := [][]grid.Cell{
		summaryRow(words.New("workbook.site"), s.Target.Target),
		{grid.Text(conclusion.label), grid.Text(conclusion.Text)},
	}
	for n, i := range s.actions() {
		problem := joinNonEmpty(" · ", l.headline(i), l.impact(s, i))
		rows = append(rows, summaryRow(words.New("workbook.action", words.Number("number", n+1)), problem, strings.Join(i.advice(), " ")))
	}
	for _, o := range l.verdictTexts(s, s.engines, l.exactTitles()) {
		verdict := joinNonEmpty(" · ", append([]string{l.status(o.Status), o.share}, o.reasons...)...)
		rows = append(rows, []grid.Cell{grid.Text(l.List(o.engines)), grid.Text(verdict)})
	}
	rows = append(rows, summaryRow(words.New("workbook.contents"), l.contents(s)), summaryRow(words.New("workbook.count"), l.result(s)))
	for _, line := range append(l.background(s), l.Say("html.predicted")) {
		rows = append(rows, summaryRow(words.New("workbook.remark"), line))
	}
	return rows
}

// yieldOccurrences reports false if yield has asked to stop. All the rows of an issue name the
// same problem, so that a filter on that column selects the issue.
func (l localizer) yieldOccurrences(s *site, i *issue, yield func([]grid.Cell) bool) bool {
	var engines []string
	for _, engine := range catalogue.Engines {
		if i.Engines[engine] != "" {
			engines = append(engines, l.engine(engine))
		}
	}
	row := []grid.Cell{grid.Text(s.Target.Target), grid.Text(l.severity(i.Severity)), grid.Text(l.headline(i))}
	ofIssue := len(row)
	tail := []grid.Cell{grid.Text(l.Say("manual.owner." + string(i.Owner))), grid.Text(strings.Join(engines, ", ")), grid.Text(i.Rule),
		grid.Bool(i.Fixable), grid.Bool(i.Known)}
	for _, found := range i.perFile {
		file := grid.Text(i.placeOf(found.file))
		advice := grid.Text(joinNonEmpty(" ", found.finding.PlatformHelp, found.finding.Help))
		for _, e := range examplesOrBlank(found.finding) {
			if len(i.perFile) > 1 && i.sharedMessage == "" && e.Note == "" {
				e.Note = found.finding.Message
			}
			if e.Value == e.Page {
				e.Value = ""
			}
			row = append(row[:ofIssue], grid.Text(i.readable(e.Page)), grid.Text(i.readable(e.Value)), grid.Text(i.readable(e.Note)),
				file, grid.NumberOrEmpty(e.Line), grid.NumberOrEmpty(e.Column), advice)
			row = append(row, tail...)
			if !yield(row) {
				return false
			}
		}
	}
	return true
}
