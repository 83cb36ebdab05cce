package render

import (
	"bufio"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// markdownWriter writes a ticket for each action. A ticket can be pasted without the rest.
type markdownWriter struct {
	localizer
	out  *bufio.Writer
	opts Options
}

func writeMarkdown(out *bufio.Writer, r *report.Report, opts Options) {
	w := markdownWriter{localizer{opts.Lang}, out, opts}
	for _, s := range sitesOf(r) {
		conclusion := w.conclusion(s)
		w.paragraph("# " + w.Say("html.title") + ": " + safetext.MarkdownCode(s.Target.Target))
		w.paragraph("**" + conclusion.label + ".** " + safetext.Markdown(conclusion.Text))
		facts := append([]string{w.contents(s) + " · " + w.result(s)}, w.background(s)...)
		if !opts.Date.IsZero() {
			facts[0] = words.LongDate(opts.Date).In(w.Lang) + " · " + facts[0]
		}
		w.list(facts, safetext.Markdown)
		for n, i := range s.actions() {
			w.ticket(s, i, n+1)
		}
	}
}

func (w markdownWriter) paragraph(text string) { _, _ = w.out.WriteString(text + "\n\n") } // Flush reports the error.

func (w markdownWriter) list(items []string, escape func(string) string) {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = "- " + escape(item)
	}
	w.paragraph(strings.Join(lines, "\n"))
}

func (w markdownWriter) heading(key string) { w.paragraph("### " + w.Say(key)) }

func (w markdownWriter) ticket(s *site, i *issue, number int) {
	w.paragraph("---")
	w.paragraph("## " + w.Say("ticket.title", words.Number("number", number), words.Text("problem", safetext.Markdown(w.headline(i)))))
	w.paragraph(joinNonEmpty(" · ", "**"+w.severity(i.Severity)+"**", w.impact(s, i), safetext.MarkdownCode(i.Rule), w.owner(i.Owner)))
	if why := w.why(i.Rule); why != "" {
		w.heading("ticket.what")
		w.paragraph(safetext.Markdown(why))
	}
	shown, others := i.evidence(w.opts.MaxExamples)
	w.places(s, i, shown, len(others))
	w.examples(s, shown)
	if advice := i.advice(); len(advice) > 0 {
		w.heading("ticket.what-to-do")
		w.list(advice, safetext.Markdown)
	}
	w.heading("ticket.confirm")
	w.paragraph(w.Say("ticket.run", words.Text("rule", safetext.MarkdownCode(i.Rule))))
	w.paragraph(safetext.MarkdownBlock(checkCommand(s, i, w.opts.Flags)))
}

func (w markdownWriter) places(s *site, i *issue, shown []fileEvidence, others int) {
	w.heading("ticket.where")
	places := []string{w.Say("ticket.site") + ": " + safetext.MarkdownCode(s.Target.Target)}
	for _, e := range shown {
		if place := i.placeOf(e.file); place != s.Target.Target {
			places = append(places, joinNonEmpty(": ", safetext.MarkdownCode(place), safetext.Markdown(e.message)))
		}
	}
	if others > 0 {
		places = append(places, w.Say("report.also-in", words.Count(others)))
	}
	w.list(places, func(escaped string) string { return escaped })
}

func (w markdownWriter) examples(s *site, shown []fileEvidence) {
	var lines []string
	for _, e := range shown {
		if len(e.examples) > 0 && len(shown) > 1 {
			lines = append(lines, s.nameOf(e.file))
		}
		for _, example := range e.examples {
			lines = append(lines, w.exampleLines(example)...)
		}
		if e.omitted > 0 {
			lines = append(lines, "  "+w.Say("report.more", words.Count(e.omitted)))
		}
	}
	if len(lines) > 0 {
		w.heading("ticket.examples")
		w.paragraph(safetext.MarkdownBlock(lines...))
	}
}

func (w markdownWriter) exampleLines(e report.Example) []string {
	x := printableExcerpt(e)
	shown, place := x.Before+x.Fault+x.After, ""
	if e.Line > 0 {
		place = w.Say("ticket.line", words.Text("position", position(e)))
	}
	lines := []string{"  " + joinNonEmpty("  ", place, shown)}
	if e.Note != "" {
		lines = append(lines, "    "+e.Note)
	}
	if page := pageIfNotShown(e, shown); page != "" {
		lines = append(lines, "    "+w.Say("report.on-page", words.Text("page", page)))
	}
	return lines
}

// checkCommand is the command that confirms a repair. It has the flag that is needed to find the
// issue. It never takes a sample, because a new sample could miss the faulty pages.
func checkCommand(s *site, i *issue, flags []string) string {
	command := slices.Concat([]string{toolName, "check", safetext.ShellTarget(s.Target.Target)}, flags)
	switch catalogue.Of(i.Rule).Evidence {
	case catalogue.InLinks:
		command = append(command, "--crawl")
	case catalogue.InPage:
		command = append(command, "--pages")
	default:
	}
	return strings.Join(command, " ")
}
