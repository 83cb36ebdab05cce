package coverageview

import (
	"io"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/sitemapctl/sitemapctl/internal/compare/coverage"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/render/grid"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// The text shows this many rows of a list of pages, and of any other table.
const pagesInText, rowsInText = 10, 20

var marks = map[report.Severity]string{good: "✓", report.Note: "·", report.Warning: "!", report.Error: "✗"}

// writeText writes the conclusion, and the first rows of each table.
func writeText(w io.Writer, result *coverage.Result, opts render.Options) error {
	v := view{result, opts.Lang}
	out := render.NewPrinter(w, opts)
	for _, s := range v.conclusion() {
		out.Wrap(0, 2, render.Colored(s.Severity, marks[s.Severity]+" "), render.Plain(s.Text))
	}
	if remarks := v.remarks(); len(remarks) > 0 {
		out.BlankLine()
		out.Line(0, render.Bold(v.lang.Say("coverage.remarks")))
		for _, remark := range remarks {
			out.Wrap(2, 4, render.Faint(marks[report.Note]+" "), render.Plain(remark))
		}
	}
	for _, s := range v.sections() {
		out.BlankLine()
		out.Line(0, render.Bold(s.title))
		if s.intro != "" {
			out.Wrap(2, 2, render.Plain(s.intro))
		}
		for _, b := range s.blocks {
			out.BlankLine()
			out.Wrap(2, 4, render.Colored(b.Severity, marks[b.Severity]+" "), render.Bold(b.Text))
			if b.advice != "" {
				out.Wrap(4, 4, render.Faint(b.advice))
			}
			v.printTable(out, b)
		}
	}
	return out.Flush()
}

// printTable ends each row with its URL, whose width no column could hold.
func (v view) printTable(out render.Printer, b block) {
	shown := rowsInText
	if b.listsPages {
		shown = pagesInText
	}
	order := textOrder(b.table.Columns)
	speller := grid.NewSpeller(v.lang)
	lines := [][]string{make([]string, len(order))}
	for at, column := range order {
		lines[0][at] = b.table.Columns[column].Heading.In(v.lang)
	}
	isFigure, isUsed := make([]bool, len(order)), make([]bool, len(order))
	for row := range b.table.Rows {
		line := make([]string, len(order))
		for at, column := range order {
			if column < len(row) {
				line[at] = speller.ForPeople(row[column])
				isFigure[at] = isFigure[at] || row[column].Kind() == grid.NumberKind || row[column].Kind() == grid.ShareKind
				isUsed[at] = isUsed[at] || line[at] != ""
			}
		}
		lines = append(lines, line)
		if len(lines) > shown {
			break
		}
	}
	for at := range len(order) - 1 {
		alignColumn(lines, at, isFigure[at], isUsed[at])
	}
	out.Line(4, render.Faint(strings.Join(lines[0], "")))
	for _, line := range lines[1:] {
		out.Line(4, render.Plain(strings.Join(line, "")))
	}
	if more := b.rows - shown; more > 0 {
		out.Wrap(4, 4, render.Faint(v.lang.Say("coverage.more-rows", words.Count(more))))
	}
}

// textOrder moves the first column to the end, unless the last is free text. An example takes too much room.
func textOrder(headings []grid.Column) []int {
	var order []int
	for i, heading := range headings {
		if heading.Name != "example" {
			order = append(order, i)
		}
	}
	if headings[len(headings)-1].Name == "text" {
		return order
	}
	return slices.Concat(order[1:], order[:1])
}

// alignColumn pads the cells of a column and puts a gap after them. It empties a column with only a heading.
func alignColumn(lines [][]string, at int, isFigure, isUsed bool) {
	if !isUsed {
		lines[0][at] = ""
		return
	}
	rules := runewidth.Condition{StrictEmojiNeutral: true}
	width := 0
	for _, line := range lines {
		width = max(width, rules.StringWidth(line[at]))
	}
	fill := rules.FillRight
	if isFigure {
		fill = rules.FillLeft
	}
	for _, line := range lines {
		line[at] = fill(line[at], width) + "  "
	}
}
