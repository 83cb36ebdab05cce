package render

import (
	"cmp"
	"encoding/xml"
	"io"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/report"
)

// A suite is a file, and a case one of its findings.
type (
	junitSuites struct {
		XMLName xml.Name `xml:"testsuites"`
		Name    string   `xml:"name,attr"`
		junitCounts
		Suites []junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		Name string `xml:"name,attr"`
		junitCounts
		Cases []junitCase `xml:"testcase"`
	}
	junitCounts struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Errors   int `xml:"errors,attr"`
		Skipped  int `xml:"skipped,attr"`
	}
	junitCase struct {
		Name      string        `xml:"name,attr"`
		ClassName string        `xml:"classname,attr"`
		File      string        `xml:"file,attr,omitempty"`
		Failure   *junitOutcome `xml:"failure"`
		Error     *junitOutcome `xml:"error"`
		Skipped   *junitOutcome `xml:"skipped"`
		Output    string        `xml:"system-out,omitempty"`
	}
	junitOutcome struct {
		Message string `xml:"message,attr"`
		Type    string `xml:"type,attr,omitempty"`
		Details string `xml:",chardata"`
	}
)

func writeJUnit(out io.Writer, r *report.Report, opts Options) error {
	v := voice{opts.Lang}
	suites := junitSuites{Name: toolName}
	for i := range r.Files {
		file := &r.Files[i]
		var cases []junitCase
		for j := range file.Findings {
			cases = append(cases, v.junitCase(sighting{file, &file.Findings[j]}, r.Engines, cmp.Or(opts.FailOn, report.Error)))
		}
		if len(cases) == 0 {
			only := junitCase{Name: "sitemap"}
			if !file.Complete {
				only.Skipped = &junitOutcome{Message: v.Say("report.not-read")}
			}
			cases = append(cases, only)
		}
		suites.add(safetext.Line(file.Source), cases)
	}
	if r.Summary.Interrupted {
		suites.add(toolName, []junitCase{{Name: "interrupted", Error: &junitOutcome{Message: v.Say("report.interrupted")}}})
	}
	if _, err := io.WriteString(out, xml.Header); err != nil {
		return err
	}
	encoder := xml.NewEncoder(out)
	encoder.Indent("", "  ")
	if err := encoder.Encode(suites); err != nil {
		return err
	}
	_, err := io.WriteString(out, "\n")
	return err
}

func (s *junitSuites) add(name string, cases []junitCase) {
	suite := junitSuite{Name: name, Cases: cases}
	for i := range cases {
		cases[i].ClassName = name
		suite.count(cases[i])
		s.count(cases[i])
	}
	s.Suites = append(s.Suites, suite)
}

func (n *junitCounts) count(c junitCase) {
	n.Tests++
	switch {
	case c.Failure != nil:
		n.Failures++
	case c.Error != nil:
		n.Errors++
	case c.Skipped != nil:
		n.Skipped++
	}
}

// junitCase is named by rule and cause, which no wording changes, so that a CI
// system can follow it from run to run.
func (v voice) junitCase(seen sighting, engines []report.Engine, failOn report.Severity) junitCase {
	f := seen.finding
	lines := []string{safetext.Line(joinSaid(" · ", v.severity(f.Severity), f.Message, v.scope(f, engines)))}
	for _, e := range f.Examples {
		lines = append(lines, "  "+safetext.Line(joinSaid("  ", position(e), v.occurrence(e))))
	}
	details := strings.Join(append(lines, safetext.Line(f.Help)), "\n")
	c := junitCase{Name: safetext.Line(joinSaid("/", f.Rule, f.Cause))}
	if inRepository(seen.file) {
		c.File = safetext.Line(ciPath(seen.file))
	}
	switch {
	case !f.Severity.AtLeast(failOn):
		c.Output = details
	case f.Known:
		c.Skipped, c.Output = &junitOutcome{Message: v.Say("report.known")}, details
	default:
		c.Failure = &junitOutcome{Message: safetext.Line(f.Message), Type: string(f.Severity), Details: details}
	}
	return c
}
