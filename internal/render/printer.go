package render

import (
	"bufio"
	"io"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
)

// minWidth is the least width to which lines are wrapped. A narrower terminal breaks them itself.
const minWidth = 40

// Printer writes every command's result for a terminal. It escapes, colours and wraps the text.
type Printer struct {
	out   *bufio.Writer
	color bool
	// width is the column at which Wrap breaks lines, or 0 for no wrapping.
	width int
}

// NewPrinter makes a Printer, which must be flushed.
func NewPrinter(w io.Writer, opts Options) Printer {
	p := Printer{out: bufio.NewWriter(w), color: opts.Color}
	if opts.Width > 0 {
		p.width = max(opts.Width, minWidth)
	}
	return p
}

// Flush writes what is buffered, and reports the first write that failed.
func (p Printer) Flush() error { return p.out.Flush() }

// Line writes spans on one line, however long, so that a command can be copied.
func (p Printer) Line(indent int, spans ...Span) {
	p.write(strings.Repeat(" ", indent))
	for _, s := range escapeSpans(spans) {
		p.writeStyled(s.style, s.text)
	}
	p.BlankLine()
}

// escapeSpans escapes control characters, and a leading "::" that GitHub Actions would obey.
func escapeSpans(spans []Span) []Span {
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

// BlankLine ends the current line, or writes an empty one.
func (p Printer) BlankLine() { p.write("\n") }

// Wrap writes spans and breaks lines between words. The lines after the first begin at
// laterIndent. A word wider than the terminal, such as a URL, stays whole.
func (p Printer) Wrap(indent, laterIndent int, spans ...Span) {
	if p.width == 0 {
		p.Line(indent, spans...)
		return
	}
	p.write(strings.Repeat(" ", indent))
	column, gap := indent, 0
	for _, s := range escapeSpans(spans) {
		var run strings.Builder
		for i, word := range strings.Split(s.text, " ") {
			if i > 0 {
				gap++
			}
			if word == "" {
				continue
			}
			if gap > 0 && column > laterIndent && column+gap+displayWidth(word) > p.width && !isCommand(word) {
				p.writeStyled(s.style, run.String())
				run.Reset()
				p.write("\n" + strings.Repeat(" ", laterIndent))
				column, gap = laterIndent, 0
			}
			run.WriteString(strings.Repeat(" ", gap) + word)
			column += gap + displayWidth(word)
			gap = 0
		}
		p.writeStyled(s.style, run.String())
	}
	p.BlankLine()
}

func (p Printer) writeStyled(s style, text string) {
	if p.color && s != plain && text != "" {
		text = "\x1b[" + string(s) + "m" + text + "\x1b[0m"
	}
	p.write(text)
}

func (p Printer) write(text string) { _, _ = p.out.WriteString(text) } // Flush reports the error.

// widthRules ignores the locale, so that the same input gives the same bytes.
var widthRules = runewidth.Condition{StrictEmojiNeutral: true}

// displayWidth is how wide s is in a terminal.
func displayWidth(s string) int { return widthRules.StringWidth(s) }

func padRight(s string, width int) string {
	return s + strings.Repeat(" ", max(0, width-displayWidth(s)))
}
func padLeft(s string, width int) string {
	return strings.Repeat(" ", max(0, width-displayWidth(s))) + s
}
