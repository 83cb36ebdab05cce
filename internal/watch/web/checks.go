package web

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/site/panics"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

const (
	// maxChecks bounds the checks and repairs in flight. A further one waits up to maxSlotWait, and is then refused.
	maxChecks    = 4
	maxSlotWait  = 3 * time.Second
	checkTimeout = 15 * time.Minute
	// A finished check is kept for checkLifetime, or until keptChecks newer ones push it out.
	checkLifetime = time.Hour
	keptChecks    = 20
)

// checks holds the checks that were started from the form. They belong to no site, so they are
// kept in this process and a temporary folder, not in the database.
type checks struct {
	ctx     context.Context
	log     *slog.Logger
	slots   chan struct{}
	running sync.WaitGroup

	mu   sync.Mutex
	kept []*check
}

func newChecks(ctx context.Context, log *slog.Logger) *checks {
	return &checks{ctx: ctx, log: log, slots: make(chan struct{}, maxChecks)}
}

// acquireSlot takes a slot, which the caller gives back with release.
func (cs *checks) acquireSlot(w http.ResponseWriter, r *http.Request) (release func(), err error) {
	select {
	case cs.slots <- struct{}{}:
		return sync.OnceFunc(func() { <-cs.slots }), nil
	case <-r.Context().Done():
		return nil, r.Context().Err()
	case <-time.After(maxSlotWait):
		w.Header().Set("Retry-After", "10")
		return nil, refuse(http.StatusTooManyRequests, "web.error.busy", words.Count(maxChecks))
	}
}

// start runs c in the background, and calls release when it ends.
func (cs *checks) start(c *check, release func()) {
	var ctx context.Context
	ctx, c.stop = context.WithTimeout(cs.ctx, checkTimeout)
	cs.mu.Lock()
	cs.kept = append(cs.kept, c)
	full := len(cs.kept) > keptChecks
	oldest := slices.IndexFunc(cs.kept, (*check).isDone)
	if full && oldest >= 0 {
		defer cs.forget(cs.kept[oldest])
	}
	cs.mu.Unlock()
	cs.running.Go(func() {
		defer close(c.done)
		defer release()
		defer c.stop()
		id := c.ID // so that the timer keeps no report alive
		defer time.AfterFunc(checkLifetime, func() { cs.forget(cs.find(id)) })
		// net/http does not guard this goroutine, and one bad file must not end the service.
		if crash := panics.Catch(func() { c.err = c.run(ctx) }); crash != nil {
			cs.log.Error("check panicked", "panic", crash.Value, "stack", crash.Stack)
			c.err = fmt.Errorf("panic: %s", crash.Value)
		}
	})
}

func (cs *checks) find(id string) *check {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	if i := slices.IndexFunc(cs.kept, func(c *check) bool { return c.ID == id }); i >= 0 {
		return cs.kept[i]
	}
	return nil
}

func (cs *checks) forget(c *check) {
	if c == nil {
		return
	}
	cs.mu.Lock()
	cs.kept = slices.DeleteFunc(cs.kept, func(other *check) bool { return other == c })
	cs.mu.Unlock()
	c.discard()
}

// close is called once the context has ended.
func (cs *checks) close() {
	cs.running.Wait()
	cs.mu.Lock()
	defer cs.mu.Unlock()
	for _, c := range cs.kept {
		c.discard()
	}
}
