package monitor

import (
	"encoding/base64"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/rules"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/watch/store"
	"github.com/sitemapctl/sitemapctl/internal/words"
)

// The bounds of a site's settings.
const (
	DefaultEvery = day
	MaxSample    = 1000

	day      = 24 * time.Hour
	minEvery = time.Minute
	maxEvery = 31 * day
	// maxAddress keeps an address within what PostgreSQL can index.
	maxAddress = 2000
)

// AuditOptions are those of a check with the given settings. Its error is the user's to mend.
func AuditOptions(settings store.Settings, base fetch.Options) (audit.Options, error) {
	options := audit.Defaults()
	options.Fetch = base
	options.Fetch.Untrusted, options.Fetch.Header = true, http.Header{}
	maps.Copy(options.Fetch.Header, base.Header)
	maps.Copy(options.Fetch.Header, settings.Header)
	for _, engine := range settings.Engines {
		if rules.SetOf(engine) == 0 {
			return options, words.Fail("watch.bad-engine", words.Text("value", string(engine)))
		}
		options.Engines = rules.SetOf(settings.Engines...)
	}
	for _, text := range settings.Ignore {
		ignore, err := rules.ParseIgnore(text)
		if err != nil {
			return options, err
		}
		options.Ignore = append(options.Ignore, ignore)
	}
	if settings.Sample < 0 || settings.Sample > MaxSample {
		return options, words.Fail("watch.bad-sample", words.Number("most", MaxSample))
	}
	options.Pages, options.Sample = settings.Sample > 0, settings.Sample
	return options, nil
}

// Target is a web address that someone sent to the service.
type Target struct {
	// URL is in normal form, and has no user name or password.
	URL string
	// authorization is the header that stands for those.
	authorization string
}

// ParseTarget reads a site or a sitemap's address, never a path. Unless
// allowPrivate, it refuses a host that is private on its face; one that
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
	target := Target{URL: string(url.Origin)}
	if rest := url.RequestURI(); rest != "/" {
		target.URL += weburl.Normalize(rest)
	}
	if url.Traits&weburl.Credentials != 0 {
		_, authority, _ := strings.Cut(strings.TrimSuffix(url.Raw, url.Rest), "://")
		user, password, _ := strings.Cut(authority[:strings.LastIndexByte(authority, '@')], ":")
		target.authorization = "Basic " + base64.StdEncoding.EncodeToString([]byte(weburl.Unescape(user+":"+password)))
	}
	return target, nil
}

// withScheme reads "example.com/shop/" as a site, and "sitemap.xml" as nothing.
func withScheme(text string) (weburl.URL, weburl.Problem) {
	url, problem := weburl.Parse("https://" + text)
	switch {
	case problem != weburl.None:
		return url, problem
	case weburl.IsPrivateHost(url.Origin.Host()):
		return weburl.Parse("http://" + text)
	case !weburl.IsDomain(url.Origin.Host()) || url.Traits&weburl.Credentials != 0: // the latter is an email address
		return url, weburl.NotURL
	}
	return url, weburl.None
}

// Apply moves the credentials that were typed in the address, if any, into
// the settings' headers, where no page or log shows them.
func (t Target) Apply(settings store.Settings) store.Settings {
	if t.authorization != "" {
		header := http.Header{"Authorization": {t.authorization}}
		maps.Copy(header, settings.Header)
		settings.Header = header
	}
	return settings
}

// ParseEvery reads an interval such as "30m", "24h" or "7d". Empty is DefaultEvery.
func ParseEvery(text string) (time.Duration, error) {
	if text == "" {
		return DefaultEvery, nil
	}
	every, err := time.ParseDuration(text)
	if number, inDays := strings.CutSuffix(text, "d"); inDays {
		var days uint64
		days, err = strconv.ParseUint(number, 10, 8)
		every = time.Duration(days) * day
	}
	if err != nil || every < minEvery || every > maxEvery {
		return 0, words.Fail("watch.bad-every", words.Text("value", text))
	}
	return every.Truncate(time.Second), nil
}

// FormatEvery is the reverse of ParseEvery: "24h", not "24h0m0s".
func FormatEvery(every time.Duration) string {
	return strings.Replace(strings.Replace(every.String(), "m0s", "m", 1), "h0m", "h", 1)
}
