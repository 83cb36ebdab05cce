package source

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/table"
)

// extensions reads the images, alternates, videos and news of a row.
func (t *tableReader) extensions(row *table.Row) []entry.Element {
	var elements []entry.Element
	for _, image := range splitAddresses(t.layout.value(row, imagesColumn)) {
		if isAbsolute(image) || strings.HasPrefix(image, "/") {
			elements = append(elements, entry.Image(image))
		} else {
			t.unusedImages++ // A bare file name does not say where the image is served.
		}
	}
	for pair := range strings.FieldsSeq(t.layout.value(row, alternatesColumn)) {
		if code, href, found := strings.Cut(pair, "="); found {
			elements = append(elements, entry.Alternate{Hreflang: code, Href: href}.Element())
		}
	}
	for i, key := range [...]string{"videos", "news"} {
		// These columns are read only as `urls` writes them. In anybody else's table, a column of that name holds something else.
		if cell := t.layout.cell(row, videosColumn+role(i)); strings.Contains(cell, "{") {
			if value, err := entry.ParseJSON(cell); err == nil {
				e, _ := entry.FromJSON([]entry.Member{{Key: key, Value: value}}) // These two keys take any shape.
				elements = append(elements, e.Extensions...)
			}
		}
	}
	return elements
}

// splitAddresses cuts only where another address begins, as a URL may hold commas and spaces itself.
func splitAddresses(cell string) []string {
	const delimiters = " \t\n,;|"
	var addresses []string
	start := 0
	for i := 1; i <= len(cell); i++ {
		rest := cell[i:]
		if rest == "" || strings.IndexByte(delimiters, cell[i-1]) >= 0 && (rest[0] == '/' || strings.HasPrefix(rest, "http://") || strings.HasPrefix(rest, "https://")) {
			if address := strings.Trim(cell[start:i], delimiters); address != "" {
				addresses = append(addresses, address)
			}
			start = i
		}
	}
	return addresses
}
