package web

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/site/panics"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/monitor"
)

const (
	// maxChecks bounds the jobs that run at once. Uploads and downloads have a separate bound of the
	// same size. A further one waits up to maxSlotWait, and is then refused.
	maxChecks    = 4
	maxSlotWait  = 3 * time.Second
	checkTimeout = 15 * time.Minute
	// redirectsTimeout lets about 50,000 old URLs, and the pages that they lead to, be fetched at the usual rate.
	redirectsTimeout = 6 * time.Hour

	jobLifetime = time.Hour
	// A result is never removed early to make room. Past any of these bounds, new work is refused instead.
	maxKeptJobs  = 500
	maxKeptRows  = 3_000_000
	maxKeptBytes = 4 << 30
)

// slotPool bounds some work in flight.
type slotPool chan struct{}

// acquire takes a slot, which the caller gives back with release.
func (s slotPool) acquire(w http.ResponseWriter, r *http.Request) (release func(), err error) {
	select {
	case s <- struct{}{}:
		return sync.OnceFunc(func() { <-s }), nil
	case <-r.Context().Done():
		return nil, r.Context().Err()
	case <-time.After(maxSlotWait):
		w.Header().Set("Retry-After", "10")
		return nil, refuse(http.StatusTooManyRequests, "web.error.busy", words.Count(maxChecks))
	}
}

// jobPool holds the jobs that were started from a form. They belong to no site, so they are kept
// in this process, not in the database.
type jobPool struct {
	ctx    context.Context
	log    *slog.Logger
	budget *monitor.Budget
	// slots are for jobs, and transfers for uploads and the making of downloads.
	slots, transfers slotPool
	running          sync.WaitGroup

	mu sync.Mutex
	// kept has the oldest first, so a parent stands before its children.
	kept []*job
}

func newJobPool(ctx context.Context, log *slog.Logger, budget *monitor.Budget) *jobPool {
	removeAbandonedFolders()
	return &jobPool{ctx: ctx, log: log, budget: budget, slots: make(slotPool, maxChecks), transfers: make(slotPool, maxChecks)}
}

// startOrJoin runs j in the background, unless the same work is running, which it then gives in
// its place. In both cases the caller no longer has to close the files of j.
func (p *jobPool) startOrJoin(w http.ResponseWriter, r *http.Request, j *job, now func() time.Time) (started *job, err error) {
	defer func() {
		if started != j {
			j.files.close()
		}
	}()
	isSame := func(other *job) bool { return other.key == j.key && !other.IsDone() }
	if same := p.newest(now(), isSame); same != nil {
		return same, nil
	}
	release, err := p.slots.acquire(w, r)
	if err != nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	// A double click may have started it while this request waited.
	if i := slices.IndexFunc(p.kept, isSame); i >= 0 {
		release()
		return p.kept[i], nil
	}
	if p.isFull() {
		release()
		return nil, refuse(http.StatusTooManyRequests, "tools.error.full")
	}
	var ctx context.Context
	ctx, j.stop = context.WithTimeout(p.ctx, j.timeout())
	j.StartedAt = now()
	j.budget = p.budget
	p.kept = append(p.kept, j)
	p.running.Go(func() {
		defer close(j.done)
		defer release()
		j.err = p.run(ctx, j)
		j.stop()
		j.endedAt = now()
		time.AfterFunc(jobLifetime+time.Second, func() { p.list(now()) })
	})
	return j, nil
}

// run guards the service from a panic, as net/http does for a request.
func (p *jobPool) run(ctx context.Context, j *job) (err error) {
	if crash := panics.Catch(func() { err = j.task.run(ctx, j) }); crash != nil {
		p.log.Error("check panicked", "panic", crash.Value, "stack", crash.Stack)
		return fmt.Errorf("panic: %s", crash.Value)
	}
	switch {
	case err == nil || ctx.Err() == nil:
		return err
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return words.Fail("tools.error.too-long")
	default:
		return words.Fail("tools.error.stopped")
	}
}

// isFull is called with mu held.
func (p *jobPool) isFull() bool {
	rows, bytes := 0, int64(0)
	for _, j := range p.kept {
		if j.IsDone() {
			rows += j.task.rows()
			bytes += j.files.size()
		}
	}
	return len(p.kept) >= maxKeptJobs || rows >= maxKeptRows || bytes >= maxKeptBytes
}

// list forgets the jobs whose time is over, and gives the others, the newest first.
func (p *jobPool) list(now time.Time) []*job {
	return p.forget(func(j *job) bool { return now.After(j.KeptUntil()) })
}

// forget drops the finished jobs that match and that no other needs. It gives the rest, the newest first.
func (p *jobPool) forget(matches func(*job) bool) (left []*job) {
	p.mu.Lock()
	defer p.mu.Unlock()
	needed := map[*job]bool{}
	for _, j := range slices.Backward(p.kept) {
		if j.IsDone() && !needed[j] && matches(j) {
			j.files.close()
			continue
		}
		needed[j.parent] = true
		left = append(left, j)
	}
	p.kept = slices.Clone(left)
	slices.Reverse(p.kept)
	return left
}

// newest is nil if no job matches.
func (p *jobPool) newest(now time.Time, matches func(*job) bool) *job {
	all := p.list(now)
	if i := slices.IndexFunc(all, matches); i >= 0 {
		return all[i]
	}
	return nil
}

// close is called once the context has ended.
func (p *jobPool) close() {
	p.running.Wait()
	p.forget(func(*job) bool { return true })
}
