package render

import (
	"io"
	"math"
	"strings"

	"github.com/sitemapctl/sitemapctl/report"
)

// gitlabIssue is an item of a Code Quality report.
type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

func writeGitLab(out io.Writer, r *report.Report, opts Options) error {
	l, fingerprints := localizer{opts.Lang}, fingerprinter{}
	annotations, _ := annotationsOf(sitesOf(r), math.MaxInt)
	issues := make([]gitlabIssue, len(annotations))
	for i, a := range annotations {
		issues[i] = gitlabIssue{
			Description: strings.Join(l.describe(a, r.Engines), " — "),
			CheckName:   a.finding.Rule,
			Fingerprint: fingerprints.of(a),
			Severity:    gitlabSeverity(a.finding),
		}
		issues[i].Location.Path = ciPath(a.file)
		issues[i].Location.Lines.Begin = max(1, a.example.Line)
	}
	return WriteJSON(out, issues)
}

func gitlabSeverity(f *report.Finding) string {
	switch {
	case f.Known || f.Severity == report.Note:
		return "info"
	case f.Severity == report.Warning:
		return "minor"
	}
	return "major"
}
