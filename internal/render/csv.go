package render

import (
	"bufio"
	"encoding/csv"
	"strconv"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/report"
)

// writeCSV writes a row for each example, and one for a finding that has none.
func writeCSV(out *bufio.Writer, r *report.Report) error {
	// Without the byte order mark, Excel reads UTF-8 as the system's code page.
	if _, err := out.WriteString("\ufeff"); err != nil {
		return err
	}
	sheet := csv.NewWriter(out)
	sheet.UseCRLF = true
	// Error, below, reports the first write that failed.
	_ = sheet.Write([]string{
		"target", "file", "severity", "rule", "cause", "line", "column", "page", "value", "note",
		"message", "help", "owner", "engines", "fixable", "known",
	})
	for _, file := range r.Files {
		for _, f := range file.Findings {
			head := cellsOf(file.Target, file.Source, string(f.Severity), f.Rule, f.Cause)
			tail := cellsOf(f.Message, f.Help, string(f.Owner), objectors(f), strconv.FormatBool(f.Fixable), strconv.FormatBool(f.Known))
			row := head
			for _, e := range examplesOrBlank(&f) {
				row = append(row[:len(head)], cellsOf(numberCell(e.Line), numberCell(e.Column), e.Page, e.Value, e.Note)...)
				row = append(row, tail...)
				_ = sheet.Write(row)
			}
		}
	}
	sheet.Flush()
	return sheet.Error()
}

func cellsOf(values ...string) []string {
	for i, value := range values {
		values[i] = safetext.Cell(value)
	}
	return values
}

func numberCell(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

func objectors(f report.Finding) string {
	var names []string
	for _, engine := range catalogue.Engines {
		if f.Engines[engine] != "" {
			names = append(names, string(engine))
		}
	}
	return strings.Join(names, " ")
}

// examplesOrBlank lets a finding with no place be listed like any other.
func examplesOrBlank(f *report.Finding) []report.Example {
	if len(f.Examples) == 0 {
		return []report.Example{{}}
	}
	return f.Examples
}
