package inventory

import (
	"context"
	"sync/atomic"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/site/walk"
	"github.com/sitemapctl/sitemapctl/report"
)

// progressEvery is how many entries pass between two reports of progress.
const progressEvery = 4096

// Inspector looks at one file while it is read, so that a caller who wants
// more than its entries needs no second download.
type Inspector interface {
	// Entry gets each entry, those of an index too. The entry is valid only during the call.
	Entry(*parse.Entry)
	// End is called after the last entry, while the file's reader is still open.
	End(fetched.Content)
	// Merge is called for one file at a time, in discovery order.
	Merge(*fetched.Series)
}

// Inspect makes the Inspector of a file. The reader is nil if the file has no
// content. It is called from several goroutines at once.
type Inspect func(*fetched.File, *parse.Reader) Inspector

// Take is [Read] for a walk that the caller has started. The inspect function may be
// nil. If ctx ends, the inventory has what was read by then, and a gap.
func Take(ctx context.Context, w *walk.Walk, options Options, inspect Inspect) (*Inventory, error) {
	t := &taker{Options: options, walk: w, inspect: inspect}
	t.showProgress()
	relations, err := w.Run(ctx, t.read)
	if err != nil {
		return nil, err
	}
	for i := range t.files {
		t.files[i].Relations = relations[i]
	}
	inv := &Inventory{Robots: w.Robots, Files: t.files}
	inv.Gaps = inv.findGaps(options.NoChildren)
	if inv.Complete() && ctx.Err() != nil && len(inv.Files) > 0 {
		inv.Gaps = []Gap{{Source: inv.Files[0].Name(), Trouble: fetched.Trouble{Reason: fetched.Interrupted}}}
	}
	return inv, nil
}

// taker is the state of one call of Take.
type taker struct {
	Options
	walk    *walk.Walk
	inspect Inspect
	// files is changed only by the merges, which run one at a time.
	files                 []File
	mergedFiles, readURLs atomic.Int64
}

// read runs on the file's own goroutine.
func (t *taker) read(ctx context.Context, file *walk.File) walk.Merge {
	var inspector Inspector = noInspector{}
	if t.inspect != nil {
		inspector = t.inspect(file.Facts(), file.Reader())
	}
	queue := &entryQueue{file: file, onEntry: t.OnEntry}
	if t.WithLoose && file.Reader() != nil {
		file.Reader().OnLoose = func(loc string, at xmlscan.Span, doubt parse.Doubt) { queue.addLoose(ctx, loc, at, doubt) }
	}
	t.readEntries(ctx, file, inspector, queue)
	content := file.Finish()
	inspector.End(content)

	return func(series *fetched.Series) error {
		if err := queue.flush(); err != nil {
			return err
		}
		inspector.Merge(series)
		t.files = append(t.files, File{File: file.Facts(), Content: content})
		t.mergedFiles.Add(1)
		t.showProgress()
		return nil
	}
}

func (t *taker) readEntries(ctx context.Context, file *walk.File, inspector Inspector, queue *entryQueue) {
	listsPages := file.Facts().Format != report.Index
	var uncounted int64
	for e := file.Next(); e != nil; e = file.Next() {
		inspector.Entry(e)
		if !listsPages {
			continue
		}
		uncounted++
		if uncounted == progressEvery {
			t.readURLs.Add(uncounted)
			uncounted = 0
			t.showProgress()
		}
		if t.OnEntry != nil && !queue.add(ctx, e) {
			break
		}
	}
	t.readURLs.Add(uncounted)
}

func (t *taker) showProgress() {
	if t.OnProgress != nil {
		t.OnProgress(fetched.Progress{Files: int(t.mergedFiles.Load()), TotalFiles: t.walk.Total(), URLs: int(t.readURLs.Load())})
	}
}

type noInspector struct{}

func (noInspector) Entry(*parse.Entry)    {}
func (noInspector) End(fetched.Content)   {}
func (noInspector) Merge(*fetched.Series) {}
