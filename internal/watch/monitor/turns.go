package monitor

import (
	"context"
	"sync"
	"time"
)

const (
	// busyRuns is how many runs read at a time, which keeps memory low.
	busyRuns = 8
	// patience is how long a run keeps its turn without getting anywhere.
	patience = 300 * time.Millisecond
	// longestPause is well within the minute after which servers drop a
	// download that is not being read, which would look like the site's fault.
	longestPause = 15 * time.Second
)

// turns lets a few runs read at a time. One whose site is slow or hangs loses
// its turn, and waits for another only when entries flow again.
type turns chan struct{}

func newTurns() turns { return make(turns, busyRuns) }

// turn is one run's claim.
type turn struct {
	turns turns
	ended <-chan struct{}

	mu sync.Mutex
	// idle is set while the turn is held.
	idle *time.Timer
	// outOfTurn says that the run has paused long enough, and goes on regardless.
	outOfTurn bool
}

// join waits for a turn, or for the end of ctx.
func (ts turns) join(ctx context.Context) *turn {
	t := &turn{turns: ts, ended: ctx.Done()}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.await(nil)
	return t
}

func (t *turn) await(giveUp <-chan time.Time) {
	select {
	case t.turns <- struct{}{}:
		t.idle = time.AfterFunc(patience, t.leave)
	case <-giveUp:
		t.outOfTurn = true
	case <-t.ended:
	}
}

// progress keeps the turn, or waits to get it back.
func (t *turn) progress() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.idle != nil {
		t.idle.Reset(patience)
	} else if !t.outOfTurn {
		t.await(time.After(longestPause))
	}
}

// keep holds on to the turn, if the run has it, through work that does not wait on the site.
func (t *turn) keep() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.idle != nil {
		t.idle.Stop()
	}
}

func (t *turn) leave() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.idle != nil {
		t.idle.Stop()
		t.idle = nil
		<-t.turns
	}
}
