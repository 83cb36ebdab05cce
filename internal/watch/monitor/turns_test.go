package monitor

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
)

// The clock is synctest's, so these times are exact and take none.
func TestATurnIsLostByStallingAndRegainedByProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		timed := func(step func()) time.Duration {
			began := time.Now()
			step()
			return time.Since(began)
		}
		turns := newTurns()
		for range busyRuns - 1 {
			turns.join(t.Context()).keep()
		}
		stalled := turns.join(t.Context())
		time.Sleep(patience / 2)
		stalled.progress()

		var next *turn
		watchtest.Same(t, "wait behind a stalled run", timed(func() { next = turns.join(t.Context()) }), patience)
		next.keep()
		time.AfterFunc(time.Second, next.leave)
		watchtest.Same(t, "wait to read on", timed(stalled.progress), time.Second)

		turns.join(t.Context()).keep()
		watchtest.Same(t, "longest wait to read on", timed(stalled.progress), longestPause)
		watchtest.Same(t, "wait after that", timed(stalled.progress), 0)
		stalled.leave()
		watchtest.Same(t, "turns held", len(turns), busyRuns)
	})
}
