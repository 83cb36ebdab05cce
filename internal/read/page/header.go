package page

import (
	"net/http"
	"strings"
)

func (d *document) readHeader(header http.Header) {
	d.charset = charsetOf(header.Get("Content-Type"))
	d.readRefresh(header.Get("Refresh"))
	d.dates.lastModified = header.Get("Last-Modified")
	d.dates.served = header.Get("Date")
	for _, value := range header.Values("X-Robots-Tag") {
		d.robots.readHeader(value)
	}
	links := resolver{base: d.address}
	for _, value := range header.Values("Link") {
		d.facts.Canonicals = links.appendAll(d.facts.Canonicals, canonicalsIn(value))
	}
}

func charsetOf(contentType string) string {
	_, charset, _ := strings.Cut(strings.ToLower(contentType), "charset=")
	charset, _, _ = strings.Cut(charset, ";")
	return strings.Trim(charset, space+`"'`)
}

// canonicalsIn reads a Link header (RFC 8288), in which commas and semicolons
// may also stand inside an address or a quoted string.
func canonicalsIn(value string) (references []string) {
	for {
		_, rest, opened := strings.Cut(value, "<")
		reference, rest, closed := strings.Cut(rest, ">")
		if !opened || !closed {
			return references
		}
		var parameters string
		parameters, value = cutUnquoted(rest, ',')
		for parameters != "" {
			var parameter string
			parameter, parameters = cutUnquoted(parameters, ';')
			name, words, _ := strings.Cut(parameter, "=")
			if strings.EqualFold(strings.TrimSpace(name), "rel") && hasWord(strings.Trim(words, space+`"'`), "canonical") {
				references = append(references, reference)
			}
		}
	}
}

func cutUnquoted(s string, separator byte) (before, after string) {
	quoted := false
	for i := 0; i < len(s); i++ {
		switch {
		case s[i] == '\\' && quoted:
			i++
		case s[i] == '"':
			quoted = !quoted
		case s[i] == separator && !quoted:
			return s[:i], s[i+1:]
		}
	}
	return s, ""
}
