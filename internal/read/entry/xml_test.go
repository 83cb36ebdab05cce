package entry

import (
	"encoding/xml"
	"html"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sitemapctl/sitemapctl/internal/testkit/proptest"
)

func TestAppendXML(t *testing.T) {
	for want, element := range map[string]Element{
		`<image:image><image:loc>a&amp;b</image:loc></image:image>`: Image("a&b"),
		`<x:y k="&quot;&#10;" xmlns:x="urn:x"><x:z/></x:y>`: {
			Space: "urn:x", Prefix: "x", Name: "y", Attrs: []Attr{{Name: "k", Value: "\"\n"}}, Children: []Element{{Space: "urn:x", Name: "z"}},
		},
		`<PageMap xmlns="urn:x"><plain xmlns="">t</plain></PageMap>`: {Space: "urn:x", Name: "PageMap", Children: []Element{{Name: "plain", Text: "t"}}},
		`<ns5:y xml:lang="es" ns6:k="v" xmlns:ns5="urn:x" xmlns:ns6="urn:k"/>`: {
			Space: "urn:x", Prefix: "image", Name: "y", Attrs: []Attr{{Space: xmlSpace, Name: "lang", Value: "es"}, {Space: "urn:k", Name: "k", Value: "v"}},
		},
	} {
		e := Entry{Loc: "/", Priority: "1", Extensions: []Element{element}}
		if got := string(e.AppendXML(nil)); got != "<url><loc>/</loc><priority>1</priority>"+want+"</url>\n" || !element.Writable() {
			t.Errorf("got %swant %s", got, want)
		}
	}
}

func TestWhatIsNotWritable(t *testing.T) {
	for _, element := range []Element{
		{Name: "plain"},
		{Space: SitemapSpace, Name: "loc"},
		{Space: "urn:x", Name: "a><b"},
		{Space: "urn:x", Name: "y", Children: []Element{{Prefix: "unbound", Name: "z"}}},
		{Space: "urn:x", Name: "y", Attrs: []Attr{{Name: "k"}, {Name: "k"}}},
		{Space: "urn:x", Name: "y", Attrs: []Attr{{Name: "xmlns", Value: "urn:z"}}},
	} {
		if element.Writable() {
			t.Errorf("%+v is writable", element)
		}
	}
}

func TestEscapingOfEveryASCIICharacter(t *testing.T) {
	for c := range rune(0x80) {
		got := string(AppendEscaped(nil, string(c)))
		for before := range 20 {
			pad := strings.Repeat("x", 20)
			if within := string(AppendEscaped(nil, pad[:before]+string(c)+pad[before:])); within != pad[:before]+got+pad[before:] {
				t.Errorf("after %d bytes %q became %q", before, c, within)
			}
		}
		if IllegalInXML(c) != (got == "") || got != "" && html.UnescapeString(got) != string(c) || strings.ContainsAny(got, `<>"'`) || got == "&" {
			t.Errorf("%q became %q", c, got)
		}
	}
}

func TestAnyTextReadsBack(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		text := "x" + rapid.String().Draw(t, "text")
		var got string
		if err := xml.Unmarshal(AppendTag(nil, "a", text), &got); err != nil {
			t.Fatal(err)
		}
		if want := strings.Join(strings.FieldsFunc(text, IllegalInXML), ""); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
