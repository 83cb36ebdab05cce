package monitor

import (
	"context"
	"sync"
	"time"
)

const (
	// maxReadingRuns is how many runs read at a time, which keeps memory low.
	maxReadingRuns = 8
	// stallTimeout is how long a run keeps its slot without making progress.
	stallTimeout = 300 * time.Millisecond
	// maxSlotWait bounds the wait of a run that has begun to read. Servers drop a
	// download that goes unread for about a minute, which would look like the site's fault.
	maxSlotWait = 15 * time.Second
)

// readSlots is a semaphore that lets a few runs read at a time. A run whose site
// is slow or hangs loses its slot, and waits for another only when entries arrive again.
type readSlots chan struct{}

func newReadSlots() readSlots { return make(readSlots, maxReadingRuns) }

// slotLease is one run's use of the slots. It may lose and regain a slot many times.
type slotLease struct {
	slots readSlots
	done  <-chan struct{}

	mu sync.Mutex
	// stallTimer releases the slot when it fires. It is nil while no slot is held.
	stallTimer *time.Timer
	// exempt says that the run has waited for maxSlotWait, and now reads without a slot.
	exempt bool
}

// acquire waits for a slot, or for the end of ctx.
func (s readSlots) acquire(ctx context.Context) *slotLease {
	l := &slotLease{slots: s, done: ctx.Done()}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waitForSlot(nil)
	return l
}

func (l *slotLease) waitForSlot(timeout <-chan time.Time) {
	select {
	case l.slots <- struct{}{}:
		l.stallTimer = time.AfterFunc(stallTimeout, l.release)
	case <-timeout:
		l.exempt = true
	case <-l.done:
	}
}

// renew is called when the run makes progress. It keeps the slot, or waits to get one back.
func (l *slotLease) renew() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stallTimer != nil {
		l.stallTimer.Reset(stallTimeout)
	} else if !l.exempt {
		l.waitForSlot(time.After(maxSlotWait))
	}
}

// hold keeps the slot, if the run has one, until it is released. It is for work
// that does not wait on the site, and so cannot stall.
func (l *slotLease) hold() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stallTimer != nil {
		l.stallTimer.Stop()
	}
}

func (l *slotLease) release() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stallTimer != nil {
		l.stallTimer.Stop()
		l.stallTimer = nil
		<-l.slots
	}
}
