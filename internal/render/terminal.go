package render

import (
	"bufio"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/report"
)

// style is the parameters of an ANSI colour sequence.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
	cyan   style = "36"
)

func severityStyle(s report.Severity) style {
	switch s {
	case report.Error:
		return red
	case report.Warning:
		return yellow
	case report.Note:
		return faint
	}
	return green
}

func statusStyle(s report.Status) style {
	switch s {
	case report.Accepted:
		return green
	case report.Partial, report.Stopped:
		return yellow
	case report.Rejected:
		return red
	default:
		return bold
	}
}

// span is text in one style. The terminal escapes it.
type span struct {
	style style
	text  string
}

// terminal writes lines of spans.
type terminal struct {
	out   *bufio.Writer
	color bool
	// width is where prose wraps, or 0.
	width int
}

// line writes spans on one line, however long: a command must survive being copied.
func (t terminal) line(indent int, spans ...span) {
	t.put(strings.Repeat(" ", indent))
	for _, s := range harmless(spans) {
		t.paint(s.style, s.text)
	}
	t.blank()
}

// harmless escapes the spans of a line.
func harmless(spans []span) []span {
	for i := range spans {
		spans[i].text = safetext.Line(spans[i].text)
	}
	if len(spans) > 0 && isCommand(spans[0].text) {
		spans[0].text = strings.Replace(spans[0].text, ":", `\x3a`, 1)
	}
	return spans
}

// isCommand reports whether GitHub Actions would obey a line that begins with s.
func isCommand(s string) bool { return strings.HasPrefix(strings.TrimSpace(s), "::") }

func (t terminal) blank() { t.put("\n") }

// prose writes spans wrapped between words, with later lines indented by hang.
// A word wider than the terminal, such as a URL, stays whole.
func (t terminal) prose(indent, hang int, spans ...span) {
	if t.width == 0 {
		t.line(indent, spans...)
		return
	}
	t.put(strings.Repeat(" ", indent))
	column, gap := indent, 0
	for _, s := range harmless(spans) {
		var run strings.Builder
		for i, word := range strings.Split(s.text, " ") {
			if i > 0 {
				gap++
			}
			if word == "" {
				continue
			}
			if gap > 0 && column > hang && column+gap+cells(word) > t.width && !isCommand(word) {
				t.paint(s.style, run.String())
				run.Reset()
				t.put("\n" + strings.Repeat(" ", hang))
				column, gap = hang, 0
			}
			run.WriteString(strings.Repeat(" ", gap) + word)
			column, gap = column+gap+cells(word), 0
		}
		t.paint(s.style, run.String())
	}
	t.blank()
}

func (t terminal) paint(s style, text string) {
	if t.color && s != plain && text != "" {
		text = "\x1b[" + string(s) + "m" + text + "\x1b[0m"
	}
	t.put(text)
}

func (t terminal) put(text string) { _, _ = t.out.WriteString(text) } // Flush reports it

// ruler ignores the locale, so that the same input gives the same bytes.
var ruler = runewidth.Condition{StrictEmojiNeutral: true}

// cells is how wide s is in a terminal.
func cells(s string) int { return ruler.StringWidth(s) }

func padRight(s string, width int) string { return s + strings.Repeat(" ", max(0, width-cells(s))) }
func padLeft(s string, width int) string  { return strings.Repeat(" ", max(0, width-cells(s))) + s }
