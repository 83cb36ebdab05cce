// Package check does what `sitemapctl check` does, for Go programs.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/platform"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Options say how to check. The zero value is the command without flags.
type Options struct {
	// URL is the address at which a local file or folder is published.
	URL string
	// Stdin is what the target "-" reads.
	Stdin io.Reader
	// Engines are the search engines whose rules apply. If it is empty, all apply.
	Engines []report.Engine
	// Language is the language of the messages: a tag such as "en" or "es-MX".
	Language string
	// Platform is the id of the platform whose advice is given, or "none". If it
	// is empty, the platform is recognised from the site.
	Platform string
	// Ignore has the ids of rules to leave out. An id may be followed by ":GLOB",
	// to leave it out only for those paths.
	Ignore []string
	// MaxExamples bounds the examples of each finding: 5 if 0, all if negative.
	MaxExamples int
	// NoChildren reads an index without the files that it names.
	NoChildren bool
	// Pages also fetches the listed pages.
	Pages bool
	// Sample, if above 0, implies Pages and fetches only that many of them.
	Sample int
	// Crawl implies Pages. It also follows the site's links, to find the pages
	// that are unlisted or unlinked.
	Crawl bool
	// MaxPages bounds the addresses that a crawl fetches: 100,000 if 0.
	MaxPages int
	// OnProgress is told how far the run has come. Calls come one at a time,
	// from any goroutine, and the run waits for each.
	OnProgress func(Progress)

	// Header is sent to the target's host only.
	Header http.Header
	// Timeout is the longest wait without progress: 30 seconds if 0.
	Timeout time.Duration
	// Rate is how many pages a second are asked of one host. If 0, it is 5, or
	// unlimited on loopback. If negative, it is unlimited.
	Rate float64
	// Transport, if set, carries every request, and is in charge of proxies and
	// TLS. It also resolves host names, so the run can refuse a private address
	// only where a URL spells it out or names localhost. A transport for
	// Untrusted targets must keep away from private addresses itself.
	Transport http.RoundTripper
	// AllowPrivate lets a public site point to loopback and private addresses.
	AllowPrivate bool
	// Untrusted is for a target that a stranger chose. It is never read as a
	// path, nor fetched from a private address without AllowPrivate.
	Untrusted bool
}

// Progress is how far a run has come. The totals grow as more is discovered.
type Progress struct {
	// Files counts the sitemaps that have been read, and URLs their entries.
	Files, TotalFiles int
	URLs              int
	// Pages counts the pages that have been fetched.
	Pages, TotalPages int
}

// Run checks a site, the URL of a sitemap, a file or a built folder. A local
// target never touches the network.
//
// A sitemap that is broken or cannot be fetched is a Report with findings. An
// error means a wrong option or no such file. If ctx ends, the Report is
// partial and its summary says so.
func Run(ctx context.Context, target string, options Options) (*report.Report, error) {
	lang, err := parseLanguage(options.Language)
	if err != nil {
		return nil, err
	}
	inner, err := options.forAudit()
	if err != nil {
		return nil, fmt.Errorf("check: %w", err)
	}
	result, err := audit.Run(ctx, target, inner)
	if err != nil {
		return nil, fmt.Errorf("check: %w", err)
	}
	return result.LastReport(lang), nil
}

func parseLanguage(tag string) (words.Lang, error) {
	lang, ok := words.ParseLang(cmp.Or(tag, "en"))
	if !ok {
		return lang, fmt.Errorf("check: no messages in the language %q", tag)
	}
	return lang, nil
}

func (o Options) forAudit() (audit.Options, error) {
	inner := audit.Defaults()
	if o.Sample < 0 || o.MaxPages < 0 {
		return inner, errors.New("neither Sample nor MaxPages may be negative")
	}
	inner.URL = o.URL
	inner.Stdin = o.Stdin
	inner.NoChildren = o.NoChildren
	inner.MaxExamples = max(cmp.Or(o.MaxExamples, inner.MaxExamples), 0)
	inner.Pages = o.Pages || o.Sample > 0
	inner.Sample = o.Sample
	inner.Crawl = o.Crawl
	inner.MaxPages = cmp.Or(o.MaxPages, inner.MaxPages)
	inner.Fetch = o.forFetch()
	if o.OnProgress != nil {
		var mu sync.Mutex
		inner.OnProgress = func(p fetched.Progress) {
			mu.Lock()
			defer mu.Unlock()
			o.OnProgress(Progress(p))
		}
	}
	var err error
	inner.Platform, err = platform.ParseChoice(o.Platform)
	if err != nil {
		return inner, err
	}
	for _, engine := range o.Engines {
		if catalogue.SetOf(engine) == 0 {
			return inner, fmt.Errorf("no engine is called %q", engine)
		}
	}
	inner.Engines = cmp.Or(catalogue.SetOf(o.Engines...), catalogue.AllEngines)
	for _, text := range o.Ignore {
		ignore, err := catalogue.ParseIgnore(text)
		if err != nil {
			return inner, err
		}
		inner.Ignore = append(inner.Ignore, ignore)
	}
	return inner, nil
}

func (o Options) forFetch() fetch.Options {
	inner := fetch.Defaults()
	inner.Header = o.Header
	inner.Transport = o.Transport
	inner.AllowPrivate = o.AllowPrivate
	inner.Untrusted = o.Untrusted
	if o.Timeout > 0 {
		inner.Timeout = o.Timeout
	}
	if o.Rate != 0 {
		inner.Rate = max(o.Rate, 0)
	}
	return inner
}
