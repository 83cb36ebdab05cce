package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strconv"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/watch/listing"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/store"
)

// incidentList is incidents as a page lists them.
type incidentList struct {
	Incidents []model.Incident
	// WithSites says that they are of several sites, and Back is the page to return to after acknowledging one.
	WithSites bool
	Back      string
}

type incidentsView struct {
	incidentPage
	List incidentList
	// Site is nil unless the list is of one site.
	Site *model.Site
}

// stateTab is one choice of the filter by state.
type stateTab struct {
	Label, Path string
	IsCurrent   bool
}

func (v incidentsView) Tabs() (tabs []stateTab) {
	for _, state := range append([]model.IncidentState{""}, incidentStates...) {
		query := filterQuery(store.IncidentFilter{SiteID: v.Filter.SiteID, State: state})
		tabs = append(tabs, stateTab{"web.incidents.show." + cmp.Or(string(state), "all"), "/incidents?" + query.Encode(), state == v.Filter.State})
	}
	return tabs
}

func (v incidentsView) NewestPath() string { return "/incidents?" + filterQuery(v.Filter).Encode() }
func (v incidentsView) NextPath() string   { return "/incidents?" + v.NextQuery }

func (s *Server) incidentsPage(w http.ResponseWriter, r *http.Request) error {
	page, err := s.findIncidents(r)
	if err != nil {
		return err
	}
	view := incidentsView{incidentPage: page, List: incidentList{Incidents: page.Incidents, WithSites: page.Filter.SiteID == 0, Back: returnPath(r)}}
	if page.Filter.SiteID != 0 {
		site, err := s.Store.Site(r.Context(), page.Filter.SiteID)
		if err != nil {
			return err
		}
		view.Site = &site
	}
	return s.show(w, r, http.StatusOK, "incidents", view)
}

type incidentView struct {
	model.Incident
	Steps []stepRow
	// Left has the URLs of a drop.
	Left      urlList
	LeftCount int
}

type stepRow struct {
	model.Step
	// Run is the zero value unless the run is done, and so has a page.
	Run model.Run
}

func (s *Server) incidentPage(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	incident, err := s.Store.Incident(ctx, pathID(r))
	if err != nil {
		return err
	}
	steps, err := s.Store.Steps(ctx, incident.ID)
	if err != nil {
		return err
	}
	view := incidentView{Incident: incident}
	for _, step := range steps {
		run, err := s.Store.Run(ctx, step.RunID)
		if err != nil && !errors.Is(err, model.ErrNotFound) {
			return err
		}
		if run.State != model.Done {
			run = model.Run{}
		}
		view.Steps = append(view.Steps, stepRow{step, run})
	}
	left, err := s.urlsThatLeft(ctx, incident)
	if err != nil && !errors.Is(err, model.ErrDamaged) {
		return err
	}
	view.Left, view.LeftCount = listOf(left), left.Len()
	return s.show(w, r, http.StatusOK, "incident", view)
}

// urlsThatLeft is the URLs that a drop still waits for or, once it is closed, all that its runs removed.
func (s *Server) urlsThatLeft(ctx context.Context, incident model.Incident) (*inventory.URLSet, error) {
	if incident.Kind != model.DropIncident {
		return nil, nil
	}
	if incident.State != model.Closed {
		stored, err := s.Store.URLs(ctx, incident.SiteID)
		if err != nil {
			return nil, err
		}
		return listing.Missing(stored.Listing)
	}
	steps, err := s.Store.Steps(ctx, incident.ID)
	if err != nil {
		return nil, err
	}
	left := inventory.URLSetBuilder{KeysOnly: true}
	for _, step := range steps {
		if step.Change != model.Opened && step.Change != model.Grew {
			continue
		}
		_, removed, err := s.Store.Changes(ctx, step.RunID)
		if err != nil {
			return nil, err
		}
		for key := range removed.Keys() {
			left.Add(key, "")
		}
	}
	return left.Build(), nil
}

func (s *Server) acknowledge(w http.ResponseWriter, r *http.Request) error {
	incident, err := s.Store.Acknowledge(r.Context(), pathID(r), s.Now())
	if err != nil {
		return err
	}
	return seeOther(w, r, localPath(cmp.Or(r.PostFormValue("back"), "/incidents/"+strconv.FormatInt(incident.ID, 10))))
}
