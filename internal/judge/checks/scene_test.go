package checks_test

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"flag"
	"io"
	"log"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
)

const today = "2026-03-05"

// check runs the scene's command. The usual one is for its local file, else
// for the site if robots.txt comes first, else for its first address.
func (s scene) check(t *testing.T, options audit.Options) *audit.Result {
	t.Helper()
	options.Now = func() time.Time { now, _ := time.Parse(time.DateOnly, today); return now }
	options.Stdin = strings.NewReader(s.local)
	options.Fetch.Retries, options.Fetch.Rate = 0, 0
	target := "-"
	if len(s.replies) > 0 {
		target = strings.TrimSuffix(s.replies[0].url, "/robots.txt")
	}
	if len(s.args) > 0 {
		target = s.args[0]
		flags := flag.NewFlagSet("check", flag.ContinueOnError)
		flags.StringVar(&options.URL, "url", "", "")
		flags.StringVar(&options.Fallback, "fallback", "", "")
		flags.BoolVar(&options.Pages, "pages", options.Pages, "")
		flags.BoolVar(&options.Crawl, "crawl", options.Crawl, "")
		flags.BoolVar(&options.Fetch.IgnoreRobots, "ignore-robots", false, "")
		if err := flags.Parse(s.args[1:]); err != nil {
			t.Fatal(err)
		}
	}
	if s.fails("ETIMEDOUT") {
		options.Fetch.Timeout = time.Second // enough for a handshake on a busy machine
	}
	if strings.Contains(target, "://") {
		options.Fetch.Network = s.network(t)
	} else if target != "-" {
		target = s.save(t, target)
	}
	result, err := audit.Run(t.Context(), target, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// save puts the replies into a folder, which is the target "public", and the local file beside them.
func (s scene) save(t *testing.T, target string) string {
	t.Helper()
	dir, files := t.TempDir(), map[string]string{}
	for _, r := range s.replies {
		files[path.Base(r.url)] = r.body
	}
	if target == "public" {
		target = "."
	} else {
		files[target] = cmp.Or(s.local, spellOut(usualFiles[target]))
	}
	for name, body := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(body), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, target)
}

var usualFiles = map[string]string{
	"sitemap.xml": goodEntry,
	"index.xml":   "<sitemap><loc>" + site + "/sitemap.xml</loc></sitemap>",
}

func (s scene) fails(failure string) bool {
	return slices.ContainsFunc(s.replies, func(r reply) bool { return r.status == failure })
}

// certificate is for example.com and its subdomains. That of httptest has an RSA key, whose handshakes are many times slower.
var certificate = sync.OnceValue(func() tls.Certificate {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{DNSNames: []string{"example.com", "*.example.com"}, NotAfter: time.Now().Add(24 * time.Hour)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	if err != nil {
		panic(err)
	}
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: private}
})

// network stands in for the web: every name and address leads to a server on loopback.
func (s scene) network(t *testing.T) fetch.Network {
	t.Helper()
	plain, secure := httptest.NewServer(s), httptest.NewUnstartedServer(s)
	secure.Config.ErrorLog = log.New(io.Discard, "", 0)
	secure.TLS = &tls.Config{Certificates: []tls.Certificate{certificate()}, CurvePreferences: []tls.CurveID{tls.X25519}}
	secure.StartTLS()
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusProxyAuthRequired) }))
	t.Cleanup(proxy.Close)
	t.Cleanup(plain.Close)
	t.Cleanup(secure.Close)
	roots := x509.NewCertPool()
	if !s.fails("CERT_UNTRUSTED") {
		roots.AddCert(secure.Certificate())
	}
	return fetch.Network{
		Roots: roots,
		Proxy: func(*url.URL) (*url.URL, error) {
			if s.fails("PROXY_407") {
				return url.Parse(proxy.URL)
			}
			return nil, nil
		},
		Resolve: func(context.Context, string) ([]netip.Addr, error) {
			if s.fails("NXDOMAIN") {
				return nil, &net.DNSError{IsNotFound: true}
			}
			return []netip.Addr{netip.MustParseAddr("203.0.113.1")}, nil
		},
		Dial: func(ctx context.Context, to netip.AddrPort) (net.Conn, error) {
			if s.fails("ECONNREFUSED") {
				return nil, syscall.ECONNREFUSED
			}
			server := plain
			if to.String() == proxy.Listener.Addr().String() {
				server = proxy
			}
			if to.Port() == 443 {
				server = secure
			}
			return new(net.Dialer).DialContext(ctx, "tcp", server.Listener.Addr().String())
		},
	}
}

func (s scene) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	origin := "http://" + r.Host
	if r.TLS != nil {
		origin = "https://" + r.Host
	}
	answer := s.replyTo(origin, r.URL.RequestURI())
	status, err := strconv.Atoi(answer.status)
	switch {
	case err == nil:
		maps.Copy(w.Header(), answer.header)
		if w.Header().Get("Content-Type") == "" && !strings.Contains(r.URL.Path, ".") {
			w.Header().Set("Content-Type", "text/html")
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, answer.body) // the client may have seen enough
	case answer.status == "ETIMEDOUT":
		<-r.Context().Done()
	default:
		if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
			if answer.status != "ECONNRESET" {
				_, _ = io.WriteString(conn, answer.status+"\r\n")
			}
			_ = conn.Close()
		}
	}
}

// replyTo makes up a good sitemap or page where the scene mentions one but gives
// no reply. A reply to "/…" is for every other address but robots.txt.
func (s scene) replyTo(origin, request string) reply {
	var others *reply
	mentioned := false
	for _, r := range s.replies {
		switch r.url {
		case origin + request:
			return r
		case origin + "/…":
			others = &r
		}
		mentioned = mentioned || strings.Contains(r.body+r.header.Get("Location"), request)
	}
	switch usual := usualFiles[request[1:]]; {
	case request == "/robots.txt":
	case others != nil:
		return *others
	case usual != "":
		return reply{status: "200", body: spellOut(usual)}
	case mentioned && strings.HasSuffix(request, ".xml"):
		return reply{status: "200", body: spellOut("<loc>" + origin + strings.TrimSuffix(request, ".xml") + "</loc>")}
	case mentioned && strings.HasSuffix(request, ".jpg"):
		return reply{status: "200", header: http.Header{"Content-Type": {"image/jpeg"}}}
	case mentioned:
		return reply{status: "200", body: "<title>" + request + "</title><h1>" + request + "</h1>"}
	}
	return reply{status: "404"}
}
