package monitor

import (
	"context"
	"sync"
	"time"
)

const (
	// busyRuns bounds the runs that are reading, and so the memory in use.
	busyRuns = 8
	// patience is how long a run keeps its turn without getting anywhere.
	patience = 300 * time.Millisecond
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
}

// join waits for a turn, or for the end of ctx.
func (ts turns) join(ctx context.Context) *turn {
	t := &turn{turns: ts, ended: ctx.Done()}
	t.progress()
	return t
}

// progress keeps the turn, or waits to get it back.
func (t *turn) progress() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.idle != nil {
		t.idle.Reset(patience)
		return
	}
	select {
	case t.turns <- struct{}{}:
		t.idle = time.AfterFunc(patience, t.leave)
	case <-t.ended:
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
