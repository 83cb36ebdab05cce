package consoles

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// The limits of one console's answers. An index may list 50,000 files.
const (
	maxReplyBytes = 64 << 20
	maxRequests   = 2_000
)

// session is the requests to one console, and the secrets that they carry.
type session struct {
	credential string
	options    Options
	// account is who signed in, if that is no secret.
	account  string
	secrets  []string
	clients  []*fetch.Client
	requests int
}

func newSession(credential string, options Options) *session {
	// --insecure is for the site. A secret must never go to a console whose certificate was not checked.
	options.Fetch.Insecure = false
	options.Fetch.Rate = 0
	s := &session{credential: credential, options: options}
	s.keepSecret(credential)
	return s
}

func (s *session) close() {
	for _, client := range s.clients {
		_ = client.Close() // It only drops idle connections.
	}
}

func (s *session) keepSecret(secret string) {
	// Masking a mistyped value of a few letters would only garble the text around it.
	const shortest = 6
	if len(secret) >= shortest {
		s.secrets = append(s.secrets, secret, url.QueryEscape(secret), url.PathEscape(secret))
	}
}

func (s *session) mask(text string) string {
	for _, secret := range s.secrets {
		text = strings.ReplaceAll(text, secret, "***")
	}
	return weburl.Redact(text)
}

// quote masks before it shortens, so that no part of a secret is left.
func (s *session) quote(text string) string {
	const longest = 400
	text = strings.Join(strings.Fields(s.mask(text)), " ")
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return text
}

// problemOf makes any error fit to show.
func (s *session) problemOf(err error) *problemError {
	if known, ok := errors.AsType[*problemError](err); ok {
		return &problemError{cause: known.cause, detail: s.quote(known.detail)}
	}
	return &problemError{cause: NoAnswer, detail: s.quote(words.Explain(err, s.options.Lang))}
}

// endpoint is an API under one address.
type endpoint struct {
	session *session
	client  *fetch.Client
	base    string
	// explain reads the body of a reply that is no success.
	explain func(status int, body []byte) *problemError
}

// connect sends the authorization to that host alone, and none of the headers that are meant for the site.
func (s *session) connect(base, authorization string, explain func(int, []byte) *problemError) *endpoint {
	options := s.options.Fetch
	options.Header = http.Header{"Accept": {"application/json"}}
	if authorization != "" {
		options.Header.Set("Authorization", authorization)
	}
	address, _ := weburl.Parse(base)
	client := fetch.NewClient(address, options)
	s.clients = append(s.clients, client)
	return &endpoint{session: s, client: client, base: base, explain: explain}
}

func (e *endpoint) address(path string, query url.Values) weburl.URL {
	if len(query) > 0 {
		path += "?" + query.Encode()
	}
	address, _ := weburl.Parse(e.base + path) // The base is valid, and the rest is escaped.
	return address
}

// get follows no redirect, since that could take a secret elsewhere.
func (e *endpoint) get(ctx context.Context, path string, query url.Values, reply any) error {
	e.session.requests++
	if e.session.requests > maxRequests {
		return &problemError{cause: UnexpectedReply, detail: e.session.options.Lang.Say("consoles.endless", words.Number("limit", maxRequests))}
	}
	body, err := e.read(e.client.Get(ctx, e.address(path, query), fetch.Page))
	if err != nil {
		return err
	}
	if err := json.Unmarshal(body, reply); err != nil {
		return e.session.unreadable()
	}
	return nil
}

func (e *endpoint) post(ctx context.Context, path string, query url.Values, fields map[string]string) error {
	payload, err := json.Marshal(fields)
	if err != nil {
		return err
	}
	_, err = e.read(e.client.Post(ctx, e.address(path, query), "application/json; charset=utf-8", payload))
	return err
}

func (e *endpoint) put(ctx context.Context, path string) error {
	_, err := e.read(e.client.Put(ctx, e.address(path, nil)))
	return err
}

func (e *endpoint) read(response *fetch.Response, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if response.Status < http.StatusOK || response.Status >= http.StatusMultipleChoices {
		return nil, e.explain(response.Status, body)
	}
	return body, err
}

func (s *session) unreadable() *problemError {
	return &problemError{cause: UnexpectedReply, detail: s.options.Lang.Say("consoles.unreadable")}
}

// hasCode reports whether err is a failure that the console calls by this name.
func hasCode(err error, code string) bool {
	known, ok := errors.AsType[*problemError](err)
	return ok && known.code == code
}

// segment escapes a whole URL or an id for one segment of a path.
func segment(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }
