package repair

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
	"github.com/sitemapctl/sitemapctl/report"
)

const site = "https://example.com"

func urlset(locs ...string) string {
	return string(entry.AppendURLSetStart([]byte(entry.Declaration), 0)) +
		strings.ReplaceAll("<url><loc>"+strings.Join(locs, "</loc></url>\n<url><loc>")+"</loc></url>\n", "~", site) + entry.URLSetEnd
}

// options are for a file at a path of the site, or at no known address.
func options(dir, path string) Options {
	o := Options{Audit: audit.Defaults(), Dir: dir}
	o.Audit.Now = func() time.Time { return time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC) }
	if path != "" {
		o.Audit.URL = site + path
	}
	return o
}

func fix(t rapid.TB, file string, o Options) *Result {
	t.Helper()
	o.Audit.Stdin = strings.NewReader(file)
	result, err := Run(context.Background(), "-", o)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return result
}

func check(t rapid.TB, file, address string) *report.Report {
	t.Helper()
	o := options("", "").Audit
	o.URL, o.Stdin = address, strings.NewReader(file)
	found, err := audit.Run(context.Background(), "-", o)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return found.Report(words.English)
}

func contentOf(t rapid.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return string(data)
}

func outline(r *Result) string {
	text := fmt.Sprintf("%s %d/%d/%d repairs%v remaining%v", strings.Replace(r.PublishAt, site, "~", 1), r.Written, r.Merged, r.Rejected, r.Repairs, r.Remaining)
	for _, loss := range append(r.LeftOut, r.Rejections...) {
		text += fmt.Sprintf(" -%s:%d", loss.Rule, loss.Examples[0].Line)
	}
	return text
}

func TestOutcomes(t *testing.T) {
	dated := func(loc, lastMod string) string { return loc + "</loc><lastmod>" + lastMod + "</lastmod><loc>" + loc }
	for _, c := range []struct{ name, path, file, want string }{
		{"a good file", "/sitemap.xml", goodFile, "~/sitemap.xml 4/0/0 repairs[] remaining[]"},
		{"no higher than needed", "/shop/maps/p.txt.gz", urlset("~/shop/maps/a", "~/shop/b"),
			"~/shop/p.xml 2/0/0 repairs[{gzip-missing 1} {url-outside-location 1}] remaining[]"},
		{"a script", "/index.php?sitemap=1", urlset("~/a"), "~/index.xml 1/0/0 repairs[] remaining[]"},
		{"the origin of most, where the address is unknown", "", urlset("http://localhost/a", "/b", "~/c", "~/b"),
			"~/sitemap.xml 2/1/1 repairs[{url-invalid 1} {url-duplicate 1}] remaining[] -url-other-host:3"},
		{"a relative path below the root", "/maps/s.xml", urlset("~/maps/a", "b.html"), "~/maps/s.xml 1/0/1 repairs[] remaining[] -url-invalid:4"},
		{"a development host", "", urlset("http://localhost/a"), "http://localhost/sitemap.xml 1/0/0 repairs[] remaining[{url-dev-host 1}]"},
		{"an empty loc", "/sitemap.xml", urlset("~/a", ""), "~/sitemap.xml 1/0/1 repairs[] remaining[] -tag-empty:4"},
		{"a tag within a URL", "/sitemap.xml", urlset("~/a", "~/b<c", "~/p/<id>", "~/d<br/>e"),
			"~/sitemap.xml 1/0/3 repairs[{xml-malformed 2}] remaining[] -tag-nested:4"},
		{"a tag around a URL", "/sitemap.xml", urlset("<b>~/a</b>"), "~/sitemap.xml 1/0/0 repairs[{tag-nested 1}] remaining[]"},
		{"a URL outside every entry", "/sitemap.xml", urlset("~/a</loc></url>\n<loc>~/b</loc><sitemap><loc>~/c.xml</loc></sitemap><url><loc>~/d"),
			"~/sitemap.xml 2/0/2 repairs[] remaining[] -tag-unexpected:4"},
		{"a page in an index", "/sitemap.xml", strings.ReplaceAll(urlset("~/a"), "urlset", "sitemapindex"), " 0/0/1 repairs[] remaining[] -tag-unexpected:3"},
		{"two dates", "/sitemap.xml", urlset(dated("~/a", "2024-03-05</lastmod><lastmod>2024-04-05")),
			"~/sitemap.xml 1/0/0 repairs[{tag-repeated 2}] remaining[] -tag-repeated:3"},
		{"a control character past ASCII", "/sitemap.xml", urlset("~/a\u0085b"), "~/sitemap.xml 1/0/0 repairs[{url-unescaped 1}] remaining[]"},
		{"a W3C date in RSS", "/feed", entry.Declaration + "<rss><channel><item><link>" + site + "/a</link><pubDate>2024-03-05</pubDate></item></channel></rss>",
			"~/feed.xml 1/0/0 repairs[{feed-unsupported 1} {lastmod-invalid 1}] remaining[]"},
		{"another scheme", "/sitemap.xml", urlset("http://example.com/a"), " 0/0/1 repairs[] remaining[] -url-other-scheme:3"},
		{"two URLs in an entry", "/sitemap.xml", urlset("~/a", "~/b</loc><loc>~/c"), "~/sitemap.xml 1/0/1 repairs[] remaining[] -tag-repeated:4"},
		{"an unknown entity", "/sitemap.xml", urlset("~/a", "~/&foo;"), "~/sitemap.xml 1/0/1 repairs[] remaining[] -xml-undefined-entity:4"},
		{"what may be right after all", "/sitemap.xml", urlset("~/undefined", "~/#!/a"), "~/sitemap.xml 2/0/0 repairs[] remaining[{url-fragment 1} {url-template-leak 1}]"},
		{"an ambiguous date", "/sitemap.xml", urlset(dated("~/a", "05/03/2024")),
			"~/sitemap.xml 1/0/0 repairs[{tag-repeated 1} {lastmod-invalid 1}] remaining[] -lastmod-invalid:3"},
		{"a date that another settles", "/sitemap.xml", urlset(dated("~/a", "05/03/2024"), dated("~/b", "25/03/2024")),
			"~/sitemap.xml 2/0/0 repairs[{tag-repeated 2} {lastmod-invalid 2}] remaining[]"},
		{"a feed", "/feed", entry.Declaration + "<rss><channel><item><link>" + site + "/a</link><pubDate>5 Mar 24 10:00 EST</pubDate></item></channel></rss>",
			"~/feed.xml 1/0/0 repairs[{feed-unsupported 1}] remaining[]"},
	} {
		if got := outline(fix(t, c.file, options(t.TempDir(), c.path))); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestADuplicateIsBlamedOnlyWhereCheckFindsIt(t *testing.T) {
	for name, c := range map[string]struct {
		children       map[string][]string
		merged, blamed int
	}{
		"two sections":             {map[string][]string{"pages": {"~/", "~/a"}, "products": {"~/a"}}, 1, 0},
		"two shards":               {map[string][]string{"p1": {"~/a"}, "p2": {"~/a"}}, 1, 1},
		"twice in a later section": {map[string][]string{"pages": {"~/a"}, "products": {"~/a", "~/a"}}, 2, 1},
		"a section between shards": {map[string][]string{"1p": {"~/a"}, "2-other": {"~/a"}, "3p": {"~/a"}}, 2, 1},
		"two spellings":            {map[string][]string{"pages": {"~/?f[c]=1", "~/?f%5Bc%5D=1"}}, 1, 1},
	} {
		dir := t.TempDir()
		index := entry.Declaration + entry.IndexStart
		files := map[string]string{}
		for _, child := range slices.Sorted(maps.Keys(c.children)) {
			index += string(entry.AppendChild(nil, site+"/"+child+".xml", ""))
			files[child+".xml"] = urlset(c.children[child]...)
		}
		files["sitemap.xml"] = index + entry.IndexEnd
		for file, text := range files {
			if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		target, o := filepath.Join(dir, "sitemap.xml"), options(t.TempDir(), "/sitemap.xml")
		result, fixErr := Run(t.Context(), target, o)
		found, checkErr := audit.Run(t.Context(), target, o.Audit)
		if err := errors.Join(fixErr, checkErr); err != nil {
			t.Fatal(err)
		}
		blamed := 0
		for _, repair := range result.Repairs {
			blamed += repair.Count
		}
		inCheck := countFindings(found.Report(words.English))[catalogue.URLDuplicate.ID].all
		if result.Merged != c.merged || blamed != c.blamed || inCheck != c.blamed {
			t.Errorf("%s: fix gives %s, and check finds %d", name, outline(result), inCheck)
		}
	}
}

func TestCheckPromisesOnlyWhatFixDoes(t *testing.T) {
	for _, stray := range []string{"<loc>~/b</loc>", "<sitemap><loc>~/b.xml</loc></sitemap>", "<url><loc>~/b<br/>c</loc></url>", "<url><loc>~/b</loc><x:y/></url>"} {
		file := urlset("~/a</loc></url>" + stray + "<url><loc>~/c")
		finding, result := check(t, file, site+"/sitemap.xml").Files[0].Findings[0], fix(t, file, options(t.TempDir(), "/sitemap.xml"))
		if finding.Fixable != (result.Rejected == 0) {
			t.Errorf("%s: %s is fixable: %v, but fix gives %s", stray, finding.Rule, finding.Fixable, outline(result))
		}
	}
}

func TestWhatIsWritten(t *testing.T) {
	latin1 := func(loc string) string { return strings.Replace(urlset(loc), "UTF-8", "ISO-8859-1", 1) }
	image := `~/a</loc><image:image><image:loc>~/i.jpg</image:loc><title>T</title></image:image><loc>~/a`
	for _, c := range []struct{ name, file, want string }{
		{"Latin-1", latin1("~/a\xf1o"), "/a%C3%B1o<"},
		{"UTF-8 that claims to be Latin-1", latin1("~/año"), "/a%C3%B1o<"},
		{"the same letters in a sound file", urlset("~/aÃ±o"), "/a%C3%83%C2%B1o<"},
		{"an image with a stray tag", urlset(image), "/i.jpg</image:loc></image:image>"},
	} {
		o := options(t.TempDir(), "/sitemap.xml")
		fix(t, c.file, o)
		if got := contentOf(t, filepath.Join(o.Dir, "sitemap.xml")); !strings.Contains(got, c.want) {
			t.Errorf("%s: %s is not in %s", c.name, c.want, got)
		}
	}
}

func TestARewriteMovesTheSitemapAndItsExtensionsToo(t *testing.T) {
	o := options(t.TempDir(), "/sitemap.xml")
	rewrite, _ := tidy.ParseRewrite(site + "=https://www.example.com")
	o.Rewrites = append(o.Rewrites, rewrite)
	result := fix(t, goodFile, o)
	if result.PublishAt != "https://www.example.com/sitemap.xml" || result.Written != 4 || strings.Contains(contentOf(t, o.Dir+"/sitemap.xml"), site) {
		t.Errorf("got %+v", result)
	}
}

func TestRejectsAreSafeInASpreadsheet(t *testing.T) {
	var rejects strings.Builder
	o := options(t.TempDir(), "/sitemap.xml")
	table := NewRejectsCSV(&rejects, words.English)
	o.OnReject = table.Add
	fix(t, urlset("=cmd()", "https://me:hunter2@example.org/"), o)
	if err := table.Flush(); err != nil {
		t.Fatal(err)
	}
	if got := rejects.String(); !strings.Contains(got, ",3,'=cmd(),url-invalid,") || !strings.Contains(got, "example.org") || strings.Contains(got, "hunter2") {
		t.Errorf("got %s", got)
	}
}

func TestEveryRepairIsOfARuleMarkedFixable(t *testing.T) {
	for _, rule := range catalogue.All() {
		byRewrite := rule == catalogue.URLOtherHost || rule == catalogue.URLOtherScheme
		if rule.MendedByValue && !rule.Fixable && !byRewrite && rule != catalogue.URLTemplateLeak {
			t.Errorf("%s is repaired, but check does not say so", rule.ID)
		}
	}
}

func TestPublicFiles(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob("../../../../shared/corpus/[fs][ei][et]*/*")
	if len(files) == 0 {
		t.Skip("the public files are absent")
	}
	for _, name := range files {
		o := options(t.TempDir(), "")
		o.Audit.Now = time.Now
		result := fix(t, contentOf(t, name), o)
		if result.Read != result.Written+result.Merged+result.Rejected || (result.Written == 0) != (len(result.Files) == 0) {
			t.Errorf("%s: the entries do not add up: %+v", name, result)
		}
		if result.Written == 0 {
			if result.Complete && result.Rejected == 0 && check(t, contentOf(t, name), "").Summary.URLs > 0 {
				t.Errorf("%s: nothing was written, and no reason is given", name)
			}
			continue
		}
		written := o.Audit
		written.URL = result.PublishAt
		found, err := audit.Run(t.Context(), filepath.Join(o.Dir, result.Files[0]), written)
		if err != nil {
			t.Fatal(err)
		}
		if r := found.Report(words.English); r.Summary.Errors > 0 || !r.Summary.Complete || r.Summary.URLs != result.Written {
			t.Errorf("%s: %+v in %+v", name, r.Summary, r.Files)
		}
	}
}
