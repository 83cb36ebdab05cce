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
	// maxNamedFiles is how many files of an issue are named.
	maxNamedFiles = 3
)

func (w textWriter) issue(s *site, i *issue) {
	labelStyle, headlineStyle, textStyle := severityStyle(i.Severity), bold, plain
	tags := nonEmpty(i.Rule, w.affectedEngines(i.Finding, s.engines))
	if i.Known {
		tags = append(tags, w.Say("report.known"))
	}
	quiet := i.Known || i.Severity == report.Note
	if quiet {
		labelStyle, headlineStyle, textStyle = faint, plain, faint
	}
	w.wrap(2, bodyIndent, span{labelStyle, w.severity(i.Severity)}, span{headlineStyle, "  " + w.headline(i)},
		span{faint, columnGap + strings.Join(tags, " · ")})

	first := i.perFile[0].file
	switch {
	case i.Severity == report.Note && first.Format == report.Robots: // The message names robots.txt already.
	case i.concernsSite():
	case len(i.perFile) > 1:
		w.wrap(bodyIndent, bodyIndent, span{cyan, first.Source}, span{textStyle, ": " + i.Message})
	case len(s.sitemaps) != 1 || s.sitemaps[0] != first:
		w.line(bodyIndent, span{cyan, first.Source})
	}
	if quiet {
		w.distinctValues(i.Finding)
	} else {
		w.examples(i.Finding)
	}
	if len(i.perFile) > 1 && i.Severity != report.Note {
		w.wrap(bodyIndent, bodyIndent, span{faint, w.otherFiles(s, i.perFile[1:])})
	}
	if i.Help != "" {
		w.wrap(bodyIndent, bodyIndent, span{textStyle, i.Help})
	}
}

func (w textWriter) otherFiles(s *site, others []fileFinding) string {
	var names []string
	for i, other := range others {
		if i == maxNamedFiles-1 && len(others) > maxNamedFiles {
			names = append(names, w.Say("report.more-files", words.Count(len(others)-i)))
			break
		}
		names = append(names, s.nameOf(other.file))
	}
	return w.Say("report.also-in", words.Text("files", w.List(names)))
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

func (m margin) label(position string) span { return span{faint, padLeft(position, int(m)) + " │ "} }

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

func (w textWriter) examples(f *report.Finding) {
	m, faultStyle := marginOf(f.Examples), severityStyle(f.Severity)
	for n, e := range f.Examples {
		x := printableExcerpt(e)
		if x == (report.Excerpt{}) {
			w.line(bodyIndent, m.label(position(e)), span{faint, cmp.Or(e.Note, w.Say("report.blank"))})
			continue
		}
		carets := e.Excerpt != nil && (n == 0 || !faultIsWholeValue(x))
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
		line := []span{m.label(position(e)), {plain, x.Before}, {faultStyle, x.Fault}, {plain, x.After}}
		if carets {
			w.line(bodyIndent, line...)
			pointer := padRight("", displayWidth(x.Before)) + strings.Repeat("^", max(1, displayWidth(x.Fault)))
			w.line(bodyIndent, m.label(""), span{faultStyle, pointer}, span{plain, takeNote(pointer)})
		} else {
			w.line(bodyIndent, append(line, span{faint, takeNote(shown)})...)
		}
		w.exampleNote(m, note)
		if page := pageIfNotShown(e, shown); page != "" {
			w.exampleNote(m, w.Say("report.on-page", words.Text("page", page)))
		}
	}
	w.omittedExamples(m, f)
}

// distinctValues writes each distinct value of the examples once. Notes and known
// issues get this short form.
func (w textWriter) distinctValues(f *report.Finding) {
	m := marginOf(f.Examples)
	seen := map[string]bool{"": true}
	for _, e := range f.Examples {
		if !seen[e.Value] {
			seen[e.Value] = true
			w.line(bodyIndent, m.label(position(e)), span{faint, e.Value})
			w.exampleNote(m, e.Note)
		}
	}
}

// exampleNote writes a remark under an example.
func (w textWriter) exampleNote(m margin, text string) {
	if text != "" {
		w.wrap(bodyIndent, bodyIndent+m.width()+2, m.label(""), span{faint, "└ " + text})
	}
}

// omittedExamples says how many occurrences are not shown.
func (w textWriter) omittedExamples(m margin, f *report.Finding) {
	if more := f.Count - len(f.Examples); more > 0 && len(f.Examples) > 0 {
		w.line(bodyIndent, m.label(""), span{faint, w.Say("report.more", words.Count(more))})
	}
}
