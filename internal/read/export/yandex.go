package export

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/date"
)

// yandexReasons has the text for each status of a page that is not in search. The downloads and the API name some differently.
var yandexReasons = map[string]string{
	"BAD_QUALITY":            "export.yandex.low-value",
	"LOW_DEMAND":             "export.yandex.low-value",
	"LOW_QUALITY":            "export.yandex.low-value",
	"CLEAN_PARAMS":           "export.yandex.clean-param",
	"DUPLICATE":              "export.yandex.duplicate",
	"HOST_ERROR":             "export.yandex.host-error",
	"HTTP_ERROR":             "export.yandex.http-error",
	"META_NO_INDEX":          "export.yandex.noindex",
	"NO_INDEX":               "export.yandex.noindex",
	"NOT_CANONICAL":          "export.yandex.not-canonical",
	"NOT_MAIN_MIRROR":        "export.yandex.mirror",
	"OTHER":                  "export.yandex.unstated",
	"PARSE_ERROR":            "export.yandex.unreadable",
	"PARSER_ERROR":           "export.yandex.unreadable",
	"REDIRECT_NOTSEARCHABLE": "export.yandex.redirect",
	"ROBOTS_HOST_ERROR":      "export.yandex.robots",
	"ROBOTS_TXT_ERROR":       "export.yandex.robots",
	"ROBOTS_URL_ERROR":       "export.yandex.robots",
	"UNKNOWN_URL":            "export.yandex.unknown",
}

func isSearchable(status string) bool {
	return status == "SEARCHABLE" || status == "REDIRECT_SEARCHABLE"
}

func isKnownStatus(cell string) bool {
	status := strings.ToUpper(cell)
	return isSearchable(status) || yandexReasons[status] != ""
}

func isEvent(cell string) bool {
	return strings.EqualFold(cell, "ADD") || strings.EqualFold(cell, "DELETE")
}

// isCode reports whether a cell looks like one of Yandex's status codes, so that a code which Yandex adds later is recognised too.
func isCode(cell string) bool { return strings.Trim(cell, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == "" }

// yandexSearchLayout recognises the tables of searchable pages by their codes, which are the same in every language.
func yandexSearchLayout(s *sample) *layout {
	found := newLayout(yandexSearchShape)
	found.event = firstOf(s.columnsOf(isEvent))
	statuses := s.columnsOf(func(cell string) bool { return !isEvent(cell) && (isCode(cell) || isKnownStatus(cell)) })
	found.status = firstOf(slices.DeleteFunc(statuses, func(column int) bool {
		// "Other" alone proves nothing, because Google's validations use that word too.
		return !s.anyCell(column, func(cell string) bool { return isKnownStatus(cell) && cell != "Other" })
	}))
	if found.status == noColumn && found.event == noColumn {
		return nil
	}
	found.takeYandexDates(s)
	return found
}

// yandexCrawlLayout recognises crawl statistics: a date and HTTP statuses, with no word on the index.
func yandexCrawlLayout(s *sample) *layout {
	dates := s.columnsOf(s.isDate)
	if len(dates) == 0 || len(s.columnsOf(isHTTPStatus)) == 0 {
		return nil
	}
	found := newLayout(yandexCrawlShape)
	found.takeYandexDates(s)
	if found.lastCrawl == noColumn {
		found.lastCrawl = found.changed
	}
	return found
}

// takeYandexDates finds the day of a change, which comes before the URL, and that of the last crawl.
func (l *layout) takeYandexDates(s *sample) {
	dates := s.columnsOf(s.isDate)
	if len(dates) > 1 || len(dates) == 1 && dates[0] < s.url {
		l.changed = dates[0]
		dates = dates[1:]
	}
	l.lastCrawl = firstOf(dates)
	l.dateOrder = s.dateOrder(max(l.changed, l.lastCrawl))
	if l.dateOrder == date.UnknownOrder {
		l.dateOrder = date.DayFirst
	}
}

// yandexIndexing goes by the status, and by the event in a row that has none.
func yandexIndexing(status, event string) (indexing Indexing, reason string) {
	status = strings.ToUpper(status)
	switch {
	case isSearchable(status):
		return InIndex, ""
	case yandexReasons[status] != "":
		return OutOfIndex, status
	case strings.EqualFold(event, "ADD"):
		return InIndex, ""
	case isEmpty(status) && strings.EqualFold(event, "DELETE"):
		return OutOfIndex, ""
	case isEmpty(status):
		return Unknown, ""
	default:
		return OutOfIndex, status
	}
}
