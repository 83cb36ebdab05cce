package source

import (
	"path"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/date"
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
		return tidy.IsPath(cell) && !isDate(cell)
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

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" })
}

// isRemark knows comments, code fences and the line that tells Excel the separator.
func isRemark(cells []string) bool {
	first := cells[0]
	if first == "" || first[0] == 'h' {
		return false
	}
	return (first == "#" || strings.HasPrefix(first, "# ") || strings.HasPrefix(first, "##") || strings.HasPrefix(first, "// ")) && isBlank(cells[1:]) ||
		strings.HasPrefix(first, "```") || strings.HasPrefix(first, "sep=") && len(first) <= len("sep=;")
}

// isNothing knows how databases and people write an empty cell.
func isNothing(cell string) bool {
	if len(cell) > len("undefined") {
		return false
	}
	switch strings.ToLower(cell) {
	case "", "-", "—", "–", "null", `\n`, "none", "nan", "nat", "n/a", "na", "n/d", "nd", "undefined":
		return true
	}
	return false
}
