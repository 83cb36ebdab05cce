package render

import (
	"io"
	"strconv"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

const (
	// columnGap stands between columns.
	columnGap = "   "
	// maxListedActions is how many actions follow the conclusion in a terminal.
	maxListedActions = 5
)

// textWriter writes the report for a terminal.
type textWriter struct {
	Printer
	localizer
	maxExamples int
}

func writeText(out io.Writer, r *report.Report, opts Options) error {
	w := textWriter{NewPrinter(out, opts), localizer{opts.Lang}, opts.MaxExamples}
	sites := sitesOf(r)
	for i, s := range sites {
		if i > 0 {
			w.divider()
		}
		w.site(s)
	}
	if len(sites) > 1 {
		w.divider()
		w.overview(sites)
	}
	if r.Summary.Interrupted {
		w.Wrap(0, 0, Span{yellow, w.Say("report.interrupted")})
	}
	return w.Flush()
}

func (w textWriter) divider() {
	w.BlankLine()
	w.Line(0, Span{faint, strings.Repeat("─", minWidth)})
	w.BlankLine()
}

func (w textWriter) site(s *site) {
	w.Wrap(0, 2, Span{bold, s.Target.Target}, Span{plain, columnGap + w.contents(s)})
	if len(s.sitemaps) == 1 && s.sitemaps[0].Source != s.Target.Target {
		w.Line(0, Span{faint, readableSource(s.sitemaps[0])})
	}
	w.summary(s)
	for i, line := range w.background(s) {
		if i == 0 {
			w.BlankLine()
		}
		w.Wrap(0, 0, Span{plain, line})
	}
	for _, owner := range []report.Owner{report.Server, report.Generator} {
		w.section(s, Span{bold, w.owner(owner)}, s.issuesFor(owner))
	}
	w.fixCommand(s)
	w.section(s, Span{faint, w.Say("report.notes-heading")}, s.notes())
	w.verdicts(s)
	w.BlankLine()
	w.Wrap(0, 0, Span{severityStyle(s.worstSeverity()), w.result(s)})
}

// summary writes the conclusion, then the actions in order. A single action is
// not listed, because its details come next.
func (w textWriter) summary(s *site) {
	conclusion := w.conclusion(s)
	w.BlankLine()
	w.Wrap(0, 0, Span{levelStyle(conclusion.tone), conclusion.label + "."}, Span{plain, " " + conclusion.Text})
	actions := s.actions()
	if len(actions) < 2 {
		return
	}
	const indent = len("  1. ")
	listed := actions[:min(len(actions), maxListedActions)]
	titles := w.distinctTitles(listed)
	for n, i := range listed {
		line := []Span{{plain, strconv.Itoa(n+1) + ". " + titles[n]}}
		if impact := w.impact(s, i); impact != "" {
			line = append(line, Span{faint, columnGap + impact})
		}
		w.Wrap(2, indent, line...)
	}
	if more := len(actions) - maxListedActions; more > 0 {
		w.Wrap(indent, indent, Span{faint, w.Say("report.more-actions", words.Count(more))})
	}
}

func (w textWriter) section(s *site, heading Span, issues []*issue) {
	if len(issues) == 0 {
		return
	}
	w.BlankLine()
	w.Wrap(0, 0, heading)
	for i, issue := range issues {
		if i == 0 || issue.Severity != report.Note {
			w.BlankLine()
		}
		w.issue(s, issue)
	}
}

// fixCommand offers the command that repairs the site's files. It comes after the
// issues, because it is better to correct the generator than its output.
func (w textWriter) fixCommand(s *site) {
	ids := s.fixableRules(s.issues)
	if len(ids) == 0 {
		return
	}
	w.BlankLine()
	w.Wrap(2, 2, Span{plain, w.Say("report.repair", words.Text("rules", w.List(ids)))})
	w.Line(4, Span{cyan, s.FixCommand})
}

func (w textWriter) verdicts(s *site) {
	rows := w.verdictTexts(s, s.engines, w.exactTitles())
	if len(rows) == 0 {
		return
	}
	w.BlankLine()
	w.Wrap(0, 0, Span{bold, w.Say("report.verdicts")}, Span{faint, " (" + w.Say("report.predicted") + ")"})
	var enginesWidth, statusWidth int
	for _, row := range rows {
		enginesWidth = max(enginesWidth, displayWidth(strings.Join(row.engines, ", ")+columnGap))
		statusWidth = max(statusWidth, displayWidth(w.status(row.Status)+columnGap))
	}
	for _, row := range rows {
		status, details := w.status(row.Status), row.reasons
		// If all the URLs are usable, or none, the status says so.
		if row.share != "" && (!row.isWhole || row.Usable > 0 && row.Lost > 0) {
			details = append([]string{row.share}, details...)
		}
		head := []Span{{plain, padRight(strings.Join(row.engines, ", "), enginesWidth)}, {statusStyle(row.Status), status}}
		detailIndent := 2 + enginesWidth + statusWidth
		if detailIndent > minWidth || w.width > 0 && w.width-detailIndent < minWidth {
			detailIndent = 4 // There is no room for a third column.
		} else if len(details) > 0 {
			head = append(head, Span{plain, padRight("", statusWidth-displayWidth(status)) + details[0]})
			details = details[1:]
		}
		w.Wrap(2, detailIndent, head...)
		for _, detail := range details {
			w.Wrap(detailIndent, detailIndent, Span{plain, detail})
		}
	}
	for _, stop := range w.stops(s) {
		w.Wrap(2, 4, Span{plain, stop})
	}
}

// overview writes a line for each of several targets.
func (w textWriter) overview(sites []*site) {
	const widestName = 48
	var nameWidth, urlsWidth, levelWidth int
	conclusions := make([]shownConclusion, len(sites))
	urls := make([]string, len(sites))
	for i, s := range sites {
		urls[i] = w.Say("report.urls", words.Count(s.Summary.URLs))
		nameWidth = max(nameWidth, min(displayWidth(safetext.Line(s.Target.Target)), widestName))
		urlsWidth = max(urlsWidth, displayWidth(urls[i]))
		conclusions[i] = w.conclusion(s)
		levelWidth = max(levelWidth, displayWidth(conclusions[i].label))
	}
	w.Line(0, Span{bold, w.Say("report.targets", words.Count(len(sites)))})
	for i, s := range sites {
		w.Line(2, Span{plain, padRight(safetext.Line(s.Target.Target), nameWidth) + columnGap + padLeft(urls[i], urlsWidth) + columnGap},
			Span{levelStyle(conclusions[i].tone), padRight(conclusions[i].label, levelWidth)}, Span{plain, columnGap + w.result(s)})
	}
}
