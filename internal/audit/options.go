// Package audit is one run of check over one target. It checks each sitemap while the
// inventory reads it, audits the pages if asked, and makes the report.
package audit

import (
	"time"

	"github.com/sitemapctl/sitemapctl/internal/audit/pages"
	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/platform"
	"github.com/sitemapctl/sitemapctl/internal/site/crawl"
)

// Options say how to run. Start from [Defaults].
type Options struct {
	// These say what to read and how to fetch it.
	inventory.Options
	Engines catalogue.EngineSet
	Ignore  []catalogue.Ignore
	// MaxExamples bounds the examples of each finding; 0 keeps all.
	MaxExamples int
	// NamesEveryPage lifts that bound for the faults of the pages that are fetched.
	NamesEveryPage bool
	Now            func() time.Time
	// Platform names the platform, or turns its recognition off.
	Platform platform.Choice

	// FilesOnly skips the checks of the site as a whole, and so the requests for its home page and stylesheets.
	FilesOnly bool
	// Pages audits the listed pages, or Sample of them if that is not 0.
	Pages  bool
	Sample int
	// Choose, if set, picks the pages to audit in place of the sample.
	Choose func([]pages.Listing) []string
	// Crawl implies Pages, and follows links too, up to MaxPages.
	Crawl    bool
	MaxPages int
}

// Defaults are the options of the command line without flags.
func Defaults() Options {
	return Options{Options: inventory.Defaults(), Engines: catalogue.AllEngines, MaxExamples: 5, Now: time.Now, MaxPages: crawl.DefaultMaxPages}
}
