package weburl

import (
	"net/url"
	"strings"
	"testing"
)

func TestProblems(t *testing.T) {
	for want, inputs := range map[Problem][]string{
		None: {"https://a.example", "HTTP://A.example:8080?x", "https://пример.example/", "http://[::1]:80/", "https://u:p@a.example/",
			"https://my_shop.example./", "http://localhost/", "http://127.0.0.1/"},
		Relative:    {"/a", "./a", "a/b", "page.html", "//a.example/b", "?page=2"},
		NoScheme:    {"example.com/a", "www.example.es", "localhost:4000/a"},
		SchemeTypo:  {"hhtp://a.example", "https:/a.example", "http//a.example", "ttps://a.example", `https:\\a.example`, "http;//a.example"},
		OtherScheme: {"ftp://a.example/", "mailto:a@a.example", "file:///a"},
		Null:        {"None", "undefined/a", "https://undefined/a", "null"},
		NotURL:      {"", "Mis páginas", "Fin", `"https://a.example/"`},
		NoHost:      {"https:///a", "https://"},
		BadHost:     {"https://a.example,b.example/", "https://a b.example/", "https://https://a.example/", "https://a..example/", "http://1.2.3/", "http://[x]/"},
		BadPort:     {"https://a.example:http/", "https://a.example:70000/", "https://a.examplehttps:a/"},
	} {
		for _, input := range inputs {
			if _, got := Parse(input); got != want {
				t.Errorf("%q: problem %d, want %d", input, got, want)
			}
		}
	}
}

func TestIdentity(t *testing.T) {
	groups := [][]string{
		{"https://a.example/", "https://a.example", "HTTPS://A.EXAMPLE:443/"},
		{"http://a.example/"},
		{"https://a.example/niño", "https://a.example/ni%C3%B1o", "https://a.example/ni%c3%b1o", "https://a.example/%6Eiño"},
		{"https://a.example/Niño"},
		{"https://a.example/a/b"},
		{"https://a.example/a%2Fb", "https://a.example/a%2fb"},
		{"https://a.example/a/b/"},
		{"https://a.example/?f[c]=1", "https://a.example/?f%5Bc%5D=1", "https://a.example?f%5bc]=1"},
		{"https://a.example/a]", "https://a.example/a%5D"},
		{"https://a.example/a#b#c", "https://a.example/a#b%23c"},
		{"https://a.example/a%23b%23c"},
		{"https://xn--e1afmkfd.example/?a", "https://пример.example?a"},
	}
	for i, group := range groups {
		for j, others := range groups {
			first, _ := Parse(others[0])
			for _, input := range group {
				u, _ := Parse(input)
				if (u.Key() == first.Key()) != (i == j) || (u.Hash() == first.Hash()) != (i == j) {
					t.Errorf("%q against %q: keys %q and %q", input, others[0], u.Key(), first.Key())
				}
			}
		}
	}
}

func TestCleanPath(t *testing.T) {
	for path, want := range map[string]string{
		"": "/", "/a/./b?x/../y": "/a/b", "/shop/../a": "/a", "/a/%2e%2E/b/..": "/", "/../a/.": "/a/", "/.well-known/a": "/.well-known/a",
	} {
		if u, _ := Parse("https://a.example" + path); u.CleanPath() != want {
			t.Errorf("%q: got %q, want %q", path, u.CleanPath(), want)
		}
	}
}

func TestRedact(t *testing.T) {
	for input, want := range map[string]string{
		"<loc>https://admin:hunter2@a.example/a b</loc>": "<loc>https://admin:*******@a.example/a b</loc>",
		"https://u:p@ss@a.example/":                      "https://u:****@a.example/",
		"https://u:p/ss@a.example/":                      "https://u:****@a.example/",
		"hhtp:/u:pass@a.example u":                       "hhtp:/u:****@a.example u",
		"u:pass@a.example/a":                             "u:****@a.example/a",
		"https://a.example:8443/a:b@2x.png":              "",
		"https://a.example/@ana":                         "",
		"mailto:ana@a.example":                           "",
	} {
		if want == "" {
			want = input
		}
		if got := Redact(input); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestGlob(t *testing.T) {
	for _, c := range []struct {
		pattern, path string
		want          bool
	}{
		{"/old/*", "/old/a", true}, {"/old/*", "/old/a/b", false}, {"/old/**", "/old/a/b", true}, {"/old/**", "/older", false},
		{"/**/a.pdf", "/a.pdf", true}, {"*.pdf", "/x/a.pdf", true}, {"*.pdf", "/x/apdf", false}, {"/niño/*", "/ni%c3%b1o/a b", true},
		{"**/*.pdf", "/a.pdf", true}, {"/x/**/**/a", "/x/a", true},
	} {
		if got := NewGlob(c.pattern).Match(c.path); got != c.want {
			t.Errorf("%s on %s: got %v", c.pattern, c.path, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"https://a.example/long/enough//to/.use/words?a=%C3%b1#x", "HTTP://u:p@[::1]:80", "https://ñ.example/% ", "hhtp:/a"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		if len(Redact(input)) != len(input) {
			t.Error("masking changed the length")
		}
		u, problem := Parse(input)
		var parser Parser
		for range 2 { // the second time, the origin is known
			var again URL
			if parser.Parse(input, &again) != problem || again != u {
				t.Fatalf("a Parser gave %+v, and Parse %+v", again, u)
			}
		}
		if problem != None {
			return
		}
		if (u.Traits&DoubleSlash != 0) != strings.Contains(u.Rest, "//") || (u.Traits&DotSegment != 0) != strings.Contains(u.Rest, "/.") {
			t.Errorf("traits %b", u.Traits)
		}
		if slow := string(u.appendKey(nil)); u.Key() != slow {
			t.Errorf("key %q, and the long way %q", u.Key(), slow)
		}
		published, problem := Parse(u.String())
		if _, err := url.Parse(u.String()); err != nil || problem != None || published.Key() != u.Key() || published.Hash() != u.Hash() {
			t.Errorf("%q is published as %q: %v, problem %d", input, u.String(), err, problem)
		}
		if path := u.CleanPath() + "/"; strings.Contains(path, "/../") || strings.Contains(path, "/./") {
			t.Errorf("clean path %q", path)
		}
	})
}
