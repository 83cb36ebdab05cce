package tidy

import (
	"html"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

var (
	// A chain such as "&amp;amp;" is taken whole, so that no input needs many passes.
	entities      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`&(?:amp;)*(?:#?\w{1,8};)?`) })
	escapedEscape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:%(?:25)+[[:xdigit:]]{2})+`) })
)

// undoDoubleEscapes gives the path and query without the XML entities that are
// left in them after reading, and with no letter percent-encoded twice.
func undoDoubleEscapes(u *weburl.URL) string {
	const maxPasses = 4
	rest := u.Rest
	for pass := 0; pass < maxPasses && strings.Contains(rest, ";") && strings.Contains(rest, "&"); pass++ {
		rest = entities().ReplaceAllStringFunc(rest, undoEntity)
	}
	// In the query a double escape may be right, because a parameter may hold a whole URL.
	path, query, hasQuery := strings.Cut(rest, "?")
	if !strings.Contains(path, "%25") || !breaks(u, catalogue.URLDoubleEscaped) {
		return rest
	}
	path = escapedEscape().ReplaceAllStringFunc(path, undoEscapes)
	if hasQuery {
		return path + "?" + query
	}
	return path
}

func undoEntity(entity string) string {
	rest := entity[1:]
	for strings.HasPrefix(rest, "amp;") {
		rest = rest[len("amp;"):]
	}
	// UnescapeString would also read the start of "&copyright;".
	if text := html.UnescapeString("&" + rest); utf8.RuneCountInString(text) == 1 && text != string(utf8.RuneError) {
		return text
	}
	return "&" + rest
}

// undoEscapes decodes a run such as "%25C3%25B1" down to its last layer, if that spells letters or a space.
func undoEscapes(run string) string {
	var once strings.Builder
	for escape := range strings.SplitSeq(run[1:], "%") {
		once.WriteString("%" + escape[len(escape)-2:])
	}
	text := weburl.Unescape(once.String())
	if !utf8.ValidString(text) || strings.Trim(text, " ") != "" && len(text) == utf8.RuneCountInString(text) {
		return run
	}
	return once.String()
}
