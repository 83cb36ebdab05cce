package redirects

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/sitemapctl/sitemapctl/internal/site/panics"
)

// inParallel calls work for each number below count, in order and on atOnce goroutines, until ctx
// ends. If work panics, inParallel panics on the caller's goroutine.
func inParallel(ctx context.Context, count, atOnce int, work func(i int)) {
	var next atomic.Int64
	var caught atomic.Pointer[panics.Panic]
	var workers sync.WaitGroup
	for range min(max(atOnce, 1), count) {
		workers.Go(func() {
			caught.CompareAndSwap(nil, panics.Catch(func() {
				for ctx.Err() == nil && caught.Load() == nil {
					i := int(next.Add(1)) - 1
					if i >= count {
						return
					}
					work(i)
				}
			}))
		})
	}
	workers.Wait()
	caught.Load().Raise()
}

// onEveryCore is for work that needs no network. It cannot be cancelled, because the partial report after an interruption needs it too.
func onEveryCore(count int, work func(i int)) {
	inParallel(context.Background(), count, runtime.GOMAXPROCS(0), work)
}
