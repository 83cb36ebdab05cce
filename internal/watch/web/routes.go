package web

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// handler is a route's work. Its error is answered by [Server.fail].
type handler func(w http.ResponseWriter, r *http.Request) error

// access says who may use a route.
type access int

const (
	// staff are those who have the service's token, or everyone if it has none.
	staff access = iota
	// staffUpload is staff, who may send a body of up to maxUpload.
	staffUpload
	// staffOrSite is staff, or a site's token. Its handler reads only through [Server.scoped].
	staffOrSite
	// link is whoever has the secret in the path. Its handler reads only through [Server.scoped].
	link
	anyone
)

type route struct {
	pattern string
	access  access
	handle  handler
}

func (s *Server) routes() []route {
	return slices.Concat(s.apiRoutes(), s.pageRoutes(), s.toolRoutes())
}

// apiRoutes are those that openapi.json describes.
func (s *Server) apiRoutes() []route {
	return []route{
		{"GET /healthz", anyone, s.health},
		{"GET /metrics", staff, s.metrics},
		{"GET /api/v1/openapi.json", staff, serveOpenAPI},
		{"POST /api/v1/checks", staff, s.apiCheck},
		{"GET /api/v1/sites", staff, s.apiSites},
		{"POST /api/v1/sites", staff, s.apiAddSite},
		{"POST /api/v1/sites/import", staff, s.apiImport},
		{"GET /api/v1/sites/{id}", staff, s.apiSite},
		{"PATCH /api/v1/sites/{id}", staff, s.apiChangeSite},
		{"DELETE /api/v1/sites/{id}", staff, s.apiDeleteSite},
		{"GET /api/v1/sites/{id}/runs", staffOrSite, s.apiRuns},
		{"POST /api/v1/sites/{id}/runs", staffOrSite, s.apiQueueRun},
		{"GET /api/v1/runs/{id}", staffOrSite, s.apiRun},
		{"GET /api/v1/incidents", staff, s.apiIncidents},
		{"GET /api/v1/incidents/{id}", staff, s.apiIncident},
		{"POST /api/v1/incidents/{id}/acknowledge", staff, s.apiAcknowledge},
		{"GET /api/v1/sites/{id}/tokens", staff, s.apiGrants(siteTokens)},
		{"POST /api/v1/sites/{id}/tokens", staff, s.apiAddGrant(siteTokens)},
		{"DELETE /api/v1/sites/{id}/tokens/{token}", staff, s.apiRevoke(siteTokens)},
		{"GET /api/v1/clients", staff, s.apiClients},
		{"POST /api/v1/clients", staff, s.apiAddClient},
		{"GET /api/v1/clients/{id}", staff, s.apiClient},
		{"PATCH /api/v1/clients/{id}", staff, s.apiChangeClient},
		{"DELETE /api/v1/clients/{id}", staff, s.apiDeleteClient},
		{"POST /api/v1/clients/{id}/test", staff, s.apiTest},
		{"GET /api/v1/clients/{id}/report", staff, s.apiReport},
		{"GET /api/v1/clients/{id}/links", staff, s.apiGrants(clientLinks)},
		{"POST /api/v1/clients/{id}/links", staff, s.apiAddGrant(clientLinks)},
		{"DELETE /api/v1/clients/{id}/links/{link}", staff, s.apiRevoke(clientLinks)},
	}
}

func (s *Server) pageRoutes() []route {
	return []route{
		{"GET /assets/{name}", anyone, serveAsset},
		{"GET /sign-in", anyone, s.signInPage},
		{"POST /sign-in", anyone, s.signIn},
		{"POST /sign-out", staff, s.signOut},

		{"GET /sites", staff, s.overviewPage},
		{"GET /add", staff, s.addPage},
		{"POST /add", staff, s.submitList},
		{"GET /add/preview", staff, s.withPreview(s.previewPage)},
		{"POST /add/preview", staff, s.withPreview(s.addPlanned)},
		{"POST /sites", staff, s.actOnSites},
		{"GET /sites/delete", staff, s.confirmDeletePage},
		{"GET /sites/{id}", staff, s.sitePage},
		{"POST /sites/{id}/runs", staff, s.runSite},
		{"GET /sites/{id}/settings", staff, s.settingsPage},
		{"POST /sites/{id}/settings", staff, s.saveSettings},
		{"POST /sites/{id}/delete", staff, s.deleteSite},
		{"POST /sites/{id}/tokens", staff, s.submitGrant(siteTokens)},
		{"POST /sites/{id}/tokens/{token}/revoke", staff, s.submitRevocation(siteTokens)},

		{"GET /runs/{id}", staff, s.runPage},
		{"GET /runs/{id}/report.html", staff, s.downloadRunHTML},
		{"GET /runs/{id}/changes.xlsx", staff, s.downloadChanges},
		{"GET /runs/{id}/changes.csv", staff, s.downloadChanges},

		{"GET /incidents", staff, s.incidentsPage},
		{"GET /incidents/{id}", staff, s.incidentPage},
		{"GET /incidents/{id}/removed.xlsx", staff, s.downloadURLsThatLeft},
		{"POST /incidents/{id}/acknowledge", staff, s.acknowledge},
		{"GET /clients", staff, s.clientsPage},
		{"GET /clients/new", staff, s.newClientPage},
		{"POST /clients/new", staff, s.addClient},
		{"GET /clients/{id}", staff, s.clientPage},
		{"POST /clients/{id}", staff, s.saveClient},
		{"POST /clients/{id}/delete", staff, s.deleteClient},
		{"GET /clients/{id}/recipients", staff, s.clientPage}, // where a refused address leaves the browser
		{"POST /clients/{id}/recipients", staff, s.addRecipient},
		{"POST /clients/{id}/recipients/{recipient}/remove", staff, s.removeRecipient},
		{"POST /clients/{id}/test", staff, s.testClient},
		{"GET /clients/{id}/report", staff, s.clientReport},
		{"POST /clients/{id}/links", staff, s.submitGrant(clientLinks)},
		{"POST /clients/{id}/links/{link}/revoke", staff, s.submitRevocation(clientLinks)},
		{"GET /share/{secret}", link, s.sharedPage},
		{"GET /share/{secret}/report", link, s.sharedReport},
		{"GET /share/{secret}/sites/{id}", link, s.sharedSite},
	}
}

func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	for _, route := range s.routes() {
		mux.Handle(route.pattern, s.guarded(route.access, route.handle))
	}
	// The mux's own refusals would be plain text, and would skip the guard.
	fallback := func(w http.ResponseWriter, r *http.Request) error { return unrouted(w, r, mux) }
	mux.Handle("/", s.guarded(staff, fallback))
	mux.Handle(sharePrefix, s.guarded(anyone, fallback)) // A client who mistypes a link is not asked to sign in.
	return mux
}

// unrouted answers a request that no route takes.
func unrouted(w http.ResponseWriter, r *http.Request, mux *http.ServeMux) error {
	isRouted := func(method, path string) bool {
		other := r.Clone(r.Context())
		other.Method, other.URL.Path, other.URL.RawPath = method, path, ""
		_, pattern := mux.Handler(other)
		return strings.HasPrefix(pattern, method)
	}
	allowed := slices.DeleteFunc([]string{http.MethodGet, http.MethodPost, http.MethodPatch, http.MethodDelete},
		func(method string) bool { return !isRouted(method, r.URL.Path) })
	if len(allowed) > 0 {
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		return refuse(http.StatusMethodNotAllowed, "web.error.method", words.Text("allowed", strings.Join(allowed, ", ")))
	}
	if path, hasSlash := strings.CutSuffix(r.URL.Path, "/"); hasSlash && r.Method == http.MethodGet && isRouted(r.Method, path) {
		return seeOther(w, r, localPath((&url.URL{Path: path, RawQuery: r.URL.RawQuery}).RequestURI()))
	}
	return model.ErrNotFound
}
