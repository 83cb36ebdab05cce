// Package render writes a report for people, spreadsheets and CI systems.
//
// Whatever a report quotes came from a stranger, so each format escapes it for
// the place where it goes.
package render

import (
	"bufio"
	"fmt"
	"io"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Format is a form of the report, by its name on the command line.
type Format string

// The formats.
const (
	Text   Format = "text"
	JSON   Format = "json"
	CSV    Format = "csv"
	HTML   Format = "html"
	SARIF  Format = "sarif"
	GitHub Format = "github"
	GitLab Format = "gitlab"
	JUnit  Format = "junit"
)

// Formats lists every format, the default first.
func Formats() []Format { return []Format{Text, JSON, CSV, HTML, SARIF, GitHub, GitLab, JUnit} }

// Options say how to write. The zero value is plain English for a pipe.
type Options struct {
	// Lang should be the language that the report was put into.
	Lang words.Lang
	// Color lets the text format use ANSI colours.
	Color bool
	// Width is the terminal's, in cells. With 0, prose is not wrapped.
	Width int
	// FailOn is the lowest severity that JUnit calls a failure; error if empty.
	FailOn report.Severity
	// Version is the tool's, for SARIF and HTML.
	Version string
	// Date is the day that the HTML report bears, if not zero.
	Date time.Time
}

// Tally is the count with which the text and HTML reports end, over all targets.
// Unlike the JSON's summary, it counts a fault that several files share once.
func Tally(r *report.Report, lang words.Lang) string {
	var issues []*issue
	for _, s := range sitesOf(r) {
		issues = append(issues, s.issues...)
	}
	return voice{lang}.tally(tallyOf(issues), whole(r.Summary))
}

// Write writes r to w in the given format.
func Write(w io.Writer, r *report.Report, format Format, opts Options) error {
	// A bufio.Writer keeps its first error for Flush, so formats need not check each write.
	out := bufio.NewWriterSize(w, 32<<10)
	var err error
	switch format {
	case Text:
		writeText(out, r, opts)
	case JSON:
		err = WriteJSON(out, r)
	case CSV:
		err = writeCSV(out, r)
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
	default:
		err = fmt.Errorf("render: unknown format %q", format)
	}
	if err != nil {
		return err
	}
	return out.Flush()
}
