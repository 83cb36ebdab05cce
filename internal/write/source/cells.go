package source

import (
	"path"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/table"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
)

func isAbsolute(cell string) bool {
	_, problem := weburl.Parse(cell)
	return problem == weburl.None
}

// isAddress reports whether a cell is a URL or a path, or tries to be.
func isAddress(cell string) bool {
	switch _, problem := weburl.Parse(cell); problem {
	case weburl.None, weburl.NoScheme, weburl.SchemeTypo, weburl.NoHost, weburl.BadHost, weburl.BadPort:
		return true
	case weburl.Relative:
		return weburl.IsPath(cell) && !isDate(cell)
	default:
		return false
	}
}

func isImage(address string) bool {
	address, _, _ = strings.Cut(address, "?")
	return slices.Contains([]string{".jpg", ".jpeg", ".png", ".gif", ".webp", ".avif", ".svg"}, strings.ToLower(path.Ext(address)))
}

func isDate(cell string) bool {
	_, problem := date.Read(cell, date.UnknownOrder)
	return (problem == date.None || problem == date.Ambiguous) && strings.ContainsAny(cell, "-/. ")
}

func isChangeFreq(cell string) bool {
	_, ok := tidy.ChangeFreq(cell)
	return ok
}

// isPriority asks for a decimal point, since a column of ones could be anything.
func isPriority(cell string) bool {
	_, ok := tidy.Priority(cell)
	return ok && len(cell) > 2 && strings.ContainsAny(cell, ".,")
}

// isFilled accepts any cell that has a value. A column that is headed as URLs but holds
// none is then still chosen, and its rows are reported as bad.
func isFilled(cell string) bool { return cell != "" }

// onlyColumn is the position of the one column in which most values pass the test, or 0.
func onlyColumn(rows []table.Row, width int, test func(string) bool) int {
	position := 0
	for column := range width {
		passing := countCells(rows, column, test)
		if passing == 0 || 2*passing < len(rows)-countCells(rows, column, table.MeansEmpty) {
			continue
		}
		if position != 0 {
			return 0
		}
		position = column + 1
	}
	return position
}

// countCells is how many cells of a column, counted from 0, pass the test.
func countCells(rows []table.Row, column int, test func(string) bool) int {
	passing := 0
	for i := range rows {
		if test(rows[i].Cell(column)) && !rows[i].IsUncomputed(column) {
			passing++
		}
	}
	return passing
}

// countAddresses is countCells for a column of URLs, where a hyperlink stands for its cell and a formula may become anything.
func countAddresses(rows []table.Row, column int, test func(string) bool) int {
	passing := 0
	for i := range rows {
		if test(rows[i].Address(column)) || rows[i].IsUncomputed(column) {
			passing++
		}
	}
	return passing
}
