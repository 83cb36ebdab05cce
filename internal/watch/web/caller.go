package web

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/store"
)

// siteTokenPrefix tells a site's token from the service's. So a revoked site token is refused even if the service needs no token.
const siteTokenPrefix = "sitemapctl_site_"

type scopeKey struct{}

// authorize gives the request the scope of its caller, or refuses it.
func (s *Server) authorize(w http.ResponseWriter, r *http.Request, who access) (*http.Request, error) {
	// Another site can make its own host name resolve to 127.0.0.1 (DNS rebinding), and its pages could then call this service.
	if s.Token == "" && !weburl.IsLoopbackHost((&url.URL{Host: r.Host}).Hostname()) {
		return r, refuse(http.StatusForbidden, "web.error.host")
	}
	if isCrossSite(r) {
		return r, refuse(http.StatusForbidden, "web.error.cross-site")
	}
	var scope model.Scope
	var err error
	switch who {
	case anyone:
	case link:
		scope, err = s.scopeOfLink(r)
	case staff, staffUpload, staffOrSite:
		scope, err = s.scopeOfCaller(w, r)
		if err == nil && !scope.Everything && who != staffOrSite {
			err = refuse(http.StatusForbidden, "clients.error.site-token")
		}
	}
	return r.WithContext(context.WithValue(r.Context(), scopeKey{}, scope)), err
}

// scopeOfLink ignores whether the caller is staff, so that staff see what the client sees.
func (s *Server) scopeOfLink(r *http.Request) (model.Scope, error) {
	scope, err := s.Store.ScopeOf(r.Context(), r.PathValue("secret"))
	if errors.Is(err, model.ErrNotFound) || err == nil && scope.ClientID == 0 {
		return model.Scope{}, refuse(http.StatusNotFound, "clients.error.link")
	}
	return scope, err
}

func (s *Server) scopeOfCaller(w http.ResponseWriter, r *http.Request) (model.Scope, error) {
	bearer, _ := bearerOf(r)
	if strings.HasPrefix(bearer, siteTokenPrefix) && !s.isToken(bearer) {
		scope, err := s.Store.ScopeOf(r.Context(), bearer)
		if !errors.Is(err, model.ErrNotFound) {
			return scope, err
		}
	} else if s.isSignedIn(r) {
		return model.Scope{Everything: true}, nil
	}
	w.Header().Set("WWW-Authenticate", "Bearer")
	if strings.HasPrefix(bearer, siteTokenPrefix) {
		return model.Scope{}, refuse(http.StatusUnauthorized, "clients.error.revoked")
	}
	return model.Scope{}, refuse(http.StatusUnauthorized, "web.error.token")
}

func bearerOf(r *http.Request) (token string, ok bool) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return "", false
	}
	return strings.TrimSpace(token), true
}

// scoped is what the caller of a request may reach.
func (s *Server) scoped(r *http.Request) store.Scoped {
	scope, _ := r.Context().Value(scopeKey{}).(model.Scope)
	return s.Store.For(scope)
}
