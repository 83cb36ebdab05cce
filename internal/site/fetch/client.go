package fetch

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// MaxRedirects is how many redirects in a row are followed, as Google does.
const MaxRedirects = 10

// Client is the web, as seen from one target.
type Client struct {
	target  weburl.URL
	options Options
	scope   scope
	guard   *guard
	// usualHeader is what every request carries.
	usualHeader http.Header
	// trusted reaches what the user named: a proxy or a remap's destination.
	guarded, trusted connections

	pacersMu sync.Mutex
	pacers   map[string]*pacer
}

// NewClient makes a client. The target decides who gets Options.Header, and
// whether private addresses may be fetched.
func NewClient(target weburl.URL, options Options) *Client {
	options.UserAgent = cmp.Or(options.UserAgent, DefaultUserAgent)
	if options.Timeout <= 0 {
		options.Timeout = Defaults().Timeout
	}
	options.Network = options.Network.withDefaults()
	guard := newGuard(target, routeTo(target, options.Remaps).remap != nil, options)
	return &Client{
		target:      target,
		options:     options,
		scope:       scope{target: target.Origin},
		guard:       guard,
		usualHeader: http.Header{"User-Agent": {options.UserAgent}, "Accept": {"*/*"}, "Accept-Encoding": {"gzip"}},
		guarded:     newConnections(options, guard),
		trusted:     newConnections(options, nil),
		pacers:      map[string]*pacer{},
	}
}

// Close drops the connections that were kept for reuse.
func (c *Client) Close() error {
	c.guarded.close()
	c.trusted.close()
	return nil
}

// Get implements [Site].
func (c *Client) Get(ctx context.Context, address weburl.URL, kind Kind) (*Response, error) {
	// These are exact spellings and not keys, because a redirect to another spelling of the same URL is not a loop.
	var visited []string
	firstRedirect, setsCookie := 0, false
	for {
		d := &download{client: c, ctx: ctx, route: routeTo(address, c.options.Remaps), kind: kind}
		response, err := d.open()
		if err != nil {
			return nil, err
		}
		response.RedirectStatus = firstRedirect
		location := strings.TrimSpace(response.Header.Get("Location"))
		if !isRedirect(response.Status) || location == "" {
			return response, nil
		}
		next, problem := d.route.follow(location)
		if problem == weburl.None {
			next = next.WithRest(next.RequestURI())
			c.scope.noteRedirect(address.Origin, next.Origin)
			response.Location = &next
		}
		if kind == Page {
			return response, nil
		}
		d.attempt.finish()
		visited = append(visited, address.WithoutFragment().String())
		setsCookie = setsCookie || response.SetsCookie()
		switch {
		case problem != weburl.None:
			return nil, fail(fetched.InvalidResponse, "location", location).At(address)
		case slices.Contains(visited, next.String()):
			loop := fail(fetched.RedirectLoop, "loop", next.String()).At(address)
			loop.SetsCookie = setsCookie
			return nil, loop
		case len(visited) > MaxRedirects:
			return nil, fail(fetched.RedirectLoop, "too-many", strconv.Itoa(MaxRedirects)).At(address)
		}
		address = next
		firstRedirect = cmp.Or(firstRedirect, response.Status)
	}
}

// Post sends body, with the retries of Get, so it must be safe to send twice. A redirect is returned as it is.
func (c *Client) Post(ctx context.Context, address weburl.URL, contentType string, body []byte) (*Response, error) {
	d := &download{client: c, ctx: ctx, route: routeTo(address, c.options.Remaps), method: http.MethodPost, contentType: contentType, payload: body}
	return d.open()
}

// Put sends a request with no body, and is otherwise like Post.
func (c *Client) Put(ctx context.Context, address weburl.URL) (*Response, error) {
	d := &download{client: c, ctx: ctx, route: routeTo(address, c.options.Remaps), method: http.MethodPut}
	return d.open()
}

func isRedirect(status int) bool {
	return status >= http.StatusMultipleChoices && status < http.StatusBadRequest && status != http.StatusNotModified
}
