package tidy

import (
	"strings"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

const site = "https://example.com"

func newTidier() *Tidier {
	return &Tidier{Origin: site, Dir: "/", Typos: true, Now: time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)}
}

// account lists the repairs, and after a minus what was left out.
func (t *Tidier) account() string {
	var ids []string
	for _, rule := range t.Mended {
		ids = append(ids, rule.ID)
	}
	for _, fault := range t.LeftOut {
		ids = append(ids, "-"+fault.Rule.ID)
	}
	return strings.Join(ids, " ")
}

func TestLoc(t *testing.T) {
	for _, c := range [][3]string{
		{"~/a?b=1&copy=2", "~/a?b=1&copy=2", ""},
		{"HTTPS://Example.com:443", "~/", ""},
		{"~/a?f[x]=1", "~/a?f%5Bx%5D=1", ""},
		{"~/100%25-cotton?next=%252F", "~/100%25-cotton?next=%252F", ""},
		{"~/#!/route#x", "~/#!/route%23x", ""},
		{"~/a\u00a0", "~/a", ""},
		{"~/año 100%", "~/a%C3%B1o%20100%25", "url-unescaped url-not-ascii"},
		{"/a/../b", "~/b", "url-invalid"},
		{"blog/post", "~/blog/post", "url-invalid"},
		{"//example.com/a", "~/a", "url-invalid"},
		{"example.com/a", "~/a", "url-invalid"},
		{"htps:/example.com/a", "~/a", "url-invalid"},
		{`"~/a"`, "~/a", "url-invalid"},
		{"~/a?b=1&amp;amp;c=2&#038;d=3", "~/a?b=1&c=2&d=3", "url-double-escaped"},
		{"~/ni%25C3%25B1o%2520x", "~/ni%C3%B1o%20x", "url-double-escaped"},
		{"~/a;jsessionid=1?utm_source=x&b=2#top", "~/a?b=2", "url-tracking url-fragment"},
		{"https://me:secret@example.com/a", "~/a", "url-credentials"},
	} {
		tidier := newTidier()
		var page weburl.URL
		if fault := tidier.Loc(strings.Replace(c[0], "~", site, 1), &page); fault != nil {
			t.Errorf("%s: %s", c[0], fault.Why.In(0))
		} else if got := strings.Replace(page.Raw, site, "~", 1); got != c[1] || tidier.account() != c[2] {
			t.Errorf("%s became %s by %q", c[0], got, tidier.account())
		}
	}
}

func TestAnIgnoredDoubleEscapeStays(t *testing.T) {
	const loc, image = site + "/a%2520b", site + "/i%2520.jpg"
	tidier := newTidier()
	tidier.Ignore = []catalogue.Ignore{{Rule: catalogue.URLDoubleEscaped}, {Rule: catalogue.ImageURLSuspect}}
	var page weburl.URL
	e := entry.Entry{Extensions: []entry.Element{entry.Image(image)}}
	tidier.Loc(loc, &page)
	tidier.Values(&e, &page)
	if e.Loc != loc || e.Images()[0] != image || tidier.account() != "" {
		t.Errorf("got %+v after %q", e, tidier.account())
	}
}

func TestWhatIsNoURL(t *testing.T) {
	for _, written := range []string{
		"", "None", "N/A", "#N/A", "Total", "05/03/2024", "3.5", "me@example.com", "www.example.con/a", "example.org/a", "mailto:a@example.com",
		"{{ url }}/a", site + "/a " + site + "/b", site + "/a\ufffdb", site + "/" + strings.Repeat("x", 1024), "ftp://me:hunter2@example.com/",
	} {
		var page weburl.URL
		if fault := newTidier().Loc(written, &page); fault == nil {
			t.Errorf("%q became %s", written, page.Raw)
		} else if why := fault.Why.In(0); why == fault.Why.Key || strings.Contains(why, "hunter2") {
			t.Errorf("%q: %s", written, why)
		}
	}
}

func TestRewrite(t *testing.T) {
	rewrite, err := ParseRewrite("http://localhost:4000/dev=" + site + "/")
	if err != nil {
		t.Fatal(err)
	}
	for from, want := range map[string]string{
		"http://LOCALHOST:4000/dev/a?b": site + "/a?b", "http://localhost:4000/dev": site + "/",
		"http://localhost:4000/develop": "http://localhost:4000/develop", "http://localhost:40001/dev/a": "http://localhost:40001/dev/a",
	} {
		u, _ := weburl.Parse(from)
		if got, _ := Rewritten(u, []Rewrite{rewrite}); got.Raw != want {
			t.Errorf("%s became %s", from, got.Raw)
		}
	}
	if _, err := ParseRewrite("localhost=example.com"); err == nil {
		t.Error("hosts without schemes were taken")
	}
}

func TestValues(t *testing.T) {
	const video = `"thumbnail_loc":"~/t.jpg","title":"T","description":"D"`
	for _, c := range [][3]string{
		{`"lastmod":"2024-03-05T10:00Z","changefreq":"daily","priority":"1.00"`, `"lastmod":"2024-03-05T10:00:00Z","changefreq":"daily","priority":"1.00"`, ""},
		{`"lastmod":"25 ene 2024","changefreq":"Semanal","priority":"0,8"`, `"lastmod":"2024-01-25","changefreq":"weekly","priority":"0.8"`,
			"lastmod-invalid changefreq-invalid priority-invalid"},
		{`"priority":"1E+00"`, `"priority":"1.0"`, "priority-invalid"},
		{`"priority":"70%"`, `"priority":"0.7"`, "priority-invalid"},
		{`"lastmod":"05/03/2024","changefreq":"often","priority":"1.5"`, "", "-lastmod-invalid -changefreq-invalid -priority-invalid"},
		{`"lastmod":"2999-01-01","priority":"NaN"`, "", "-lastmod-future -priority-invalid"},
		{`"lastmod":"1970-01-01"`, "", "-lastmod-placeholder"},
		{`"images":["/ñ.jpg","i.jpg"]`, `"images":["~/%C3%B1.jpg"]`, "image-invalid -image-invalid"},
		{`"images":["~/a b.jpg","~/img\\a.jpg","~/~/b.jpg","~/c.jpg?w=8&amp;h=6","~/ni%25C3%25B1o.jpg"]`,
			`"images":["~/a%20b.jpg","~/img/a.jpg","~/b.jpg","~/c.jpg?w=8&h=6","~/ni%C3%B1o.jpg"]`, strings.TrimSpace(strings.Repeat("image-url-suspect ", 5))},
		{`"images":["~/a%5Cb.jpg","https://cdn.example.net/fetch/~/b.jpg"]`, `"images":["~/a%5Cb.jpg","https://cdn.example.net/fetch/~/b.jpg"]`, ""},
		{`"alternates":[{"hreflang":"en_UK","href":"/a?utm_id=1"},{"hreflang":"jp","href":"~/ja"}]`, `"alternates":[{"hreflang":"en-GB","href":"~/a"}]`,
			"hreflang-invalid -hreflang-invalid"},
		{`"videos":[{` + video + `,"content_loc":"~/v.mp4","duration":"PT2M5S","live":"0","rating":"4,5"}]`,
			`"videos":[{` + video + `,"content_loc":"~/v.mp4","duration":"125","live":"no","rating":"4.5"}]`, "video-invalid"},
		{`"videos":[{` + video + `,"content_loc":"~/a","player_loc":"~/p","duration":"1:02:03","rating":"9"}]`,
			`"videos":[{` + video + `,"player_loc":"~/p","duration":"3723"}]`, "-video-invalid -video-invalid"},
		{`"videos":[{` + video + `}]`, "", "-video-invalid"},
		{`"news":{"publication":{"name":"N","language":"es-ES"},"publication_date":"2024-12-31 10:00:00","title":"T"}`,
			`"news":{"publication":{"name":"N","language":"es"},"publication_date":"2024-12-31","title":"T"}`, "news-invalid"},
		{`"extensions":[{"namespace":"urn:x","name":"y"},{"namespace":"","prefix":"x","name":"y"}]`, `"extensions":[{"namespace":"urn:x","name":"y"}]`, "-xml-unbound-prefix"},
	} {
		value, err := entry.ParseJSON("{" + strings.ReplaceAll(c[0], "~", site) + "}")
		if err != nil {
			t.Fatal(err)
		}
		e, _ := entry.FromJSON(value.Members())
		page, _ := weburl.Parse(site + "/a")
		tidier := newTidier()
		tidier.Values(&e, &page)
		got, want := strings.ReplaceAll(string(e.AppendJSON(nil, "")), site, "~"), strings.TrimSuffix(`{"loc":"~/a",`+c[1], ",")+"}\n"
		if got != want || tidier.account() != c[2] {
			t.Errorf("got  %swant %sby %q, want %q", got, want, tidier.account(), c[2])
		}
	}
}

func TestAdmit(t *testing.T) {
	e := inventory.Entry{Entry: entry.Entry{Loc: "/a", Priority: "0.5"}, File: &fetched.File{}}
	e.Conflicts = []parse.Conflict{{Role: parse.Priority, Text: "1"}}
	if rejection, leftOut := Admit(&e); rejection != nil || len(leftOut) != 1 || leftOut[0].Value != "0.5 1" || e.Priority != "" {
		t.Errorf("one URL with two priorities: %+v, %+v, %q", rejection, leftOut, e.Priority)
	}
	e.Conflicts = []parse.Conflict{{Role: parse.Loc, Text: "/b"}}
	if rejection, _ := Admit(&e); rejection == nil || rejection.Value != "/a /b" {
		t.Errorf("the other URL is not handed back: %+v", rejection)
	}
}
