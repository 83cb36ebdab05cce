package sitelist

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// address is one spelling of a site.
type address struct {
	written, url, key string
	isSitemap         bool
	hasPassword       bool
	isHTTPS           bool
}

// isBetterThan prefers an address with a password, then the whole site to one of its sitemaps, and then https.
func (a address) isBetterThan(b address) bool {
	switch {
	case a.hasPassword != b.hasPassword:
		return a.hasPassword
	case a.isSitemap != b.isSitemap:
		return b.isSitemap
	}
	return a.isHTTPS && !b.isHTTPS
}

var (
	// mainSitemap matches the usual names of the sitemap that stands for a whole site.
	mainSitemap = lazyPattern(`(?i)^(?:wp-|\d+_index_)?sitemaps?(?:[-_.]?index)?\.xml(?:\.gz)?$`)
	// languageFolder is narrower than weburl.IsLanguageName, since a folder such as /mi-web/ may be a site of its own.
	languageFolder = lazyPattern(`(?i)^/(?:a[rz]|bg|c[as]|d[ae]|e[lnstu]|f[air]|gl|h[eiru]|i[dt]|ja|ko|l[tv]|mx|n[blo]|p[lt]|r[ou]|s[klrv]|t[hr]|u[ks]|vi|zh)(?:[-_](?:[a-z]{2}|419|han[st]))?/$`)
	pageExtensions = []string{".html", ".htm", ".php", ".asp", ".aspx"}
	// profileHosts have pages about a client, as the signature of a message lists them.
	profileHosts = []string{
		"facebook.com", "instagram.com", "linkedin.com", "twitter.com", "x.com", "youtube.com", "youtu.be", "tiktok.com",
		"pinterest.com", "wa.me", "t.me", "aka.ms", "goo.gl", "maps.app.goo.gl", "docs.google.com", "drive.google.com",
	}
)

func readAddress(written string, hasScheme bool) found {
	u, why := parse(written, hasScheme)
	if why != "" {
		return found{address{written: written}, why}
	}
	site := Home(u)
	a := address{written: written, key: keyOf(site), isHTTPS: u.Origin.Scheme() == "https", hasPassword: u.Traits&weburl.Credentials != 0}
	_, isHome := site.AsHome()
	a.isSitemap = !isHome
	a.url = string(site.Origin) + site.RequestURI()
	if a.hasPassword {
		a.url = strings.TrimSuffix(u.Raw, u.Rest) + site.RequestURI()
	}
	host := strings.TrimPrefix(u.Origin.Host(), "www.")
	switch {
	case u.Path() != "/" && !a.isSitemap && slices.Contains(profileHosts, host):
		return found{a, profile}
	case a.isSitemap && !namesSitemap(u) && (u.IsAsset() || u.IsDocument()):
		return found{a, otherFile}
	}
	return found{address: a}
}

func parse(written string, hasScheme bool) (weburl.URL, problem) {
	if !hasScheme {
		written = "https://" + written
	}
	u, why := weburl.Parse(written)
	if why == weburl.SchemeTypo {
		written, _ = weburl.MendScheme(written)
		u, why = weburl.Parse(written)
	}
	switch {
	case why == weburl.OtherScheme:
		return u, otherScheme
	case why != weburl.None:
		return u, badAddress
	case !hasScheme && weburl.IsPrivateHost(u.Origin.Host()):
		u, _ = weburl.Parse("http" + strings.TrimPrefix(written, "https"))
	}
	return unwrap(u), ""
}

// unwrap gives the address behind the redirects that Outlook and Gmail put in place of a link.
func unwrap(u weburl.URL) weburl.URL {
	host := u.Origin.Host()
	if !strings.HasSuffix(host, ".safelinks.protection.outlook.com") && (host != "www.google.com" || u.Path() != "/url") {
		return u
	}
	query, _ := url.ParseQuery(u.Query())
	for _, name := range [...]string{"url", "q"} {
		if inner, why := weburl.Parse(query.Get(name)); why == weburl.None {
			return inner
		}
	}
	return u
}

// Home is the address to watch for one that was typed. A home page, a language's home page, robots.txt
// and an inner page such as /contact.html give their site. Whatever may be a sitemap stays as it is, and
// so does a query that is not for tracking, since it may hold a token.
func Home(u weburl.URL) weburl.URL {
	u = u.WithoutTracking()
	if u.Query() != "" {
		return u
	}
	home, isHome := u.AsHome()
	extension := strings.ToLower(path.Ext(u.Path()))
	switch {
	case isHome && languageFolder().MatchString(home.Path()), u.Path() == "/robots.txt":
		return u.WithRest("/")
	case isHome && extension != "":
		return home
	case slices.Contains(pageExtensions, extension) && !namesSitemap(u):
		return u.WithRest("/")
	}
	return u
}

func namesSitemap(u weburl.URL) bool {
	request := strings.ToLower(u.RequestURI())
	return slices.ContainsFunc([]string{"map", "feed", "rss", "atom", "xml", ".txt", ".gz"}, func(word string) bool { return strings.Contains(request, word) })
}

// Key is equal for the addresses of one site: with or without "www.", over http or https, and as its home page
// or its main sitemap. Text that is no URL is its own key.
func Key(address string) string {
	u, why := weburl.Parse(address)
	if why != weburl.None {
		return address
	}
	return keyOf(Home(u))
}

func keyOf(site weburl.URL) string {
	rest := site.RequestURI()
	dir, name := path.Split(site.Path())
	if home, isHome := site.AsHome(); isHome {
		rest = Home(home).Path()
	} else if site.Query() == "" && mainSitemap().MatchString(name) {
		rest = dir
	}
	return strings.TrimPrefix(site.Origin.HostPort(), "www.") + weburl.Normalize(rest)
}
