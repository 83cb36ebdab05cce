package crawlers

import (
	"context"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/accesslog"
)

// slowDNS answers, after some time, that an address has a name of no crawler.
type slowDNS struct{ takes time.Duration }

func (s slowDNS) LookupAddr(ctx context.Context, _ string) ([]string, error) {
	select {
	case <-time.After(s.takes):
		return []string{"example.com."}, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (slowDNS) LookupNetIP(context.Context, string, string) ([]netip.Addr, error) { return nil, nil }

func TestTheTimeForALookup(t *testing.T) {
	for takes, fails := range map[time.Duration]bool{9 * time.Second: false, 11 * time.Second: true} {
		synctest.Test(t, func(t *testing.T) {
			verifier := NewVerifier([accesslog.Engines]Ranges{}, slowDNS{takes})
			if got := verifier.Check(t.Context(), accesslog.Google, "192.0.2.1", "").Standing(); (got == NoAnswer) != fails {
				t.Errorf("after %v the standing is %d", takes, got)
			}
		})
	}
}
