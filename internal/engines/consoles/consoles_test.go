package consoles

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/testkit/consoletest"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

const (
	home = "https://example.com"
	main = home + "/sitemap.xml"

	namespace = ` xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`
	sound     = `<urlset` + namespace + `<url><loc>` + home + `/a</loc><lastmod>2026-02-01</lastmod></url><url><loc>` + home + `/b</loc></url></urlset>`
	broken    = `<html><body>Fatal error</body></html>`
)

var (
	january = time.Date(2026, 1, 5, 10, 0, 0, 0, time.UTC)
	march   = time.Date(2026, 3, 5, 10, 0, 0, 0, time.UTC)
)

// survey reads a site whose robots.txt names /sitemap.xml. A file that is a path redirects there.
func survey(t *testing.T, files map[string]string) Site {
	t.Helper()
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		content, exists := files[r.URL.Path]
		switch {
		case r.URL.Path == "/robots.txt":
			fmt.Fprintln(w, "Sitemap: "+main)
		case !exists:
			http.NotFound(w, r)
		case strings.HasPrefix(content, "/"):
			http.Redirect(w, r, home+content, http.StatusMovedPermanently)
		default:
			w.Header().Set("Content-Type", "application/xml")
			fmt.Fprint(w, content)
		}
	}))
	defer web.Close()
	options := audit.Defaults()
	options.Now = func() time.Time { return march }
	remap, _ := fetch.ParseRemap(home + "=" + web.URL)
	options.Fetch.Remaps = []fetch.Remap{remap}
	site, err := Survey(t.Context(), home, options)
	if err != nil {
		t.Fatal(err)
	}
	return site
}

// ask also holds every result to showing no secret, and to having words for all that it says.
func ask(t *testing.T, site Site, mock *consoletest.Mock, submit bool) Result {
	t.Helper()
	options := Options{Fetch: fetch.Options{Remaps: mock.Remaps(), Header: http.Header{"X-Site": {"for the site"}}}, Submit: submit}
	result := Ask(t.Context(), site, CredentialsFrom(mock.Getenv), options)
	for _, lang := range words.Langs {
		shown, _ := json.Marshal(result.In(lang))
		for _, unwanted := range []string{"s3cret", "PRIVATE KEY", "consoles.", "no value"} {
			if strings.Contains(string(shown)+result.Conclusion().In(lang), unwanted) {
				t.Errorf("%q is in %s", unwanted, shown)
			}
		}
	}
	return result
}

func notes(console Console) string {
	var all []string
	for _, s := range console.Sitemaps {
		agrees := "?"
		if s.Agrees != nil {
			agrees = fmt.Sprint(*s.Agrees)
		}
		all = append(all, strings.TrimSpace(fmt.Sprint(strings.TrimPrefix(s.URL, home), " ", agrees, " ", s.Note)))
	}
	return strings.Join(all, "; ")
}

func TestEachConsoleBesideOurVerdict(t *testing.T) {
	type known = []consoletest.Sitemap
	one := func(content string) map[string]string { return map[string]string{"/sitemap.xml": content} }
	index := `<sitemapindex` + namespace + `<sitemap><loc>` + home + `/a.xml</loc></sitemap><sitemap><loc>` + home + `/b.xml</loc></sitemap></sitemapindex>`
	for name, c := range map[string]struct {
		files  map[string]string
		known  known
		want   string
		faults bool
	}{
		"sound":         {one(sound), known{{URL: "https://EXAMPLE.com:443/sitemap.xml", URLs: 2, LastRead: march}}, "/sitemap.xml true", false},
		"other count":   {one(sound), known{{URL: main, URLs: 9, LastRead: march}}, "/sitemap.xml false older-version", false},
		"changed since": {one(sound), known{{URL: main, URLs: 2, Errors: 1, LastRead: january}}, "/sitemap.xml false older-version", true},
		"sees more":     {one(sound), known{{URL: main, URLs: 2, Errors: 1, LastRead: march}}, "/sitemap.xml false sees-more", true},
		"both":          {one(broken), known{{URL: main, Errors: 1, LastRead: march}}, "/sitemap.xml true both-see-errors", true},
		"not noticed":   {nil, known{{URL: main, URLs: 2, LastRead: march}}, "/sitemap.xml false not-noticed", false},
		"waiting":       {one(sound), known{{URL: main}}, "/sitemap.xml ? not-read-yet", false},
		"lacking":       {one(sound), known{{URL: home + "/old.xml", LastRead: march}}, "/sitemap.xml ? lacking; /old.xml ? only-in-console", true},
		"index": {
			map[string]string{"/sitemap.xml": index, "/a.xml": sound, "/b.xml": strings.ReplaceAll(sound, ".com/", ".com/b/")},
			known{{URL: main, URLs: 4, LastRead: march}, {URL: home + "/a.xml", Parent: main, URLs: 2, LastRead: march}},
			"/sitemap.xml true; /a.xml true; /b.xml ? child-not-listed", false,
		},
	} {
		t.Run(name, func(t *testing.T) {
			mock := consoletest.Start(t, home, c.known...)
			result := ask(t, survey(t, c.files), mock, false)
			for _, engine := range Engines {
				console := result.Consoles[engine]
				if got := notes(console); got != c.want || console.State != OK || mock.Submitted(engine) != nil {
					t.Errorf("%s is %s (%s): got %q, want %q", engine, console.State, console.Detail, got, c.want)
				} else if read := console.Sitemaps[0].LastRead; read != nil && !read.Equal(c.known[0].LastRead) {
					t.Errorf("%s read it at %v", engine, read)
				}
			}
			if result.HasFaults() != c.faults {
				t.Errorf("HasFaults is %v", !c.faults)
			}
		})
	}
}

func TestASitemapKnownByTheAddressItRedirectsTo(t *testing.T) {
	mock := consoletest.Start(t, home, consoletest.Sitemap{URL: home + "/new.xml", URLs: 2, LastRead: march})
	result := ask(t, survey(t, map[string]string{"/sitemap.xml": "/new.xml", "/new.xml": sound}), mock, true)
	// Yandex is predicted not to follow the redirect.
	for engine, want := range map[report.Engine]string{report.Google: "/sitemap.xml true", report.Yandex: "/sitemap.xml ? known-elsewhere"} {
		if got := notes(result.Consoles[engine]); got != want || mock.Submitted(engine) != nil {
			t.Errorf("%s: got %q, want %q", engine, got, want)
		}
	}
}

func TestPagingAndStoring(t *testing.T) {
	mock := consoletest.Start(t, home)
	for i := range 250 {
		mock.Sitemaps = append(mock.Sitemaps, consoletest.Sitemap{URL: fmt.Sprintf("%s/%d.xml", home, i)})
		if i%2 == 0 {
			mock.Sitemaps[i].LastRead = march
		}
	}
	result := ask(t, survey(t, nil), mock, false)
	rows := result.Consoles[report.Yandex].Sitemaps
	if read := slices.DeleteFunc(slices.Clone(rows), func(s Sitemap) bool { return s.LastRead == nil }); len(rows) != 251 || len(read) != 125 {
		t.Errorf("got %d sitemaps, of which %d were read", len(rows), len(read))
	}
	stored, _ := json.Marshal(result)
	var loaded Result
	if err := json.Unmarshal(stored, &loaded); err != nil || !reflect.DeepEqual(loaded, result) {
		t.Errorf("the result changed in storage (%v)", err)
	}
}

func TestSubmit(t *testing.T) {
	for content, want := range map[string][]string{sound: {main}, broken: nil} {
		mock := consoletest.Start(t, home)
		mock.Override = func(_ http.ResponseWriter, r *http.Request) bool {
			if r.Header.Get("X-Site") != "" {
				t.Error("the site's header went to a console")
			}
			return false
		}
		site := survey(t, map[string]string{"/sitemap.xml": content})
		first := ask(t, site, mock, true)
		ask(t, site, mock, true)
		for _, engine := range Engines {
			if got := mock.Submitted(engine); !slices.Equal(got, want) || first.HasFaults() != (want == nil) {
				t.Errorf("%s was given %v: %+v", engine, got, first.Consoles[engine])
			}
		}
	}
}

func TestStates(t *testing.T) {
	reply := func(path string, status int, body string) func(*consoletest.Mock) {
		return func(m *consoletest.Mock) {
			m.Override = func(w http.ResponseWriter, r *http.Request) bool {
				if !strings.Contains(r.Method+" "+r.URL.Path, path) {
					return false
				}
				if status == 0 {
					panic(http.ErrAbortHandler)
				}
				w.Header().Set("Location", "/elsewhere?"+r.URL.RawQuery)
				w.WriteHeader(status)
				fmt.Fprint(w, body)
				return true
			}
		}
	}
	keyFile := func(old, replacement string) func(*consoletest.Mock) {
		return func(m *consoletest.Mock) {
			path := m.Env[Variable(report.Google)]
			data, _ := os.ReadFile(path)
			if err := os.WriteFile(path, []byte(strings.Replace(string(data), old, replacement, 1)), 0o600); err != nil {
				t.Error(err)
			}
		}
	}
	site := survey(t, map[string]string{"/sitemap.xml": sound})
	for name, c := range map[string]struct {
		change func(*consoletest.Mock)
		// want has the cause for Google, Yandex and Bing.
		want string
	}{
		"unverified":      {func(m *consoletest.Mock) { m.Unverified = true }, "unverified unverified unverified"},
		"another site":    {func(m *consoletest.Mock) { m.Site = "https://example.org" }, "no-such-site no-such-site no-such-site"},
		"www":             {func(m *consoletest.Mock) { m.Site = "https://www.example.com" }, "other-address other-address ok"},
		"domain property": {func(m *consoletest.Mock) { m.Properties = []string{"sc-domain:example.com"} }, "ok ok ok"},
		"near misses":     {func(m *consoletest.Mock) { m.Properties = []string{"sc-domain:ample.com", "sc-domain:a.example.com"} }, "no-such-site ok ok"},
		"wrong secrets": {func(m *consoletest.Mock) {
			m.Env = map[string]string{Variable(report.Google): `{"private_key": "s3cret"}`, Variable(report.Yandex): "old-s3cret", Variable(report.Bing): "a s3cret/+"}
		}, "bad-key-file bad-credential bad-credential"},
		"pasted token":     {func(m *consoletest.Mock) { m.Env[Variable(report.Yandex)] = `"` + consoletest.Secret + "\"\r\n" }, "ok ok ok"},
		"deleted account":  {keyFile("sitemaps@", "gone@"), "bad-credential ok ok"},
		"damaged key":      {keyFile("MII", "AAA"), "bad-key-file ok ok"},
		"a user's file":    {keyFile("client_email", "client_id"), "bad-key-file ok ok"},
		"saved by Notepad": {keyFile("{", "\ufeff{"), "ok ok ok"},
		"API disabled":     {reply("/v3/", 403, `{"error": {"errors": [{"reason": "accessNotConfigured"}]}}`), "api-disabled ok ok"},
		"may not write":    {reply("PUT ", 403, ""), "no-permission ok ok"},
		"already added":    {reply("POST /v4/", 409, `{"error_code": "SITEMAP_ALREADY_ADDED"}`), "ok ok ok"},
		"just verified":    {reply(":443/sitemaps", 404, `{"error_code": "HOST_NOT_LOADED"}`), "ok ok ok"},
		"Bing throttles":   {reply("GetFeeds", 400, `{"ErrorCode": 4}`), "ok ok throttled"},
		"all throttle":     {reply("/", 429, ""), "throttled throttled throttled"},
		"down":             {reply("/", 503, ""), "no-answer no-answer no-answer"},
		"hung up":          {reply("/", 0, ""), "no-answer no-answer no-answer"},
		"a login page":     {reply("/", 200, broken), "unexpected-reply unexpected-reply unexpected-reply"},
		"redirected":       {reply("/", 302, ""), "unexpected-reply unexpected-reply unexpected-reply"},
	} {
		t.Run(name, func(t *testing.T) {
			mock := consoletest.Start(t, home)
			c.change(mock)
			result := ask(t, site, mock, true)
			var causes []string
			for _, engine := range Engines {
				cause := string(result.Consoles[engine].Cause)
				if cause == "" {
					cause = string(result.Consoles[engine].State)
				}
				causes = append(causes, cause)
			}
			if got := strings.Join(causes, " "); got != c.want || result.AllAnswered() != (c.want == "ok ok ok") {
				t.Errorf("got %s, want %s: %+v", got, c.want, result)
			}
		})
	}
}

func TestWhereASiteIs(t *testing.T) {
	moved := report.File{URL: "https://cdn.example.org/a.xml", Parent: "https://www.example.com/robots.txt"}
	for target, want := range map[string]string{
		"example.com":                     "https://www.example.com/",
		"http://example.com/blog/":        "https://www.example.com/blog/",
		"https://example.net/sitemap.xml": "https://example.net/",
		"public/":                         "",
		"sitemap.xml":                     "",
	} {
		site, err := SiteOf(&report.Report{Targets: []report.Target{{Target: target}}, Files: []report.File{moved}})
		if site.Home.Raw != want || (err != nil) != (want == "") {
			t.Errorf("%s is at %q (%v), want %q", target, site.Home.Raw, err, want)
		}
	}
}

func TestTheConclusionNamesEachConsoleOnce(t *testing.T) {
	faulty := Console{State: OK, Sitemaps: []Sitemap{
		{URL: "https://example.com/a.xml", Ours: true, Known: true, Errors: new(1), Agrees: new(false)},
		{URL: "https://example.com/b.xml", Ours: true, TopLevel: true},
	}}
	result := Result{Consoles: map[report.Engine]Console{report.Google: faulty, report.Bing: {State: OK, Sitemaps: faulty.Sitemaps[1:]}}}
	want := "Google reports errors in https://example.com/a.xml. Bing does not know one of the site's sitemaps."
	if got := result.Conclusion().In(words.English); got != want {
		t.Errorf("got %q", got)
	}
}

func TestAPendingSitemapHasNoVerdictYet(t *testing.T) {
	if record := (googleSitemap{IsPending: true, LastDownloaded: time.Unix(1e9, 0)}).listed(); record.hasVerdict() {
		t.Errorf("got %+v", record)
	}
}
