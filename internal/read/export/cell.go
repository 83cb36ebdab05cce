package export

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/table"
)

// isAddress is true for whatever was meant as a whole URL, valid or not.
func isAddress(cell string) bool {
	scheme, _, found := strings.Cut(cell, "://")
	return found && scheme != "" && strings.Trim(strings.ToLower(scheme), "abcdefghijklmnopqrstuvwxyz-") == ""
}

func isEmpty(cell string) bool { return table.MeansEmpty(cell) || strings.EqualFold(cell, "н/д") }

// wholeNumber matches 1234 and 1.234, and 73.0 or 1,234.00 as a spreadsheet writes them.
var wholeNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d{1,3}(?:[.,]\d{2,3})*[.,]\d{3}|\d{1,12})(?:[.,]0{1,2})?$`)
})

// parseCount reads a number that cannot have a fraction, so that 1.234 has only one meaning.
func parseCount(cell string) (int, bool) {
	parts := wholeNumber().FindStringSubmatch(withoutSpaces(cell))
	if parts == nil || strings.HasPrefix(parts[1], "0.") || strings.HasPrefix(parts[1], "0,") {
		return 0, false
	}
	count, err := strconv.ParseInt(strings.NewReplacer(".", "", ",", "").Replace(parts[1]), 10, 40)
	return int(count), err == nil
}

// parseDecimal reads 3.2 or 3,2, and gives a percentage as a fraction.
func parseDecimal(cell string) (float64, bool) {
	number := strings.Trim(withoutSpaces(cell), "%")
	if strings.Trim(number, "0123456789.,-+E") != "" {
		return 0, false
	}
	value, err := strconv.ParseFloat(strings.Replace(number, ",", ".", 1), 64)
	if strings.Contains(cell, "%") {
		value /= 100
	}
	return value, err == nil
}

// withoutSpaces also drops the apostrophes that group digits, or that mark a cell as text.
func withoutSpaces(cell string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '\'' || r == '’' {
			return -1
		}
		return r
	}, cell)
}

func isCount(cell string) bool {
	_, ok := parseCount(cell)
	return ok
}

func isNumber(cell string) bool {
	_, ok := parseDecimal(cell)
	return ok || isCount(cell)
}

// isHTTPStatus knows the statuses that crawlers commonly get, and Yandex's 0 for no answer.
func isHTTPStatus(cell string) bool {
	status, ok := parseCount(cell)
	return ok && slices.Contains([]int{0, 200, 204, 301, 302, 303, 304, 307, 308, 400, 401, 403, 404, 410, 429, 500, 502, 503, 504}, status)
}

// parseDay reads a date as it was downloaded, or as a spreadsheet saved it again.
func parseDay(from *table.Table, cell string, order date.Order) (date.Value, date.Problem) {
	// A spreadsheet may have saved the date as a day number. 25569 is 1970, which means never, and the range is 2009 to 2064.
	if number, ok := parseDecimal(cell); ok && (number == 25569 || number > 40_000 && number < 60_000) {
		cell = from.ConvertDayNumber(cell)
	}
	standard, problem := date.Read(cell, order)
	if problem != date.None {
		return date.Value{}, problem
	}
	value, problem := date.ParseW3C(standard)
	if value.Precision < date.Day {
		return date.Value{}, date.OtherFormat
	}
	return value, problem
}

// mentions reports whether text has one of the stems, whatever its case, accents and punctuation.
func mentions(text string, stems ...string) bool {
	folded := table.Fold(text)
	return slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(folded, table.Fold(stem)) })
}

// isOneOf is like mentions, for the whole of text.
func isOneOf(text string, names ...string) bool {
	folded := table.Fold(text)
	return slices.ContainsFunc(names, func(name string) bool { return folded == table.Fold(name) })
}
