package limits_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/testkit/captest"
)

const readWhole = "^complete=true"

// inEntry checks a sitemap whose only entry has this content after its address.
func inEntry(content func(size int) input) func(*trial, int) string {
	return func(t *trial, size int) string {
		return t.given(urlset(text("<url>"+loc("/a")), content(size), text("</url>"))).check("-")
	}
}

func TestReadingASitemap(t *testing.T) {
	tryAll(t, limit{
		name: "layers of gzip", most: 3, within: readWhole, past: "read-limit/gzip-layers",
		try: func(t *trial, layers int) string {
			file := urlset(text(entry("/a")))
			for range layers {
				file = gzipped(file)
			}
			return t.given(file).check("-")
		},
	}, limit{
		name: "tags of an entry", most: 100_000, within: readWhole, past: "read-limit/tags", mb: 300,
		try: inEntry(func(tags int) input { return numbered("<a%d/>", tags-1) }),
	}, limit{
		name: "tags of a feed item", most: 100_000, within: readWhole, past: "read-limit/tags", mb: 300,
		try: func(t *trial, tags int) string {
			return t.given(text("<rss><channel><item><link>"+site+"/a</link>"), repeat("<a/>", tags-1), text("</item></channel></rss>")).check("-")
		},
	}, limit{
		name: "nesting", most: 256, within: readWhole, past: "read-limit/nesting",
		try: inEntry(func(levels int) input { return join(repeat("<a>", levels-2), repeat("</a>", levels-2)) }),
	}, limit{
		name: "a name", most: 50_000, within: readWhole, past: "read-limit/name",
		try: inEntry(func(size int) input { return join(text("<"), repeat("a", size), text("/>")) }),
	}, limit{
		name: "a namespace", most: 50_000, within: readWhole, past: "read-limit/name",
		try: inEntry(func(size int) input { return join(text(`<a xmlns="`), padded(size, "urn:", "a", ""), text(`"/>`)) }),
	}, limit{
		name: "attributes", most: 1000, within: readWhole, past: "read-limit/attributes",
		try: inEntry(func(count int) input { return join(text("<a"), numbered(` a%d=""`, count), text("/>")) }),
	}, limit{
		name: "namespaces in scope", most: 1000, within: readWhole, past: "read-limit/attributes",
		try: inEntry(func(count int) input {
			onRoot := strings.Count(urlsetStart, "xmlns")
			return join(text("<a"), numbered(` xmlns:a%d="urn:a"`, count-onRoot), text("/>"))
		}),
	}, limit{
		name: "indexes within indexes", most: 5, within: "urls=1 ", past: "read-limit/index-depth",
		try: func(t *trial, levels int) string {
			for level := range levels {
				t.serve(fmt.Sprintf("/%d.xml", level), index(text(child(fmt.Sprintf("/%d.xml", level+1)))))
			}
			t.serve(fmt.Sprintf("/%d.xml", levels), urlset(text(entry("/a"))))
			return t.check(site + "/0.xml")
		},
	}, limit{
		name: "text before the document", most: miB - len("<urlset "), step: len("<urlset "), within: "urls=1 ", past: "format-unknown",
		try: func(t *trial, size int) string {
			return t.given(padded(size, "", "Notice: a plugin is out of date\n", ""), urlset(text(entry("/a")))).check("-")
		},
	}, limit{
		name: "a URL that is audited", most: 16 * kiB, within: "checked=2 ", past: "checked=1 ",
		try: func(t *trial, size int) string {
			t.serve("/sitemap.xml", urlset(text(entry("/a")+entry(pathOfLength(size)))))
			return t.check(site+"/sitemap.xml", "--pages")
		},
	})
}

func TestLargeSitemaps(t *testing.T) {
	captest.Large(t)
	tryAll(t, limit{
		name: "files of a target", most: 100_000, within: "^complete=true files=100000 ", past: "files=100000 .*read-limit/files", mb: 1500, seconds: 120,
		try: func(t *trial, files int) string {
			t.serve("/sitemap.xml", index(numbered(child("/part/%d.xml"), files-1)))
			t.serve("/part/", urlset(text(entry("/part/a"))))
			return t.check(site + "/sitemap.xml")
		},
	}, limit{
		name: "a file", most: giB, within: readWhole, past: "read-limit/size", mb: 600, seconds: 60,
		try: func(t *trial, size int) string {
			const entries = 1_000_000
			format := entry(pathOfLength(1040) + "%07d")
			rest := size - len(urlsetStart) - entries*len(fmt.Sprintf(format, 0))
			return t.given(text(urlsetStart), numbered(format, entries), padded(rest, "", " ", "</urlset>")).check("-")
		},
	}, limit{
		name: "entries that are compared", most: 1_000_000, within: "url-duplicate", past: "urls=1000001 too-many-urls/count location-unknown/no-url text-over-10mb/size$", mb: 400, seconds: 30,
		try: func(t *trial, entries int) string {
			return t.given(numbered(site+"/%d\n", entries-1), text(site+"/1\n")).check("-")
		},
	}, limit{
		// The limit is checked once for each entry, and the last entry has two links.
		name: "hreflang links that are followed back", most: 1_000_000, step: 2, within: "^true$", past: "^false$", mb: 500, seconds: 30,
		try: func(t *trial, links int) string {
			link := func(code, path string) string {
				return `<xhtml:link rel="alternate" hreflang="` + code + `" href="` + site + path + `"/>`
			}
			selfLinked := numbered("<url>"+loc("/%[1]d")+link("en", "/%[1]d")+"</url>", links-2)
			oneWay := text("<url>" + loc("/es") + link("es", "/es") + link("en", "/1") + "</url>")
			return fmt.Sprint(strings.Contains(t.given(urlset(selfLinked, oneWay)).check("-"), "hreflang-no-return"))
		},
	}, limit{
		name: "a value", most: 16 * miB, within: readWhole, past: "read-limit/value", mb: 400,
		try: func(t *trial, size int) string {
			return t.given(urlset(text("<url><loc>"), padded(size, site+"/", "a", ""), text("</loc></url>"))).check("-")
		},
	}, limit{
		name: "a line of a text sitemap", most: 16 * miB, within: readWhole, past: "read-limit/value", mb: 400,
		try: func(t *trial, size int) string {
			return t.given(text(site+"/a\n"), padded(size, site+"/", "a", ""), text("\r\n")).check("-")
		},
	}, limit{
		name: "an entry", most: 32 * miB, within: readWhole, past: "read-limit/entry", mb: 400,
		try: func(t *trial, size int) string {
			return t.given(urlset(padded(size, "<url>"+loc("/a"), " ", ""), text("</url>"))).check("-")
		},
	}, limit{
		name: "where a child is named", most: 50 * miB, within: "^complete=true files=2 ", past: "^complete=false files=1 ",
		try: func(t *trial, offset int) string {
			spacing := strings.Repeat(" ", kiB) + "<!---->"
			t.serve("/sitemap.xml", join(padded(offset, indexStart, spacing, "<sitemap><loc>"), text(site+"/a.xml</loc></sitemap></sitemapindex>")))
			t.serve("/a.xml", urlset(text(entry("/a"))))
			return t.check(site + "/sitemap.xml")
		},
	})
}
