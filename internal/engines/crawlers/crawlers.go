// Package crawlers tells whether a request that names a search engine came from
// that engine, by its published address ranges or by DNS.
package crawlers

import (
	"context"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/accesslog"
)

// Standing says whether a request's IP addresses confirm that it came from the engine which it names.
type Standing uint8

// The standings.
const (
	// NotChecked is a request of an engine for which there is no way to check.
	NotChecked Standing = iota
	Genuine
	// Forwarded came from an unknown address, which forwarded a genuine address
	// as that of its client. A real proxy does that, and so can a fake.
	Forwarded
	// Foreign came from an address that is not the engine's.
	Foreign
	// Masked came from a masked address that may be the engine's, and MaskedForeign from one that cannot be.
	Masked
	MaskedForeign
	// Hidden has only a proxy's address, or none.
	Hidden
	// NoAnswer is a request about whose address DNS said nothing.
	NoAnswer
	// Standings counts them.
	Standings
)

var seed = maphash.MakeSeed()

// maxRemembered bounds the memory of what the ranges said of each address.
const maxRemembered = 100_000

// Verifier checks requests. It is not safe for concurrent use.
type Verifier struct {
	ranges [accesslog.Engines]Ranges
	dns    *lookups
	// remembered is by a hash of the engine and the address.
	remembered map[uint64]evidence
}

// NewVerifier makes a Verifier, which asks no DNS server if resolver is nil. An
// address outside its engine's ranges is looked up too, since the file may be old.
func NewVerifier(ranges [accesslog.Engines]Ranges, resolver Resolver) *Verifier {
	v := &Verifier{ranges: ranges, remembered: map[uint64]evidence{}}
	if resolver != nil {
		v.dns = &lookups{resolver: resolver, byHash: map[uint64]*lookup{}, slots: make(chan struct{}, lookupsAtOnce)}
	}
	return v
}

// Checks reports whether there is a way to check an engine's requests.
func (v *Verifier) Checks(engine accesslog.Engine) bool {
	return v.dns != nil || len(v.ranges[engine]) > 0
}

// Claim is a request whose check has begun. It holds no address.
type Claim struct {
	engine accesslog.Engine
	// nearest is the evidence about the first address, counting from the server, that is not a known proxy's.
	// claimed is the evidence about the address at the far end, which a client can make up.
	nearest, claimed evidence
}

// evidence is a standing, or the lookup that will give it.
type evidence struct {
	standing Standing
	lookup   *lookup
}

// Check begins to check a request by its client's address and those that proxies forwarded. Either may be a list.
func (v *Verifier) Check(ctx context.Context, engine accesslog.Engine, address, forwarded string) Claim {
	claim := Claim{engine: engine}
	if !v.Checks(engine) {
		return claim
	}
	const mostProxies = 8
	var room [2 * mostProxies]string
	chain := room[:0]
	for _, list := range [...]string{forwarded, address} {
		chain = slices.AppendSeq(chain, strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == ' ' || r == '+' }))
	}
	claim.nearest.standing = Hidden
	for i := len(chain) - 1; i >= 0 && claim.nearest.standing == Hidden; i-- {
		claim.nearest = v.examine(ctx, engine, chain[i])
		if i > 0 && claim.nearest.standing != Hidden && claim.nearest.standing != Genuine {
			claim.claimed = v.examine(ctx, engine, chain[0])
		}
	}
	return claim
}

func (v *Verifier) examine(ctx context.Context, engine accesslog.Engine, address string) evidence {
	hash := maphash.String(seed, address) + uint64(engine)
	found, known := v.remembered[hash]
	if !known {
		found = v.examineAnew(ctx, engine, address)
		if len(v.remembered) < maxRemembered {
			v.remembered[hash] = found
		}
	}
	return found
}

func (v *Verifier) examineAnew(ctx context.Context, engine accesslog.Engine, address string) evidence {
	network, ok := parseAddress(address)
	inRanges := ok && v.ranges[engine].overlap(network)
	switch {
	case inRanges && network.IsSingleIP():
		return evidence{standing: Genuine}
	case inRanges:
		return evidence{standing: Masked}
	case !ok || isProxy(network.Addr()):
		return evidence{standing: Hidden}
	case !network.IsSingleIP() && v.dns != nil:
		return evidence{standing: Masked}
	case !network.IsSingleIP():
		return evidence{standing: MaskedForeign}
	case v.dns == nil:
		return evidence{standing: Foreign}
	}
	return evidence{standing: NoAnswer, lookup: v.dns.start(ctx, network.Addr())}
}

// NeedsDNS reports whether Standing may have to wait.
func (c Claim) NeedsDNS() bool { return c.nearest.lookup != nil || c.claimed.lookup != nil }

// Standing waits for the claim's lookups, which end with the context of Check.
func (c Claim) Standing() Standing {
	nearest, claimed := c.nearest.wait(c.engine), c.claimed.wait(c.engine)
	switch {
	case nearest == Genuine:
		return Genuine
	case claimed == Genuine:
		return Forwarded
	case claimed == Masked:
		return Masked
	}
	return nearest
}

func (e evidence) wait(engine accesslog.Engine) Standing {
	if e.lookup == nil {
		return e.standing
	}
	<-e.lookup.done
	switch {
	case e.lookup.belongsTo[engine]:
		return Genuine
	case e.lookup.failed:
		return NoAnswer
	}
	return Foreign
}
