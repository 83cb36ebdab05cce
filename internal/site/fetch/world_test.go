package fetch

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// world is a made-up internet. Every name is at a public address unless
// listed, and every dial ends at one in-memory server. So it also works on the
// fake clock of testing/synctest.
type world struct {
	names map[string][]string
	conns chan net.Conn

	mu      sync.Mutex
	dialled []string
}

const publicAddress = "203.0.113.7"

func newWorld(t *testing.T, handler http.HandlerFunc) *world {
	w := &world{names: map[string][]string{}, conns: make(chan net.Conn)}
	server := &http.Server{Handler: handler}
	go server.Serve(w) //nolint:errcheck // it ends with ErrServerClosed
	t.Cleanup(func() { server.Close() })
	return w
}

func (w *world) Accept() (net.Conn, error) {
	if conn, open := <-w.conns; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}
func (w *world) Close() error   { close(w.conns); return nil }
func (w *world) Addr() net.Addr { return &net.TCPAddr{} }

func (w *world) options() Options {
	options := Defaults()
	options.Network = Network{Resolve: w.resolve, Dial: w.dial, Proxy: noProxy}
	return options
}

func noProxy(*url.URL) (*url.URL, error) { return nil, nil }

func (w *world) resolve(_ context.Context, host string) (addresses []netip.Addr, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	texts, listed := w.names[host]
	if !listed {
		texts = []string{publicAddress}
	}
	for _, text := range texts {
		addresses = append(addresses, netip.MustParseAddr(text))
	}
	return addresses, nil
}

func (w *world) dial(_ context.Context, to netip.AddrPort) (net.Conn, error) {
	w.mu.Lock()
	w.dialled = append(w.dialled, to.String())
	w.mu.Unlock()
	ours, theirs := net.Pipe()
	w.conns <- theirs
	return ours, nil
}

// dialOnly sends every dial to a server of the test's own.
func dialOnly(server *httptest.Server) func(context.Context, netip.AddrPort) (net.Conn, error) {
	return func(ctx context.Context, _ netip.AddrPort) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "tcp", server.Listener.Addr().String())
	}
}

func refuse(context.Context, netip.AddrPort) (net.Conn, error) {
	return nil, &net.OpError{Op: "dial", Err: syscall.ECONNREFUSED}
}

func at(address string) weburl.URL {
	if strings.HasPrefix(address, "/") {
		address = "http://example.com" + address
	}
	u, _ := weburl.Parse(address)
	return u
}

func open(t *testing.T, target string, options Options) *Client {
	client := NewClient(at(target), options)
	t.Cleanup(func() { client.Close() })
	return client
}

// get returns the body, or "problem/cause".
func get(t *testing.T, site Site, address string, kind Kind) (*Response, string) {
	t.Helper()
	response, err := site.Get(t.Context(), at(address), kind)
	return response, outcome(t, response, err)
}

func outcome(t *testing.T, response *Response, err error) string {
	t.Helper()
	var body []byte
	if err == nil {
		body, err = io.ReadAll(response.Body)
		response.Body.Close()
	}
	if err == nil {
		return string(body)
	}
	failure, ok := errors.AsType[*fetched.Failure](err)
	if !ok || !words.Has(failure.Message().Key) || failure.URL == "" {
		t.Fatalf("not a Failure with words and an address: %#v", err)
	}
	return failure.Problem.String() + "/" + failure.Cause
}

func expect(t *testing.T, site Site, address, want string) *Response {
	t.Helper()
	response, got := get(t, site, address, File)
	if got != want {
		t.Errorf("%s gives %.80q, want %.80q", address, got, want)
	}
	return response
}

// sends writes bytes as they are, waits, and hangs up.
func sends(data string, wait time.Duration) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		conn, _, _ := http.NewResponseController(w).Hijack()
		defer conn.Close()
		if data != "" {
			_, _ = io.WriteString(conn, data)
		}
		_ = conn.SetReadDeadline(time.Now().Add(wait))
		_, _ = io.Copy(io.Discard, conn)
	}
}

func says(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) }
}

func answers(status int, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(header); i += 2 {
			w.Header().Set(header[i], header[i+1])
		}
		w.WriteHeader(status)
	}
}

// inTurn uses each handler once, and the last one from then on.
func inTurn(handlers ...http.HandlerFunc) http.HandlerFunc {
	var mu sync.Mutex
	return func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		next := handlers[0]
		if len(handlers) > 1 {
			handlers = handlers[1:]
		}
		mu.Unlock()
		next(w, r)
	}
}
