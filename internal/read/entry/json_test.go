package entry

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/sitemapctl/sitemapctl/internal/testkit/proptest"
)

func decode(line string) (Entry, error) {
	value, err := ParseJSON(line)
	if err != nil {
		return Entry{}, err
	}
	return FromJSON(value.Members())
}

func TestJSONRoundTrip(t *testing.T) {
	titled := Image("https://example.com/2.jpg")
	titled.Children = append(titled.Children, Element{Space: ImageSpace, Name: "title", Text: "Año"})
	e := Entry{Loc: "https://example.com/?a&b", Priority: "0.50", Extensions: []Element{
		Image("https://example.com/1.jpg"), titled,
		Alternate{"es", "https://example.com/es"}.Element(),
		{Space: VideoSpace, Name: "video", Children: []Element{
			{Space: VideoSpace, Name: "title", Text: "T"},
			{Space: VideoSpace, Name: "restriction", Attrs: []Attr{{Name: "relationship", Value: "allow"}}, Text: "ES"},
			{Space: VideoSpace, Name: "tag", Text: "a"},
		}},
		{Space: NewsSpace, Name: "news", Children: []Element{
			{Space: NewsSpace, Name: "publication", Children: []Element{{Space: NewsSpace, Name: "name", Text: "N"}}},
		}},
		{Space: "urn:x", Prefix: "x", Name: "y", Attrs: []Attr{{Name: "k", Value: "v"}}},
	}}
	const want = `{"loc":"https://example.com/?a&b","sitemap":"s.xml","priority":"0.50",` +
		`"images":["https://example.com/1.jpg","https://example.com/2.jpg"],"image_details":{"https://example.com/2.jpg":{"title":"Año"}},` +
		`"alternates":[{"hreflang":"es","href":"https://example.com/es"}],` +
		`"videos":[{"title":"T","restriction":{"value":"ES","relationship":"allow"},"tag":["a"]}],"news":{"publication":{"name":"N"}},` +
		`"extensions":[{"namespace":"urn:x","prefix":"x","name":"y","attributes":[{"name":"k","value":"v"}]}]}` + "\n"
	if got := string(e.AppendJSON(nil, "s.xml")); got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	if got, err := decode(want); err != nil || !reflect.DeepEqual(got, e) {
		t.Errorf("read back as %+v, %v", got, err)
	}
	if images, alternates := e.Images(), e.Alternates(); len(images) != 2 || !reflect.DeepEqual(alternates, []Alternate{{"es", "https://example.com/es"}}) {
		t.Errorf("images %v, alternates %v", images, alternates)
	}
}

func TestJSONOfOtherPrograms(t *testing.T) {
	e, err := decode(`{"loc": " \/a ", "priority": 0.8, "lastmod": null, "images": "i.jpg", "videos": {"live": false, "duration": 60, "rating": null}}`)
	const want = `{"loc":"/a","priority":"0.8","images":["i.jpg"],"videos":[{"live":"no","duration":"60"}]}` + "\n"
	if got := string(e.AppendJSON(nil, "")); err != nil || got != want {
		t.Errorf("got %s, %v", got, err)
	}
	if _, err := decode(`{"loc": "/a", "alternates": ["es"]}`); err == nil || !strings.Contains(err.Error(), "alternates") {
		t.Errorf("a wrong shape gave %v", err)
	}
}

func FuzzMembersAgreeWithPackageJSON(f *testing.F) {
	f.Add(` { "a\"" : [1, {"b": "],:\\"}] , "videos": [{}, [], null], "news": {"x": {"value": 1}} } `)
	f.Fuzz(func(t *testing.T, text string) {
		var want map[string]json.RawMessage
		value, err := ParseJSON(text)
		if err != nil || !utf8.ValidString(text) || json.Unmarshal([]byte(text), &want) != nil {
			return
		}
		members := value.Members()
		for key, raw := range want {
			if !slices.Contains(members, Member{strings.Trim(key, jsonSpace), JSON(raw)}) {
				t.Errorf("%q lack %q: %s", members, key, raw)
			}
		}
		if e, err := FromJSON(members); err == nil && !json.Valid(e.AppendJSON(nil, "")) {
			t.Errorf("it is written back as %s", e.AppendJSON(nil, ""))
		}
	})
}

func TestAnyTextSurvivesJSON(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		loc := "/" + rapid.String().Draw(t, "text") + "/"
		line := string(Entry{Loc: loc}.AppendJSON(nil, ""))
		if got, err := decode(line); err != nil || got.Loc != loc || strings.ContainsAny(line, "\x1b\x7f\u009b\u202e") {
			t.Fatalf("%q gave %q, and then %q, %v", loc, line, got.Loc, err)
		}
	})
}
