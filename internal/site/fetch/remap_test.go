package fetch

import (
	"net/http"
	"strings"
	"testing"
)

func remaps(t *testing.T, texts ...string) (all []Remap) {
	for _, text := range texts {
		remap, err := ParseRemap(text)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, remap)
	}
	return all
}

// echo says where a request came to, or redirects to its query.
func echo(w http.ResponseWriter, r *http.Request) {
	if to, found := strings.CutPrefix(r.URL.RawQuery, "to="); found {
		answers(301, "Location", to)(w, r)
		return
	}
	says(strings.TrimSpace(r.Host+r.RequestURI+" "+r.Header.Get("Authorization")))(w, r)
}

func TestRemap(t *testing.T) {
	options := newWorld(t, echo).options()
	options.Remaps = remaps(t, "http://example.com/blog/=http://u:p@10.0.0.2/", "http://example.com=http://10.0.0.1:3000/pr/")
	client := open(t, "/", options)
	for address, want := range map[string]string{
		"http://EXAMPLE.com:80":          "10.0.0.1:3000/pr/",
		"/a?b":                           "10.0.0.1:3000/pr/a?b",
		"/blog/a":                        "10.0.0.2/a Basic dTpw",
		"/blogger":                       "10.0.0.1:3000/pr/blogger",
		"http://example.com.example/a":   "example.com.example/a",
		"http://10.0.0.1:3000/elsewhere": "refused/private",
	} {
		expect(t, client, address, want)
	}
	for _, location := range []string{"http://10.0.0.1:3000/pr/b", "/pr/b", "b", "/b", "http://example.com/b"} {
		if response := expect(t, client, "/a?to="+location, "10.0.0.1:3000/pr/b"); response.URL.Raw != "http://example.com/b" {
			t.Errorf("%s is reported as %s", location, response.URL.Raw)
		}
	}
}

func TestHeadersStayWithTheTarget(t *testing.T) {
	options := newWorld(t, echo).options()
	options.Header = http.Header{"Authorization": {"secret"}}
	options.Remaps = remaps(t, "https://example.com=http://tls.example")
	client := open(t, "/", options)
	expect(t, client, "/a", "example.com/a secret")
	expect(t, client, "/a?to=https://example.com/", "tls.example/ secret")
	expect(t, client, "/a?to=http://cdn.example.com/", "cdn.example.com/")
	expect(t, client, "/a?to=http://example.com:8080/", "example.com:8080/")
	expect(t, client, "http://cdn.example/?to=http://www.example.com/", "www.example.com/")
	expect(t, client, "/a?to=http://www.example.com/", "www.example.com/ secret")
	expect(t, client, "http://www.example.com/b", "www.example.com/b secret")

	expect(t, open(t, "https://example.com/", options), "https://example.com/?to=http://example.com/", "example.com/")
}

func TestATypedPasswordIsSentToTheTarget(t *testing.T) {
	client := open(t, "http://u:%70@example.com/", newWorld(t, echo).options())
	expect(t, client, "/a", "example.com/a Basic dTpw")
	expect(t, client, "http://cdn.example/a", "cdn.example/a")
}

func TestUserAgent(t *testing.T) {
	options := newWorld(t, func(w http.ResponseWriter, r *http.Request) { says(r.UserAgent())(w, r) }).options()
	expect(t, open(t, "/", options), "/a", DefaultUserAgent)
	options.UserAgent = "Mine/1"
	expect(t, open(t, "/", options), "http://cdn.example/a", "Mine/1")
}

func TestBadFlagsAreRefusedWithoutTheirSecrets(t *testing.T) {
	for _, text := range []string{"", "https://example.com", "example.com=http://u:secret@localhost", "https://example.com=http://localhost/?a"} {
		if _, err := ParseRemap(text); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("ParseRemap(%q): %v", text, err)
		}
	}
	for _, text := range []string{"secret", "Bearer secret: x", ": secret", "A: secret\r\nB: c"} {
		if _, _, err := ParseHeader(text); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("ParseHeader(%q): %v", text, err)
		}
	}
	if name, value, err := ParseHeader("x-token:  a:b "); name != "X-Token" || value != "a:b" || err != nil {
		t.Errorf("got %q, %q, %v", name, value, err)
	}
}
