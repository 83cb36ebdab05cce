package audit

import (
	"context"
	"sync/atomic"

	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/site/walk"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// progressEvery is how many entries pass between two reports of progress.
const progressEvery = 4096

// run is the state of one call of Run.
type run struct {
	options Options
	policy  *checks.Policy
	walk    *walk.Walk
	rules   checks.Run
	pages   *pageAudit // nil unless asked for
	files   atomic.Int64
	urls    atomic.Int64
}

// Run checks a target. A bad sitemap is a Result: the error means that there
// was nothing to check, or is that of OnEntry. If ctx ends, the Result is partial.
func Run(ctx context.Context, target string, options Options) (*Result, error) {
	w, err := walk.Start(ctx, target, walk.Options{URL: options.URL, NoChildren: options.NoChildren, Fetch: options.Fetch, Stdin: options.Stdin})
	if err != nil {
		return nil, err
	}
	defer w.Close()
	auditsPages := options.Pages || options.Crawl
	if auditsPages && w.Kind == walk.LocalFile {
		return nil, words.Fail("pages.lone-file", words.Text("target", target))
	}
	r := &run{options: options, walk: w, rules: checks.Run{KeepLogs: auditsPages},
		policy: &checks.Policy{Engines: options.Engines, Ignore: options.Ignore, MaxExamples: options.MaxExamples, Now: options.Now()}}
	r.progress()
	if err := w.Run(ctx, r.read); err != nil {
		return nil, err
	}
	r.rules.Settle(w)
	if auditsPages {
		r.pages = r.auditPages(ctx)
	}
	return r.result(target, ctx.Err() != nil), nil
}

// visit is one file on its way to being merged.
type visit struct {
	*checks.Checked
	run     *run
	entries *handover
}

func (r *run) read(ctx context.Context, file *walk.File) walk.Visit {
	v := &visit{run: r}
	listsPages := file.Format != report.Index
	if r.options.OnEntry != nil {
		v.entries = &handover{file: file, onEntry: r.options.OnEntry}
	}
	if r.options.WithLoose && file.Reader != nil {
		file.Reader.OnLoose = func(loc string, at xmlscan.Span) { v.entries.addLoose(ctx, loc, at) }
	}
	untold := int64(0)
	v.Checked = checks.Check(file, r.policy, func(e *parse.Entry) bool {
		untold++
		if untold == progressEvery && listsPages {
			r.urls.Add(untold)
			untold = 0
			r.progress()
		}
		return v.entries == nil || !listsPages || v.entries.add(ctx, e)
	})
	if listsPages {
		r.urls.Add(untold)
	}
	return v
}

func (v *visit) Merge() error {
	if v.entries != nil {
		if err := v.entries.flush(); err != nil {
			return err
		}
	}
	v.run.rules.Merge(v.Checked)
	v.run.files.Add(1)
	v.run.progress()
	return nil
}

func (r *run) progress() {
	if r.options.OnProgress != nil {
		r.options.OnProgress(Progress{Files: int(r.files.Load()), TotalFiles: r.walk.Total(), URLs: int(r.urls.Load())})
	}
}
