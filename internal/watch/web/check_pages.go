package web

import (
	"html/template"
	"net/http"
	"slices"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/report"
)

type checkView struct {
	ID, Name string
	// Watchable says that Name is an address, and Fixable that a repair would change something.
	Watchable, Fixable, HasFindings bool
	Progress                        *fetched.Progress
	Report                          template.HTML
}

func (s *Server) findCheck(r *http.Request) (*check, error) {
	if c := s.checks.find(r.PathValue("id")); c != nil {
		return c, nil
	}
	return nil, refuse(http.StatusNotFound, "web.error.expired")
}

func (s *Server) checkPage(w http.ResponseWriter, r *http.Request) error {
	c, err := s.findCheck(r)
	if err != nil {
		return err
	}
	view := checkView{ID: c.ID, Name: c.Name, Watchable: c.target != uploadTarget, Progress: c.progress.Load()}
	if !c.isDone() {
		return s.show(w, r, http.StatusOK, "progress", view)
	}
	if c.err != nil {
		return c.err
	}
	found := c.reports[s.lang(r)]
	for _, file := range found.Files {
		view.HasFindings = view.HasFindings || len(file.Findings) > 0
		view.Fixable = view.Fixable || slices.ContainsFunc(file.Findings, func(f report.Finding) bool { return f.Fixable })
	}
	view.Report, err = render.HTMLBody(found, s.renderOptions(r, c.at))
	if err != nil {
		return err
	}
	return s.show(w, r, http.StatusOK, "check", view)
}

func (s *Server) renderOptions(r *http.Request, at time.Time) render.Options {
	return render.Options{Lang: s.lang(r), Version: s.Version, Date: at.In(s.Now().Location())}
}

// stopCheck keeps what was found so far.
func (s *Server) stopCheck(w http.ResponseWriter, r *http.Request) error {
	c, err := s.findCheck(r)
	if err != nil {
		return err
	}
	c.stop()
	select {
	case <-c.done:
	case <-r.Context().Done():
	}
	return seeOther(w, r, "/checks/"+c.ID)
}
