// Package repair reads a sitemap as check does and writes it again without the
// faults that have one right answer. Every entry is accounted for: it is
// written, merged into another for the same page, or rejected with its reason.
package repair

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/publish"
	"github.com/sitemapctl/sitemapctl/internal/write/spool"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
)

// Options say what to repair and where to put it.
type Options struct {
	Audit audit.Options
	Dir   string
	// Name begins the names of the files. If it is empty, the old file gives it.
	Name     string
	Rewrites []tidy.Rewrite
	Order    date.Order
	// Force allows files in Dir to be replaced. Without it that is a [publish.ExistsError].
	Force  bool
	DryRun bool
	// OnWait is [publish.Options.OnWait].
	OnWait func()
	Lang   words.Lang
	// OnReject, which may be nil, gets each rejected entry with the id of its rule.
	OnReject func(rule string, e Example)
}

// Run repairs the sitemaps of target. A sitemap that cannot be read, or has no
// entry left, gives a Result with no Files and not an error.
func Run(ctx context.Context, target string, options Options) (*Result, error) {
	in := intake{unusable: map[int]*tidy.Fault{}, conflicts: map[int][]tidy.Fault{}, unclosed: map[string][]int{}}
	defer in.spool.Close()
	options.Audit.Engines = catalogue.AllEngines
	options.Audit.MaxExamples = 1
	options.Audit.OnEntry = in.take
	options.Audit.WithLoose = true
	options.Audit.FilesOnly = true
	run, err := audit.Run(ctx, target, options.Audit)
	if err != nil {
		return nil, err
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	found := run.Report(options.Lang)
	r := &repairer{Options: options, intake: &in, set: publish.NewSet(publish.XML), ledger: newLedger(options.Lang, options.OnReject)}
	defer r.set.Close()
	r.duplicates = newDuplicates(in.files, run.Inventory)
	r.locate(target, run.Inventory)
	if err := in.rejectStumps(); err != nil {
		return nil, err
	}
	if err := r.repairAll(ctx); err != nil {
		return nil, err
	}
	losses, err := r.set.Merge()
	if err != nil {
		return nil, err
	}
	r.accountMerging(r.top.Name(), losses)
	r.suspicions.Add(catalogue.ImageURLSuspect, r.tidier.SuspectMedia)
	result := r.result(found, run.Inventory)
	if r.set.Len() == 0 {
		return result, nil
	}
	refusal := r.whyNotInPlace(run.Inventory)
	published, err := r.set.Publish(ctx, publish.Options{
		Dir: r.Dir, URL: string(r.origin) + r.dir, Name: cmp.Or(r.Name, r.fileName()), KeepExisting: !r.Force || refusal != nil,
		DryRun: r.DryRun, OnWait: r.OnWait,
	})
	if _, exists := errors.AsType[*publish.ExistsError](err); exists && refusal != nil {
		return nil, refusal
	}
	if err != nil {
		return nil, err
	}
	result.setPublished(published, r.oldAddress)
	return result, nil
}

// repairer is one run, once all has been read.
type repairer struct {
	Options
	*intake
	*ledger
	location
	duplicates duplicates
	set        *publish.Set
	tidier     tidy.Tidier
	page       weburl.URL
}

func (r *repairer) repairAll(ctx context.Context) error {
	r.tidier = tidy.Tidier{Origin: r.base, Typos: true, Rewrites: r.Rewrites, Order: r.Order, Now: r.Audit.Now(), Ignore: r.Audit.Ignore}
	if r.Order == date.UnknownOrder {
		r.tidier.Order = r.evidence.Order()
	}
	return r.spool.Each(len(r.held), func(i int) spool.Ref { return r.held[i].ref }, func(i int, e *entry.Entry) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		fault, err := r.repair(i, e)
		if fault != nil {
			r.reject(r.placeOf(i), fault)
		}
		return err
	})
}

// repair adds entry number i to the set, or says why it cannot.
func (r *repairer) repair(i int, e *entry.Entry) (*tidy.Fault, error) {
	file, written := &r.files[r.held[i].file], e.Loc
	if fault := r.unusable[i]; fault != nil {
		return fault, nil
	}
	// "a.html" may be relative to the root or to the file's directory. It is certain only if the file is in the root.
	r.tidier.Dir = ""
	if file.dir == "/" {
		r.tidier.Dir = "/"
	}
	if fault := r.tidier.Loc(written, &r.page); fault != nil {
		return fault, nil
	}
	if r.page.Origin != r.origin {
		r.elsewhere[r.page.Origin]++
		why := words.New("fix.other-origin", tidy.Value(written), words.Text("site", string(r.origin)), words.Text("origin", string(r.page.Origin)))
		return &tidy.Fault{Rule: tidy.OriginRule(r.page.Origin, r.origin), Value: written, Why: why}, nil
	}
	r.tidier.Values(e, &r.page)
	r.tidier.LeftOut = append(r.tidier.LeftOut, r.conflicts[i]...)
	position, merged, err := r.set.Add(e)
	if errors.Is(err, publish.ErrTooLarge) {
		return &tidy.Fault{Rule: catalogue.FileTooLarge, Value: written, Why: words.New("publish.entry-too-large")}, nil
	}
	if err != nil {
		return nil, err
	}
	if r.duplicates.add(position, r.held[i].file) {
		r.repairs.Add(catalogue.URLDuplicate, 1)
	}
	r.account(r.placeOf(i), &r.tidier, merged)
	if merged {
		return nil, nil
	}
	for _, rule := range checks.Suspicious(&r.page) {
		r.suspicions.Add(rule, 1)
	}
	path := r.page.CleanPath()
	r.dir = weburl.CommonDir(r.dir, path)
	if !strings.HasPrefix(path, file.dir) {
		r.repairs.Add(catalogue.URLOutsideLocation, 1)
	}
	return nil, nil
}
