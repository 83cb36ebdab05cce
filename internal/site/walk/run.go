package walk

import (
	"context"
	"runtime"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/site/panics"
)

// Merge adds the result of one file to that of the run. The walk calls the merges one at a time, in
// discovery order. The series is nil unless the file is known to be a shard.
type Merge func(series *fetched.Series) error

// task is the reading of one file, which another goroutine does.
type task struct {
	// slots has an item for each file that is being read. All tasks share it.
	slots chan struct{}
	// isNext is closed once every earlier file has been merged.
	isNext chan struct{}
	// done is closed once merge and caught are set.
	done chan struct{}
	// merge is nil for a child whose invalid address was repaired, and which then turned out not to be a sitemap.
	merge  Merge
	caught *panics.Panic
}

// Run calls read for each file, several at once, and then the Merge that it
// returns. The result has the relations of each merged file, in the same order.
// If read panics, Run panics on the caller's goroutine.
func (w *Walk) Run(ctx context.Context, read func(context.Context, *File) Merge) ([]*fetched.Relations, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer w.drain()
	defer cancel()
	slots := make(chan struct{}, w.parallelism())
	// A few more files are started than can be read at once, so that one slow file
	// does not leave the other slots unused.
	window := cap(slots) + cap(slots)/2
	idle := make(chan *File)
	defer close(idle)
	var merged []*File
	hasMore := func() bool {
		if len(w.pending) == 0 && len(merged) > 0 && ctx.Err() == nil {
			w.guessUnderPath(ctx, merged)
		}
		return len(w.pending) > 0
	}
	for first := true; hasMore() && (first || ctx.Err() == nil); first = false {
		for _, f := range slices.Backward(w.pending[max(0, len(w.pending)-window):]) {
			if f.task == nil {
				f.task = &task{slots: slots, isNext: make(chan struct{}), done: make(chan struct{})}
				w.giveUpIfSilent(f)
				w.startVisit(ctx, f, read, idle)
			}
		}
		f := w.pending[len(w.pending)-1]
		w.pending = w.pending[:len(w.pending)-1]
		merge := f.awaitRead()
		if merge == nil {
			f.parent.skipChild(f.spanInParent)
			continue
		}
		w.noteFinalAddress(f)
		w.noteAnswer(f)
		if !w.options.NoChildren {
			w.expand(ctx, f)
		}
		if err := merge(f.relations.Series); err != nil {
			return nil, err
		}
		merged = append(merged, f)
	}
	// After an interrupt, files that will not be merged may still be changing.
	w.drain()
	return w.relationsOf(merged), nil
}

func (w *Walk) parallelism() int {
	if w.IsLocal() {
		return min(runtime.GOMAXPROCS(0), 8)
	}
	return max(w.options.Fetch.Concurrency, 1)
}

// startVisit gives the file to a goroutine that is waiting on idle, or else to a new
// one. Growing the stack of a new goroutine costs a tenth of the time of a small file.
func (w *Walk) startVisit(ctx context.Context, f *File, read func(context.Context, *File) Merge, idle chan *File) {
	select {
	case idle <- f:
	default:
		go func() {
			w.visit(ctx, f, read)
			for next := range idle {
				w.visit(ctx, next, read)
			}
		}()
	}
}

func (w *Walk) visit(ctx context.Context, f *File, read func(context.Context, *File) Merge) {
	t := f.task
	defer close(t.done)
	t.slots <- struct{}{}
	defer func() { <-t.slots }()
	t.caught = panics.Catch(func() {
		defer f.close()
		if !f.opened {
			w.open(ctx, f)
		}
		if f.parent == nil || !f.facts.Guessed || f.facts.HoldsSitemap {
			t.merge = read(ctx, f)
		}
	})
}

// awaitRead tells the file's goroutine that it is next, and waits for its result.
func (f *File) awaitRead() Merge {
	t := f.task
	close(t.isNext)
	<-t.done
	f.task = nil
	t.caught.Raise()
	return t.merge
}

// drain waits for the files that were started and will not be merged.
func (w *Walk) drain() {
	for _, f := range w.pending {
		if f.task != nil {
			<-f.task.done
		}
	}
}

// IsNext reports whether every earlier file has been merged.
func (f *File) IsNext() bool {
	select {
	case <-f.task.isNext:
		return true
	default:
		return false
	}
}

// WaitUntilNext waits until every earlier file has been merged. Other files may be read meanwhile.
func (f *File) WaitUntilNext(ctx context.Context) error {
	<-f.task.slots
	defer func() { f.task.slots <- struct{}{} }()
	select {
	case <-f.task.isNext:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
