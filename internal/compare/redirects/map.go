package redirects

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// Map says where old URLs are meant to lead. A nil Map says nothing.
type Map struct {
	rows []mapRow
	// undecided are the rows whose new address is left for later.
	undecided []mapRow
	// byPath finds the rows by the key of their old path and query.
	byPath map[string][]int32
}

// mapRow is one old address and its new one.
type mapRow struct {
	place place
	// from is as written, and to is a whole URL, or the status of a page that is to be removed.
	from, to string
	// origin is that of the old address. It is empty for a path, which holds on every host.
	origin weburl.Origin
}

// place is where a row stands. The sheet is empty in a text.
type place struct {
	sheet string
	line  int
}

func (p place) message() words.Message {
	if p.sheet == "" {
		return words.New("redirects.map.line", words.Number("line", p.line))
	}
	return words.New("redirects.map.row", words.Number("line", p.line), words.Text("sheet", p.sheet))
}

func pathKey(address weburl.URL) string {
	address = address.WithoutFragment()
	return strings.TrimPrefix(address.Key(), string(address.Origin))
}

func isSameURL(a, b weburl.URL) bool { return a.Origin == b.Origin && pathKey(a) == pathKey(b) }

func isRemoval(target string) bool { return target == "404" || target == "410" }

func isSameTarget(a, b string) bool {
	if isRemoval(a) || isRemoval(b) {
		return isRemoval(a) && isRemoval(b)
	}
	first, _ := weburl.Parse(a)
	second, _ := weburl.Parse(b)
	return isSameURL(first, second)
}

// add refuses a row that sends an address elsewhere than an earlier row does.
func (m *Map) add(row mapRow, from weburl.URL) error {
	key := pathKey(from)
	for _, i := range m.byPath[key] {
		earlier := m.rows[i]
		if earlier.origin != row.origin && earlier.origin != "" && row.origin != "" {
			continue
		}
		if !isSameTarget(earlier.to, row.to) {
			return words.Fail("redirects.map.contradiction", words.Text("from", row.from),
				words.Nested("first", earlier.place.message()), words.Text("firstTo", earlier.to),
				words.Nested("second", row.place.message()), words.Text("secondTo", row.to))
		}
		if earlier.origin == row.origin {
			return nil
		}
	}
	m.byPath[key] = append(m.byPath[key], int32(len(m.rows)))
	m.rows = append(m.rows, row)
	return nil
}

// rowsFor lists the rows that name an address, the most exact first. People are often careless about https and "www." in a map.
func (m *Map) rowsFor(origin weburl.Origin, key string) []int32 {
	var exact, others []int32
	for _, i := range m.byPath[key] {
		switch own := m.rows[i].origin; {
		case own == origin:
			exact = append(exact, i)
		case own == "" || weburl.SameSite(own, origin):
			others = append(others, i)
		}
	}
	return append(exact, others...)
}
