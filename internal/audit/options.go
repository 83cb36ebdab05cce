// Package audit is one run over one target: it drives the walk, the rules and
// the page audit, and hands each entry to a caller that wants it.
package audit

import (
	"io"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/report"
)

// Options say how to run. Start from [Defaults].
type Options struct {
	// URL is where a local file or folder is published.
	URL     string
	Engines catalogue.EngineSet
	Ignore  []catalogue.Ignore
	// MaxExamples bounds the examples of each finding; 0 keeps all.
	MaxExamples int
	NoChildren  bool
	// Fetch.Untrusted also keeps the target from being read as a path.
	Fetch fetch.Options
	// Stdin is what the target "-" reads.
	Stdin io.Reader
	Now   func() time.Time

	// Pages audits the listed pages, or Sample of them if that is not 0.
	Pages  bool
	Sample int
	// Revisit has pages that are audited on top of the sample, if they are still listed.
	Revisit []string
	// Crawl implies Pages, and follows links too, up to MaxPages.
	Crawl    bool
	MaxPages int

	// OnEntry gets every entry of every file but indexes, valid or not, one at
	// a time and in order. Its error ends the run.
	OnEntry func(Listed) error
	// WithLoose gives OnEntry also each <loc> outside an entry, in an index too.
	WithLoose bool
	// OnProgress may be called from several goroutines at once.
	OnProgress func(Progress)
}

// Defaults are the options of the command line without flags.
func Defaults() Options {
	return Options{Engines: catalogue.AllEngines, MaxExamples: 5, Fetch: fetch.Defaults(), Now: time.Now, MaxPages: 100_000}
}

// Listed is an entry, with the place where it stands.
type Listed struct {
	entry.Entry
	// Source and URL are those of its file in the report.
	Source, URL string
	Format      report.Format
	Line        int
	// Guessed says that Loc had bytes or entities with no certain meaning.
	Guessed bool
	parse.Doubts
	// Loose says that this is no entry, but a <loc> that stands outside them all.
	Loose bool
	// Western says that the file was read as Latin-1, because it says that it is.
	Western bool
}

// Progress is how far a run has come. The totals grow as more is discovered.
type Progress struct {
	Files, TotalFiles int
	URLs              int
	Pages, TotalPages int
}
