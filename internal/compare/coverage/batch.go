package coverage

import (
	"runtime"

	"github.com/sitemapctl/sitemapctl/internal/read/accesslog"
)

// batch holds the crawlers' requests from one buffer of a log. The table of URLs is too large for
// the processor's cache, and it is several times quicker to fetch the rows of many requests together.
type batch struct {
	requests []batchedRequest
	// hashes has the hash of each request's URL, as the request spells it.
	hashes []uint64
}

type batchedRequest struct {
	accesslog.Request
	host *host
	// exact is the listed page whose key equals the requested path under the host's first origin. It is noRow if there is none.
	exact row
}

func (sc *scan) addToBatch(r *accesslog.Request, h *host) {
	b := &sc.batch
	b.requests = append(b.requests, batchedRequest{Request: *r, host: h, exact: noRow})
	b.hashes = append(b.hashes, hashOf(sc.locator.join(h.origins[0], r.Target)))
}

// countBatch enters the requests in the ledger, and empties the batch.
func (sc *scan) countBatch() {
	b := &sc.batch
	b.findExactRows(sc.locator.site)
	for i := range b.requests {
		r := &b.requests[i]
		sc.ledger.enter(sc.ctx, &r.Request, sc.locator.locate(&r.Request, r.host, r.exact), r.host.doubt)
	}
	b.requests = b.requests[:0]
	b.hashes = b.hashes[:0]
}

func (b *batch) findExactRows(s *site) {
	s.rows.prefetch(b.hashes)
	for i, hash := range b.hashes {
		if at, known := s.rows.find(hash); known && int(at) < s.listed {
			b.requests[i].exact = at
		}
	}
	// This loop only brings the rows into the cache.
	var sum int32
	for i := range b.requests {
		if r := &b.requests[i]; r.exact != noRow {
			sum += s.pages[r.exact].Crawls[r.Robot.Engine].hits
		}
	}
	runtime.KeepAlive(sum)
}
