package parse_test

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/testkit/captest"

	"pgregory.net/rapid"

	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/testkit/proptest"
	"github.com/sitemapctl/sitemapctl/report"
)

// reading is all that a Reader told.
type reading struct {
	reader   *parse.Reader
	locs     []string
	faults   []string
	complete bool
	// orderly counts the entries that were read as a repeated layout, and have the usual structure.
	orderly int
	// trace has every event in full, with its place and excerpt.
	trace strings.Builder
}

func (r *reading) note(event string, span xmlscan.Span) {
	fmt.Fprintf(&r.trace, "%s %v %+v\n", event, span, r.reader.Excerpt(span))
}

func (r *reading) Fault(f *xmlscan.Fault) {
	r.faults = append(r.faults, string(f.Kind))
	if f.Excerpt == nil {
		r.note(string(f.Kind), f.Span)
	}
}

func (r *reading) Stray(tag *parse.Tag) {
	r.faults = append(r.faults, "stray")
	r.note("stray "+tag.Text, tag.Place())
}

func (r *reading) Declared(attr *xmlscan.Attr) { r.note("declared "+attr.Value, attr.Span) }

func read(src io.Reader, options parse.Options) *reading {
	r := &reading{reader: parse.Open(src, options)}
	defer r.reader.Close()
	r.reader.Observer = r
	for e := r.reader.Next(); e != nil; e = r.reader.Next() {
		copied, ambiguities := e.Copy()
		if e.Orderly {
			r.orderly++
		}
		r.locs = append(r.locs, copied.Loc)
		whole, _ := json.Marshal(copied)
		r.note(fmt.Sprint(string(whole), ambiguities, e.Misspelt), e.Span)
		for _, tag := range e.Tags {
			r.note(fmt.Sprint(tag.Role, tag.End, tag.Flaws, tag.Span, tag.TextSpan), tag.Place())
			for _, attr := range tag.Attrs {
				r.note(fmt.Sprint(attr.Name.Raw, attr.Value, attr.Flaws), attr.Span)
			}
		}
	}
	r.complete = r.reader.Complete()
	fmt.Fprintln(&r.trace, r.reader.Format, r.reader.Content, r.faults, r.complete, r.reader.Err(), r.reader.Imprint().Comments)
	return r
}

func urlset(entries string) string {
	return `<?xml version="1.0"?>` + "\n" + `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:x="urn:x">` + entries + "</urlset>"
}

var cases = map[string]struct {
	input        string
	format       report.Format
	locs, faults string
}{
	"pieces of text":     {urlset("<url><loc> a<!---->b<![CDATA[c]]>&#100; </loc></url>"), report.URLSet, "abcd", ""},
	"an extension's url": {urlset("<url><loc>a</loc><x:y><url>b</url></x:y></url>"), report.URLSet, "a", ""},
	"unclosed extension": {urlset("<url><loc>a</loc><x:y><url> <loc>b</loc></url>"), report.URLSet, "a b", "unclosed-tag"},
	"a wrapper":          {urlset("<urls><url><loc>a</loc></url></urls>"), report.URLSet, "a", "stray"},
	"unclosed entries":   {urlset("<url><loc>a</loc><url><loc>b<url><loc>c</loc></url>"), report.URLSet, "a b c", "unclosed-tag unclosed-tag"},
	"nested entries":     {urlset("<url><loc>a</loc><url><loc>b</loc></url></url>"), report.URLSet, "a b", "stray"},
	"unclosed field":     {urlset("<url><lastmod>2024<loc>a</loc></url>"), report.URLSet, "a", "unclosed-tag"},
	"misspelt end":       {urlset("<url><loc>a</loc></ulr><url><loc>b</loc></url>"), report.URLSet, "a b", "mismatched-tag"},
	"wrong case":         {urlset("<URL><Loc>a</Loc></URL>"), report.URLSet, "a", ""},
	"appended entries":   {urlset("<url><loc>a</loc></url>") + "<url><loc>b</loc></url></urlset>", report.URLSet, "a b", "after"},
	"two documents":      {urlset("<url><loc>a</loc></url>") + urlset("<url><loc>b</loc></url>"), report.URLSet, "a b", "after"},
	"a long notice":      {strings.Repeat("<b>Notice</b>: x<br />\n", 9000) + urlset("<url><loc>a</loc></url>"), report.URLSet, "a", "before"},
	"index":              {"<sitemapindex><sitemap><loc>a</loc></sitemap><url><loc>b</loc></url></sitemapindex>", report.Index, "a", "stray"},
	"RSS 2.0": {`<rss xmlns:atom="urn:a"><channel><link>site</link><item><atom:link href="x"/><guid>g</guid><link>a</link></item></channel></rss>`,
		report.RSS, "a", ""},
	"RSS 1.0": {`<r:RDF xmlns:r="urn:r" xmlns="http://purl.org/rss/1.0/"><channel><link>site</link></channel><item><link>a</link></item></r:RDF>`,
		report.RSS, "a", ""},
	"Atom": {`<feed xmlns="http://purl.org/atom/ns#" xml:base="blog/"><link rel="self" href="https://a.example/feed"/>` +
		`<entry xml:base="2024/"><source><link href="s"/></source><link rel="edit" href="e"/><link href="a"/><link href="b"/></entry></feed>`,
		report.Atom, "https://a.example/blog/2024/a", ""},
	"text":                    {"\ufeffTitle\r\n\r\n https://a.example/a \rhttps://a.example/a\xf1o\n\x1a", report.Text, "Title https://a.example/a https://a.example/año", ""},
	"a list in an item":       {"<rss><item><tags><item>x</item></tags><link>a</link></item></rss>", report.RSS, "a", ""},
	"unclosed items":          {"<rss><item><link>a<item><link>b</link></item></rss>", report.RSS, "a b", "unclosed-tag"},
	"text after a notice":     {"<b>Notice</b>\nhttps://a.example/a\n", report.Text, "<b>Notice</b> https://a.example/a", ""},
	"text with a root's name": {"https://a.example/<feed>\n", report.Text, "https://a.example/<feed>", ""},
	"text of paths":           {"/a\n/b", report.Text, "/a /b", ""},
	"text with tags":          {"https://a.example/<b>\n", report.Text, "https://a.example/<b>", ""},
}

func TestRead(t *testing.T) {
	for name, c := range cases {
		r := read(strings.NewReader(c.input), parse.Options{})
		if r.reader.Format != c.format || !slices.Equal(r.locs, strings.Fields(c.locs)) || !slices.Equal(r.faults, strings.Fields(c.faults)) || !r.complete {
			t.Errorf("%s: got %s %q %q, complete %v", name, r.reader.Format, r.locs, r.faults, r.complete)
		}
	}
}

func TestOtherContentIsNamed(t *testing.T) {
	for input, want := range map[string]parse.Content{
		" \r\n": parse.Nothing, "\ufeff": parse.Nothing, `[{"loc": "https://a.example/"}]`: parse.JSON, "PK\x03\x04x": parse.Zip,
		"<!doctype html><title>a & b": parse.HTML, "<html><body><pre>" + urlset("") + "</pre></body></html>": parse.HTML,
		"<br /><b>Fatal error</b>: out of memory": parse.HTML, "<Error><urlset/></Error>": parse.OtherRoot, "Not found": parse.Prose,
		`<r:RDF xmlns:r="urn:r"><r:Description/></r:RDF>`: parse.OtherRoot,
		"User-agent: *\nDisallow: /a":                     parse.Robots, "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00": parse.PNG, "\x01\x02\x03\x04": parse.Binary, "\n\x1f\x8b\x08\x00": parse.OtherPacking,
	} {
		if r := read(strings.NewReader(input), parse.Options{}); r.reader.Content != want || r.faults != nil || r.complete {
			t.Errorf("%q: got %q %v, want %q", input, r.reader.Content, r.faults, want)
		}
	}
}

// Each would take minutes if its text were searched again for every piece.
func TestFloodsOfFaultsAreReadOnce(t *testing.T) {
	captest.Cap{MB: 200, CPU: 10 * time.Second}.Test(t, func() {
		for name, input := range map[string]string{
			"declarations in junk": strings.Repeat("x<?xml ?>", 100_000) + urlset("<url><loc>a</loc></url>"),
			"misspelt end tags":    urlset("<url>" + strings.Repeat("<loc>a</lock>", 90_000) + "</url>"),
		} {
			r := parse.Open(strings.NewReader(input), parse.Options{})
			if e := r.Next(); e == nil || e.Field(parse.Loc).Text != "a" {
				t.Errorf("%s: the entry is lost: %v", name, r.Err())
			}
			r.Close()
		}
	})
}

func TestUnclosedEntriesAreNoNesting(t *testing.T) {
	const count = 3 * xmlscan.MaxDepth
	if r := read(strings.NewReader(urlset(strings.Repeat("<url><loc>a</loc>", count))), parse.Options{}); len(r.locs) != count || len(r.faults) != count {
		t.Errorf("%d entries and %d faults, want %d of each: %v", len(r.locs), len(r.faults), count, r.reader.Err())
	}
}

// chunked gives reads of the given sizes in turn.
type chunked struct {
	src   io.Reader
	sizes []int
	turn  int
}

func (c *chunked) Read(p []byte) (int, error) {
	c.turn++
	return c.src.Read(p[:min(len(p), c.sizes[c.turn%len(c.sizes)])])
}

// The inputs are longer than the scanner's buffer, so that it slides under borrowed strings.
func TestChunkingAndFastPathsChangeNothing(t *testing.T) {
	pieces := []string{"<url>", "</url>", "<loc>", "</loc>", "&", "&amp;", "ñ", "\xf1", "\r\n", "\r", " ", "<!-- c -->", "<![CDATA[ x ]]>", "<", `"`, "]]>",
		"€", "\xc3", "\uffff", "\t", "<![CDATA[", "<![CDATA[ñ&b]]>",
		`<x:link rel="alternate" href="https://a.example/es"/>`, "<x:link\n rel=\"b\"\thref=\"\" />", `<x:y xmlns:x="urn:other"><x:link/></x:y>`}
	const entry = "<url>\n <loc>https://a.example/page</loc><lastmod>2024</lastmod><x:link rel=\"a\" href=\"b\"/>" +
		"<x:a><![CDATA[sofá & 家]]></x:a><x:a>é&amp;b&amp;</x:a><x:link rel=\"ñ\" href=\"?a&amp;b\"/><x:a-rather-long-name>c</x:a-rather-long-name></url>\r\n"
	padding := "<!--" + strings.Repeat("padding ", 12_000) + "-->"
	proptest.Check(t, func(t *rapid.T) {
		var body strings.Builder
		for range 4 {
			body.WriteString(padding[:rapid.IntRange(len(padding)/2, len(padding)-4).Draw(t, "padding")] + "-->")
			for range 3 {
				at := rapid.IntRange(0, len(entry)).Draw(t, "at")
				body.WriteString(entry + entry[:at] + rapid.SampledFrom(pieces).Draw(t, "piece") + entry[at:])
			}
		}
		input := urlset(body.String())
		want := read(strings.NewReader(input), parse.Options{GeneralOnly: true}).trace.String()
		sizes := rapid.SliceOfN(rapid.IntRange(1, 70_000), 1, 4).Draw(t, "sizes")
		if got := read(&chunked{src: strings.NewReader(input), sizes: sizes}, parse.Options{}).trace.String(); got != want {
			t.Fatal(firstDifference(got, want))
		}
	})
}

func firstDifference(got, want string) string {
	wanted := strings.Split(want, "\n")
	for i, line := range strings.Split(got, "\n") {
		if line != wanted[i] {
			return fmt.Sprintf("got  %.400s\nwant %.400s", line, wanted[i])
		}
	}
	return "one ends early"
}

func FuzzRead(f *testing.F) {
	for _, c := range cases {
		if len(c.input) < 1000 {
			f.Add(c.input)
		}
	}
	for _, layout := range layouts {
		f.Add(urlset(strings.ReplaceAll(layout, "@", "a") + strings.ReplaceAll(layout, "@", "ñ&amp;b") + trailer))
	}
	f.Fuzz(func(t *testing.T, input string) {
		got := read(strings.NewReader(input), parse.Options{}).trace.String()
		if want := read(iotest.OneByteReader(strings.NewReader(input)), parse.Options{GeneralOnly: true}).trace.String(); got != want {
			t.Error(firstDifference(got, want))
		}
	})
}
