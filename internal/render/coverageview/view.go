// Package coverageview writes the result of package coverage as text, JSON, HTML and tables.
package coverageview

import (
	"iter"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/compare/coverage"
	"github.com/sitemapctl/sitemapctl/internal/render/grid"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// good is the severity of what needs no attention.
const good report.Severity = ""

// view puts a result into words. Text and HTML show the same statements and sections.
type view struct {
	*coverage.Result
	lang words.Lang
}

// statement is one sentence, and how much it should worry the reader.
type statement struct {
	Severity report.Severity
	Text     string
}

// section is about one engine, the exports or the inputs.
type section struct {
	title, intro string
	blocks       []block
}

// block is a heading over a table.
type block struct {
	statement
	// advice may be empty.
	advice string
	table  grid.Table
	rows   int
	// listsPages says that each row is a row of the CSV too, so that HTML may leave some out.
	listsPages bool
}

func (v view) sections() []section {
	var sections []section
	if v.hasCrawls() {
		for i := range v.Engines {
			if v.Engines[i].Visits > 0 {
				sections = append(sections, v.engineSection(&v.Engines[i]))
			}
		}
	}
	if len(v.Exports) > 0 {
		sections = append(sections, v.exportsSection())
	}
	if v.Logs != nil {
		sections = append(sections, v.logsSection())
	}
	return sections
}

// hasCrawls reports whether the logs can say anything about the site.
func (v view) hasCrawls() bool { return v.Logs != nil && v.Logs.HasSite() }

// remarks begin with the sitemaps that were not read.
func (v view) remarks() []string {
	const mostGaps = 10
	remarks := []string{}
	for _, gap := range v.Gaps[:min(len(v.Gaps), mostGaps)] {
		remarks = append(remarks, v.lang.Say("coverage.remark.of-source", words.Text("source", gap.Source), words.Nested("remark", gap.Message())))
	}
	for _, remark := range v.Remarks {
		remarks = append(remarks, remark.In(v.lang))
	}
	return remarks
}

func (v view) period() words.Message {
	if v.Logs.Days() == 1 {
		clock := "15:04"
		if v.Logs.To.Sub(v.Logs.From) < time.Minute {
			clock = time.TimeOnly
		}
		return words.New("coverage.period.hours", words.Nested("day", words.Date(v.Logs.From)),
			words.Text("from", v.Logs.From.Format(clock)), words.Text("to", v.Logs.To.Format(clock)))
	}
	return words.New("coverage.period.days", words.Nested("from", words.Date(v.Logs.From)), words.Nested("to", words.Date(v.Logs.To)), words.Count(v.Logs.Days()))
}

// share is in thousandths. It is never rounded up to 100% or down to 0%.
func share(part, whole int) float64 {
	thousandths := math.Round(1000 * float64(part) / float64(max(whole, 1)))
	if 0 < part && part < whole {
		thousandths = min(max(thousandths, 1), 999)
	}
	return thousandths / 1000
}

func (v view) percent(part, whole int) words.Message {
	number := v.lang.Decimal(100 * share(part, whole))
	return words.New("grid.percent", words.Text("percent", strings.TrimSuffix(strings.TrimSuffix(number, ".0"), ",0")))
}

func nameOf(e *coverage.Engine) words.Arg {
	return words.Nested("engine", coverage.NameOf(e.Engine.ID()))
}

// columns names the columns of a table by the last part of their keys, which CSV has with underscores.
func columns(names ...string) []grid.Column {
	all := make([]grid.Column, len(names))
	for i, name := range names {
		all[i] = grid.Column{Name: strings.ReplaceAll(name, "-", "_"), Heading: words.New("coverage.column." + name)}
	}
	return all
}

// tableOf has a row for each item.
func tableOf[T any](items []T, headings []grid.Column, cells func(T) []grid.Cell) grid.Table {
	return tableOfSeq(slices.Values(items), headings, cells)
}

func tableOfSeq[T any](items iter.Seq[T], headings []grid.Column, cells func(T) []grid.Cell) grid.Table {
	return grid.Table{Columns: headings, Rows: func(yield func([]grid.Cell) bool) {
		for item := range items {
			if !yield(cells(item)) {
				return
			}
		}
	}}
}
