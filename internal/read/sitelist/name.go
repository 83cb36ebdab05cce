package sitelist

import (
	"slices"
	"strings"
	"unicode"

	"github.com/sitemapctl/sitemapctl/internal/read/table"
)

const (
	// nameEnds separate a name from an address in one cell, as in "Bakery: x" and "x (Bakery)".
	nameEnds = ":-–—→=<>()[]"
	// maxNameWords tells a name from a sentence.
	maxNameWords = 8
)

var (
	statusWords = strings.Fields(`active inactive activo activa inactivo inactiva yes no si ok true false alta baja
		pending pendiente paused pausado x`)
	smallWords = strings.Fields("de del la las el los y e en of the and")
)

// name is the name that the line gives to its site. A line of several sites has one only under a heading.
func (l *line) name(nameColumn int) string {
	if 0 <= nameColumn && nameColumn < len(l.cells) && len(l.cells) > 1 && !strings.Contains(l.cells[nameColumn], mark) {
		if cell := l.cells[nameColumn]; !table.MeansEmpty(cell) {
			return shorten(cell)
		}
		return ""
	}
	column := l.columnOfOnlySite()
	if column < 0 {
		return ""
	}
	if name := nameInCell(l.cells[column]); name != "" {
		return shorten(name)
	}
	before := slices.Clone(l.cells[:column])
	slices.Reverse(before)
	neighbours := slices.Concat(before, l.cells[column+1:])
	if i := slices.IndexFunc(neighbours, func(cell string) bool { return mayBeName(cell) && !looksLikePassword(cell) }); i >= 0 {
		return shorten(neighbours[i])
	}
	return ""
}

// columnOfOnlySite is -1 unless the line has exactly one site.
func (l *line) columnOfOnlySite() int {
	column, key, next := -1, "", 0
	for i, cell := range l.cells {
		for range strings.Count(cell, mark) {
			f := l.found[next]
			next++
			switch {
			case f.problem != "":
			case column < 0:
				column, key = i, f.key
			case f.key != key:
				return -1
			}
		}
	}
	return column
}

// nameInCell looks before the cell's addresses, and then after them.
func nameInCell(cell string) string {
	before, _, _ := strings.Cut(cell, mark)
	after := cell[strings.LastIndex(cell, mark)+len(mark):]
	for _, side := range [...]string{before, after} {
		side = strings.Trim(side, ` ,;*_"'“”«»`+"`")
		name := strings.TrimLeft(strings.Trim(side, nameEnds+` *_"“”«»`), ". ")
		if strings.Count(name, "(") > strings.Count(name, ")") {
			name += ")"
		}
		isSetApart := name != side && !startsInLowerCase(name) && len(strings.Fields(name)) <= maxNameWords/2
		if mayBeName(name) && (isSetApart || isProperName(name)) {
			return name
		}
	}
	return ""
}

func mayBeName(cell string) bool {
	folded := table.Fold(cell)
	return strings.ContainsFunc(cell, unicode.IsLetter) && !strings.Contains(cell, mark) && !table.MeansEmpty(cell) &&
		!slices.Contains(statusWords, folded) && !slices.Contains(siteHeadings, folded) && len(strings.Fields(cell)) <= 2*maxNameWords
}

// isProperName reports whether text is a few words with capitals, as in "Casa de la Miel".
func isProperName(text string) bool {
	all := strings.Fields(text)
	return strings.ContainsFunc(text, unicode.IsLetter) && len(all) <= maxNameWords && !startsInLowerCase(all[0]) &&
		!slices.ContainsFunc(all, func(word string) bool { return startsInLowerCase(word) && !slices.Contains(smallWords, word) })
}
