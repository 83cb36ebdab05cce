package coverage

import (
	"math/bits"

	"github.com/sitemapctl/sitemapctl/internal/engines/crawlers"
	"github.com/sitemapctl/sitemapctl/internal/read/accesslog"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// standings counts requests by their standing.
type standings [crawlers.Standings]int

// If manyForeign requests fail verification and none passes, the cause is more likely a proxy than fake crawlers.
const manyForeign = 20

// trust says how to count the requests that are in doubt. It is decided from all the logs together.
type trust struct {
	// forwarded says that the server is behind a proxy, so the address that the proxy forwards is believed.
	forwarded bool
	// foreign says that the logs do not have the crawlers' own addresses, so no request can be called fake.
	foreign bool
}

func decideTrust(byEngine [accesslog.Engines]standings, foreignAreShared bool) trust {
	var all standings
	for _, requests := range byEngine {
		for standing, count := range requests {
			all[standing] += count
		}
	}
	t := trust{forwarded: all[crawlers.Forwarded] > all[crawlers.Genuine]}
	foreign := all[crawlers.Foreign] + all[crawlers.MaskedForeign]
	somePassed := all[crawlers.Genuine]+all[crawlers.Forwarded]+all[crawlers.Masked] > 0
	// Where the site's proxy is known, the few requests that went round it show their own address.
	proxyIsKnown := all[crawlers.Hidden] > foreign
	t.foreign = !somePassed && !proxyIsKnown && (foreign >= manyForeign || foreignAreShared || all[crawlers.MaskedForeign] > 0)
	return t
}

func (t trust) isFake(standing crawlers.Standing) bool {
	return standing == crawlers.Forwarded && !t.forwarded || isForeign(standing) && !t.foreign
}

// judge sets how an engine's requests were checked, and says why any were not.
func (t trust) judge(e *Engine, requests standings, options Options, result *Result) {
	passed := 0
	for standing := range crawlers.Standings {
		switch {
		case t.isFake(standing):
			e.Fake += requests[standing]
		case standing == crawlers.Genuine || standing == crawlers.Forwarded:
			passed += requests[standing]
		case standing != crawlers.NotChecked:
			e.Unverified += requests[standing]
		}
	}
	switch {
	case passed == 0 && e.Unverified > 0:
		e.Method = ByAgent
	case options.Resolver != nil:
		e.Method = ByDNS
	case len(options.Ranges[e.Engine]) > 0:
		e.Method = ByRanges
	default:
		e.Method = ByAgent
	}

	say := func(key string, count int) {
		if count > 0 {
			result.remark(words.New(key, words.Count(count), words.Nested("engine", NameOf(e.Engine.ID()))))
		}
	}
	say("coverage.remark.behind-proxy", requests[crawlers.Hidden])
	say("coverage.remark.no-answer", requests[crawlers.NoAnswer])
	if t.forwarded {
		say("coverage.remark.forwarded", requests[crawlers.Forwarded])
	}
	if t.foreign {
		say("coverage.remark.none-passed", requests[crawlers.Foreign])
		requests[crawlers.Masked] += requests[crawlers.MaskedForeign]
	}
	say("coverage.remark.masked", requests[crawlers.Masked])
	if passed == 0 && e.Unverified == 0 && e.Method == ByRanges {
		say("coverage.remark.all-fake", e.Fake)
	}
}

// maxClients can be small, because clients are needed only in a log so short that [manyForeign] is not reached.
const maxClients = 1000

// clientKinds has a bit for each engine that an address has named, and one for other visitors.
type clientKinds uint8

// clients finds the addresses that different visitors share, as they share a proxy's. It keeps only hashes.
type clients struct {
	// kinds is nil if nothing is verified.
	kinds   map[uint64]clientKinds
	foreign []uint64
}

func clientOf(r *accesslog.Request) uint64 { return hashOf(r.Address) }

func (c *clients) areNoted() bool { return c.kinds != nil }

func (c *clients) note(r *accesslog.Request) {
	if !c.areNoted() || len(c.kinds) >= maxClients {
		return
	}
	kind := accesslog.Engines
	if r.Robot.IsCrawler() {
		kind = r.Robot.Engine
	}
	c.kinds[clientOf(r)] |= 1 << kind
}

func (c *clients) noteForeign(client uint64) {
	if len(c.foreign) < manyForeign {
		c.foreign = append(c.foreign, client)
	}
}

func (c *clients) areForeignShared() bool {
	for _, client := range c.foreign {
		if bits.OnesCount8(uint8(c.kinds[client])) < 2 {
			return false
		}
	}
	return true
}
