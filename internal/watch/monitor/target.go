package monitor

import (
	"encoding/base64"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// maxAddress keeps an address within what PostgreSQL can index.
const maxAddress = 2000

// Target is a web address that someone sent to the service.
type Target struct {
	// URL is in normal form, and has no user name or password.
	URL string
	// authorization is the Authorization header for the user name and password, if any were typed.
	authorization string
}

// ParseTarget reads a site or a sitemap's address, never a path. Unless
// allowPrivate, it refuses a host that is plainly private. A name that
// resolves to a private address is refused when it is fetched.
func ParseTarget(text string, allowPrivate bool) (Target, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return Target{}, words.Fail("watch.no-address")
	}
	if len(weburl.Escape(text)) > maxAddress {
		return Target{}, words.Fail("watch.long-address", words.Number("most", maxAddress))
	}
	url, problem := weburl.Parse(text)
	if problem != weburl.None && !strings.Contains(text, "://") {
		url, problem = withScheme(text)
	}
	if problem != weburl.None || url.Traits&weburl.Unsafe != 0 && strings.Contains(url.Rest, " http") {
		return Target{}, words.Fail("watch.bad-address", words.Text("value", weburl.Redact(text)))
	}
	if !allowPrivate && weburl.IsPrivateHost(url.Origin.Host()) {
		return Target{}, words.Fail("watch.private", words.Text("host", url.Origin.Host()))
	}
	if strings.Contains(text, "="+weburl.TokenMask) {
		return Target{}, words.Fail("clients.form.masked-address")
	}
	target := Target{URL: string(url.Origin)}
	if rest := url.RequestURI(); rest != "/" {
		target.URL += weburl.Normalize(rest)
	}
	if url.Traits&weburl.Credentials != 0 {
		_, authority, _ := strings.Cut(strings.TrimSuffix(url.Raw, url.Rest), "://")
		user, password, _ := strings.Cut(authority[:strings.LastIndexByte(authority, '@')], ":")
		if password != "" && strings.Trim(password, "*•") == "" {
			return Target{}, words.Fail("clients.form.masked-address")
		}
		target.authorization = "Basic " + base64.StdEncoding.EncodeToString([]byte(weburl.Unescape(user+":"+password)))
	}
	return target, nil
}

// withScheme adds the scheme that was left out. It accepts "example.com/shop/",
// and refuses a file name such as "sitemap.xml".
func withScheme(text string) (weburl.URL, weburl.Problem) {
	url, problem := weburl.Parse("https://" + text)
	switch {
	case problem != weburl.None:
		return url, problem
	case weburl.IsPrivateHost(url.Origin.Host()):
		return weburl.Parse("http://" + text)
	case !weburl.IsDomain(url.Origin.Host()) || url.Traits&weburl.Credentials != 0: // with credentials, it is an email address
		return url, weburl.NotURL
	}
	return url, weburl.None
}

// Apply moves the credentials that were typed in the address, if any, into
// the settings' headers, where no page or log shows them.
func (t Target) Apply(settings model.Settings) model.Settings {
	if t.authorization != "" {
		header := http.Header{}
		maps.Copy(header, settings.Header)
		header.Set("Authorization", t.authorization)
		settings.Header = header
	}
	return settings
}

// ParsePublicURL reads the address at which people reach the service.
func ParsePublicURL(text string) (string, error) {
	address, err := url.Parse(strings.TrimSpace(text))
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "" ||
		address.User != nil || address.RawQuery != "" || address.Fragment != "" {
		return "", words.Fail("watch.bad-public-url", words.Text("value", weburl.Redact(text)))
	}
	return strings.TrimRight(address.String(), "/?"), nil
}
