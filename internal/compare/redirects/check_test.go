package redirects

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/crawl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// hops leads from /old to /new in so many redirects.
func hops(count int) routes {
	all, from := routes{}, "/old"
	for i := 1; i < count; i++ {
		all[from] = moved("/" + strconv.Itoa(i))
		from = "/" + strconv.Itoa(i)
	}
	all[from] = moved("/new")
	return all
}

func robotsTxt(rules string) http.HandlerFunc {
	return text(rules + "\nSitemap: " + newSite + "/sitemap.txt\n")
}

func canonical(address string) string { return `<link rel="canonical" href="` + address + `">` }

func TestOutcomes(t *testing.T) {
	const noindex = `<meta name="robots" content="noindex">`
	longText := "<title>Shop</title><p>" + strings.Repeat("Welcome to the shop. ", 100)
	longHome := text(longText)
	refresh := func(content string) http.HandlerFunc {
		return html("wait", `<meta http-equiv="refresh" content="`+content+`">`)
	}
	for name, c := range map[string]struct {
		old, want    string
		onNew, onOld routes
		mapText      string
	}{
		"kept":               {old: "/new", want: "kept"},
		"moved":              {want: "moved", onNew: routes{"/old": moved("/new#part")}},
		"308":                {want: "moved", onNew: routes{"/old": to("new", 308)}},
		"another host":       {old: oldSite + "/a", want: "moved", onOld: routes{"/a": moved(newSite + "/new")}},
		"another spelling":   {old: "/%6eew", want: "moved", onNew: routes{"/%6eew": moved("/new")}},
		"refused":            {want: "unverified refused", onNew: routes{"/old": moved("/new"), "/new": status(403)}},
		"closed to us":       {want: "unverified robots", onNew: routes{"/old": moved("/new"), "/robots.txt": robotsTxt("User-agent: sitemapctl\nDisallow: /new")}},
		"old host's robots":  {old: oldSite + "/a", want: "unverified robots-engines", onOld: routes{"/robots.txt": robotsTxt("User-agent: *\nDisallow: /")}},
		"no URL":             {old: "nonsense here", want: "unverified invalid-address"},
		"circle":             {want: "loop circle", onNew: routes{"/old": moved("/a"), "/a": moved("/old")}},
		"to itself":          {want: "loop circle", onNew: routes{"/old": moved("/old")}},
		"ten hops":           {want: "chain", onNew: hops(10)},
		"eleven hops":        {want: "loop too-many-hops", onNew: hops(11)},
		"5xx":                {want: "failed server-error", onNew: routes{"/old": moved("/a"), "/a": status(502)}},
		"no answer":          {want: "failed no-answer", onNew: routes{"/old": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }}},
		"no location":        {want: "failed bad-location", onNew: routes{"/old": status(301)}},
		"410":                {want: "gone", onNew: routes{"/old": status(410)}},
		"404":                {want: "lost no-redirect"},
		"301 to a 404":       {want: "lost target-missing", onNew: routes{"/old": moved("/a")}},
		"soft 404":           {want: "lost soft-404", onNew: routes{"*": html("Not found", noindex)}},
		"silent soft 404":    {want: "lost soft-404", onNew: routes{"*": html("Oops", "")}},
		"empty":              {want: "lost soft-404", onNew: routes{"/old": moved("/new"), "/new": status(204)}},
		"a folder's listing": {old: "/same/", want: "lost placeholder", onNew: routes{"/same/": html("Index of /same/", "")}},
		"to an error page":   {want: "lost soft-404", onNew: routes{"/old": moved("/404.html"), "/404.html": html("Oops", "")}},
		"to a catch-all":     {want: "lost soft-404", onNew: routes{"*": to("/oops", 302), "/oops": html("Oops", "")}},
		"all goes home":      {want: "to-home", onNew: routes{"*": to("/", 302)}},
		"home of a language": {want: "to-home", onNew: routes{"/old": moved("/es/")}},
		"through home":       {want: "to-home", onNew: routes{"/old": moved("/"), "/": moved("/new")}},
		"home with a query":  {old: "/p.php?id=1", want: "to-home", onNew: routes{"/p.php?id=1": moved("/?id=1"), "/?id=1": html("home", "")}},
		"post by its number": {old: "/?p=12", want: "to-home", onNew: routes{"/?p=12": moved("/")}},
		"old home":           {old: oldSite, want: "moved", onOld: routes{"/": moved(newSite)}},
		"old index":          {old: "/index.php", want: "moved", onNew: routes{"/index.php": moved("/")}},
		"a stranger's home":  {want: "unlisted other-site", onNew: routes{"/old": moved(oldSite)}, onOld: routes{"/": html("partner", "")}},
		"noindex":            {want: "not-indexable noindex", onNew: routes{"/old": to("/new", 302), "/new": html("new", noindex)}},
		"closed to Bing":     {old: "/new", want: "not-indexable closed-to-engine", onNew: routes{"/robots.txt": robotsTxt("User-agent: bingbot\nDisallow: /new")}},
		"307 in a chain":     {want: "temporary status", onNew: routes{"/old": moved("/a"), "/a": to("/new", 307)}},
		"refresh":            {want: "temporary refresh", onNew: routes{"/old": refresh("0; url=/new")}},
		"late refresh":       {want: "temporary refresh", onNew: routes{"/old": refresh("5; url=/new")}},
		"refresh to a 404":   {want: "lost target-missing", onNew: routes{"/old": refresh("5; url=/a")}},
		"session's end":      {old: "/new", want: "kept", onNew: routes{"/new": refresh("1800; url=/logout")}},
		"chain":              {want: "chain", onNew: routes{"/old": moved("/a"), "/a": moved("/extra")}},
		"unlisted":           {old: "/extra", want: "unlisted not-in-sitemap"},
		"old site answers":   {old: oldSite + "/a", want: "unlisted left-behind", onOld: routes{"/a": html("a", "")}},
		"not canonical":      {old: "/new", want: "unlisted not-canonical", onNew: routes{"/new": html("new", canonical("/same/"))}},
		"canonical is home":  {old: "/new", want: "unlisted canonical-home", onNew: routes{"/new": html("new", canonical("/"))}},
		"canonical, preview": {old: "/new", want: "unlisted canonical-other-site", onNew: routes{"/new": html("new", canonical("https://staging.example.com/new"))}},
		"keeps a campaign":   {old: "/old?utm_source=x", want: "moved", onNew: routes{"/old?utm_source=x": moved("/new?utm_source=x"), "/new?utm_source=x": html("new", canonical("/new"))}},
		"query is ignored":   {old: "/?p=7", want: "lost shows-home", onNew: routes{"/?p=7": longHome, "/": longHome}},
		"so says canonical":  {old: "/?p=7", want: "lost shows-home", onNew: routes{"/?p=7": html("today", canonical("/"))}},
		"script shows home":  {old: "/index.php?option=com_content&id=3", want: "lost shows-home", onNew: routes{"/index.php?option=com_content&id=3": longHome, "/": longHome}},
		"query is carried":   {old: oldSite + "/?p=7", want: "to-home", onOld: routes{"/?p=7": moved(newSite + "/?p=7")}, onNew: routes{"/?p=7": longHome, "/": longHome}},
		"mobile home":        {old: "/?m=1", want: "unlisted not-canonical", onNew: routes{"/?m=1": html("home", canonical("/"))}},
		"302 to a stranger":  {want: "temporary other-site", onNew: routes{"/old": to(oldSite+"/a", 302)}, onOld: routes{"/a": html("a", "")}},
		"chain, canonical":   {want: "chain canonical-home", onNew: routes{"/old": moved("/a"), "/a": moved("/new"), "/new": html("new", canonical("/"))}},
		"query has its page": {old: "/?p=7", want: "unlisted not-in-sitemap", onNew: routes{"/?p=7": text(longText + "Seven"), "/": longHome}},
		"query of a visitor": {old: "/?ref=blog", want: "unlisted not-canonical", onNew: routes{"/?ref=blog": html("home", canonical("/"))}},
		"410, but it exists": {old: "/2020/silla-de-pino/", want: "gone same-name", onNew: routes{"/2020/silla-de-pino/": status(410)}},
		"listed, redirects":  {old: "/same/", want: "moved still-listed", onNew: routes{"/same/": moved("/new")}},

		"map wants a 410":     {want: "gone planned", onNew: routes{"/old": status(410)}, mapText: "/a,/b\n/old,410"},
		"map wants a 404":     {want: "gone planned", mapText: "/a,/b\n/old,404"},
		"map wants no 410":    {want: "gone against-map", onNew: routes{"/old": status(410)}, mapText: "/old,/new"},
		"map removes it":      {want: "wrong-target", onNew: hops(1), mapText: "/a,/b\n/old,410"},
		"map agrees":          {want: "moved", onNew: hops(1), mapText: "/old,/new"},
		"map disagrees":       {want: "wrong-target", onNew: hops(1), mapText: "/old,/same/"},
		"map, no redirect":    {old: "/new", want: "wrong-target", mapText: "/new,/same/"},
		"map, lost first":     {want: "lost no-redirect", mapText: "/old,/new"},
		"map asks for home":   {want: "moved", onNew: routes{"/old": moved("/")}, mapText: "/old,/"},
		"map, home leads on":  {want: "chain", onNew: routes{"/old": moved("/"), "/": moved("/es/")}, mapText: "/old,/"},
		"map, target leaves":  {want: "wrong-target", onNew: routes{"/old": moved("/new"), "/new": moved("/")}, mapText: "/old,/new"},
		"map in two steps":    {want: "moved", onNew: hops(1), mapText: "/old,/a\n/a,/new"},
		"map without slash":   {want: "moved", onNew: routes{"/old": moved("/same/")}, mapText: "/old,http://www.example.com/same"},
		"map with slash":      {want: "wrong-target", onNew: hops(1), mapText: "/old/,/same/"},
		"map path, old host":  {old: oldSite + "/a", want: "wrong-target", onOld: routes{"/a": moved(newSite + "/new")}, mapText: "/a,/same/"},
		"map of another host": {want: "moved", onNew: hops(1), mapText: oldSite + "/old,/same/"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMigration(t, c.onNew, c.onOld)
			m.mapText = c.mapText
			if c.old == "" {
				c.old = "/old"
			}
			if got := m.check(t, t.Context(), c.old).URLs[0]; verdictOf(got) != c.want {
				t.Errorf("got %s by %v, want %s", verdictOf(got), got.Hops, c.want)
			}
		})
	}
}

func numbered(prefix string, count int) []string {
	urls := make([]string, count)
	for i := range urls {
		urls[i] = prefix + strconv.Itoa(i)
	}
	return urls
}

func TestAnAddressIsFetchedOnce(t *testing.T) {
	m := newMigration(t, routes{"/mid": moved("/new")}, routes{"*": moved(newSite + "/mid"), "/robots.txt": status(404)})
	result := m.check(t, t.Context(), append(numbered(oldSite+"/", 50), "/new", "/new#again")...)
	if len(result.URLs) != 51 {
		t.Errorf("%d URLs", len(result.URLs))
	}
	for _, s := range []*server{m.newServer, m.oldServer} {
		for path, hits := range s.hits {
			if hits > 1 {
				t.Errorf("%s was fetched %d times", path, hits)
			}
		}
	}
	want := []Hop{{URL: oldSite + "/7", Status: 301}, {URL: newSite + "/mid", Status: 301}, {URL: newSite + "/new", Status: 200}}
	if got := result.URLs[7].Hops; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestHeadersGoToTheNewHostOnly(t *testing.T) {
	m := newMigration(t, routes{"/old": moved(oldSite + "/a")}, routes{"/a": moved(newSite + "/new")})
	m.options.Fetch.Header = http.Header{"Authorization": {"Bearer s3cret"}}
	m.check(t, t.Context(), "/old")
	if m.oldServer.hits["/a"] != 1 || m.oldServer.credentials != 0 || m.newServer.credentials != len(m.newServer.hits) {
		t.Errorf("the old host got the header %d times, and the new one %d", m.oldServer.credentials, m.newServer.credentials)
	}
	site, _, _ := OpenSite(t.Context(), newSite, m.options)
	defer site.Close()
	for target, gets := range map[string]bool{newSite + "/old.xml": true, "example.com": true, oldSite: false, "http://example.com": false} {
		if got := site.OptionsForOld(target).Header != nil; got != gets {
			t.Errorf("%s gets the header: %v", target, got)
		}
	}
}

func TestNoHopLeadsInwards(t *testing.T) {
	inner := serve(t, routes{"*": html("inner", "")})
	m := newMigration(t, routes{"/old": moved(inner.URL)}, routes{"/a": moved(inner.URL)})
	var got []string
	for _, u := range m.check(t, t.Context(), "/old", oldSite+"/a", inner.URL+"/b").URLs {
		got = append(got, verdictOf(u))
	}
	// A new site that is itself private opens no way for a public old one.
	m.newServer = serve(t, routes{"/sitemap.txt": text(newSite + "/\n")})
	m.target = m.newServer.URL + "/sitemap.txt"
	got = append(got, verdictOf(m.check(t, t.Context(), oldSite+"/a").URLs[0]))
	want := []string{"failed private-hop", "failed private-hop", "unverified private-url", "failed private-hop"}
	if !slices.Equal(got, want) || len(inner.hits) > 0 {
		t.Errorf("got %q, after the requests %v", got, inner.hits)
	}
}

func TestAnInterruptionKeepsWhatWasFollowed(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	stop := func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	}
	m := newMigration(t, routes{"/old": moved("/slow"), "/slow": stop}, nil)
	m.options.Fetch.Concurrency = 1
	result := m.check(t, ctx, "/new", "/old", "/same/")
	if len(result.URLs) != 1 || result.URLs[0].Outcome != Kept || result.Unchecked != 2 {
		t.Errorf("got %+v", result)
	}
}

func TestAHostThatStopsAnsweringIsLeftAlone(t *testing.T) {
	m := newMigration(t, nil, routes{"/last": status(503)})
	site, _, _ := OpenSite(t.Context(), newSite, m.options)
	defer site.Close()
	w := newWeb(site, surveyOf(nil, site), time.Time{})
	defer w.close()
	home, _ := weburl.Parse(oldSite)
	for range crawl.MaxUnservedInARow - 1 {
		w.hostAt(t.Context(), home).learnFrom(&fetched.Page{Failure: &fetched.Failure{Problem: fetched.Timeout}})
	}
	last, next := w.follow(t.Context(), home.WithRest("/last")), w.follow(t.Context(), home.WithRest("/next"))
	if last.cause != ServerError || next.cause != GaveUp || m.oldServer.hits["/next"] > 0 {
		t.Errorf("got %s and %s, after the requests %v", last.cause, next.cause, m.oldServer.hits)
	}
}

func TestSuggestions(t *testing.T) {
	m := newMigration(t, routes{"/p/1207-Mesa.html": moved("/"), "/p/new": status(410), "/muebles/silla-de-pino/": status(404)}, nil)
	for old, want := range map[string]string{
		"/p/1207-Mesa.html": newSite + "/muebles/mesa-de-roble-1207/",
		"/p/same.html":      newSite + "/same/",
		"/p/new":            "", // It is gone on purpose.
		"/es/index.html":    "", // That would be a home page.
		"/p/silla-de-pino":  "", // That page was seen to be missing.
	} {
		if got := m.check(t, t.Context(), old, "/muebles/silla-de-pino/").URLs; got[0].Suggestion != want || got[1].Suggestion != "" {
			t.Errorf("%s gives %+v, want %q", old, got, want)
		}
	}
}

func TestACatchAllIsNoMove(t *testing.T) {
	m := newMigration(t, nil, routes{"*": moved(newSite + "/new"), "/robots.txt": status(404)})
	verdicts := func(paths ...string) (got []string) {
		for i := range paths {
			paths[i] = oldSite + paths[i]
		}
		for _, u := range m.check(t, t.Context(), paths...).URLs {
			got = append(got, verdictOf(u)+" "+strings.TrimPrefix(u.Suggestion, newSite))
		}
		return got
	}
	want := []string{"lost catch-all /same/", "lost catch-all /muebles/silla-de-pino/", "lost catch-all /muebles/mesa-de-roble-1207/", "lost catch-all ", "moved "}
	if got := verdicts("/same", "/silla-de-pino", "/1207-mesa", "/other", "/new.html"); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	// Pages may have been merged, and the map may ask for it.
	m.mapText = "/1207-mesa,/new"
	if got := verdicts("/same", "/silla-de-pino", "/1207-mesa", "/other"); !slices.Equal(got, []string{"moved same-name ", "moved same-name ", "moved ", "moved "}) {
		t.Errorf("got %q", got)
	}
	if got := verdicts(numbered("/", 5)...); !slices.Equal(got, slices.Repeat([]string{"moved shared-target "}, 5)) {
		t.Errorf("five pages: got %q", got)
	}
	if got := verdicts("/a", "/a/", "/a.html", "/a/index.php", "/a?utm_source=x"); !slices.Equal(got, slices.Repeat([]string{"moved "}, 5)) {
		t.Errorf("five addresses of one page: got %q", got)
	}
}

func TestARedirectPastAPageOfTheSameNameIsNotSafe(t *testing.T) {
	m := newMigration(t, routes{
		"/p/silla-de-pino/": moved("/same/"), "/p/1207-mesa.html": moved("/muebles/mesa-de-roble-1207/"), "/p/renamed": moved("/new"),
	}, nil)
	result := m.check(t, t.Context(), "/p/silla-de-pino/", "/p/1207-mesa.html", "/p/renamed")
	swapped, summary := result.URLs[0], result.Summary()
	if verdictOf(swapped) != "moved same-name" || !strings.Contains(swapped.Detail.In(words.English), newSite+"/muebles/silla-de-pino/") {
		t.Errorf("got %+v", swapped)
	}
	if summary.Safe.URLs != 2 || summary.Worst() != "" || summary.Suggestions != 0 || len(result.Faults()) != 1 {
		t.Errorf("got %+v", summary)
	}
}

func TestAURLThatKeepsItsNameIsInNoCatchAll(t *testing.T) {
	sitemap := newSite + "/new\n" + newSite + "/p/501/\n" + newSite + "/p/502/\n" + newSite + "/p/503/\n"
	m := newMigration(t, routes{"/sitemap.txt": text(sitemap)}, routes{"*": moved(newSite + "/new"), "/robots.txt": status(404)})
	if counts := m.check(t, t.Context(), oldSite+"/501/new", oldSite+"/502/new", oldSite+"/503/new").Summary().ByOutcome; counts[Moved].URLs != 3 {
		t.Errorf("by its slug: got %v", counts)
	}
	m = newMigration(t, routes{"/sitemap.txt": text(sitemap + newSite + "/p/7/\n"), "/p/7/": html("seven", "")}, routes{"*": moved(newSite + "/p/7/"), "/robots.txt": status(404)})
	if counts := m.check(t, t.Context(), oldSite+"/old/501/7", oldSite+"/old/502/7", oldSite+"/old/503/7").Summary().ByOutcome; counts[Moved].URLs != 3 {
		t.Errorf("by its number: got %v", counts)
	}
}

func TestPagesBehindOnePlaceholderAreLost(t *testing.T) {
	hidden := routes{}
	for _, path := range listed {
		hidden[path] = text("<title>" + path + "</title><h1>Coming soon</h1><p>We will be back shortly.</p>")
	}
	hidden["/old"] = moved("/new")
	result := newMigration(t, hidden, nil).check(t, t.Context(), append([]string{"/old"}, listed...)...)
	for _, u := range result.URLs {
		if verdictOf(u) != "lost placeholder" || u.Suggestion != "" {
			t.Errorf("got %+v", u)
		}
	}
}

func TestIgnoredRobotsAreStillReported(t *testing.T) {
	m := newMigration(t, routes{"/robots.txt": robotsTxt("User-agent: *\nDisallow: /")}, nil)
	m.options.Fetch.IgnoreRobots = true
	result := m.check(t, t.Context(), "/new")
	if result.URLs[0].Outcome != Kept || !result.HasCaveat || !strings.Contains(result.Remarks[0].In(words.English), "Google, Bing, Yandex") {
		t.Errorf("got %+v", result)
	}
}

func TestRemarks(t *testing.T) {
	keysOf := func(r *Result) (keys []string) {
		for _, remark := range r.Remarks {
			keys = append(keys, remark.Key)
			if remark.In(words.Spanish) == remark.Key {
				t.Errorf("%s has no text", remark.Key)
			}
		}
		return keys
	}
	m := newMigration(t, routes{"/old": moved("/new"), "/robots.txt": robotsTxt("User-agent: Googlebot\nDisallow: /old")}, routes{"/robots.txt": status(500)})
	if result := m.check(t, t.Context(), listed...); !result.MayBeOneSite {
		t.Errorf("the new sitemap passes for the old one: %v", keysOf(result))
	}
	m.mapText = "/old,/new\n/other,/new"
	want := []string{"redirects.remark.unused-rows", "redirects.remark.hidden", "redirects.remark.robots-fails"}
	if got := keysOf(m.check(t, t.Context(), "/old", oldSite+"/a")); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestFaultsAreGroupedByPattern(t *testing.T) {
	m := newMigration(t, routes{"/blog/a": moved("/news/a"), "/blog/b": moved("/news/b"), "/x": status(410)}, nil)
	result := m.check(t, t.Context(), "/x", "/lone", "/shop/oak/a.html", "/shop/oak/b.html", "/shop/oak/c/d.html",
		"/item.php?id=1", "/item.php?id=2", "/2019/a/", "/2020/b/", "/blog/a", "/blog/b", "/new")
	var got []string
	for _, fault := range result.Faults() {
		for _, g := range fault.Groups {
			got = append(got, string(fault.Outcome)+" "+strconv.Itoa(g.URLs)+" "+g.Pattern+" "+g.Leads)
		}
	}
	want := []string{
		"lost 3 " + newSite + "/shop/oak/*.html ", "lost 2 " + newSite + "/item.php?id=* ", "lost 2 " + newSite + "/20* ", "lost 1  ",
		"lost 2 " + newSite + "/blog/* " + newSite + "/news/*", "gone 1  ",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
