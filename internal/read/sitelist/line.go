package sitelist

import (
	"slices"
	"strings"
	"unicode"

	"github.com/sitemapctl/sitemapctl/internal/read/table"
)

// mark replaces each address while a line is split into cells, so that no address is cut. Cleaned text never contains it.
const mark = "\x00"

// line is a line of the list, taken apart.
type line struct {
	found []found
	// cells have a mark in place of each of found.
	cells []string
}

var (
	// bullet matches what a list or a quoted message puts before a line.
	bullet = lazyPattern(`^(?:[ >*•·◦▪●‣–—+#✓✔☐-]|\[[ xX]\]|\(?(?:\d{1,4}|[a-z])(?:\)|\.-|\. ))*`)
	// gluedNumber matches the "1." of "1.www.example.com". In "1.example.com" it is part of the host.
	gluedNumber = lazyPattern(`^\d{1,4}\.(https?:|www\.)`)
)

func splitLine(text string, nameColumn int) line {
	text = gluedNumber().ReplaceAllString(bullet().ReplaceAllString(text, ""), "$1")
	var l line
	var marked strings.Builder
	for {
		from, to, f, isAddress := nextAddress(text)
		if to == 0 {
			break
		}
		if isAddress {
			marked.WriteString(text[:from] + mark)
			l.found = append(l.found, f)
		} else {
			marked.WriteString(text[:to])
		}
		text = text[to:]
	}
	l.cells = splitCells(marked.String() + text)
	l.restoreNames(nameColumn)
	return l
}

// splitCells divides a line into cells. A comma counts as a separator only if the line does not seem to be a sentence.
func splitCells(text string) []string {
	for _, separator := range "\t;|" {
		if cells := splitAt(text, separator); len(cells) > 1 {
			return cells
		}
	}
	if cells := splitAt(text, ','); slices.Contains(cells, mark) || !strings.Contains(text, mark) {
		return cells
	}
	return []string{strings.TrimSpace(text)}
}

func splitAt(text string, separator rune) (cells []string) {
	hasPairedQuotes := strings.Count(text, `"`)%2 == 0
	from, quoted := 0, false
	for i, c := range text + string(separator) {
		if c == '"' && hasPairedQuotes {
			quoted = !quoted
		}
		if c == separator && !quoted {
			cells = append(cells, unquote(strings.TrimSpace(text[from:i])))
			from = i + 1
		}
	}
	return cells
}

func unquote(cell string) string {
	if len(cell) < 2 || cell[0] != '"' || cell[len(cell)-1] != '"' {
		return cell
	}
	return strings.TrimSpace(strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`))
}

// restoreNames turns back into text what only looks like an address: the host in a
// name such as "Muebles.com S.L.", when another cell has nothing but the site.
func (l *line) restoreNames(nameColumn int) {
	siteColumn, next := -1, 0
	for i, cell := range l.cells {
		if cell == mark && i != nameColumn && l.found[next].problem == "" {
			siteColumn = i
		}
		next += strings.Count(cell, mark)
	}
	if siteColumn < 0 {
		return
	}
	var kept []found
	rest := l.found
	for i, cell := range l.cells {
		own := rest[:strings.Count(cell, mark)]
		rest = rest[len(own):]
		isName := i == nameColumn || isProperName(strings.ReplaceAll(cell, mark, "")) && !strings.ContainsAny(cell, nameEnds)
		if len(own) == 1 && isName && own[0].problem == "" && !strings.Contains(own[0].written, "/") {
			l.cells[i] = strings.Replace(cell, mark, own[0].written, 1)
		} else {
			kept = append(kept, own...)
		}
	}
	l.found = kept
}

var (
	nameHeadings = strings.Fields(`name nombre client cliente clients clientes customer company empresa negocio business brand marca
		proyecto project razonsocial clientname sitename nombredelcliente nombrecliente nombredelsitio`)
	siteHeadings = strings.Fields(`web webs url urls site sites website websites sitio sitios sitioweb paginaweb pagina
		domain domains dominio dominios address direccion sitemap link enlace`)
)

// heading reports whether the line names the columns, and which of them holds names.
func (l *line) heading() (nameColumn int, isHeading bool) {
	among := func(headings []string) int {
		return slices.IndexFunc(l.cells, func(cell string) bool { return slices.Contains(headings, table.Fold(cell)) })
	}
	nameColumn, siteColumn := among(nameHeadings), among(siteHeadings)
	return nameColumn, siteColumn >= 0 || nameColumn >= 0 && len(l.cells) == 1
}

func startsInLowerCase(word string) bool {
	return strings.IndexFunc(word, unicode.IsLower) == 0
}
