package fetch

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"net/http"
	"net/http/httptrace"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
)

// roundTrip sends the request by the connections that its route allows.
func (a *attempt) roundTrip(request *http.Request) (*http.Response, error) {
	d := a.download
	pools := d.client.guarded
	if d.route.remap != nil || a.proxied {
		pools = d.client.trusted
	}
	switch custom := d.client.options.Transport; {
	case custom != nil:
		return custom.RoundTrip(a.traced(request))
	case d.kind == Page && request.URL.Scheme == "http" && !a.proxied:
		return pools.plain.roundTrip(request, a.reach)
	default:
		return pools.transport.RoundTrip(a.traced(request))
	}
}

// traced is the request, with hooks by which net/http tells its stage.
func (a *attempt) traced(request *http.Request) *http.Request {
	return request.WithContext(httptrace.WithClientTrace(request.Context(), &httptrace.ClientTrace{
		TLSHandshakeStart:    func() { a.advance(connecting, handshaking) },
		GetConn:              func(string) { a.reach(connecting) },
		GotConn:              func(httptrace.GotConnInfo) { a.reach(awaitingReply) },
		GotFirstResponseByte: func() { a.advance(awaitingReply, readingHeader) },
	}))
}

func (a *attempt) reach(s stage) { a.stage.Store(int32(s)) }

// advance ignores a late call from a dial whose connection was not needed after all.
func (a *attempt) advance(from, to stage) { a.stage.CompareAndSwap(int32(from), int32(to)) }

func (a *attempt) prepare(ctx context.Context) (*http.Request, *fetched.Failure) {
	c, r := a.download.client, a.download.route
	method := cmp.Or(a.download.method, http.MethodGet)
	var body io.Reader
	if a.download.contentType != "" {
		body = bytes.NewReader(a.download.payload)
	}
	request, err := http.NewRequestWithContext(ctx, method, wireForm(r.actual.String()), body)
	if err != nil {
		return nil, fail(fetched.ConnectionFailed, "unreachable", innermost(err))
	}
	c.setHeaders(request, r)
	if body != nil || c.options.Transport != nil { // a caller's transport might change the header too
		request.Header = request.Header.Clone()
	}
	if body != nil {
		request.Header.Set("Content-Type", a.download.contentType)
	}
	proxy, err := c.options.Network.Proxy(request.URL)
	a.proxied = proxy != nil && c.options.Transport == nil
	switch host := r.actual.Origin.Host(); {
	case err != nil:
		return nil, fail(fetched.ConnectionFailed, "proxy", innermost(err))
	case r.remap == nil && c.guard.refuses(host):
		return nil, fail(fetched.AddressRefused, "private", host)
	}
	return request, nil
}

// wireForm drops the fragment, and escapes the bytes for which net/url would
// re-encode the whole path and so turn %2F into a slash.
func wireForm(address string) string {
	address, _, _ = strings.Cut(address, "#")
	path, _, _ := strings.Cut(address, "?")
	if !strings.ContainsAny(path, "{}|\\^`") {
		return address
	}
	escaper := strings.NewReplacer("{", "%7B", "}", "%7D", "|", "%7C", `\`, "%5C", "^", "%5E", "`", "%60")
	return escaper.Replace(path) + address[len(path):]
}
