package audit_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/report"
)

const welcome = "<!doctype html><title>Shop</title><h1>Welcome</h1>"

// halfBroken is a site with 8 sound pages, and 6 posts that answer with the reply, in which "#" stands for their number.
func halfBroken(reply string) shop {
	posts, pages := numbered("~/post/%d/", 6), numbered("~/page/%d", 8)
	site := shop{"/robots.txt": namesSitemap, "/": welcome, "/s.xml": urlsetOf(append(posts, pages...)...)}
	for i := range 8 {
		site[fmt.Sprint("/page/", i)] = fmt.Sprint(plainPage, i)
		site[fmt.Sprint("/post/", i, "/")] = strings.ReplaceAll(reply, "#", fmt.Sprint(i))
	}
	return site
}

// onlyFinding describes the one finding about pages, or gives "none".
func onlyFinding(t *testing.T, r *report.Report) (finding report.Finding, description string) {
	t.Helper()
	description = "none"
	for _, file := range r.Files {
		for _, f := range file.Findings {
			if description != "none" {
				t.Errorf("%s/%s as well as %s", f.Rule, f.Cause, description)
			}
			finding, description = f, fmt.Sprintf("%s %s/%s", f.Severity, f.Rule, f.Cause)
		}
	}
	return finding, description
}

func TestASectionThatShowsSomethingElseIsNotUsable(t *testing.T) {
	const lost = ", 8 usable 6 lost"
	for reply, want := range map[string]string{
		"<!doctype html><title>Post #</title><h1>Post #</h1><p>Coming soon":  "none, 14 usable 0 lost",
		"<!doctype html><title>Post #</title><h1>Coming soon</h1>":           "error page-soft-404/holding-page" + lost,
		"<!doctype html><title>Post #</title><h1>Log in</h1><input value=#>": "error page-soft-404/holding-page" + lost,
		"<!doctype html><title>Post #</title><h1>Oak table</h1>":             "note page-unverified/all-alike, 8 usable 0 lost",
		welcome:                                  "error page-soft-404/home-copy" + lost,
		canonicalTo("/") + "<h1>Welcome</h1>":    "error page-soft-404/home-copy" + lost,
		canonicalTo("/") + "<h1>Post #</h1>":     "error page-not-canonical/home" + lost,
		canonicalTo("https://staging.example/#"): "error page-not-canonical/other-site" + lost,
		canonicalTo("/page/0"):                   "warning page-not-canonical/other, 14 usable 0 lost",
		"<title>Index of /post/#/</title>":       "error page-soft-404/listing" + lost,
		"-> /":                                   "error page-redirects/home" + lost,
		"-> /page/0":                             "error page-redirects/one-page" + lost,
		"-> /page/#":                             "warning page-redirects/other, 14 usable 0 lost",
		"-> /gone/#":                             "error page-redirects/dead-end" + lost,
	} {
		r := reportOf(t.Context(), t, shopOrigin, halfBroken(reply).options(t, nil))
		_, got := onlyFinding(t, r)
		verdict := (*r.Targets[0].Verdicts)[report.Google]
		if got += fmt.Sprintf(", %d usable %d lost", verdict.Usable, verdict.Lost); got != want {
			t.Errorf("%q: got %q, want %q", reply, got, want)
		}
	}
}

func TestARedirectAndACanonicalThatContradictEachOther(t *testing.T) {
	for _, c := range []struct {
		listed, other string
		contradict    bool
	}{
		{"-> /post/#", canonicalTo("/post/#/"), true},
		{canonicalTo("/post/#"), "-> /post/#/", true},
		{"-> /post/#", canonicalTo("/post/#"), false},
		{canonicalTo("/post/#"), plainPage, false},
	} {
		site := halfBroken(c.listed)
		for i := range 6 {
			site[fmt.Sprint("/post/", i)] = strings.ReplaceAll(c.other, "#", fmt.Sprint(i))
		}
		finding, description := onlyFinding(t, reportOf(t.Context(), t, shopOrigin, site.options(t, nil)))
		if finding.Cause != "drop-slash" || strings.Contains(finding.Help, "contradict") != c.contradict {
			t.Errorf("%q and %q: got %s: %s", c.listed, c.other, description, finding.Help)
		}
	}
}

func TestAPlaceholderHomePageIsMentionedWithoutAnAudit(t *testing.T) {
	options := shop{"/robots.txt": namesSitemap, "/s.xml": urlsetOf("~/a"), "/": "<!doctype html><h1>Sitio en construcción</h1>"}.options(t, nil)
	options.Pages = false
	r := reportOf(t.Context(), t, shopOrigin, options)
	if _, got := onlyFinding(t, r); got != "note page-unverified/home" || !strings.Contains(r.Targets[0].Conclusion.Text, "home page") {
		t.Errorf("got %s and %+v", got, r.Targets[0].Conclusion)
	}
}

func TestAPlatformsAdviceNamesNoCauseThatIsRuledOut(t *testing.T) {
	const hugo, wordPress = `<!doctype html><meta name=generator content="Hugo 0.111">`, `<!doctype html><meta name=generator content="WordPress 6.1">`
	for _, c := range []struct {
		site    shop
		hasHelp bool
	}{
		{shop{"/": hugo, "/robots.txt": "Sitemap: ~/sitemap.xml"}, true},
		{shop{"/": hugo, "/robots.txt": "Sitemap: ~/blog/sitemap.xml"}, false},
		{shop{"/": hugo, "/robots.txt": "Sitemap: ~/sitemap.xml", "/sitemap.xml": indexOf("~/es/sitemap.xml")}, false},
		{shop{"/": wordPress, "/robots.txt": namesSitemap, "/s.xml": urlsetOf(numbered("~/%d", 6)...), "*": noIndexPage}, false},
	} {
		finding, description := onlyFinding(t, reportOf(t.Context(), t, shopOrigin, c.site.options(t, nil)))
		if description == "none" || (finding.PlatformHelp != "") != c.hasHelp {
			t.Errorf("%v: %s has the help %q", c.site, description, finding.PlatformHelp)
		}
	}
}

func TestAHomePageThatIsTheSamePlaceholderIsLostToo(t *testing.T) {
	site := shop{"/robots.txt": namesSitemap, "/s.xml": urlsetOf(append(numbered("~/%d", 5), "~/")...)}
	for _, path := range append(numbered("/%d", 5), "/") {
		site[path] = "<!doctype html><title>" + path + "</title><p>Volvemos enseguida."
	}
	if got := verdictOn(reportOf(t.Context(), t, shopOrigin, site.options(t, nil)), report.Google); got != "rejected 0 usable 6 lost page-soft-404" {
		t.Errorf("got %q", got)
	}
}
