package audit

import (
	"context"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/audit/pages"
	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/walk"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// Run checks a target. A bad sitemap gives a Result with findings. An error means that there was
// nothing to check, or that OnEntry failed. If ctx ends, the Result is partial.
func Run(ctx context.Context, target string, options Options) (*Result, error) {
	w, err := inventory.Start(ctx, target, options.Options)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	auditsPages := options.Pages || options.Crawl
	if auditsPages && w.Kind == walk.LocalFile {
		return nil, words.Fail("pages.lone-file", words.Text("target", target))
	}

	policy := &findings.Policy{Engines: options.Engines, Ignore: options.Ignore, MaxExamples: options.MaxExamples,
		NamesEveryPage: options.NamesEveryPage, Now: options.Now()}
	run := checks.NewRun(policy, siteAddress(w), auditsPages)
	var signs []fileSigns
	inv, err := inventory.Take(ctx, w, options.Options, func(file *fetched.File, reader *parse.Reader) inventory.Inspector {
		return &inspector{FileCheck: run.StartFile(file, reader), run: run,
			signReader: newSignReader(file, reader, options.Platform), merged: &signs}
	})
	if err != nil {
		return nil, err
	}
	relations := make([]*fetched.Relations, len(inv.Files))
	for i, file := range inv.Files {
		relations[i] = file.Relations
	}
	run.End(relations)

	var home *fetched.Home
	if !options.FilesOnly {
		home = w.ReadHome(ctx, policy.Now)
		checkStylesheets(ctx, w, run.Files())
	}
	var audited *pages.Result
	if auditsPages {
		audited = pages.Audit(ctx, w, inv, run.Files(), options.forPages(home, policy.Now))
	}
	result := newResult(target, inv, run.Files(), policy)
	result.Home = home
	if w.Robots != nil && w.Robots.Inferred {
		result.target.InferredURL = weburl.Redact(w.Home.Raw)
	}
	result.platforms = recognisePlatforms(inv, signs, home, options.Platform)
	// If no page was read, as under an index whose children cannot be found, fix has nothing to write.
	if inv.URLs() > 0 || options.NoChildren && !w.IsLocal() {
		result.fixCommand = fixCommand(result.target.Target, w.IsLocal(), options)
	}
	if result.ofSite != nil && !options.FilesOnly {
		run.CheckSite(result.ofSite, siteFacts(w, inv, home, options))
	}
	if audited != nil {
		result.addPages(audited)
	}
	whole := verdictTarget(inv, run.Files(), result.ofSite)
	if ctx.Err() != nil {
		result.target.Summary.Interrupted = true
		result.target.Summary.Complete = false
		whole.Unfinished = true
	}
	result.target.Verdicts = new(whole.Verdicts(policy.Engines))
	return result, nil
}

func (o Options) forPages(home *fetched.Home, now time.Time) pages.Options {
	return pages.Options{Sample: o.Sample, Choose: o.Choose, Crawl: o.Crawl, MaxPages: o.MaxPages, Home: home,
		NoChildren: o.NoChildren, Engines: o.Engines, Fetch: o.Fetch, Now: now, OnProgress: o.OnProgress}
}

// inspector runs the checks on a file while the inventory reads it.
type inspector struct {
	*checks.FileCheck
	run     *checks.Run
	checked *checks.Checked

	signReader *signReader
	signs      fileSigns
	// merged has the signs of the files that were merged before this one.
	merged *[]fileSigns
}

func (i *inspector) Entry(e *parse.Entry) {
	i.FileCheck.Entry(e)
	i.signReader.entry(e)
}

func (i *inspector) End(content fetched.Content) {
	i.checked = i.FileCheck.End(content)
	i.FileCheck = nil
	i.signs = i.signReader.end()
	i.signReader = nil
}

func (i *inspector) Merge(series *fetched.Series) {
	i.run.Merge(i.checked, series)
	*i.merged = append(*i.merged, i.signs)
}
