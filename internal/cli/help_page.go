package cli

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// helpPage lays out the sections of --help.
type helpPage struct {
	lang  words.Lang
	width int
	text  strings.Builder
}

// paragraphs fills text to the page, but leaves an indented paragraph as it is.
func (p *helpPage) paragraphs(text string) {
	filled := strings.Split(text, "\n\n")
	for i, paragraph := range filled {
		if !strings.HasPrefix(paragraph, " ") {
			filled[i] = strings.Join(wrap(paragraph, p.width), "\n")
		}
	}
	p.text.WriteString(strings.Join(filled, "\n\n") + "\n")
}

func (p *helpPage) verbatim(heading, text string) {
	fmt.Fprintf(&p.text, "\n%s\n", p.lang.Say(heading))
	for line := range strings.SplitSeq(text, "\n") {
		p.text.WriteString(strings.TrimRight("  "+line, " ") + "\n")
	}
}

func (p *helpPage) table(heading string, rows []helpRow) {
	if len(rows) == 0 {
		return
	}
	const margins, leastRoom = 4, 30
	termWidth := 0
	for _, row := range rows {
		termWidth = max(termWidth, utf8.RuneCountInString(row.term))
	}
	fmt.Fprintf(&p.text, "\n%s\n", p.lang.Say(heading))
	for _, row := range rows {
		for _, line := range wrap(row.meaning, max(p.width-termWidth-margins, leastRoom)) {
			fmt.Fprintf(&p.text, "  %-*s  %s\n", termWidth, row.term, line)
			row.term = ""
		}
	}
}

func wrap(text string, width int) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && utf8.RuneCountInString(lines[last]+word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

func (a *app) newHelpPage() *helpPage {
	const usualWidth, mostWidth = 80, 100
	page := &helpPage{lang: a.lang, width: usualWidth}
	if width := terminalWidth(a.stdout); width > 0 {
		page.width = min(width, mostWidth)
	}
	return page
}
