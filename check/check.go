// Package check does what `sitemapctl check` does, for Go programs.
package check

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Options say how to check. The zero value is the command without flags.
type Options struct {
	// URL is the address at which a local file or folder is published.
	URL string
	// Stdin is what the target "-" reads.
	Stdin io.Reader
	// Engines are those to judge for. None means all.
	Engines []report.Engine
	// Language is that of the messages: a tag such as "en" or "es-MX".
	Language string
	// Ignore has rule ids, each perhaps followed by ":GLOB".
	Ignore []string
	// MaxExamples bounds the examples of each finding: 5 if 0, all if negative.
	MaxExamples int
	// NoChildren reads an index without the files that it names.
	NoChildren bool
	// Pages also fetches the listed pages.
	Pages bool

	// Header is sent to the target's host only.
	Header http.Header
	// Timeout is the longest wait without progress: 30 seconds if 0.
	Timeout time.Duration
	// AllowPrivate lets a public site point to loopback and private addresses.
	AllowPrivate bool
	// Untrusted is for a target that a stranger chose. It is never read as a
	// path, nor fetched from a private address without AllowPrivate.
	Untrusted bool
}

// Run checks a site, the URL of a sitemap, a file or a built folder. A local
// target never touches the network.
//
// A sitemap that is broken or cannot be fetched is a Report with findings. An
// error means a wrong option or no such file. If ctx ends, the Report is
// partial and its summary says so.
func Run(ctx context.Context, target string, options Options) (*report.Report, error) {
	lang, ok := words.ParseLang(cmp.Or(options.Language, "en"))
	if !ok {
		return nil, fmt.Errorf("check: no messages in the language %q", options.Language)
	}
	inner, err := options.inner()
	if err != nil {
		return nil, fmt.Errorf("check: %w", err)
	}
	result, err := audit.Run(ctx, target, inner)
	if err != nil {
		return nil, fmt.Errorf("check: %w", err)
	}
	return result.Report(lang), nil
}

func (o Options) inner() (audit.Options, error) {
	inner := audit.Defaults()
	inner.URL, inner.Stdin, inner.NoChildren, inner.Pages = o.URL, o.Stdin, o.NoChildren, o.Pages
	inner.MaxExamples = max(cmp.Or(o.MaxExamples, inner.MaxExamples), 0)
	inner.Fetch.Header, inner.Fetch.AllowPrivate, inner.Fetch.Untrusted = o.Header, o.AllowPrivate, o.Untrusted
	if o.Timeout > 0 {
		inner.Fetch.Timeout = o.Timeout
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
