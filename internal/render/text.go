package render

import (
	"bufio"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

const (
	// columnGap stands between columns.
	columnGap = "   "
	// minWidth is the least width to which lines are wrapped. A narrower terminal breaks them itself.
	minWidth = 40
)

// textWriter writes the report for a terminal.
type textWriter struct {
	terminal
	localizer
}

func writeText(out *bufio.Writer, r *report.Report, opts Options) {
	w := textWriter{terminal{out: out, color: opts.Color}, localizer{opts.Lang}}
	if opts.Width > 0 {
		w.width = max(opts.Width, minWidth)
	}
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
		w.wrap(0, 0, span{yellow, w.Say("report.interrupted")})
	}
}

func (w textWriter) divider() {
	w.blankLine()
	w.line(0, span{faint, strings.Repeat("─", minWidth)})
	w.blankLine()
}

func (w textWriter) site(s *site) {
	w.wrap(0, 2, span{bold, s.Target.Target}, span{plain, columnGap + w.contents(s)})
	if len(s.sitemaps) == 1 && s.sitemaps[0].Source != s.Target.Target {
		w.line(0, span{faint, s.sitemaps[0].Source})
	}
	for _, line := range w.pageAudit(s.Pages) {
		w.wrap(0, 0, span{plain, line})
	}
	for _, owner := range []report.Owner{report.Server, report.Generator} {
		w.section(s, span{bold, w.owner(owner)}, s.issuesFor(owner))
	}
	w.fixCommand(s)
	w.section(s, span{faint, w.Say("report.notes-heading")}, s.notes())
	w.verdicts(s)
	w.blankLine()
	w.wrap(0, 0, span{severityStyle(s.worstSeverity()), w.result(s)})
}

func (w textWriter) section(s *site, heading span, issues []*issue) {
	if len(issues) == 0 {
		return
	}
	w.blankLine()
	w.wrap(0, 0, heading)
	for i, issue := range issues {
		if i == 0 || issue.Severity != report.Note {
			w.blankLine()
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
	w.blankLine()
	w.wrap(2, 2, span{plain, w.Say("report.repair", words.Text("rules", w.List(ids)))})
	w.line(4, span{cyan, s.FixCommand})
}

// verdictRow is a line of the verdicts' table, and the lines under it.
type verdictRow struct {
	engines string
	status  report.Status
	details []string
}

func (r verdictRow) matches(other verdictRow) bool {
	return r.status == other.status && slices.Equal(r.details, other.details)
}

func (w textWriter) verdicts(s *site) {
	rows := w.verdictRows(s)
	if len(rows) == 0 {
		return
	}
	w.blankLine()
	w.wrap(0, 0, span{bold, w.Say("report.verdicts")}, span{faint, " (" + w.Say("report.predicted") + ")"})
	var enginesWidth, statusWidth int
	for _, row := range rows {
		enginesWidth = max(enginesWidth, displayWidth(row.engines+columnGap))
		statusWidth = max(statusWidth, displayWidth(w.status(row.status)+columnGap))
	}
	for _, row := range rows {
		status, details := w.status(row.status), row.details
		head := []span{{plain, padRight(row.engines, enginesWidth)}, {statusStyle(row.status), status}}
		detailIndent := 2 + enginesWidth + statusWidth
		if detailIndent > minWidth || w.width > 0 && w.width-detailIndent < minWidth {
			detailIndent = 4 // There is no room for a third column.
		} else if len(details) > 0 {
			head = append(head, span{plain, padRight("", statusWidth-displayWidth(status)) + details[0]})
			details = details[1:]
		}
		w.wrap(2, detailIndent, head...)
		for _, detail := range details {
			w.wrap(detailIndent, detailIndent, span{plain, detail})
		}
	}
}

// verdictRows returns a row for each engine, or one for all if they agree. A row
// whose long reasons repeat an earlier row's refers to that row.
func (w textWriter) verdictRows(s *site) []verdictRow {
	var rows []verdictRow
	var names []string
	agree := true
	for _, v := range s.verdicts() {
		row := verdictRow{w.engine(v.engine), v.status, append(nonEmpty(w.usableShare(v)), w.reasons(s, v)...)}
		rows = append(rows, row)
		names = append(names, row.engines)
		agree = agree && row.matches(rows[0])
	}
	if agree && len(rows) > 1 {
		rows[0].engines = strings.Join(names, ", ")
		return rows[:1]
	}
	for i, row := range slices.Backward(rows) {
		if first := slices.IndexFunc(rows, row.matches); first < i && len(row.details) > 1 {
			rows[i].details = []string{w.Say("report.same-as", words.Text("engine", rows[first].engines))}
		}
	}
	return rows
}

// overview writes a line for each of several targets.
func (w textWriter) overview(sites []*site) {
	const widestName = 48
	var nameWidth, urlsWidth int
	urls := make([]string, len(sites))
	for i, s := range sites {
		urls[i] = w.Say("report.urls", words.Count(s.Summary.URLs))
		nameWidth = max(nameWidth, min(displayWidth(safetext.Line(s.Target.Target)), widestName))
		urlsWidth = max(urlsWidth, displayWidth(urls[i]))
	}
	w.line(0, span{bold, w.Say("report.targets", words.Count(len(sites)))})
	for i, s := range sites {
		w.line(2, span{plain, padRight(safetext.Line(s.Target.Target), nameWidth) + columnGap + padLeft(urls[i], urlsWidth) + columnGap},
			span{severityStyle(s.worstSeverity()), w.result(s)})
	}
}
