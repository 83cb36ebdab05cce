// Package render writes a report for people, spreadsheets and CI systems.
//
// The text that a report quotes is untrusted, so each format escapes it.
package render

import (
	"bufio"
	"fmt"
	"io"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/render/grid"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Format is an output format. Its value is its name on the command line.
type Format string

// The formats.
const (
	Text     Format = "text"
	JSON     Format = "json"
	CSV      Format = "csv"
	HTML     Format = "html"
	SARIF    Format = "sarif"
	GitHub   Format = "github"
	GitLab   Format = "gitlab"
	JUnit    Format = "junit"
	Markdown Format = "markdown"
)

// Formats lists every format, the default first.
func Formats() []Format {
	return []Format{Text, JSON, CSV, HTML, SARIF, GitHub, GitLab, JUnit, Markdown}
}

// Options say how to write. The zero value is plain English for a pipe.
type Options struct {
	// Lang should be the language that the report was put into.
	Lang words.Lang
	// Color lets the text format use ANSI colours.
	Color bool
	// Width is the terminal's width in cells. With 0, lines are not wrapped.
	Width int
	// FailOn is the lowest severity that JUnit calls a failure; error if empty.
	FailOn report.Severity
	// Version is the version of sitemapctl, which SARIF and HTML show.
	Version string
	// Date is the day that a report for people shows, if it is not zero.
	Date time.Time
	// MaxExamples is the run's limit of examples for one file. It decides how many are shown for a fault that is in
	// many files. It is 5 if 0. If it is negative, all the examples in the report are shown.
	MaxExamples int
	// Flags are those of the run that a ticket's command must repeat, as shell words.
	Flags []string
	// Brand and Logo put an agency on an HTML document.
	Brand string
	Logo  Logo
	// Sections are shown by the HTML report after its summary.
	Sections []Section
}

// Section is a heading and a list, both as plain text.
type Section struct {
	Title string
	Lines []string
}

// Write writes r to w in the given format.
func Write(w io.Writer, r *report.Report, format Format, opts Options) error {
	// A bufio.Writer keeps its first error for Flush, so formats need not check each write.
	out := bufio.NewWriterSize(w, 32<<10)
	var err error
	switch format {
	case Text:
		err = writeText(out, r, opts)
	case JSON:
		err = writeReportJSON(out, *r)
	case CSV:
		err = grid.WriteCSV(out, occurrenceTable(r), opts.Lang)
	case HTML:
		err = writeHTML(out, r, opts)
	case SARIF:
		err = writeSARIF(out, r, opts)
	case GitHub:
		writeGitHub(out, r, opts)
	case GitLab:
		err = writeGitLab(out, r, opts)
	case JUnit:
		err = writeJUnit(out, r, opts)
	case Markdown:
		writeMarkdown(out, r, opts)
	default:
		err = fmt.Errorf("render: unknown format %q", format)
	}
	if err != nil {
		return err
	}
	return out.Flush()
}
