package crawlers

import (
	"net/netip"
	"slices"
	"strings"
	"sync"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// parseAddress reads an address as logs have it, perhaps with a port. The
// result is a whole network if the last parts are masked with zeros or an x.
func parseAddress(text string) (netip.Prefix, bool) {
	address, err := netip.ParseAddr(text)
	if err != nil {
		withPort, err := netip.ParseAddrPort(text)
		if err != nil {
			return parseCrossedOut(text)
		}
		address = withPort.Addr()
	}
	address = address.Unmap().WithZone("")
	bytes := address.AsSlice()
	kept := len(bytes)
	for kept > 0 && bytes[kept-1] == 0 {
		kept--
	}
	// One IPv6 address in 256 ends in a zero byte by chance. So it counts as masked only if at least half of its bytes are zero.
	if address.Is6() && kept > len(bytes)/2 {
		kept = len(bytes)
	}
	return netip.PrefixFrom(address, 8*kept), true
}

func parseCrossedOut(text string) (netip.Prefix, bool) {
	parts := strings.Split(text, ".")
	crossedOut := 0
	for i, part := range parts {
		if part != "" && strings.Trim(part, "xX*") == "" {
			parts[i] = "0"
			crossedOut++
		}
	}
	if crossedOut == 0 {
		return netip.Prefix{}, false
	}
	return parseAddress(strings.Join(parts, "."))
}

// cloudflare is the list at https://www.cloudflare.com/ips/.
var cloudflare = sync.OnceValue(func() Ranges {
	var ranges Ranges
	for text := range strings.FieldsSeq(`173.245.48.0/20 103.21.244.0/22 103.22.200.0/22 103.31.4.0/22 141.101.64.0/18
		108.162.192.0/18 190.93.240.0/20 188.114.96.0/20 197.234.240.0/22 198.41.128.0/17 162.158.0.0/15 104.16.0.0/13
		104.24.0.0/14 172.64.0.0/13 131.0.72.0/22 2400:cb00::/32 2606:4700::/32 2803:f800::/32 2405:b500::/32
		2405:8100::/32 2a06:98c0::/29 2c0f:f248::/32`) {
		ranges = append(ranges, netip.MustParsePrefix(text))
	}
	return ranges
})

// isProxy reports whether an address is known to be a proxy's or a private one, and so cannot be a client on the internet.
func isProxy(address netip.Addr) bool {
	return weburl.IsPrivateAddr(address) || slices.ContainsFunc(cloudflare(), func(p netip.Prefix) bool { return p.Contains(address) })
}
