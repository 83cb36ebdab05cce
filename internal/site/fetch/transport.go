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

const maxHeaderSize, readBufferSize = 1 << 20, 16 << 10

// connections are the pools that share one dialer.
type connections struct {
	transport *http.Transport
	plain     *plainPool
}

func newConnections(options Options, guard *guard) connections {
	transport := newTransport(options, guard)
	return connections{transport, &plainPool{dialer: newDialer(options, guard), maxIdle: transport.MaxIdleConns}}
}

func (c connections) close() {
	c.transport.CloseIdleConnections()
	c.plain.close()
}

// newDialer allows twice the timeout, because a dial may outlive the request that
// wanted it. The request's own watchdog fires first.
func newDialer(options Options, guard *guard) dialer {
	return dialer{options.Network, guard, 2 * options.Timeout}
}

// newTransport makes a pool of connections. Only one without a guard uses a proxy.
func newTransport(options Options, guard *guard) *http.Transport {
	dialer := newDialer(options, guard)
	transport := &http.Transport{
		DialContext: dialer.dial,
		TLSClientConfig: &tls.Config{
			RootCAs:            options.Network.Roots,
			InsecureSkipVerify: options.Insecure,
		},
		TLSHandshakeTimeout:    dialer.timeout,
		ForceAttemptHTTP2:      true,
		DisableCompression:     true, // decode.go undoes it, and can tell bad gzip from a lost connection
		MaxIdleConns:           max(100, 2*options.Concurrency),
		MaxIdleConnsPerHost:    max(2, 2*options.Concurrency),
		MaxResponseHeaderBytes: maxHeaderSize,
		ReadBufferSize:         readBufferSize,
	}
	if guard == nil {
		transport.Proxy = func(r *http.Request) (*url.URL, error) { return options.Network.Proxy(r.URL) }
	}
	return transport
}
