package generate

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// The current sitemap has the pages without ".html", which is not the address that a folder prefers.
const currentSitemap = "~/\n/a\n/b\n/c\n/d\n"

// builtSite has a home page, and four more pages that begin with head. With no head, it lacks those pages.
func builtSite(t *testing.T, head, robots string) string {
	dir := t.TempDir()
	files := map[string]string{"index.html": "<!doctype html><h1>Oak</h1>", "robots.txt": robots}
	if head != "" {
		for _, name := range []string{"a", "b", "c", "d"} {
			files[name+".html"] = "<!doctype html>" + head + "<h1>Oak</h1>"
		}
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestAFolderThatHidesMostListedPagesSaysWhy(t *testing.T) {
	const toHome, noIndex = `<link rel=canonical href="/">`, `<meta name=robots content=noindex>`
	for name, c := range map[string]struct {
		head, robots, current string
		change                func(*Options)
		want, never           string
	}{
		"canonical":  {head: toHome, current: currentSitemap, want: "its own canonical link", never: "Nearly all"},
		"noindex":    {head: noIndex, current: currentSitemap, want: "leaves out 4 of the 5 URLs", never: "canonical"},
		"robots.txt": {head: "<title>Oak</title>", robots: "User-agent: *\nDisallow: /*.html", current: currentSitemap, want: "Disallow line", never: "noindex"},
		"one reason": {head: noIndex, current: currentSitemap, want: "Removed 4", never: "source is complete"},
		"excluded": {
			head: noIndex, current: currentSitemap, change: func(o *Options) {
				o.Exclude = []weburl.Glob{weburl.NewGlob("/a*"), weburl.NewGlob("/b*"), weburl.NewGlob("/c*")}
			},
			want: "Removed 4", never: "Nearly all",
		},
		"a first run":   {head: toHome, want: "Nearly all the pages", never: "still exist"},
		"deleted pages": {current: currentSitemap, want: "source is complete", never: "still exist"},
		"other pages":   {head: noIndex, current: "~/\n/w\n/x\n/y\n", want: "source is complete", never: "still exist"},
	} {
		options := defaults(t)
		if c.current != "" {
			generate(t, options, c.current)
		}
		options.Source.Folder, _ = ParseFolder(site)
		if c.change != nil {
			c.change(&options)
		}
		result, err := Run(t.Context(), []string{builtSite(t, c.head, c.robots)}, options)
		if err != nil {
			t.Fatal(err)
		}
		if got := told(result); result.Published == nil || !strings.Contains(got, c.want) || strings.Contains(got, c.never) {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestACrawlOfASiteWithTheWrongAddressSaysToCorrectIt(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `<!doctype html><link rel=canonical href="https://staging.example.com%s"><h1>Oak</h1>`, r.URL.Path)
		fmt.Fprint(w, `<a href=/a>a</a><a href=/b>b</a><a href=/c>c</a><a href=/d>d</a>`)
	}))
	defer server.Close()
	options := defaults(t)
	generate(t, options, strings.Replace(currentSitemap, "~", server.URL, 1))
	options.Source.Crawl = true
	result, err := Run(t.Context(), []string{server.URL}, options)
	if err != nil {
		t.Fatal(err)
	}
	got := told(result)
	if result.Published != nil || !strings.Contains(got, "is the public site, correct the site's address") || !strings.Contains(got, "5 of the 5 URLs of the last sitemap although") {
		t.Errorf("got %s", got)
	}
}
