package migration

import (
	"github.com/sitemapctl/sitemapctl/internal/compare/redirects"
	"github.com/sitemapctl/sitemapctl/internal/render/grid"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Sheets are the tables of a result's workbook: a summary, the faults by pattern, and every URL.
func Sheets(r *redirects.Result, lang words.Lang) []grid.Table {
	return []grid.Table{summaryTable(r), patternTable(r, lang), urlTable(r)}
}

func columns(names ...string) []grid.Column {
	all := make([]grid.Column, len(names))
	for i, name := range names {
		all[i] = grid.Column{Name: name, Heading: words.New("redirects.column." + name)}
	}
	return all
}

func outcomeCell(o redirects.Outcome) grid.Cell { return grid.Term(string(o), outcomeLabel(o)) }

func levelCell(level report.Severity) grid.Cell {
	if level == "" {
		return grid.Cell{}
	}
	return grid.Term(string(level), levelLabel(level))
}

func causeCell(o redirects.Outcome, cause redirects.Cause) grid.Cell {
	if cause == "" {
		return grid.Cell{}
	}
	return grid.Term(string(cause), faultText(o, cause, "title"))
}

func clicksCell(r *redirects.Result, clicks int) grid.Cell {
	if !r.HasClicks {
		return grid.Cell{}
	}
	return grid.Number(clicks)
}

func confidenceCell(u *redirects.URL) grid.Cell {
	if u.Suggestion == "" {
		return grid.Cell{}
	}
	return grid.Share(u.Confidence)
}

func urlTable(r *redirects.Result) grid.Table {
	rows := func(yield func([]grid.Cell) bool) {
		var row []grid.Cell
		for i := range r.URLs {
			u := &r.URLs[i]
			var status, detail grid.Cell
			if len(u.Hops) > 0 {
				status = grid.NumberOrEmpty(u.Hops[len(u.Hops)-1].Status)
			}
			if u.Detail != nil {
				detail = grid.Phrase(*u.Detail)
			}
			row = append(row[:0], grid.Text(u.URL), outcomeCell(u.Outcome), levelCell(u.Level()), causeCell(u.Outcome, u.Cause),
				clicksCell(r, u.Clicks), grid.Text(u.Final()), status, grid.Number(max(len(u.Hops)-1, 0)), grid.Text(wayOf(u)),
				grid.Text(u.Expected), grid.Text(u.Suggestion), confidenceCell(u), detail)
			if !yield(row) {
				return
			}
		}
	}
	return grid.Table{
		Title:   words.New("redirects.sheet.urls"),
		Columns: columns("url", "outcome", "level", "cause", "clicks", "final", "status", "redirects", "hops", "expected", "suggestion", "confidence", "detail"),
		Rows:    rows,
	}
}

func summaryTable(r *redirects.Result) grid.Table {
	s := r.Summary()
	rows := [][]grid.Cell{{grid.Phrase(conclusionOf(r, s)), {}, grid.Number(s.All.URLs), clicksCell(r, s.All.Clicks)}}
	for _, outcome := range outcomesIn(s) {
		tally := s.ByOutcome[outcome]
		rows = append(rows, []grid.Cell{outcomeCell(outcome), levelCell(s.Levels[outcome]), grid.Number(tally.URLs), clicksCell(r, tally.Clicks)})
	}
	rows = append(rows, nil, []grid.Cell{grid.Text(r.Home)})
	for _, remark := range r.Remarks {
		rows = append(rows, []grid.Cell{grid.Phrase(remark)})
	}
	return grid.Table{
		Title:   words.New("redirects.sheet.summary"),
		Columns: columns("outcome", "level", "urls", "clicks"),
		Rows:    grid.RowsOf(rows...),
		Summary: true,
	}
}

func patternTable(r *redirects.Result, lang words.Lang) grid.Table {
	var rows [][]grid.Cell
	for _, f := range r.Faults() {
		for _, g := range f.Groups {
			rows = append(rows, []grid.Cell{
				levelCell(f.Level), grid.Phrase(faultText(f.Outcome, f.Cause, "title")), grid.Text(patternLine(g, lang)),
				grid.Number(g.URLs), clicksCell(r, g.Clicks), grid.Text(g.Members[0].URL), grid.Phrase(faultText(f.Outcome, f.Cause, "remedy")),
			})
		}
	}
	return grid.Table{
		Title:   words.New("redirects.sheet.patterns"),
		Columns: columns("level", "cause", "pattern", "urls", "clicks", "example", "remedy"),
		Rows:    grid.RowsOf(rows...),
	}
}

// Suggestions is the table of proposed redirects, which [redirects.ReadMap] reads back.
func Suggestions(r *redirects.Result) grid.Table {
	rows := func(yield func([]grid.Cell) bool) {
		for i := range r.URLs {
			u := &r.URLs[i]
			if u.Suggestion != "" && !yield([]grid.Cell{grid.Text(u.URL), grid.Text(u.Suggestion), confidenceCell(u)}) {
				return
			}
		}
	}
	return grid.Table{Title: words.New("redirects.sheet.suggestions"), Columns: columns("from", "to", "confidence"), Rows: rows}
}
