package render

import (
	"cmp"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

const (
	// body is the indent of all that stands under an issue's headline.
	body = 4
	// pipeWidth bounds an excerpt where there is no terminal to measure.
	pipeWidth = 140
	// namedFiles is how many files of an issue are named.
	namedFiles = 3
)

func (w textWriter) issue(s *site, i *issue) {
	label, headline, prose := severityStyle(i.Severity), bold, plain
	tags := said(i.Rule, w.scope(i.Finding, s.engines))
	if i.Known {
		tags = append(tags, w.Say("report.known"))
	}
	quiet := i.Known || i.Severity == report.Note
	if quiet {
		label, headline, prose = faint, plain, faint
	}
	w.prose(2, body, span{label, w.severity(i.Severity)}, span{headline, "  " + w.headline(i)},
		span{faint, gutter + strings.Join(tags, " · ")})

	first := i.sightings[0].file
	switch {
	case i.Severity == report.Note && first.Format == report.Robots: // its message says where
	case i.isOfSite():
	case len(i.sightings) > 1:
		w.prose(body, body, span{cyan, first.Source}, span{prose, ": " + i.Message})
	case len(s.sitemaps) != 1 || s.sitemaps[0] != first:
		w.line(body, span{cyan, first.Source})
	}
	if quiet {
		w.values(i.Finding)
	} else {
		w.examples(i.Finding)
	}
	if len(i.sightings) > 1 && i.Severity != report.Note {
		w.prose(body, body, span{faint, w.otherFiles(s, i.sightings[1:])})
	}
	if i.Help != "" {
		w.prose(body, body, span{prose, i.Help})
	}
}

func (w textWriter) otherFiles(s *site, others []sighting) string {
	var names []string
	for i, other := range others {
		if i == namedFiles-1 && len(others) > namedFiles {
			names = append(names, w.Say("report.more-files", words.Count(len(others)-i)))
			break
		}
		names = append(names, s.nameOf(other.file))
	}
	return w.Say("report.also-in", words.Text("files", w.List(names)))
}

// margin is the column of positions to the left of excerpts.
type margin int

func marginOf(examples []report.Example) margin {
	width := 0
	for _, e := range examples {
		width = max(width, len(position(e)))
	}
	return margin(width)
}

func (m margin) with(position string) span { return span{faint, padLeft(position, int(m)) + " │ "} }

// width counts the bar by hand: measuring it would build a 2 MB table in every run.
func (m margin) width() int { return int(m) + len(" | ") }

// room is how many cells are left for an excerpt.
func (w textWriter) room(m margin) int {
	width := w.width
	if width == 0 {
		width = pipeWidth
	}
	return max(width-body-m.width(), narrowest/2)
}

func (w textWriter) examples(f *report.Finding) {
	m, mark := marginOf(f.Examples), severityStyle(f.Severity)
	for n, e := range f.Examples {
		x := readable(e)
		if x == (report.Excerpt{}) {
			w.line(body, m.with(position(e)), span{faint, cmp.Or(e.Note, w.Say("report.blank"))})
			continue
		}
		carets := e.Excerpt != nil && (n == 0 || !wholeValue(x))
		if e.Excerpt != nil {
			x = fit(x, w.room(m))
		}
		shown, note := x.Before+x.Fault+x.After, e.Note
		// beside takes the note, if there is room for it after text.
		beside := func(text string) (taken string) {
			if note != "" && cells(text+"  "+note) <= w.room(m) {
				taken, note = "  "+note, ""
			}
			return taken
		}
		line := []span{m.with(position(e)), {plain, x.Before}, {mark, x.Fault}, {plain, x.After}}
		if carets {
			w.line(body, line...)
			pointer := padRight("", cells(x.Before)) + strings.Repeat("^", max(1, cells(x.Fault)))
			w.line(body, m.with(""), span{mark, pointer}, span{plain, beside(pointer)})
		} else {
			w.line(body, append(line, span{faint, beside(shown)})...)
		}
		w.aside(m, note)
		if page := unseenPage(e, shown); page != "" {
			w.aside(m, w.Say("report.on-page", words.Text("page", page)))
		}
	}
	w.rest(m, f)
}

// values is the quiet form of examples: each distinct value once.
func (w textWriter) values(f *report.Finding) {
	m := marginOf(f.Examples)
	seen := map[string]bool{"": true}
	for _, e := range f.Examples {
		if !seen[e.Value] {
			seen[e.Value] = true
			w.line(body, m.with(position(e)), span{faint, e.Value})
			w.aside(m, e.Note)
		}
	}
}

// aside says something of the example above it.
func (w textWriter) aside(m margin, text string) {
	if text != "" {
		w.prose(body, body+m.width()+2, m.with(""), span{faint, "└ " + text})
	}
}

// rest says how many occurrences are not shown.
func (w textWriter) rest(m margin, f *report.Finding) {
	if more := f.Count - len(f.Examples); more > 0 && len(f.Examples) > 0 {
		w.line(body, m.with(""), span{faint, w.Say("report.more", words.Count(more))})
	}
}
