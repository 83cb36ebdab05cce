// Package consoles asks Google Search Console, Yandex Webmaster and Bing
// Webmaster what they made of a site's sitemaps, and sets that beside our verdicts.
package consoles

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Engines are those that have a console, in the order in which they are shown.
var Engines = []report.Engine{report.Google, report.Yandex, report.Bing}

var products = map[report.Engine]struct {
	name, variable string
	open           func(*session) service
}{
	report.Google: {"Google Search Console", "GOOGLE_APPLICATION_CREDENTIALS", func(s *session) service { return &google{session: s} }},
	report.Yandex: {"Yandex Webmaster", "YANDEX_WEBMASTER_TOKEN", func(s *session) service { return &yandex{session: s} }},
	report.Bing:   {"Bing Webmaster", "BING_WEBMASTER_KEY", func(s *session) service { return &bing{session: s} }},
}

// Name is that of an engine's console.
func Name(engine report.Engine) string { return products[engine].name }

// Variable is the environment variable that has the credential of an engine's console.
func Variable(engine report.Engine) string { return products[engine].variable }

// Credentials has the path of Google's key file, Yandex's token and Bing's key, where they are set.
type Credentials map[report.Engine]string

// CredentialsFrom reads the environment.
func CredentialsFrom(getenv func(string) string) Credentials {
	credentials := Credentials{}
	for _, engine := range Engines {
		// A value that was pasted, or comes from an env file, may keep its quotes and line end.
		if value := strings.Trim(getenv(Variable(engine)), " \t\r\n\"'"); value != "" {
			credentials[engine] = value
		}
	}
	return credentials
}

func (c Credentials) IsEmpty() bool { return len(c) == 0 }

// Options say how to ask.
type Options struct {
	Fetch fetch.Options
	// Submit registers the top-level sitemaps that a console lacks. Nothing else writes.
	Submit bool
	// Lang is that of the details of a network failure.
	Lang words.Lang
}

// service is one console's API.
type service interface {
	// find signs in, and returns the console's name for the site.
	find(ctx context.Context, site Site) (property string, err error)
	list(ctx context.Context, site Site) ([]listed, error)
	submit(ctx context.Context, sitemap weburl.URL) error
}

// listed is what a console says of one sitemap.
type listed struct {
	url string
	// lastRead is zero if the console has not read the file.
	lastRead         time.Time
	errors, warnings int
	urls             int
	// status is Bing's word for a failure.
	status string
}

// Ask asks each console that has a credential. A failure is the State of that console alone.
func Ask(ctx context.Context, site Site, credentials Credentials, options Options) Result {
	answers := make([]Console, len(Engines))
	var group sync.WaitGroup
	for i, engine := range Engines {
		if credential, isSet := credentials[engine]; isSet {
			group.Go(func() { answers[i] = askOne(ctx, engine, site, credential, options) })
		}
	}
	group.Wait()
	result := Result{Schema: schema, Site: site.Home.String(), Consoles: map[report.Engine]Console{}}
	for i, engine := range Engines {
		if answers[i].State != "" {
			result.Consoles[engine] = answers[i]
		}
	}
	return result
}

func askOne(ctx context.Context, engine report.Engine, site Site, credential string, options Options) Console {
	s := newSession(credential, options)
	defer s.close()
	api := products[engine].open(s)
	console := Console{State: OK, Sitemaps: []Sitemap{}}
	property, err := api.find(ctx, site)
	console.Property = s.mask(property)
	console.Account = s.account
	if err != nil {
		return console.failedBy(s.problemOf(err))
	}
	known, err := api.list(ctx, site)
	if err != nil {
		return console.failedBy(s.problemOf(err))
	}
	for i := range known {
		known[i].url = s.mask(known[i].url)
		known[i].status = s.quote(known[i].status)
	}
	console.Sitemaps = compare(engine, site, known)
	if !options.Submit {
		return console
	}
	for i, own := range site.Sitemaps {
		row := &console.Sitemaps[i]
		if row.Note != Lacking {
			continue
		}
		if err := api.submit(ctx, own.URL); err != nil {
			row.Note = SubmitFailed
			console = console.failedBy(s.problemOf(err))
			continue
		}
		row.Known = true
		row.Submitted = true
		row.Note = JustSubmitted
	}
	return console
}
