package inventory_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// In these, "~" stands for the site's origin.

func listOf(root, item string, locs []string) string {
	list := `<` + root + ` xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">` + "\n"
	for _, loc := range locs {
		list += "<" + item + "><loc>" + loc + "</loc></" + item + ">\n"
	}
	return list + "</" + root + ">"
}

func urlsetOf(locs ...string) string { return listOf("urlset", "url", locs) }

func indexOf(locs ...string) string { return listOf("sitemapindex", "sitemap", locs) }

// serve serves each path's text. Three digits are a status.
func serve(t *testing.T, files map[string]string) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		text, found := files[r.URL.Path]
		if status, err := strconv.Atoi(text); err == nil {
			w.WriteHeader(status)
		} else if found {
			_, _ = io.WriteString(w, strings.ReplaceAll(text, "~", "http://"+r.Host))
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func withoutRetries() inventory.Options {
	options := inventory.Defaults()
	options.Fetch.Retries = 0
	return options
}

func TestEntriesComeInOrderWithTheirFiles(t *testing.T) {
	site := serve(t, map[string]string{"/sitemap.xml": indexOf("~/a.xml", "~/dead.xml", "~/b.txt"), "/a.xml": urlsetOf("~/1", "~/2"), "/b.txt": "~/3"})
	var got []string
	options := withoutRetries()
	options.OnEntry = func(e inventory.Entry) error {
		got = append(got, strings.ReplaceAll(fmt.Sprintf("%s:%d %s", e.File.Name(), e.Line, e.Loc), site, ""))
		return nil
	}
	inv, err := inventory.Read(t.Context(), site, options)
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"/a.xml:2 /1", "/a.xml:3 /2", "/b.txt:1 /3"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if len(inv.Files) != 4 || inv.URLs() != 3 || inv.Complete() || inv.Files[2].Complete() || !inv.Files[3].Complete() {
		t.Errorf("got %+v", inv)
	}
}

func TestGaps(t *testing.T) {
	const closed = "User-agent: *\nDisallow: /\n"
	whole := urlsetOf("~/1")
	cut := strings.TrimSuffix(whole, "</urlset>")
	for name, c := range map[string]struct {
		files        map[string]string
		source, says string
		reason       fetched.Reason
	}{
		"no entries":           {files: map[string]string{"/sitemap.xml": urlsetOf()}},
		"blocked, yet read":    {files: map[string]string{"/robots.txt": closed, "/sitemap.xml": whole}},
		"faulty, yet read":     {files: map[string]string{"/sitemap.xml": urlsetOf("~/a&b", "None")}},
		"a mended child":       {files: map[string]string{"/sitemap.xml": indexOf("/a"), "/a": whole}},
		"blocked and cut":      {map[string]string{"/robots.txt": closed, "/sitemap.xml": cut}, "/sitemap.xml", "cut short", fetched.CutShort},
		"robots.txt is ailing": {map[string]string{"/robots.txt": "503", "/sitemap.xml": whole}, "/robots.txt", "503", fetched.BadStatus},
		"no sitemap":           {nil, "/robots.txt", "No sitemap", fetched.NoSitemap},
		"a dead child":         {map[string]string{"/sitemap.xml": indexOf("~/a")}, "/a", "404 Not Found", fetched.BadStatus},
		"an empty child":       {map[string]string{"/sitemap.xml": indexOf("~/a"), "/a": ""}, "/a", "empty", fetched.EmptyFile},
		"a page for a child":   {map[string]string{"/sitemap.xml": indexOf("~/a"), "/a": "<html>Soon"}, "/a", "HTML page", fetched.HTMLPage},
		"other XML":            {map[string]string{"/sitemap.xml": indexOf("~/a"), "/a": "<Error/>"}, "/a", "<Error>", fetched.OtherFormat},
		"an open comment":      {map[string]string{"/sitemap.xml": urlsetOf("~/1<!--")}, "/sitemap.xml", "<!-- is never closed", fetched.NeverClosed},
		"cut gzip":             {map[string]string{"/sitemap.xml": indexOf("~/a"), "/a": "\x1f\x8b\x08"}, "/a", "gzip", fetched.BadGzip},
		"children with no use": {map[string]string{"/sitemap.xml": indexOf("/gone", "None", "")}, "/sitemap.xml", "3 entries of the index lead to no sitemap, the first on line 2", fetched.ChildrenSkipped},
		"deep nesting":         {map[string]string{"/sitemap.xml": urlsetOf(strings.Repeat("<a>", 300))}, "/sitemap.xml", "nested", fetched.OverLimit},
	} {
		site := serve(t, c.files)
		inv, err := inventory.Read(t.Context(), site, withoutRetries())
		if err != nil || inv.Complete() != (c.reason == "") || len(inv.Gaps) > 1 {
			t.Errorf("%s: %+v, error %v", name, inv, err)
			continue
		}
		for _, gap := range inv.Gaps {
			english, spanish := gap.Message().In(words.English), gap.Message().In(words.Spanish)
			if gap.Source != site+c.source || gap.Reason != c.reason || !strings.Contains(english, c.says) || english == spanish {
				t.Errorf("%s: %+v says %q and %q", name, gap, english, spanish)
			}
		}
	}
}

func TestALocalIndexLacksAChildUnlessChildrenAreNotWanted(t *testing.T) {
	for noChildren, want := range map[bool]int{false: 1, true: 0} {
		options := inventory.Defaults()
		options.NoChildren = noChildren
		options.Stdin = strings.NewReader(indexOf("https://example.com/a.xml"))
		inv, err := inventory.Read(t.Context(), "-", options)
		if err != nil || len(inv.Gaps) != want || want == 1 && inv.Gaps[0].Reason != fetched.ChildrenAbsent {
			t.Errorf("NoChildren %v: %+v, %v", noChildren, inv, err)
		}
	}
}

func TestAnInterruptedReadGivesNoInventory(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	options := inventory.Defaults()
	options.Stdin = strings.NewReader("https://example.com/\n")
	if inv, err := inventory.Read(ctx, "-", options); inv != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("%+v, error %v", inv, err)
	}
}
