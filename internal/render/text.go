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
	// gutter stands between columns.
	gutter = "   "
	// Below narrowest, lines are left to the terminal to fold.
	narrowest = 40
)

// textWriter writes the report for a terminal.
type textWriter struct {
	terminal
	voice
}

func writeText(out *bufio.Writer, r *report.Report, opts Options) {
	w := textWriter{terminal{out: out, color: opts.Color}, voice{opts.Lang}}
	if opts.Width > 0 {
		w.width = max(opts.Width, narrowest)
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
		w.prose(0, 0, span{yellow, w.Say("report.interrupted")})
	}
}

func (w textWriter) divider() {
	w.blank()
	w.line(0, span{faint, strings.Repeat("─", narrowest)})
	w.blank()
}

func (w textWriter) site(s *site) {
	w.prose(0, 2, span{bold, s.Target.Target}, span{plain, gutter + w.contents(s)})
	if len(s.sitemaps) == 1 && s.sitemaps[0].Source != s.Target.Target {
		w.line(0, span{faint, s.sitemaps[0].Source})
	}
	for _, line := range w.coverage(s.Pages) {
		w.prose(0, 0, span{plain, line})
	}
	for _, owner := range []report.Owner{report.Server, report.Generator} {
		w.section(s, span{bold, w.owner(owner)}, s.tasksOf(owner))
	}
	w.repair(s)
	w.section(s, span{faint, w.Say("report.notes-heading")}, s.notes())
	w.verdicts(s)
	w.blank()
	w.prose(0, 0, span{severityStyle(s.gravity()), w.result(s)})
}

func (w textWriter) section(s *site, heading span, issues []*issue) {
	if len(issues) == 0 {
		return
	}
	w.blank()
	w.prose(0, 0, heading)
	for i, issue := range issues {
		if i == 0 || issue.Severity != report.Note {
			w.blank()
		}
		w.issue(s, issue)
	}
}

// repair comes after the advice, which goes to the source first.
func (w textWriter) repair(s *site) {
	ids := s.repairable(s.issues)
	if len(ids) == 0 {
		return
	}
	w.blank()
	w.prose(2, 2, span{plain, w.Say("report.repair", words.Text("rules", w.List(ids)))})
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
	w.blank()
	w.prose(0, 0, span{bold, w.Say("report.verdicts")}, span{faint, " (" + w.Say("report.predicted") + ")"})
	var enginesWidth, statusWidth int
	for _, row := range rows {
		enginesWidth = max(enginesWidth, cells(row.engines+gutter))
		statusWidth = max(statusWidth, cells(w.status(row.status)+gutter))
	}
	for _, row := range rows {
		status, details := w.status(row.status), row.details
		head := []span{{plain, padRight(row.engines, enginesWidth)}, {statusStyle(row.status), status}}
		hang := 2 + enginesWidth + statusWidth
		if hang > narrowest || w.width > 0 && w.width-hang < narrowest {
			hang = 4 // no room for a third column
		} else if len(details) > 0 {
			head = append(head, span{plain, padRight("", statusWidth-cells(status)) + details[0]})
			details = details[1:]
		}
		w.prose(2, hang, head...)
		for _, detail := range details {
			w.prose(hang, hang, span{plain, detail})
		}
	}
}

// verdictRows has a row for each engine, or one for all if they agree. Long
// reasons are not repeated.
func (w textWriter) verdictRows(s *site) []verdictRow {
	var rows []verdictRow
	var names []string
	agree := true
	for _, o := range s.outlooks() {
		row := verdictRow{w.engine(o.engine), o.status, append(said(w.share(o)), w.reasons(s, o)...)}
		rows, names = append(rows, row), append(names, row.engines)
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

// overview is a line for each of several targets.
func (w textWriter) overview(sites []*site) {
	const widestName = 48
	var nameWidth, urlsWidth int
	urls := make([]string, len(sites))
	for i, s := range sites {
		urls[i] = w.Say("report.urls", words.Count(s.Summary.URLs))
		nameWidth = max(nameWidth, min(cells(safetext.Line(s.Target.Target)), widestName))
		urlsWidth = max(urlsWidth, cells(urls[i]))
	}
	w.line(0, span{bold, w.Say("report.targets", words.Count(len(sites)))})
	for i, s := range sites {
		w.line(2, span{plain, padRight(safetext.Line(s.Target.Target), nameWidth) + gutter + padLeft(urls[i], urlsWidth) + gutter},
			span{severityStyle(s.gravity()), w.result(s)})
	}
}
