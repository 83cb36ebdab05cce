package generate

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/testkit/proptest"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/publish"
	"github.com/sitemapctl/sitemapctl/internal/write/source"
	"github.com/sitemapctl/sitemapctl/report"
)

const site = "https://example.com"

func defaults(tb testing.TB) Options {
	return Options{
		Source:  source.Defaults(),
		Publish: publish.Options{Dir: tb.TempDir(), Name: "sitemap"}, Format: publish.XML,
	}
}

func generate(t rapid.TB, options Options, data string) *Result {
	t.Helper()
	options.Source.Stdin = strings.NewReader(strings.ReplaceAll(data, "~", site))
	result, err := Run(context.Background(), []string{"-"}, options)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return result
}

// readBack checks what was published, and returns its entries.
func readBack(t rapid.TB, options Options, result *Result) []entry.Entry {
	t.Helper()
	if result.Published == nil {
		t.Fatalf("%s", told(result))
	}
	var entries []entry.Entry
	check := audit.Defaults()
	check.URL = result.Published.Address
	check.OnEntry = func(listed inventory.Entry) error {
		entries = append(entries, listed.Entry)
		return nil
	}
	found, err := audit.Run(context.Background(), filepath.Join(options.Publish.Dir, result.Published.Files[0].Name), check)
	if err != nil {
		t.Fatalf("%v", err)
	}
	for _, file := range found.Report(words.English).Files {
		for _, finding := range file.Findings {
			if finding.Severity != report.Note && finding.Rule != catalogue.FeedUnsupported.ID {
				t.Fatalf("%s: %+v", file.Source, finding)
			}
		}
	}
	return entries
}

func told(result *Result) string {
	var lines []string
	for _, m := range append(append(result.Problems, result.Notes...), result.Refusal) {
		lines = append(lines, m.In(words.English))
	}
	return strings.Join(lines, "\n")
}

func drawEntry(t *rapid.T, number int) entry.Entry {
	text := rapid.StringMatching(`[añд<>&"'\]😀]([a <&\n\r\t]{0,4}[z&])?`)
	day := time.Unix(rapid.Int64Range(7e8, 17e8).Draw(t, "unix"), 0).In(time.FixedZone("", 3600))
	e := entry.Entry{
		Loc:        site + "/" + strconv.Itoa(number) + weburl.Escape(rapid.StringMatching(`[añд +'"<,=]{0,6}(\?b=1&c='2')?`).Draw(t, "path")),
		LastMod:    rapid.SampledFrom([]string{"", day.Format(time.DateOnly), day.Format(time.RFC3339)}).Draw(t, "lastmod"),
		ChangeFreq: rapid.SampledFrom([]string{"", "never"}).Draw(t, "changefreq"),
		Priority:   rapid.SampledFrom([]string{"", "1", ".5", "0.80"}).Draw(t, "priority"),
	}
	tag := func(name, text string) entry.Element {
		return entry.Element{Space: entry.VideoSpace, Name: name, Text: text}
	}
	for _, element := range []entry.Element{
		entry.Image(site + "/i.jpg?w=1&h=2"),
		entry.Alternate{Hreflang: "es", Href: e.Loc}.Element(),
		{Space: entry.VideoSpace, Name: "video", Children: []entry.Element{
			tag("thumbnail_loc", site+"/t.jpg"), tag("title", text.Draw(t, "title")), tag("description", "D"), tag("player_loc", site+"/player"),
		}},
		{Space: "urn:x", Prefix: "x", Name: "y", Attrs: []entry.Attr{{Name: "k", Value: text.Draw(t, "attr")}}, Text: text.Draw(t, "text")},
	} {
		if rapid.Bool().Draw(t, element.Name) {
			e.Extensions = append(e.Extensions, element)
		}
	}
	return e
}

func TestWhatIsWrittenReadsBackAndPassesCheck(outer *testing.T) {
	outer.Parallel()
	proptest.Check(outer, func(t *rapid.T) {
		options := defaults(outer)
		options.Format = rapid.SampledFrom(publish.Formats[:]).Draw(t, "format")
		options.Publish.Gzip, options.Publish.MaxURLs = rapid.Bool().Draw(t, "gzip"), rapid.IntRange(2, 5).Draw(t, "max")
		want := make([]entry.Entry, rapid.IntRange(1, 5).Draw(t, "count"))
		var lines []byte
		for i := range want {
			want[i] = drawEntry(t, i)
			lines = want[i].AppendJSON(lines, "")
		}
		got := readBack(t, options, generate(t, options, string(lines)))
		if len(got) != len(want) {
			t.Fatalf("%d entries, want %d", len(got), len(want))
		}
		for i := range want {
			if a, b := essence(got[i], options.Format), essence(want[i], options.Format); a != b {
				t.Fatalf("got  %swant %s", a, b)
			}
		}
	})
}

// essence is as much of an entry as the format holds.
func essence(e entry.Entry, format publish.Format) string {
	switch format {
	case publish.XML:
		return string(e.AppendJSON(nil, ""))
	case publish.Text:
		return e.Loc
	default:
		w3c, _ := date.Mend(e.LastMod, date.UnknownOrder)
		value, _ := date.ParseW3C(w3c)
		return e.Loc + " " + value.Time().String()
	}
}

func TestPlainOutputIsValidByTheSchemas(t *testing.T) {
	const schemas = "../../../../shared/corpus/schemas/"
	if _, err := exec.LookPath("xmllint"); err != nil {
		t.Skip("xmllint is not installed")
	}
	if _, err := os.Stat(schemas); err != nil {
		t.Skip("the schemas are absent")
	}
	options := defaults(t)
	options.Publish.MaxURLs = 3
	result := generate(t, options, "priority\tchangefreq\tlastmod\turl\n"+
		"0,8\tDaily\t2024-03-05T10:00+01:00\t~/año nuevo?f[a]=1&b=100%\n"+
		"0.12345678901234567890123456789\tanual\t25 March 2024 10:00 GMT\t~/{a}|^`\\'\"<>\n"+
		"1e0\t\t1709648400\t~/#!/a#b\n"+
		"-0\t\t45356\t~\n")
	for _, file := range result.Published.Files {
		schema := schemas + "sitemap.xsd"
		if file.IsIndex {
			schema = schemas + "siteindex.xsd"
		}
		if output, err := exec.Command("xmllint", "--noout", "--nonet", "--schema", schema, filepath.Join(options.Publish.Dir, file.Name)).CombinedOutput(); err != nil {
			t.Errorf("%s", output)
		}
	}
}

func TestTheWholeColumnSettlesDayAndMonth(t *testing.T) {
	options := defaults(t)
	const table = "url,fecha\n~/a,2024-01-02\n~/b,05/03/2024\n~/c,\n"
	var got []string
	for _, e := range readBack(t, options, generate(t, options, table+"~/d,3/25/2024\n")) {
		got = append(got, strings.TrimPrefix(e.Loc, site)+" "+e.LastMod)
	}
	if want := []string{"/a 2024-01-02", "/b 2024-05-03", "/c ", "/d 2024-03-25"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
	options.SkipInvalid = true
	for unsettled, want := range map[string]string{table: "(-:3). Pass --date-order", table + "~/d,3/25/2024\n~/e,25/3/2024\n": "(-:6) has its day"} {
		if result := generate(t, options, unsettled); result.Published != nil || !strings.Contains(told(result), want) {
			t.Errorf("got %s", told(result))
		}
	}
}

func TestBadRowsAreCountedPastThoseNamed(t *testing.T) {
	result := generate(t, defaults(t), "~/a\n"+strings.Repeat("None\n", 250))
	if text := told(result); len(result.Problems) != maxNamed+1 || !strings.Contains(text, "150 more") || !strings.Contains(text, "250 bad rows") {
		t.Errorf("got %s", text)
	}
}

func TestACancelledRunWritesNothing(t *testing.T) {
	options := defaults(t)
	options.Source.Stdin = bytes.NewReader([]byte(site + "/a\n"))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Run(ctx, []string{"-"}, options)
	if files, _ := os.ReadDir(options.Publish.Dir); err == nil || len(files) > 0 {
		t.Errorf("got %v, and the files %v", err, files)
	}
}

func TestWhatACrawlCannotSeeIsNoRemoval(t *testing.T) {
	for want, home := range map[string]string{
		"/b refused the crawl":        `<a href=/a>a</a><a href=/b>b</a><a href=/c>c</a><a href=/d>d</a><a href=/e>e</a>`,
		"/f answered with no content": `<a href=/a>a</a><a href=/f>f</a>`,
		"shows only a notice":         `<title>Coming soon</title><h1>Coming soon</h1>`,
		"only 1 of the 3":             `<div id=app></div><script src=/app.js></script>`,
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch r.URL.Path {
			case "/", "/a", "/c", "/d", "/e":
				fmt.Fprint(w, "<!doctype html>"+home)
			case "/f":
				w.Header().Set("Content-Type", "text/html")
			case "/b":
				w.WriteHeader(http.StatusForbidden)
			default:
				http.NotFound(w, r)
			}
		}))
		defer server.Close()
		options := defaults(t)
		crawl := func() *Result {
			crawling := options
			crawling.Source.Crawl = true
			result, err := Run(t.Context(), []string{server.URL}, crawling)
			if err != nil {
				t.Fatal(err)
			}
			return result
		}
		if result := crawl(); result.Published == nil {
			t.Errorf("into an empty folder: %s", told(result))
		}
		generate(t, options, server.URL+"/\n"+server.URL+"/b\n"+server.URL+"/f\n")
		if result := crawl(); result.Published != nil || !strings.Contains(told(result), want) {
			t.Errorf("got %s", told(result))
		}
	}
}

func TestACrawlThatLosesMostPagesReplacesNothing(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			w.WriteHeader(http.StatusNotFound)
		}
		fmt.Fprint(w, "<!doctype html><h1>Oak</h1><a href=/p/a>a</a><a href=/p/b>b</a>")
	}))
	defer server.Close()
	for _, c := range []struct {
		want      string
		isWritten bool
		change    func(*Options)
	}{
		{"would remove 3 of the 4", false, func(*Options) {}},
		{"3 of the 4 URLs of the previous sitemap", true, func(o *Options) { o.SkipInvalid = true }},
		{"3 of the 4 URLs of the previous sitemap", true, func(o *Options) { o.Exclude = []weburl.Glob{weburl.NewGlob("/p/**")} }},
	} {
		options := defaults(t)
		generate(t, options, server.URL+"/\n/p/a\n/p/b\n/p/c\n")
		options.Source.Crawl = true
		c.change(&options)
		result, err := Run(t.Context(), []string{server.URL}, options)
		if err != nil {
			t.Fatal(err)
		}
		if (result.Published != nil) != c.isWritten || !strings.Contains(told(result), c.want) {
			t.Errorf("got %s", told(result))
		}
	}
}

func TestParseFolder(t *testing.T) {
	for text, want := range map[string]string{"": "/", "/blog": "/blog/", "/año/sitemap.xml": "/a%C3%B1o/", "/v1.2/": "/v1.2/"} {
		if got, err := ParseFolder(site + text); err != nil || got.Raw != site+want {
			t.Errorf("%q gave %s, %v", text, got.Raw, err)
		}
	}
}

func TestPathsTakeTheOriginOfALaterURL(t *testing.T) {
	options := defaults(t)
	options.Order = date.MonthFirst
	got := readBack(t, options, generate(t, options, "url,lastmod\n/a,05/03/2024\n~/b,\n"))
	if len(got) != 2 || got[0].Loc != site+"/a" || got[0].LastMod != "2024-05-03" {
		t.Errorf("got %+v", got)
	}
}

func TestRefusals(t *testing.T) {
	for source, want := range map[string]string{
		"url,lastmod\n~/a,25/03/2024\n~/b,03/25/2024\n": "“03/25/2024” (-:3) has its day and month in a different order",
		"~/a\nabout\n": "a path begins with a slash",
		"<urlset><url><loc>~/a</loc></url><loc>~/b</loc></urlset>": "/b” is not in a <url>",
	} {
		if result := generate(t, defaults(t), source); result.Published != nil || !strings.Contains(told(result), want) {
			t.Errorf("%q: %s", source, told(result))
		}
	}
}

func TestAnotherShopsURLIsNotThePage(t *testing.T) {
	options := defaults(t)
	options.Source.Stdin = strings.NewReader("ID,Name,Published,External URL\n1,Table,1,https://example.org/table\n")
	if _, err := Run(t.Context(), []string{"-"}, options); err == nil || !strings.Contains(words.Explain(err, words.English), "no column holds") {
		t.Errorf("got %v", err)
	}
}
