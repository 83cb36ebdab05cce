package fetch

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"net/netip"
	"net/url"

	"golang.org/x/net/http/httpproxy"
)

// withDefaults fills the fields that no test has set.
func (n Network) withDefaults() Network {
	if n.Resolve == nil {
		n.Resolve = func(ctx context.Context, host string) ([]netip.Addr, error) {
			return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
		}
	}
	if n.Dial == nil {
		n.Dial = func(ctx context.Context, to netip.AddrPort) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "tcp", to.String())
		}
	}
	if n.Proxy == nil {
		n.Proxy = httpproxy.FromEnvironment().ProxyFunc()
	}
	return n
}

// newTransport makes a pool of connections. Only one without a guard uses a proxy.
func newTransport(options Options, guard *guard) *http.Transport {
	// A dial outlives the request that wanted it. The request's own watchdog fires first.
	patience := 2 * options.Timeout
	transport := &http.Transport{
		DialContext: dialer{options.Network, guard, patience}.dial,
		TLSClientConfig: &tls.Config{
			RootCAs:            options.Network.Roots,
			InsecureSkipVerify: options.Insecure,
		},
		TLSHandshakeTimeout:    patience,
		ForceAttemptHTTP2:      true,
		DisableCompression:     true, // undone in body, which can tell bad gzip from a lost connection
		MaxIdleConns:           max(100, 2*options.Concurrency),
		MaxIdleConnsPerHost:    max(2, 2*options.Concurrency),
		MaxResponseHeaderBytes: 1 << 20,
		ReadBufferSize:         16 << 10,
	}
	if guard == nil {
		transport.Proxy = func(r *http.Request) (*url.URL, error) { return options.Network.Proxy(r.URL) }
	}
	return transport
}
