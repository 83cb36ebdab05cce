package monitor

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/testkit/watchtest"
)

func TestBigRunsShareTheBudgetAndSmallOnesNeverWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared := new(Budget)
		oldest, second, third := &claim{budget: shared}, &claim{budget: shared}, &claim{budget: shared}
		const half = entryBudget/2 - readAheadEntries
		watchtest.Same(t, "two halves, a small site and a third half",
			[]bool{oldest.cover(half), second.cover(half), third.cover(freeEntries), third.cover(half)}, []bool{true, true, true, false})
		watchtest.Same(t, "past the budget", []bool{second.cover(entryBudget), oldest.cover(2 * entryBudget)}, []bool{false, true})

		oldest.shrink(half)
		watchtest.Same(t, "one entry over", second.cover(half+freeEntries+1), false)
		oldest.cover(2 * entryBudget)

		began := time.Now()
		time.AfterFunc(time.Minute, func() { oldest.shrink(0) })
		watchtest.Check(t, third.await(t.Context(), half))
		watchtest.Same(t, "wait, and what is spent", []any{time.Since(began).Round(time.Second), shared.spent}, []any{time.Minute, 2 * half})
	})
}

func TestAReadThatFindsNoRoomStartsAgainWhenThereIsSome(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var shared Budget
		other := &claim{budget: &shared}
		other.cover(entryBudget)
		time.AfterFunc(time.Minute, func() { other.shrink(0) })
		began := time.Now()
		var starts []time.Duration
		watchtest.Check(t, shared.Read(t.Context(), func(ctx context.Context, onProgress func(fetched.Progress)) error {
			starts = append(starts, time.Since(began).Round(time.Second))
			onProgress(fetched.Progress{URLs: freeEntries + 1})
			return ctx.Err()
		}))
		watchtest.Same(t, "starts, and what is spent afterwards", []any{starts, shared.spent}, []any{[]time.Duration{0, time.Minute}, 0})
	})
}
