package render

import (
	"cmp"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

const (
	// bodyIndent is the indent of all that stands under an issue's headline.
	bodyIndent = 4
	// pipeWidth is the line width that excerpts are cut to when the output is not a terminal.
	pipeWidth = 140
)

func (w textWriter) issue(s *site, i *issue) {
	labelStyle, headlineStyle, textStyle := severityStyle(i.Severity), bold, plain
	tags := nonEmpty(i.Rule, w.spread(i), w.affectedEngines(i.Finding, s.engines))
	if i.Known {
		tags = append(tags, w.Say("report.known"))
	}
	quiet := i.Known || i.Severity == report.Note
	if quiet {
		labelStyle, headlineStyle, textStyle = faint, plain, faint
	}
	w.Wrap(2, bodyIndent, Span{labelStyle, w.severity(i.Severity)}, Span{headlineStyle, "  " + w.headline(i)},
		Span{faint, columnGap + strings.Join(tags, " · ")})

	shown, others := i.evidence(w.maxExamples)
	seen := map[string]bool{"": true}
	for n, e := range shown {
		if !quiet {
			w.source(s, i, e)
			w.examples(e, severityStyle(i.Severity), n == 0)
		} else if examples := unseenValues(e.examples, seen); n == 0 || len(examples) > 0 {
			w.source(s, i, e)
			w.values(examples)
		}
	}
	if len(others) > 0 && !quiet {
		w.Wrap(bodyIndent, bodyIndent, Span{faint, w.Say("report.also-in", words.Count(len(others))) + " " + w.Say("report.all-examples")})
	}
	for _, help := range i.advice() {
		w.Wrap(bodyIndent, bodyIndent, Span{textStyle, help})
	}
}

// source names the file that the next examples come from, unless that goes without saying.
func (w textWriter) source(s *site, i *issue, e fileEvidence) {
	switch {
	case i.Severity == report.Note && e.file.Format == report.Robots: // The message names robots.txt already.
	case i.concernsSite():
	case e.message != "":
		w.Wrap(bodyIndent, bodyIndent, Span{cyan, readableSource(e.file)}, Span{plain, ": " + e.message})
	case len(s.sitemaps) != 1 || s.sitemaps[0] != e.file:
		w.Line(bodyIndent, Span{cyan, readableSource(e.file)})
	}
}

// margin is the width of the column of positions to the left of excerpts.
type margin int

func marginOf(examples []report.Example) margin {
	width := 0
	for _, e := range examples {
		width = max(width, len(position(e)))
	}
	return margin(width)
}

func (m margin) label(position string) Span { return Span{faint, padLeft(position, int(m)) + " │ "} }

// width includes the separator. It does not call displayWidth, which would build a 2
// MB table in every run.
func (m margin) width() int { return int(m) + len(" | ") }

// excerptWidth is how many cells are left for an excerpt.
func (w textWriter) excerptWidth(m margin) int {
	width := w.width
	if width == 0 {
		width = pipeWidth
	}
	return max(width-bodyIndent-m.width(), minWidth/2)
}

// examples points at the fault in the first example of an issue, and wherever it is hard to see.
func (w textWriter) examples(evidence fileEvidence, faultStyle style, isFirstFile bool) {
	m := marginOf(evidence.examples)
	for n, e := range evidence.examples {
		x := printableExcerpt(e)
		if x == (report.Excerpt{}) {
			w.Line(bodyIndent, m.label(position(e)), Span{faint, cmp.Or(e.Note, w.Say("report.blank"))})
			continue
		}
		carets := e.Excerpt != nil && (isFirstFile && n == 0 || !faultIsWholeValue(x))
		if e.Excerpt != nil {
			x = fitExcerpt(x, w.excerptWidth(m))
		}
		shown, note := x.Before+x.Fault+x.After, e.Note
		// takeNote returns the note and clears it, if it fits on the line after text.
		takeNote := func(text string) (taken string) {
			if note != "" && displayWidth(text+"  "+note) <= w.excerptWidth(m) {
				taken = "  " + note
				note = ""
			}
			return taken
		}
		line := []Span{m.label(position(e)), {plain, x.Before}, {faultStyle, x.Fault}, {plain, x.After}}
		if carets {
			w.Line(bodyIndent, line...)
			pointer := padRight("", displayWidth(x.Before)) + strings.Repeat("^", max(1, displayWidth(x.Fault)))
			w.Line(bodyIndent, m.label(""), Span{faultStyle, pointer}, Span{plain, takeNote(pointer)})
		} else {
			w.Line(bodyIndent, append(line, Span{faint, takeNote(shown)})...)
		}
		w.exampleNote(m, note)
		if page := pageIfNotShown(e, shown); page != "" {
			w.exampleNote(m, w.Say("report.on-page", words.Text("page", page)))
		}
	}
	if evidence.omitted > 0 {
		w.Line(bodyIndent, m.label(""), Span{faint, w.Say("report.more", words.Count(evidence.omitted))})
	}
}

// unseenValues keeps the first example of each value that is not in seen, and adds it there.
func unseenValues(examples []report.Example, seen map[string]bool) []report.Example {
	var kept []report.Example
	for _, e := range examples {
		if !seen[e.Value] {
			seen[e.Value] = true
			kept = append(kept, e)
		}
	}
	return kept
}

// values is the short form of examples, which notes and known issues get.
func (w textWriter) values(examples []report.Example) {
	m := marginOf(examples)
	for _, e := range examples {
		w.Line(bodyIndent, m.label(position(e)), Span{faint, e.Value})
		w.exampleNote(m, e.Note)
	}
}

// exampleNote writes a remark under an example.
func (w textWriter) exampleNote(m margin, text string) {
	if text != "" {
		w.Wrap(bodyIndent, bodyIndent+m.width()+2, m.label(""), Span{faint, "└ " + text})
	}
}
