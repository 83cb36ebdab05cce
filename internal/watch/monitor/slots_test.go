package monitor

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
)

// The clock is synctest's, so these times are exact and take none.
func TestASlotIsLostByStallingAndRegainedByProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		timed := func(step func()) time.Duration {
			began := time.Now()
			step()
			return time.Since(began)
		}
		slots := newReadSlots()
		for range maxReadingRuns - 1 {
			slots.acquire(t.Context()).hold()
		}
		stalled := slots.acquire(t.Context())
		time.Sleep(stallTimeout / 2)
		stalled.renew()

		var next *slotLease
		watchtest.Same(t, "wait behind a stalled run", timed(func() { next = slots.acquire(t.Context()) }), stallTimeout)
		next.hold()
		time.AfterFunc(time.Second, next.release)
		watchtest.Same(t, "wait to read on", timed(stalled.renew), time.Second)

		slots.acquire(t.Context()).hold()
		watchtest.Same(t, "longest wait to read on", timed(stalled.renew), maxSlotWait)
		watchtest.Same(t, "wait after that", timed(stalled.renew), 0)
		stalled.release()
		watchtest.Same(t, "slots held", len(slots), maxReadingRuns)
	})
}
