package monitor

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
)

const (
	entryBudget = 3_000_000
	// readAheadEntries is the memory, counted in entries, of the files that one large run reads ahead.
	readAheadEntries = 450_000
	// A run may read freeEntries without asking the budget, and asks for that many more at a time.
	freeEntries = 50_000
)

var errNoRoom = errors.New("the other runs hold too many entries")

// Budget bounds the entries that all the runs and checks of a process hold together, since their
// memory grows with the entries that they have read. The zero value is ready to use.
//
// A run that finds no room does not wait with its downloads open, because servers drop idle
// downloads. It stops, and starts again when there is room for the whole site.
type Budget struct {
	mu sync.Mutex
	// claims are those that hold entries, and waiting those that wait for room. Each list has the oldest first.
	claims, waiting []*claim
	spent           int
}

// Read calls read, which must pass its progress to onProgress. If the budget has no room
// for the entries, read's context is cancelled, and read is called again when there is room.
func (b *Budget) Read(ctx context.Context, read func(ctx context.Context, onProgress func(fetched.Progress)) error) error {
	share := &claim{budget: b}
	defer share.shrink(0)
	return share.read(ctx, 0, func() {}, read)
}

// claim is one run's share of a budget.
type claim struct {
	budget *Budget
	held   int
}

// read is [Budget.Read] for a site that is expected to have the given number of entries. It calls
// beforeWait before it waits for room, and the claim still holds its entries when it returns.
func (c *claim) read(ctx context.Context, expected int, beforeWait func(), read func(context.Context, func(fetched.Progress)) error) error {
	for {
		if !c.cover(expected) {
			beforeWait()
			c.shrink(0)
			if err := c.await(ctx, expected); err != nil {
				return err
			}
		}
		attempt, stop := context.WithCancelCause(ctx)
		var stoppedAt atomic.Pointer[fetched.Progress]
		err := read(attempt, func(p fetched.Progress) {
			if !c.cover(p.URLs) {
				stoppedAt.Store(&p)
				stop(errNoRoom)
			}
		})
		stop(nil)
		if !errors.Is(context.Cause(attempt), errNoRoom) {
			return err
		}
		expected = expectedEntries(*stoppedAt.Load())
		c.shrink(0)
	}
}

// expectedEntries guesses a site's size from the part that has been read. If the guess
// is too low, the run may have to start again, and the next guess is at least twice as high.
func expectedEntries(p fetched.Progress) int {
	perFile := min(p.URLs/cmp.Or(p.Files, 1), entry.MaxEntries)
	return min(max(perFile*p.TotalFiles, 2*p.URLs), entryBudget)
}

// cover reports whether the run may hold the given number of entries. The oldest claim
// always may, so that a site larger than the whole budget is still read.
func (c *claim) cover(entries int) bool {
	b := c.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	if entries <= c.held+freeEntries {
		return true
	}
	largeRuns := len(b.claims)
	if c.held == 0 {
		largeRuns++
	}
	if b.spent-c.held+entries+largeRuns*readAheadEntries > entryBudget && len(b.claims) > 0 && b.claims[0] != c {
		return false
	}
	c.set(entries)
	return true
}

// await waits until the run may hold the given number of entries, or ctx ends. The runs that wait get room in order of arrival.
func (c *claim) await(ctx context.Context, entries int) error {
	const pause = 100 * time.Millisecond
	c.setWaiting(true)
	defer c.setWaiting(false)
	for !c.isNext() || !c.cover(entries) {
		if !sleep(ctx, pause) {
			return ctx.Err()
		}
	}
	return nil
}

func (c *claim) setWaiting(isWaiting bool) {
	b := c.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	b.waiting = without(b.waiting, c)
	if isWaiting {
		b.waiting = append(b.waiting, c)
	}
}

func (c *claim) isNext() bool {
	c.budget.mu.Lock()
	defer c.budget.mu.Unlock()
	return c.budget.waiting[0] == c
}

// shrink gives back what the run holds beyond the given number of entries.
func (c *claim) shrink(entries int) {
	c.budget.mu.Lock()
	defer c.budget.mu.Unlock()
	c.set(min(c.held, entries))
}

func (c *claim) set(entries int) {
	b := c.budget
	if entries == 0 {
		b.claims = without(b.claims, c)
	} else if c.held == 0 {
		b.claims = append(b.claims, c)
	}
	b.spent += entries - c.held
	c.held = entries
}

func without(claims []*claim, c *claim) []*claim {
	return slices.DeleteFunc(claims, func(other *claim) bool { return other == c })
}
