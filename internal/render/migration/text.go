package migration

import (
	"io"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/compare/redirects"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// These are the most patterns that the text shows of a fault, the most URLs of a pattern, and the most URLs that have no pattern.
const textGroups, textExamples, textLoose = 8, 3, 10

// textWriter writes one result as text.
type textWriter struct {
	render.Printer
	lang    words.Lang
	summary redirects.Summary
	// leftOut says that some URL was not shown.
	leftOut bool
}

func writeText(w io.Writer, r *redirects.Result, opts render.Options) error {
	t := &textWriter{Printer: render.NewPrinter(w, opts), lang: opts.Lang, summary: r.Summary()}
	t.Wrap(0, 0, render.Colored(toneOf(r, t.summary), conclusionOf(r, t.summary).In(t.lang)+"."))
	for _, remark := range r.Remarks {
		t.Wrap(0, 0, render.Plain(remark.In(t.lang)))
	}
	for _, fault := range r.Faults() {
		t.fault(fault)
	}
	t.closing()
	return t.Flush()
}

func (t *textWriter) fault(f redirects.Fault) {
	level := f.Level
	t.BlankLine()
	t.Wrap(0, 2, render.Colored(level, levelLabel(level).In(t.lang)),
		render.Bold(" "+faultText(f.Outcome, f.Cause, "title").In(t.lang)),
		render.Plain(": "+sizeOf(f.Tally, t.summary.All).In(t.lang)), render.Faint(" ["+string(f.Outcome)+"]"))
	shown := f.Groups[:min(len(f.Groups), textGroups)]
	rest := f.URLs
	for _, g := range shown {
		t.group(g, len(f.Groups) > 1)
		rest -= g.URLs
	}
	t.more(2, rest)
	t.Wrap(2, 2, render.Plain(faultText(f.Outcome, f.Cause, "remedy").In(t.lang)))
}

func (t *textWriter) group(g redirects.Group, hasOthers bool) {
	indent, most := 2, textLoose
	if g.Pattern != "" || hasOthers {
		t.Line(indent, render.Bold(safetext.Readable(patternLine(g, t.lang))), render.Plain("  ("+sizeOf(g.Tally, t.summary.All).In(t.lang)+")"))
		indent += 2
	}
	if g.Pattern != "" {
		most = textExamples
	}
	// The words "and 1 more" would take a line too, so the last URL is shown instead.
	if len(g.Members) == most+1 {
		most++
	}
	for _, u := range g.Members[:min(len(g.Members), most)] {
		spans := []render.Span{render.Plain(safetext.Readable(strings.TrimSpace(u.URL + " " + wayOf(u))))}
		if t.summary.All.Clicks > 0 {
			spans = append(spans, render.Faint("  ("+t.lang.Say("redirects.clicks", words.Count(u.Clicks))+")"))
		}
		t.Line(indent, spans...)
		for _, note := range notesOf(u, t.lang) {
			t.Line(indent+2, render.Faint(safetext.Readable(note)))
		}
	}
	t.more(indent, len(g.Members)-most)
}

func (t *textWriter) more(indent, count int) {
	if count > 0 {
		t.leftOut = true
		t.Line(indent, render.Faint(t.lang.Say("redirects.more", words.Count(count))))
	}
}

func (t *textWriter) closing() {
	var counts []string
	for _, outcome := range outcomesIn(t.summary) {
		counts = append(counts, outcomeLabel(outcome).In(t.lang)+": "+t.lang.Number(t.summary.ByOutcome[outcome].URLs))
	}
	if len(counts) == 0 {
		return
	}
	t.BlankLine()
	t.Wrap(0, 0, render.Plain(strings.Join(counts, " · ")))
	if t.summary.Suggestions > 0 {
		t.Wrap(0, 0, render.Plain(t.lang.Say("redirects.suggestions", words.Count(t.summary.Suggestions))))
	}
	if t.leftOut {
		t.Wrap(0, 0, render.Faint(t.lang.Say("redirects.see-all")))
	}
}

// outcomesIn lists the outcomes that some URL has: the errors, then the warnings, then the safe ones.
func outcomesIn(s redirects.Summary) []redirects.Outcome {
	var outcomes []redirects.Outcome
	for _, level := range [...]report.Severity{report.Error, report.Warning, ""} {
		for _, outcome := range redirects.Outcomes {
			if s.Levels[outcome] == level && s.ByOutcome[outcome].URLs > 0 {
				outcomes = append(outcomes, outcome)
			}
		}
	}
	return outcomes
}
