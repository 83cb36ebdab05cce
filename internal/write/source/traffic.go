package source

import (
	"slices"
	"strings"
	"unicode"

	"github.com/sitemapctl/sitemapctl/internal/read/accesslog"
	"github.com/sitemapctl/sitemapctl/internal/read/table"
)

// isAccessLog reports whether a text is a web server's record of requests, which name errors, assets and other sites too.
func isAccessLog(head []byte) bool {
	const examined = 32 << 10
	start := head[:min(len(head), examined)]
	// A log in a format of its owner's making still quotes the request.
	first, _ := table.FirstLine(start)
	return strings.Contains(first, "GET /") && strings.Contains(first, " HTTP/") || accesslog.IsLog(string(start))
}

// trafficWords are in the headings of a report on visits or searches, in the form that table.Fold gives.
var trafficWords = strings.Fields("views pageviews screenpageviews uniquepageviews sessions users activeusers totalusers visits visitors hits " +
	"entrances bounce bouncerate engagement events eventcount clicks impressions ctr useragent agent " +
	"vistas visitas visualizaciones sesiones usuarios visitantes rebote eventos clics impresiones")

func isTrafficHeading(name string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) }), func(word string) bool {
		return slices.Contains(trafficWords, table.Fold(word))
	})
}

// isBareDateHeading is true of a name that does not say what happened on the date.
func isBareDateHeading(name string) bool {
	name, _, _ = strings.Cut(name, "(")
	folded := table.Fold(name)
	return folded == "date" || folded == "fecha"
}

// dropVisitDates keeps the date of a visit from being used as the date of a change. It returns the column's name.
func (l *layout) dropVisitDates() (name string, dropped bool) {
	position := l.columns[lastModColumn]
	if position == 0 || l.header == nil || !isBareDateHeading(l.header[position-1]) || !slices.ContainsFunc(l.header, isTrafficHeading) {
		return "", false
	}
	l.columns[lastModColumn] = 0
	return l.header[position-1], true
}
