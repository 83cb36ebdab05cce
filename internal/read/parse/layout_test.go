package parse_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/testkit/proptest"
)

// trailer keeps the last entry away from the end of the buffer, where the fast path gives up.
const trailer = "\n<!-- The end of the file is here. -->\n"

// orderlyLayouts are entries as generators write them. Each @ stands for a value.
var orderlyLayouts = []string{
	"<url><loc>@</loc></url>",
	"<!-- one --> <!-- two -->\n<url><loc>@</loc><lastmod>@</lastmod></url>",
	"<url><loc>@</loc><lastmod>@</lastmod><changefreq>@</changefreq><priority>@</priority></url>\n",
	"<url>\r\n\t<loc><![CDATA[@]]></loc>\r\n\t<x:image>\r\n\t\t<x:loc><![CDATA[ @ ]]></x:loc>\r\n\t</x:image>\r\n</url>\r\n",
	"\n  <url>\n    <loc>\n      @\n    </loc>\n    <lastmod> @ </lastmod>\n  </url>",
	`<url><loc>@</loc><x:link rel="alternate" hreflang="@" href="@"/><x:link` + "\r" + `href='@' media="" /></url>`,
	`<url><loc>@</loc><PageMap xmlns="urn:map"><Attribute name="@">@</Attribute></PageMap><x:año>@</x:año></url>`,
}

var layouts = append([]string{
	"<url/>", "<url></url>", "<URL><loc>@</loc></URL>", "<url><loc></loc><lastmod>@</lastmod></url>",
	"<url><lastmod>@</lastmod><loc>@</loc></url>", "<url><loc>@</loc><loc>@</loc></url>", "<url><loc><b>@</b></loc></url>",
	"<url>@<loc>@</loc></url>", "<url><loc>@<b/>@</loc></url>", "<url><loc>@<![CDATA[@]]></loc></url>", "<url><loc><b>@</b>@</loc></url>",
	"<url><!-- @ --><loc>@</loc></url>", "<url><?note @?><loc>@</loc></url>", "<url><loc>@<?note?></loc></url>",
	`<url id="@"><loc>@</loc></url>`, `<url xmlns="urn:other"><loc>@</loc></url>`, `<url><loc>@</loc><y:a xmlns:y="urn:@"/></url>`,
	"<url><loc>@</loc><y:unbound>@</y:unbound></url>", "<url><loc>@</loc>", "</url>", "<url><loc>@</lco></url>",
	"<group>", "</group>", `</urlset><urlset xmlns:x="urn:other">`, "</urlset>",
}, orderlyLayouts...)

var ordinaryValues = []string{"a", "https://a.example/b?c=d&amp;e=f", "two words", "cojín 家 😀", "&lt;b&gt;&#241;&#xF1;", "f[0]=1", strings.Repeat("long ", 20) + "."}

var values = append([]string{"", " ", " a", "a ", "a\nb", "a \n\t ñ\r\n\r\nb", "a\n&amp;", "a\n<b>", "a\n", "a \n]", "a\rb", "\na", "<p>a</p>", "</loc><![CDATA[", "a\r\nb", "a\tb", "&", "a&b", "&#32;", "a&#32;", "&#0;", "&#xD83D;", "&eacute;", "&amp", "&;",
	"]", "a]", "]]", "]]>", `"`, `'`, `a"`, "<", ">", "<b>", "\xf1", "a\xc3", "\uffff", "\x01", "\x7f"}, ordinaryValues...)

func TestALayoutIsReadAsTheGeneralPathReadsIt(t *testing.T) {
	value := rapid.OneOf(rapid.SampledFrom(ordinaryValues), rapid.SampledFrom(ordinaryValues), rapid.SampledFrom(values))
	proptest.Check(t, func(t *rapid.T) {
		var body strings.Builder
		used := rapid.SliceOfN(rapid.SampledFrom(layouts), 1, 4).Draw(t, "layouts")
		for range 30 {
			parts := strings.Split(rapid.SampledFrom(used).Draw(t, "layout"), "@")
			body.WriteString(parts[0])
			for _, part := range parts[1:] {
				body.WriteString(value.Draw(t, "value") + part)
			}
		}
		input := urlset(body.String() + trailer)
		if rapid.IntRange(0, 4).Draw(t, "encoding") == 0 {
			input = strings.Replace(input, "?>", ` encoding="windows-1252"?>`, 1)
		}
		want := read(strings.NewReader(input), parse.Options{GeneralOnly: true}).trace.String()
		if got := read(strings.NewReader(input), parse.Options{}).trace.String(); got != want {
			t.Fatal(firstDifference(got, want))
		}
	})
}

func TestOnlyTheFirstEntryOfALayoutTakesTheGeneralPath(t *testing.T) {
	var body strings.Builder
	for _, value := range ordinaryValues {
		for _, layout := range orderlyLayouts {
			body.WriteString(strings.ReplaceAll(layout, "@", value))
		}
	}
	want := (len(ordinaryValues) - 1) * len(orderlyLayouts)
	if got := read(strings.NewReader(urlset(body.String()+trailer)), parse.Options{}).orderly; got != want {
		t.Errorf("%d entries took the fast path, want %d", got, want)
	}
}

func TestATextOfSeveralLinesOrWithHTMLTakesTheFastPath(t *testing.T) {
	for _, text := range []string{"one \r\n\ttwo\nñ", "<![CDATA[<p>one</p>\ntwo & three]]>"} {
		entries := strings.Repeat("<url><loc>a</loc><x:description>"+text+"</x:description></url>", 2)
		if read(strings.NewReader(urlset(entries+trailer)), parse.Options{}).orderly != 1 {
			t.Errorf("%q took the general path", text)
		}
	}
}

func TestAnEntryOfAnyOtherStructureIsNotOrderly(t *testing.T) {
	for _, layout := range []string{"<url/>", "<URL><loc>a</loc></URL>", "<url><loc></loc></url>", "<url><lastmod>a</lastmod><loc>a</loc></url>",
		"<url><loc>a</loc><loc>a</loc></url>", "<url><loc>a<b/></loc></url>", "<url><loc>a</loc><b>a</b></url>", "<url><x:a/><loc>a</loc></url>",
		"<url><loc>a</loc><priority>a</priority><lastmod>a</lastmod></url>", "<url><loc>a</loc><lastmod/></url>"} {
		if read(strings.NewReader(urlset(strings.Repeat(layout, 3)+trailer)), parse.Options{}).orderly > 0 {
			t.Errorf("%s is orderly", layout)
		}
	}
}

func TestMoreLayoutsThanAreLearnedAreStillRead(t *testing.T) {
	var body strings.Builder
	for i := range 100 {
		fmt.Fprintf(&body, "<url><loc>a</loc><x:tag%d>b</x:tag%[1]d></url>", i%50)
	}
	input := urlset(body.String() + trailer)
	got, want := read(strings.NewReader(input), parse.Options{}), read(strings.NewReader(input), parse.Options{GeneralOnly: true})
	if got.trace.String() != want.trace.String() || got.orderly == 0 || got.orderly >= 50 {
		t.Errorf("%d were repeated: %s", got.orderly, firstDifference(got.trace.String(), want.trace.String()))
	}
}
