package web

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"net/http"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/monitor"
	"github.com/sitemapctl/sitemapctl/report"
)

//go:embed openapi.json
var openAPI string

const (
	defaultPageSize = 50
	maxPageSize     = 500
)

// siteFrom validates an address and its settings, and makes a site of them.
func (s *Server) siteFrom(address string, given settingsJSON) (model.Site, error) {
	target, err := monitor.ParseTarget(address, s.Fetch.AllowPrivate)
	if err != nil {
		return model.Site{}, badRequest(err)
	}
	settings := model.Settings{Engines: given.Engines, Ignore: given.Ignore, Sample: given.Sample}
	settings.Header, err = parseHeaders(headerLines(given.Headers), nil)
	if err == nil {
		_, err = monitor.AuditOptions(settings, s.Fetch)
	}
	if err != nil {
		return model.Site{}, badRequest(err)
	}
	return model.Site{URL: target.URL, Settings: target.Apply(settings)}, nil
}

func (s *Server) apiCheck(w http.ResponseWriter, r *http.Request) error {
	var body struct {
		Target string `json:"target"`
		settingsJSON
	}
	if err := readJSON(r, &body); err != nil {
		return err
	}
	site, err := s.siteFrom(body.Target, body.settingsJSON)
	if err != nil {
		return err
	}
	options, err := s.auditOptions(site.Settings)
	if err != nil {
		return err
	}
	release, err := s.jobs.slots.acquire(w, r)
	if err != nil {
		return err
	}
	defer release()
	c := &check{target: site.URL, options: options}
	result, err := c.auditForRequest(r.Context(), s.Budget, options.MaxExamples)
	err = errors.Join(r.Context().Err(), err)
	if err != nil {
		return err
	}
	found := result.Report(s.lang(r))
	if err := refusePrivateTarget(found, site.URL); err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, found)
}

func (s *Server) apiSites(w http.ResponseWriter, r *http.Request) error {
	clientID, err := queryNumber(r, "client", 0)
	if err != nil {
		return err
	}
	sites, err := s.Store.For(model.Scope{Everything: clientID == 0, ClientID: int64(clientID)}).Sites(r.Context())
	if err != nil {
		return err
	}
	list := make([]siteJSON, len(sites))
	for i, site := range sites {
		list[i] = siteToJSON(site)
	}
	return writeJSON(w, http.StatusOK, map[string][]siteJSON{"sites": list})
}

func (s *Server) apiAddSite(w http.ResponseWriter, r *http.Request) error {
	var body struct {
		URL      string `json:"url"`
		Every    string `json:"every"`
		Name     string `json:"name"`
		ClientID int64  `json:"client_id"`
		settingsJSON
	}
	if err := readJSON(r, &body); err != nil {
		return err
	}
	site, err := s.siteFrom(body.URL, body.settingsJSON)
	if err != nil {
		return err
	}
	var nameErr error
	site.ClientID = body.ClientID
	site.Name, nameErr = parseName(body.Name)
	site.Every, err = monitor.ParseEvery(body.Every)
	if err := cmp.Or(nameErr, err); err != nil {
		return badRequest(err)
	}
	id, err := s.Store.AddSite(r.Context(), site, s.Now())
	if errors.Is(err, model.ErrAlreadyWatched) {
		return writeJSON(w, http.StatusConflict, errorJSON{Error: s.lang(r).Say("web.error.watched", words.Text("url", site.URL)), ID: id})
	}
	if err == nil {
		site, err = s.Store.Site(r.Context(), id)
	}
	if err != nil {
		return err
	}
	w.Header().Set("Location", "/api/v1"+sitePath(id))
	return writeJSON(w, http.StatusCreated, siteToJSON(site))
}

func (s *Server) apiSite(w http.ResponseWriter, r *http.Request) error {
	site, err := s.Store.Site(r.Context(), pathID(r))
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, siteToJSON(site))
}

func (s *Server) apiDeleteSite(w http.ResponseWriter, r *http.Request) error {
	err := s.Store.DeleteSite(r.Context(), pathID(r))
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func (s *Server) apiQueueRun(w http.ResponseWriter, r *http.Request) error {
	id, err := s.scoped(r).QueueRun(r.Context(), pathID(r), s.Now())
	if err != nil {
		return err
	}
	w.Header().Set("Location", fmt.Sprintf("/api/v1/runs/%d", id))
	return writeJSON(w, http.StatusAccepted, map[string]int64{"id": id})
}

func (s *Server) apiRuns(w http.ResponseWriter, r *http.Request) error {
	limit, limitErr := queryNumber(r, "limit", defaultPageSize)
	before, beforeErr := queryNumber(r, "before", 0)
	if err := errors.Join(limitErr, beforeErr); err != nil {
		return err
	}
	limit = min(limit, maxPageSize)
	runs, err := s.scoped(r).Runs(r.Context(), pathID(r), int64(before), limit+1)
	if err != nil {
		return err
	}
	page := struct {
		Runs []runJSON `json:"runs"`
		Next string    `json:"next,omitempty"`
	}{Runs: []runJSON{}}
	if len(runs) > limit {
		runs = runs[:limit]
		page.Next = fmt.Sprintf("/api/v1%s/runs?limit=%d&before=%d", sitePath(pathID(r)), limit, runs[limit-1].ID)
	}
	for _, run := range runs {
		page.Runs = append(page.Runs, runToJSON(run))
	}
	return writeJSON(w, http.StatusOK, page)
}

func (s *Server) apiRun(w http.ResponseWriter, r *http.Request) error {
	run, err := s.scoped(r).Run(r.Context(), pathID(r))
	var found *report.Report
	if err == nil && run.State == model.Done {
		found, err = s.scoped(r).Report(r.Context(), run.ID, s.lang(r))
	}
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, struct {
		runJSON
		Report *report.Report `json:"report"`
	}{runToJSON(run), found})
}

func serveOpenAPI(w http.ResponseWriter, _ *http.Request) error {
	return send(w, http.StatusOK, "application/json", []byte(openAPI))
}
