package fetch

import (
	"encoding/base64"
	"maps"
	"net/http"
	"strings"
	"sync"

	"golang.org/x/net/http/httpguts"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// DefaultUserAgent is sent unless [Options.UserAgent] is set.
const DefaultUserAgent = "Mozilla/5.0 (compatible; sitemapctl; +https://github.com/sitemapctl/sitemapctl)"

// ParseHeader reads the value of --header: "Name: value". Its error never
// quotes the value, which is often a secret.
func ParseHeader(text string) (name, value string, err error) {
	name, value, found := strings.Cut(text, ":")
	name = strings.TrimSpace(name)
	value = strings.Trim(value, " \t")
	switch {
	case !found || !httpguts.ValidHeaderFieldName(name):
		return "", "", words.Fail("fetch.bad-header")
	case !httpguts.ValidHeaderFieldValue(value):
		return "", "", words.Fail("fetch.bad-header-value", words.Text("name", name))
	}
	return http.CanonicalHeaderKey(name), value, nil
}

// scope is the origins that get the user's headers: the target's, its https
// form, and its twin with or without "www." once the site has redirected there.
// What was meant for https never goes out over http.
type scope struct {
	target weburl.Origin
	twin   sync.Map // of host and port
}

func (s *scope) holds(origin weburl.Origin) bool {
	if origin.Scheme() == "http" && s.target.Scheme() == "https" {
		return false
	}
	_, moved := s.twin.Load(origin.HostPort())
	return moved || origin.HostPort() == s.target.HostPort()
}

func (s *scope) noteRedirect(from, to weburl.Origin) {
	if from != to && s.holds(from) && weburl.SameSite(from, to) {
		s.twin.Store(to.HostPort(), true)
	}
}

// setHeaders fills in what a request for r carries. Most requests share one map, so copy it before a change.
func (c *Client) setHeaders(request *http.Request, r route) {
	request.Header = c.usualHeader
	hasOwn := len(c.options.Header) > 0 || hasPassword(c.target) || r.remap != nil && hasPassword(r.remap.To)
	if !hasOwn {
		return
	}
	request.Header = c.usualHeader.Clone()
	if r.remap != nil {
		setBasicAuth(request.Header, r.remap.To)
	}
	if !c.scope.holds(r.published.Origin) {
		return
	}
	setBasicAuth(request.Header, c.target)
	maps.Copy(request.Header, c.options.Header)
	if host := request.Header.Get("Host"); host != "" {
		request.Host = host
	}
}

func hasPassword(typed weburl.URL) bool { return typed.Traits&weburl.Credentials != 0 }

// setBasicAuth sends the user name and password, if any, of an address that the user typed.
func setBasicAuth(header http.Header, typed weburl.URL) {
	if !hasPassword(typed) {
		return
	}
	_, authority, _ := strings.Cut(strings.TrimSuffix(typed.Raw, typed.Rest), "://")
	user, password, _ := strings.Cut(authority[:strings.LastIndexByte(authority, '@')], ":")
	header.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(weburl.Unescape(user+":"+password))))
}
