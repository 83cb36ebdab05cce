package repair

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/testkit/proptest"
	"github.com/sitemapctl/sitemapctl/sitemap"
)

// shape is how one kind of generator writes a file. In item, ~ is the page's URL and | a place for a line break.
type shape struct{ name, start, item, end string }

var urlsetStart = string(entry.AppendURLSetStart([]byte(entry.Declaration), entry.AllSpaces))

var shapes = []shape{
	{"plain", urlsetStart, `|<url>|<loc>~</loc>|<lastmod>2024-03-05</lastmod>|<priority>0.8</priority>|</url>`, "|</urlset>"},
	{"bare", urlsetStart, `|<url><loc>~</loc></url>`, "|</urlset>"},
	{"comments", urlsetStart, `|<!-- a page -->|<url>|<loc>~</loc>|</url>`, "|</urlset>|<!-- cached -->"},
	{"cdata", urlsetStart, `|<url>|<loc><![CDATA[~]]></loc>|<lastmod><![CDATA[2024-03-05]]></lastmod>|</url>`, "|</urlset>"},
	{"images", urlsetStart, `|<url>|<loc>~</loc>|<image:image>|<image:loc>https://cdn.example.net/i.jpg</image:loc>` +
		`|<image:title><![CDATA[Oak & pine]]></image:title>|</image:image>|</url>`, "|</urlset>"},
	{"hreflang", urlsetStart, `|<url>|<loc>~</loc>|<xhtml:link rel="alternate" hreflang="es" href="~"/>` +
		`|<xhtml:link rel="alternate" hreflang="en" href="https://example.org/en?p="/>|</url>`, "|</urlset>"},
	{"rss", entry.Declaration + `<rss version="2.0">|<channel>|<title>Shop</title>|<link>` + site + `/</link>`,
		`|<item>|<title>Oak</title>|<link>~</link>|<description><![CDATA[<p>New</p>]]></description>|<pubDate>5 Mar 24 10:00 EST</pubDate>|</item>`, "|</channel>|</rss>"},
	{"rss with no link of its own", `<rss version="2.0"><channel>`, `|<item>|<link>~</link>|</item>`, "|</channel></rss>"},
	{"atom", entry.Declaration + `<feed xmlns="http://www.w3.org/2005/Atom">|<title>Shop</title>|<link href="` + site + `/"/>`,
		`|<entry>|<title>Oak</title>|<link href="~" rel="alternate"/>|<updated>2024-03-05T10:00:00Z</updated>|</entry>`, "|</feed>"},
	{"text", "", "~\n", ""},
}

// sample is a sound file, and the pages that it lists.
type sample struct {
	shape
	text  string
	pages []string
}

func newSample(random *rand.Rand) sample {
	s := sample{shape: shapes[random.IntN(len(shapes))]}
	s.text = s.start
	for i := range 2 + random.IntN(5) {
		paths := []string{"/chair-%d.html", "/blog/post-%d/", "/p?id=%d&lang=es", "/ni%%C3%%B1o/%d-mesa"}
		page := site + fmt.Sprintf(paths[random.IntN(len(paths))], i)
		s.pages = append(s.pages, page)
		if s.name != "cdata" && s.name != "text" {
			page = strings.ReplaceAll(page, "&", "&amp;")
		}
		s.text += strings.ReplaceAll(s.item, "~", page)
	}
	s.text = strings.ReplaceAll(s.text+s.end, "|", []string{"", "\n", "\r\n  "}[random.IntN(3)])
	return s
}

var markupPattern = regexp.MustCompile(`<!\[CDATA\[|\]\]>|<!--|-->|<[^!][^<>]*>|\n`)

// slip gives the file one fault, and says which.
func (s sample) slip(random *rand.Rand) (kind, file string) {
	text := s.text
	marks := markupPattern.FindAllStringIndex(text, -1)
	mark := marks[random.IntN(len(marks))]
	from, to := mark[0], mark[1]
	cut := random.IntN(len(text))
	switch random.IntN(8) {
	case 0:
		if s.name == "text" { // Nothing shows that a list was cut within its last line.
			cut = to
		}
		return "cut", text[:cut]
	case 1:
		return "cut, then whole", text[:cut] + text
	case 2:
		again := marks[random.IntN(len(marks))][0]
		if s.name == "text" {
			again++
		}
		if end := text[again:]; strings.HasPrefix(end, "</loc>") || strings.HasPrefix(end, "</link>") || strings.HasPrefix(end, "]]>") {
			cut = again // A stump that the right end tag follows is a sound URL, and nothing shows the slip.
		}
		return "doubled from a tag", text[:max(cut, again)] + text[again:]
	case 3:
		return "tag lost", text[:from] + text[to:]
	case 4:
		return "tag doubled", text[:to] + text[from:]
	}
	lost := from + random.IntN(to-from)
	// A URL that loses a character is another URL, and nothing shows the slip.
	if _, value, _ := strings.Cut(text[from:lost], `href="`); strings.HasSuffix(text[:lost], `href="`+value) && !strings.Contains(value, `"`) {
		lost += strings.IndexByte(text[lost:], '"')
	}
	return "character lost", text[:lost] + text[lost+1:]
}

// breach says how fix broke its rule on a file that was made from the sample, or is empty.
func (s sample) breach(t rapid.TB, dir, file string) string {
	var rejects strings.Builder
	o := options(dir, "/sitemap.xml")
	table := NewRejectsCSV(&rejects, o.Lang)
	o.OnReject, o.Force = table.Add, true
	result := fix(t, file, o)
	if err := table.Flush(); err != nil {
		t.Fatalf("%v", err)
	}
	var written []string
	if len(result.Files) > 0 {
		for e, err := range sitemap.NewReader(strings.NewReader(contentOf(t, dir+"/sitemap.xml"))).All() {
			if err != nil {
				t.Fatalf("%v", err)
			}
			written = append(written, e.Loc)
		}
	}
	unescaped := strings.ReplaceAll(file, "&amp;", "&")
	for _, page := range written {
		if !slices.Contains(s.pages, page) {
			return "it invented " + page
		}
	}
	rows, _ := csv.NewReader(strings.NewReader(rejects.String())).ReadAll()
	for _, page := range s.pages {
		isNamed := slices.ContainsFunc(rows, func(row []string) bool { return strings.Contains(row[2], strings.TrimPrefix(page, site)) })
		if strings.Contains(unescaped, page) && !slices.Contains(written, page) && !isNamed && result.Complete {
			return "it lost " + page
		}
	}
	return falsePromise(t, file, result)
}

// falsePromise tells of a file whose errors check calls all fixable, though fix rejects an entry.
func falsePromise(t rapid.TB, file string, result *Result) string {
	promises := 0
	for _, finding := range check(t, file, site+"/sitemap.xml").Files[0].Findings {
		switch {
		case finding.Severity == "note" || finding.Rule == "feed-unsupported":
		case !finding.Fixable:
			return ""
		default:
			promises++
		}
	}
	if promises > 0 && result.Rejected > 0 {
		return fmt.Sprintf("check promised a repair, but %+v", result.Rejections)
	}
	return ""
}

func TestNoSlipInventsOrLosesAURL(outer *testing.T) {
	outer.Parallel()
	dir := outer.TempDir()
	proptest.Check(outer, func(t *rapid.T) {
		const slipsForEach = 5
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		s := newSample(random)
		for range slipsForEach {
			kind, file := s.slip(random)
			if breach := s.breach(t, dir, file); breach != "" {
				t.Fatalf("%s, %s: %s in\n%s", s.name, kind, breach, file)
			}
		}
	})
}
