package fetch

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// guard keeps a public site from pointing this tool at a private address.
type guard struct {
	mu   sync.Mutex
	open bool
	// undecided is the target's host until its first DNS answer, which tells whether the user named a private site. Later
	// answers change nothing, so a public name cannot later switch to a private address (DNS rebinding).
	undecided string
}

func newGuard(target weburl.URL, remapped bool, options Options) *guard {
	host := target.Origin.Host()
	g := &guard{open: options.AllowPrivate || !options.Untrusted && weburl.IsPrivateHost(host)}
	if !options.Untrusted && !remapped {
		g.undecided = host
	}
	return g
}

// admit returns those of host's addresses that may be dialled.
func (g *guard) admit(host string, addresses []netip.Addr) []netip.Addr {
	public := slices.DeleteFunc(slices.Clone(addresses), weburl.IsPrivateAddr)
	g.mu.Lock()
	defer g.mu.Unlock()
	if host == g.undecided {
		g.open = g.open || len(public) == 0
		g.undecided = ""
	}
	if g.open {
		return addresses
	}
	return public
}

// refuses judges a host by its name alone. Behind a proxy nothing else is known, because the proxy resolves the name.
func (g *guard) refuses(host string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return !g.open && weburl.IsPrivateHost(host)
}

// dialer connects only to the IP addresses that its guard, if it has one, has checked.
type dialer struct {
	network Network
	guard   *guard
	timeout time.Duration
}

func (d dialer) dial(ctx context.Context, _, hostPort string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, d.timeout)
	defer cancel()
	host, portText, err := net.SplitHostPort(hostPort)
	if err != nil {
		return nil, err
	}
	port, err := strconv.ParseUint(portText, 10, 16)
	if err != nil {
		return nil, err
	}
	addresses, err := d.resolve(ctx, host)
	if err != nil {
		return nil, err
	}
	if d.guard != nil {
		first := addresses[0].Unmap()
		addresses = d.guard.admit(host, addresses)
		if len(addresses) == 0 {
			return nil, fail(fetched.AddressRefused, "private", first.String())
		}
	}
	conn, err := d.race(ctx, addresses, uint16(port))
	const windowsRefused = syscall.Errno(10061)
	switch {
	case err == nil:
		return conn, nil
	case errors.Is(err, syscall.ECONNREFUSED), errors.Is(err, windowsRefused):
		return nil, fail(fetched.ConnectionFailed, "refused", hostPort)
	default:
		return nil, fail(fetched.ConnectionFailed, "unreachable", innermost(err))
	}
}

func (d dialer) resolve(ctx context.Context, host string) ([]netip.Addr, error) {
	if literal, err := netip.ParseAddr(host); err == nil {
		return []netip.Addr{literal}, nil
	}
	addresses, err := d.network.Resolve(ctx, host)
	dnsErr, _ := errors.AsType[*net.DNSError](err)
	switch {
	case err == nil && len(addresses) > 0:
		return addresses, nil
	case err == nil, dnsErr != nil && dnsErr.IsNotFound:
		return nil, fail(fetched.DNSFailed, "no-such-host", host)
	default:
		return nil, fail(fetched.DNSFailed, "no-answer", host)
	}
}

// race gives each address a head start on the next (RFC 8305), so that a dead
// IPv6 route costs a moment and not the whole timeout.
func (d dialer) race(ctx context.Context, addresses []netip.Addr, port uint16) (net.Conn, error) {
	const headStart = 250 * time.Millisecond
	type outcome struct {
		conn net.Conn
		err  error
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	outcomes := make(chan outcome)
	try := func(address netip.Addr) {
		conn, err := d.network.Dial(ctx, netip.AddrPortFrom(address.Unmap(), port))
		select {
		case outcomes <- outcome{conn, err}:
		case <-ctx.Done():
			if err == nil {
				_ = conn.Close()
			}
		}
	}
	var firstErr error
	for started, failed := 0, 0; failed < len(addresses); {
		var next <-chan time.Time
		if started < len(addresses) {
			go try(addresses[started])
			started++
			next = time.After(headStart)
		}
		select {
		case o := <-outcomes:
			if o.err == nil {
				return o.conn, nil
			}
			failed++
			if firstErr == nil {
				firstErr = o.err
			}
		case <-next:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return nil, firstErr
}
