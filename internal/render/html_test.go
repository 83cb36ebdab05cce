package render

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/sitemapctl/sitemapctl/internal/testkit/browsertest"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

func TestHTMLLeadsWithTheConclusion(t *testing.T) {
	page := written(t, mixedReport("s.xml"), HTML, Options{Date: time.Date(2026, 3, 5, 9, 0, 0, 0, time.UTC)})
	has(t, page, "<body>", "Needs attention", "What to do", "Yandex", "predictions",
		"runs the server", "s.xml", "5 March 2026", "sitemap-blocked",
		"manages the CMS", "s.xml", "5 March 2026", "url-invalid", "sitemapctl fix s.xml", "The sitemap files", "Notes")
	lacks(t, page, "<script", " style=", " src=", "url(", "@import")
}

func TestHeadroomWarnsOfAFullFileButNotOfAFullShard(t *testing.T) {
	r := shardedReport(20)
	r.Files[1].Entries = 50_000
	r.Files[19].Entries, r.Files[19].Shard = 45_000, false
	r.Files[20].Entries = 60_000
	view := localizer{}.filesView(sitesOf(r)[0])
	for i, want := range []gaugeView{
		{"60,000 URLs", "120%", "100.0%", string(report.Error)},
		{"45,000 URLs", "90%", "90.0%", string(report.Warning)},
		{"50,000 URLs", "100%", "100.0%", ""},
	} {
		if got := view.Open[i].Entries; got != want {
			t.Errorf("row %d: got %+v, want %+v", i, got, want)
		}
	}
	if shown := len(view.Open) + len(view.Folded); shown != len(r.Files) {
		t.Errorf("%d rows for %d files", shown, len(r.Files))
	}
}

// tab is a browser on a server that has the page at /alone, and its body under
// a strict policy at /embedded.
type tab struct {
	ctx  context.Context
	base string
}

func openTab(t *testing.T, r *report.Report) tab {
	t.Helper()
	opts := Options{Lang: words.Spanish} // Spanish texts are longer than English ones.
	page := written(t, r, HTML, opts)
	body, err := HTMLBody(r, opts)
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/alone":
			_, _ = io.WriteString(w, page)
		case "/embedded":
			w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'self'")
			_, _ = fmt.Fprintf(w, `<!doctype html><link rel="stylesheet" href="/report.css">%s`, body)
		case "/report.css":
			w.Header().Set("Content-Type", "text/css")
			_, _ = io.WriteString(w, Stylesheet())
		}
	}))
	t.Cleanup(server.Close)
	return tab{browsertest.Start(t), server.URL}
}

func (b tab) do(t *testing.T, steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		t.Fatal(err)
	}
}

func (b tab) eval(t *testing.T, script string) string {
	t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+script+")"))
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func (b tab) want(t *testing.T, script, want string) {
	t.Helper()
	if got := b.eval(t, script); got != want {
		t.Errorf("%s is %s, want %s", script, got, want)
	}
}

func (b tab) emulate(t *testing.T, media, scheme string) {
	t.Helper()
	params := emulation.SetEmulatedMediaParams{Media: media, Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, params); err != nil {
		t.Fatal(err)
	}
}

func TestHTMLInABrowser(t *testing.T) {
	const (
		markup = `<img src=x onerror="document.title='run'">`
		isDark = `parseInt(getComputedStyle(document.querySelector(".issue")).backgroundColor.slice(4)) < 128`
	)
	b := openTab(t, joined(mixedReport("s.xml"), shardedReport(500), quotingReport(markup+strings.Repeat("W", 300))))
	b.do(t, chromedp.Navigate(b.base+"/alone"))

	t.Run("quoted markup is shown, not run", func(t *testing.T) {
		has(t, b.eval(t, "document.body.innerText"), markup)
		b.want(t, `document.images.length + performance.getEntriesByType("resource").length`, "0")
	})
	t.Run("light, dark and paper", func(t *testing.T) {
		b.emulate(t, "screen", "dark")
		b.want(t, isDark, "true")
		b.emulate(t, "print", "dark")
		b.want(t, isDark, "false")
		b.want(t, `getComputedStyle(document.querySelector("#site-1-generator")).breakBefore`, "page")
		b.want(t, `[...document.querySelectorAll("#site-2 :is(.files, .others) li")].every(e => e.checkVisibility())`, "true")
		b.emulate(t, "screen", "light")
		b.want(t, isDark, "false")
	})
	t.Run("500 files are folded", func(t *testing.T) {
		b.want(t, `document.querySelectorAll("#site-2 .files li").length`, "501")
		b.want(t, `document.querySelector("#site-2").offsetHeight < 5500`, "true")
	})
	t.Run("nothing overflows a phone", func(t *testing.T) {
		b.do(t, chromedp.EmulateViewport(340, 700))
		b.eval(t, `document.querySelectorAll("details").forEach(d => d.open = true)`)
		b.want(t, `[...document.querySelectorAll("html, .verdict, .issue")].filter(e => e.scrollWidth > e.clientWidth).length`, "0")
	})
	t.Run("a section stands alone", func(t *testing.T) {
		b.do(t, chromedp.Click(chromedp.CSS("#site-1-server .alone")))
		text := b.eval(t, "document.body.innerText")
		has(t, text, "s.xml", "sitemap-blocked")
		lacks(t, text, "url-invalid", shop)
		b.do(t, chromedp.Click(chromedp.CSS("#site-1-server .back")))
		has(t, b.eval(t, "document.body.innerText"), "url-invalid")
	})
	t.Run("bars are drawn under a strict policy", func(t *testing.T) {
		b.do(t, chromedp.Navigate(b.base+"/embedded"))
		b.want(t, `(bar => Math.round(100 * bar.firstChild.getBBox().width / bar.clientWidth) + " " + bar.clientHeight)(document.querySelector("#site-2 .bar"))`, "80 6")
	})
}
