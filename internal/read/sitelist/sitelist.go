// Package sitelist reads a list of sites as people paste it: from a spreadsheet, a message or a
// document. A line that cannot be read is skipped, and the others are still read.
package sitelist

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// maxShown is how many characters of a name or a skipped line are kept.
const maxShown = 200

// List is what a text holds, in the order of its lines.
type List struct {
	Sites   []Site
	Skipped []Skipped
}

// Site is one site, however many times the text has it.
type Site struct {
	// URL has a scheme. It keeps a user name and password that were typed in it.
	URL string
	// Name is empty if the text gives none.
	Name string
	// Line is where the site first stands, counted from 1.
	Line int
}

// Skipped is a line, or one address of a line, that gives no new site.
type Skipped struct {
	Line int
	// Text has its passwords masked.
	Text   string
	Reason words.Message
}

type reader struct {
	List
	// places has the index in Sites of each key, and chosen the spelling kept for each site.
	places map[string]int
	chosen []address
	// nameColumn is the column whose heading says that it holds names, or -1.
	nameColumn int
	// secretColumns are those whose headings say that they hold user names or passwords.
	secretColumns []int
}

// Read picks the sites out of text.
func Read(text string) List {
	r := reader{places: map[string]int{}, nameColumn: -1}
	for i, line := range joinQuotedLines(strings.Split(clean(text), "\n")) {
		if strings.ContainsFunc(line, isLetterOrDigit) {
			r.readLine(i+1, line)
		}
	}
	return r.List
}

var bold = lazyPattern(`\B\*\*([\pL\pN][^*\n]*)\*\*`)

// clean leaves one kind of line end and of space, and nothing invisible. It drops Markdown's bold.
func clean(text string) string {
	return norm.NFC.String(strings.Map(func(c rune) rune {
		switch {
		case c == '\t':
			return c
		case strings.ContainsRune("\n\r\v\f\u0085\u2028\u2029", c):
			return '\n'
		case unicode.IsSpace(c):
			return ' '
		case unicode.IsControl(c) || unicode.Is(unicode.Cf, c):
			return -1
		}
		return c
	}, bold().ReplaceAllString(strings.ReplaceAll(text, "\r\n", "\n"), "$1")))
}

var (
	opensCell  = lazyPattern(`(?:^|[\t;,])"[^"]*$`)
	closesCell = lazyPattern(`^[^"]*"(?:[\t;,]|$)`)
)

// joinQuotedLines puts back on its first line a row that has a line break in a cell, and leaves its other lines empty.
func joinQuotedLines(lines []string) []string {
	const mostLines = 10
	for i := 0; i < len(lines); {
		next := lines[i+1 : min(i+mostLines, len(lines))]
		last := -1
		if strings.Count(lines[i], `"`)%2 == 1 && opensCell().MatchString(lines[i]) {
			last = slices.IndexFunc(next, func(line string) bool { return strings.Contains(line, `"`) })
		}
		if last < 0 || !closesCell().MatchString(next[last]) {
			i++
			continue
		}
		lines[i] += " " + strings.Join(next[:last+1], " ")
		clear(next[:last+1])
	}
	return lines
}

func (r *reader) readLine(number int, text string) {
	line := splitLine(text, r.nameColumn)
	if len(line.found) == 0 && r.readHeading(number, text, line) {
		return
	}
	if len(r.secretColumns) > 0 {
		text = withoutColumns(text, r.secretColumns)
		line = splitLine(text, r.nameColumn)
	}
	if len(line.found) == 0 {
		r.skip(number, text, words.New("sitelist.no-address"))
		return
	}
	hasSite := slices.ContainsFunc(line.found, func(f found) bool { return f.problem == "" })
	name := line.name(r.nameColumn)
	isSheetRow := strings.Contains(text, "\t")
	for _, f := range line.found {
		switch {
		case f.problem == "":
			r.add(number, f.address, name)
		case !hasSite || f.problem == badAddress && !isSheetRow:
			r.skip(number, f.written, words.New(string(f.problem)))
		}
	}
}

// readHeading reports whether the line is a heading.
func (r *reader) readHeading(number int, text string, line line) bool {
	nameColumn, isHeading := line.heading()
	secretColumns := line.secretColumns()
	// A row may have a password such as "clave123", so that word alone makes only the first line a heading.
	isFirst := len(r.Sites) == 0 && len(r.secretColumns) == 0
	if !isHeading && (len(secretColumns) == 0 || !isFirst || !strings.ContainsAny(text, "\t;|")) {
		return false
	}
	reason := "sitelist.heading"
	if len(secretColumns) > 0 {
		reason = "sitelist.heading-with-secrets"
	}
	// A lone word, such as the title of a section, leaves the columns as they were.
	if len(line.cells) > 1 {
		r.nameColumn, r.secretColumns = nameColumn, secretColumns
	}
	r.skip(number, text, words.New(reason))
	return true
}

func (r *reader) add(number int, a address, name string) {
	place, known := r.places[a.key]
	if !known {
		r.places[a.key] = len(r.Sites)
		r.Sites = append(r.Sites, Site{URL: a.url, Name: name, Line: number})
		r.chosen = append(r.chosen, a)
		return
	}
	site := &r.Sites[place]
	if a.isBetterThan(r.chosen[place]) {
		r.chosen[place] = a
		site.URL = a.url
	}
	if site.Name == "" {
		site.Name = name
	}
	isTold := len(r.Skipped) > 0 && r.Skipped[len(r.Skipped)-1].Line == number
	if site.Line != number && !isTold {
		r.skip(number, a.written, words.New("sitelist.same-site", words.Number("line", site.Line)))
	}
}

func (r *reader) skip(number int, text string, reason words.Message) {
	r.Skipped = append(r.Skipped, Skipped{Line: number, Text: shorten(weburl.Redact(text)), Reason: reason})
}

func shorten(text string) string {
	letters := []rune(strings.Join(strings.Fields(text), " "))
	if len(letters) > maxShown {
		letters = append(letters[:maxShown-1], '…')
	}
	return string(letters)
}

func isLetterOrDigit(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }
