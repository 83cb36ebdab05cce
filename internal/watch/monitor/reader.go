package monitor

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/watch/incident"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

const (
	// entriesPerProgress is high enough that a server which sends entries very slowly does not count as making progress.
	entriesPerProgress = 256
	// While the process has many runs in progress, a run is moved to the slow queue after slowAfter without
	// progress. A run of a small site is also moved when it has taken longAfter in all.
	slowAfter = 3 * time.Second
	longAfter = 30 * time.Second
)

// reader reads one site within what the process allows a run: a slot, a share of the budget, and time.
type reader struct {
	lease     *slotLease
	claim     *claim
	isCrowded func() bool

	// progressAt is the time of the last progress, in Unix nanoseconds, and entries is how many had been read by then.
	progressAt, entries atomic.Int64
}

// reading is the result of reading a site.
type reading struct {
	*audit.Result
	urls   *urlCollector
	sample *sampler
}

func (r *reader) release() {
	r.lease.release()
	r.claim.shrink(0)
}

// read gives model.ErrSlowSite if the run was stopped to make room for others.
func (r *reader) read(ctx context.Context, site model.Site, memory model.Memory, options audit.Options) (*reading, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	r.noteProgress()
	go r.supervise(ctx, stop)
	options.LastNamed = memory.Robots.Named
	var read *reading
	err := r.claim.read(ctx, site.LastDone.URLs, r.lease.release, func(ctx context.Context, onProgress func(fetched.Progress)) (err error) {
		read, err = r.readOnce(ctx, site, memory, options, onProgress)
		if err != nil || len(options.LastNamed) == 0 || !hasMoved(read.Inventory) {
			return err
		}
		guessing := options
		guessing.LastNamed = nil
		moved, err := r.readOnce(ctx, site, memory, guessing, onProgress)
		// If the usual paths have no sitemap either, the news is that the known ones are gone.
		if err == nil && slices.ContainsFunc(moved.Inventory.Files, func(file inventory.File) bool { return file.HoldsSitemap }) {
			read = moved
		}
		return err
	})
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	r.lease.hold()
	return read, err
}

func (r *reader) readOnce(ctx context.Context, site model.Site, memory model.Memory, options audit.Options, onProgress func(fetched.Progress)) (*reading, error) {
	revisit := incident.PagesToRevisit(memory)
	read := &reading{
		urls:   newURLCollector(append([]string{site.URL}, revisit...)),
		sample: &sampler{size: site.Settings.Sample, taken: memory.Sampled, revisit: revisit},
	}
	r.entries.Store(0)
	r.noteProgress()
	options.Choose = read.sample.choose
	options.NamesEveryPage = true
	// The budget follows OnProgress, which also counts the entries of the files that are read ahead. OnEntry gets those only later.
	options.OnProgress = func(p fetched.Progress) {
		r.entries.Store(int64(p.URLs))
		r.noteProgress()
		onProgress(p)
	}
	given := 0
	options.OnEntry = func(e inventory.Entry) error {
		read.urls.add(e)
		given++
		if given%entriesPerProgress == 0 && ctx.Err() == nil {
			r.lease.renew()
			r.noteProgress()
		}
		return nil
	}
	limited, cancel := context.WithTimeout(ctx, runTimeout)
	defer cancel()
	var err error
	read.Result, err = audit.Run(limited, site.URL, options)
	return read, cmp.Or(context.Cause(ctx), err)
}

func (r *reader) noteProgress() { r.progressAt.Store(time.Now().UnixNano()) }

// supervise stops a slow run when others are waiting, and takes back the budget that a stalled one does not use.
func (r *reader) supervise(ctx context.Context, stop context.CancelCauseFunc) {
	began := time.Now()
	ticker := time.NewTicker(slowAfter / 6)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		idle, entries := time.Since(time.Unix(0, r.progressAt.Load())), int(r.entries.Load())
		if (idle > slowAfter || time.Since(began) > longAfter && entries <= freeEntries) && r.isCrowded() {
			stop(model.ErrSlowSite)
		}
		if idle > longAfter {
			r.claim.shrink(entries)
		}
	}
}

// hasMoved reports whether robots.txt and all the sitemaps that it used to name are gone.
// The site may then have others at the usual paths.
func hasMoved(inv *inventory.Inventory) bool {
	return inv.Robots != nil && inv.Robots.SaysNothing() && len(inv.Files) > 0 && !slices.ContainsFunc(inv.Files, func(file inventory.File) bool {
		return file.HoldsSitemap || !fetched.IsGone(file.Reply.Status)
	})
}
