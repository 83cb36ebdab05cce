package page

import (
	"net/http"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

func TestGistLeavesOutWhatAVisitorDoesNotRead(t *testing.T) {
	want := gistOf([]byte("<h1>Oak</h1><p>A table."), false).Text
	for markup, isSame := range map[string]bool{
		`<title>Other</title><body class="post-7"><h1>Oak</h1> <p>A table. </p>`:                true,
		`<header><a>Shop</a><H1>Oak</H1></header><p>A table.<footer>2026</footer>`:              true,
		`<SCRIPT>a<b; "</p>"</SCRIPT><h1>Oak</h1><!-- <p>0.3 s --><p>A table.<style>`:           true,
		`<script src="a.js"/><aside>New</aside><noscript>No</noscript><h1>Oak</h1><p>A table.<`: true,
		"<h1>Pine</h1><p>A table.":                  false,
		"<header><h1>Pine</h1></header><p>A table.": false,
		"<h1>Oak</h1><p>A table.<p>120 cm":          false,
	} {
		if got := gistOf([]byte(markup), false).Text; (got == want) != isSame {
			t.Errorf("%s: the same text is %t", markup, got == want)
		}
	}
}

func TestGistKnowsAPlaceholder(t *testing.T) {
	long := strings.Repeat("<p>A table of solid oak, oiled by hand.", 40)
	for markup, want := range map[string]Gist{
		"<h1>Coming soon</h1>": {IsPlaceholder: true, SoundsUnavailable: true},
		"<p>Estamos trabajando en algo nuevo. Volvemos enseguida.": {IsPlaceholder: true, SoundsUnavailable: true},
		"<script></script><h1>Log in</h1>":                         {SoundsUnavailable: true},
		"<script></script><a>Log in</a><div id=app>":               {},
		"<h1>Expertos en construcción</h1>":                        {SoundsUnavailable: true},
		"<h1>Log in</h1>":                                          {SoundsUnavailable: true},
		"<h1>Mantenimiento de piscinas</h1>":                       {SoundsUnavailable: true},
		"<h1>Coming soon</h1>" + long:                              {},
		"<nav>Log in</nav><h1>Oak</h1>":                            {},
		"<title>Index of /posts/</title>":                          {IsListing: true},
		"<title>Index of our authors</title>":                      {},
	} {
		got := gistOf([]byte(markup), false)
		if short := gistOf([]byte(markup), true); want.SoundsUnavailable && short != got {
			t.Errorf("%.60s: got %+v if only short pages are read", markup, short)
		}
		got.Text, got.Title = 0, 0
		if got != want {
			t.Errorf("%.60s: got %+v", markup, got)
		}
	}
}

func TestBreakage(t *testing.T) {
	const fatal = "<br />\n<b>Fatal error</b>:  Uncaught Error: no get_field() in <b>/t.php</b> on line <b>3</b><br />\n"
	address, _ := weburl.Parse("https://example.com/a")
	for _, c := range []struct {
		contentType, body string
		want              Breakage
	}{
		{"text/html", fatal, ProgramError},
		{"text/html", "<script src=a.js></script><h1>Oak</h1>\nFatal error: Allowed memory size exhausted in /t.php on line 3", ProgramError},
		{"text/html", `<body id="error-page"><div class="wp-die-message"><p>Critical error</p></div></body>`, ProgramError},
		{"text/html", "<h1>How to mend it</h1><pre>" + fatal + "</pre>", NotBroken},
		{"text/html", "<h1>Fatal errors in PHP<p>Fatal error is what it says", NotBroken},
		{"application/octet-stream", "<!doctype html><h1>Oak</h1>", SentAsDownload},
		{"application/octet-stream", "%PDF-1.4", NotBroken},
		{"text/plain", "<!doctype html>", NotBroken},
	} {
		facts, err := Read(address, http.Header{"Content-Type": {c.contentType}}, strings.NewReader(c.body), Options{})
		if err != nil || facts.Breakage != c.want {
			t.Errorf("%s %q: got %+v, %v", c.contentType, c.body, facts, err)
		}
	}
}
