package redirects

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
)

// expectations is a map as it applies to one list of old URLs.
type expectations struct {
	*Map
	site *Site
	// exact marks the rows that name an old URL with exactly the same path. Such a row is not
	// also applied to the URL that differs from it by a trailing slash.
	exact []bool
	// unused are the rows that name no old URL.
	unused []mapRow
}

func (m *Map) match(urls []URL, site *Site) *expectations {
	if m == nil {
		return &expectations{Map: new(Map)}
	}
	e := &expectations{Map: m, site: site, exact: make([]bool, len(m.rows))}
	mark := func(marks []bool, rowsOf func(weburl.URL) []int32) {
		for i := range urls {
			if address, problem := weburl.Parse(urls[i].URL); problem == weburl.None {
				for _, row := range rowsOf(address) {
					marks[row] = true
				}
			}
		}
	}
	mark(e.exact, func(address weburl.URL) []int32 { return m.rowsFor(address.Origin, pathKey(address)) })
	used := make([]bool, len(m.rows))
	mark(used, e.rowsOf)
	for i, row := range m.rows {
		if !used[i] {
			e.unused = append(e.unused, row)
		}
	}
	return e
}

func (e *expectations) rowsOf(address weburl.URL) []int32 {
	key := pathKey(address)
	if rows := e.rowsFor(address.Origin, key); len(rows) > 0 {
		return rows
	}
	return slices.DeleteFunc(e.rowsFor(address.Origin, withOtherEnding(key)), func(i int32) bool { return e.exact[i] })
}

// withOtherEnding adds a trailing slash to a path, or takes it off.
func withOtherEnding(requestURI string) string {
	path, _, _ := strings.Cut(requestURI, "?")
	if bare, hadSlash := strings.CutSuffix(path, "/"); hadSlash {
		return bare + requestURI[len(path):]
	}
	return path + "/" + requestURI[len(path):]
}

// of is where the map sends an address, or empty.
func (e *expectations) of(address weburl.URL) string {
	if rows := e.rowsOf(address); len(rows) > 0 {
		return e.rows[rows[0]].to
	}
	return ""
}

// accepts reports whether a chain of redirects ends where the map says, or where the map sends that address in turn.
func (e *expectations) accepts(way []*answer, expected string) bool {
	old, final := way[0].address(), way[len(way)-1].address()
	for range fetch.MaxRedirects {
		if isRemoval(expected) {
			break
		}
		target, _ := weburl.Parse(expected)
		if isSameURL(target, final) || e.isLooselyWritten(target, final) {
			return true
		}
		isOnTheWay := slices.ContainsFunc(way, func(a *answer) bool { return a.url == target.String() })
		// The home page may lead on to a language.
		if isOnTheWay && e.site.isHome(target) {
			return true
		}
		// When the host changes, an old path and the same path on the new host are different pages.
		isOld := weburl.SameSite(target.Origin, old.Origin) || isOnTheWay
		next := e.of(target)
		if !isOld || next == "" || next == expected {
			break
		}
		expected = next
	}
	return false
}

// isLooselyWritten reports whether a target that the sitemap lacks differs from the final
// address only by https, "www." or a trailing slash.
func (e *expectations) isLooselyWritten(target, final weburl.URL) bool {
	key := pathKey(target)
	return weburl.SameSite(target.Origin, final.Origin) && (key == pathKey(final) || withOtherEnding(key) == pathKey(final)) &&
		!e.site.lists(target.WithoutFragment().Raw)
}
