package render

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/render/grid"
	"github.com/sitemapctl/sitemapctl/report"
)

// csvColumns are the headings of the CSV. A new one goes last, so that the released ones keep their places.
var csvColumns = [...]string{
	"target", "file", "severity", "rule", "cause", "line", "column", "page", "value", "note",
	"message", "help", "owner", "engines", "fixable", "known", "platform_help",
}

// occurrenceTable is the report as CSV has it: a row for each example, and one for a finding that has none.
func occurrenceTable(r *report.Report) grid.Table {
	var table grid.Table
	for _, name := range csvColumns {
		table.Columns = append(table.Columns, grid.Column{Name: name})
	}
	table.Rows = func(yield func([]grid.Cell) bool) {
		for i := range r.Files {
			for j := range r.Files[i].Findings {
				if !yieldCSVRows(&r.Files[i], &r.Files[i].Findings[j], yield) {
					return
				}
			}
		}
	}
	return table
}

// yieldCSVRows reports false if yield has asked to stop.
func yieldCSVRows(file *report.File, f *report.Finding, yield func([]grid.Cell) bool) bool {
	row := []grid.Cell{grid.Text(file.Target), grid.Text(file.Source), grid.Text(string(f.Severity)), grid.Text(f.Rule), grid.Text(f.Cause)}
	head := len(row)
	tail := []grid.Cell{grid.Text(f.Message), grid.Text(f.Help), grid.Text(string(f.Owner)), grid.Text(affectedEngineIDs(f)),
		grid.Bool(f.Fixable), grid.Bool(f.Known), grid.Text(f.PlatformHelp)}
	for _, e := range examplesOrBlank(f) {
		row = append(row[:head], grid.NumberOrEmpty(e.Line), grid.NumberOrEmpty(e.Column), grid.Text(e.Page), grid.Text(e.Value), grid.Text(e.Note))
		row = append(row, tail...)
		if !yield(row) {
			return false
		}
	}
	return true
}

func affectedEngineIDs(f *report.Finding) string {
	var names []string
	for _, engine := range catalogue.Engines {
		if f.Engines[engine] != "" {
			names = append(names, string(engine))
		}
	}
	return strings.Join(names, " ")
}

// examplesOrBlank returns a finding's examples, or one empty example if it has none,
// so that every finding is listed.
func examplesOrBlank(f *report.Finding) []report.Example {
	if len(f.Examples) == 0 {
		return []report.Example{{}}
	}
	return f.Examples
}
