package check

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/report"
)

// Format is a form in which a report can be written.
type Format string

// The formats are those of `sitemapctl check --format`, except xlsx.
const (
	Text   Format = "text"
	JSON   Format = "json"
	CSV    Format = "csv"
	HTML   Format = "html"
	SARIF  Format = "sarif"
	GitHub Format = "github"
	GitLab Format = "gitlab"
	JUnit  Format = "junit"
	// Markdown is a ticket for each error and warning.
	Markdown Format = "markdown"
)

// RenderOptions say how to write a report. The zero value is plain text in English.
type RenderOptions struct {
	Format Format
	// Language is that of the headings and verdicts. The findings stay in the
	// language that [Run] was given, so give the same here.
	Language string
	// Date is the day that an HTML or Markdown report shows. If it is zero, the report has no date.
	Date time.Time
	// FailOn is the lowest severity that JUnit calls a failure: an error if empty.
	FailOn report.Severity
}

// Render writes a report as the command does. It shows the examples that the
// report holds, so for a CSV of every occurrence give [Run] a negative MaxExamples.
func Render(w io.Writer, r *report.Report, options RenderOptions) error {
	lang, err := parseLanguage(options.Language)
	if err != nil {
		return err
	}
	format := render.Format(cmp.Or(options.Format, Text))
	if !slices.Contains(render.Formats(), format) {
		return fmt.Errorf("check: no format is called %q", format)
	}
	if options.FailOn != "" && !options.FailOn.AtLeast(report.Note) {
		return fmt.Errorf("check: no severity is called %q", options.FailOn)
	}
	if err := render.Write(w, r, format, render.Options{Lang: lang, Date: options.Date, FailOn: options.FailOn, MaxExamples: -1}); err != nil {
		return fmt.Errorf("check: %w", err)
	}
	return nil
}
