package monitor

import (
	"maps"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// The bounds of a site's settings.
const (
	DefaultEvery = day
	MaxSample    = 1000

	day      = 24 * time.Hour
	minEvery = time.Minute
	maxEvery = 31 * day
)

// AuditOptions are those of a check with the given settings. An error
// means that the settings are invalid, and is worded for the user.
func AuditOptions(settings model.Settings, base fetch.Options) (audit.Options, error) {
	options := audit.Defaults()
	options.Fetch = base
	options.Fetch.Untrusted = true
	options.Fetch.Header = http.Header{}
	maps.Copy(options.Fetch.Header, base.Header)
	maps.Copy(options.Fetch.Header, settings.Header)
	for _, engine := range settings.Engines {
		if catalogue.SetOf(engine) == 0 {
			return options, words.Fail("watch.bad-engine", words.Text("value", string(engine)))
		}
		options.Engines = catalogue.SetOf(settings.Engines...)
	}
	for _, text := range settings.Ignore {
		ignore, err := catalogue.ParseIgnore(text)
		if err != nil {
			return options, err
		}
		options.Ignore = append(options.Ignore, ignore)
	}
	if settings.Sample < 0 || settings.Sample > MaxSample {
		return options, words.Fail("watch.bad-sample", words.Number("most", MaxSample))
	}
	options.Pages = settings.Sample > 0
	options.Sample = settings.Sample
	return options, nil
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
