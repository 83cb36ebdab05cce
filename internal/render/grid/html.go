package grid

import (
	_ "embed"
	"html/template"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

//go:embed grid.css
var styles string

// Stylesheet returns the CSS for [HTML], which stands inside an element of the class "report".
func Stylesheet() string { return styles }

// HTML is the table as one element. It shows the first maxRows rows, and says how many it leaves out.
func HTML(table Table, lang words.Lang, maxRows int) template.HTML {
	speller := NewSpeller(lang)
	numeric := make([]bool, len(table.Columns))
	var body strings.Builder
	rows := 0
	for row := range table.Rows {
		rows++
		if rows > maxRows {
			continue
		}
		body.WriteString("<tr>")
		for i := range table.Columns {
			var cell Cell
			if i < len(row) {
				cell = row[i]
			}
			isFigure := cell.kind > TextKind
			numeric[i] = numeric[i] || isFigure
			body.WriteString("<td" + alignment(isFigure) + ">" + escape(speller.ForPeople(cell)) + "</td>")
		}
		body.WriteString("</tr>\n")
	}
	var page strings.Builder
	page.WriteString(`<div class="grid"><table><thead><tr>`)
	for i, column := range table.Columns {
		page.WriteString(`<th scope="col"` + alignment(numeric[i]) + ">" + escape(column.Heading.In(lang)) + "</th>")
	}
	page.WriteString("</tr></thead><tbody>\n" + body.String() + "</tbody></table>")
	if rows > maxRows {
		page.WriteString("<p>" + escape(lang.Say("grid.more-rows", words.Count(rows-maxRows))) + "</p>")
	}
	page.WriteString("</div>\n")
	return template.HTML(page.String())
}

// ClassOf is the CSS class that colours something of this level. An empty level is good.
func ClassOf(level report.Severity) string {
	switch level {
	case "":
		return "good"
	case report.Note:
		return "unknown"
	}
	return string(level)
}

func alignment(isFigure bool) string {
	if isFigure {
		return ` class="figure"`
	}
	return ""
}

func escape(text string) string { return template.HTMLEscapeString(safetext.Line(text)) }
