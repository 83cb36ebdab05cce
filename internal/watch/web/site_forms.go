package web

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"unicode"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/monitor"
)

const (
	maxListed = 2000
	// maxBadLines bounds the lines of a list that are complained of at once.
	maxBadLines = 10
)

type addView struct {
	settingsForm
	List     string
	BadLines []string
}

func (s *Server) addPage(w http.ResponseWriter, r *http.Request) error {
	return s.show(w, r, http.StatusOK, "add", addView{settingsForm: formOf(model.Site{}), List: weburl.Redact(r.URL.Query().Get("url"))})
}

// addSites adds nothing unless the whole list is good.
func (s *Server) addSites(w http.ResponseWriter, r *http.Request) error {
	if err := r.ParseForm(); err != nil {
		return badRequest(words.Wrap(err, "web.error.form"))
	}
	var shared model.Site
	list := r.PostFormValue("list")
	view := addView{settingsForm: s.readSettings(r, &shared), List: weburl.Redact(list)}
	view.SecretsDropped = view.SecretsDropped || view.List != list
	targets, problems := parseList(list, s.Fetch.AllowPrivate)
	for _, err := range problems[:min(len(problems), maxBadLines)] {
		view.BadLines = append(view.BadLines, asSentence(s.explain(r, err)))
	}
	if len(view.BadLines)+len(view.Problems) > 0 {
		return s.show(w, r, http.StatusBadRequest, "add", view)
	}
	var id int64
	known := 0
	for _, target := range targets {
		var err error
		id, err = s.Store.AddSite(r.Context(), model.Site{URL: target.URL, Every: shared.Every, Settings: target.Apply(shared.Settings)}, s.Now())
		if errors.Is(err, model.ErrAlreadyWatched) {
			known++
		} else if err != nil {
			return err
		}
	}
	if len(targets) == 1 && known == 0 {
		return seeOther(w, r, sitePath(id))
	}
	return seeOther(w, r, fmt.Sprintf("/sites?added=%d&known=%d", len(targets)-known, known))
}

// parseList reads addresses as they are pasted from a spreadsheet or a message:
// on lines of their own, or parted by spaces, commas or semicolons, perhaps quoted.
func parseList(list string, allowPrivate bool) (targets []monitor.Target, problems []error) {
	seen := map[string]bool{}
	list = strings.NewReplacer("\r\n", "\n", "\r", "\n", byteOrderMark, "", "\u200b", "").Replace(list)
	for i, line := range strings.Split(list, "\n") {
		for _, field := range splitAddresses(line) {
			target, err := monitor.ParseTarget(field, allowPrivate)
			if err != nil {
				problems = append(problems, words.Wrap(err, "web.form.line", words.Number("line", i+1)))
				break
			}
			if !seen[target.URL] {
				seen[target.URL] = true
				targets = append(targets, target)
			}
		}
	}
	switch {
	case len(targets) > maxListed:
		problems = append(problems, words.Fail("web.form.long-list", words.Number("most", maxListed)))
	case len(targets)+len(problems) == 0:
		problems = append(problems, words.Fail("watch.no-address"))
	}
	return targets, problems
}

// splitAddresses leaves a comma in a path alone, unless an address follows it.
func splitAddresses(line string) (fields []string) {
	line = strings.NewReplacer(",http", " http", ";http", " http", `","`, " ", `";"`, " ").Replace(line)
	for _, field := range strings.FieldsFunc(line, unicode.IsSpace) {
		field = strings.Trim(field, `,;"'“”<>•`)
		if strings.Contains(field, "/") {
			fields = append(fields, field)
		} else {
			fields = append(fields, strings.FieldsFunc(field, func(c rune) bool { return c == ',' || c == ';' })...)
		}
	}
	return fields
}

type settingsView struct {
	settingsForm
	Site model.Site
	// Trigger is the address that queues a run.
	Trigger  string
	HasToken bool
}

func (s *Server) settingsViewOf(r *http.Request, site model.Site, form settingsForm) settingsView {
	scheme := "http://"
	if isHTTPS(r) {
		scheme = "https://"
	}
	return settingsView{settingsForm: form, Site: site, HasToken: s.Token != "", Trigger: scheme + r.Host + "/api/v1" + sitePath(site.ID) + "/runs"}
}

func (s *Server) settingsPage(w http.ResponseWriter, r *http.Request) error {
	site, err := s.Store.Site(r.Context(), pathID(r))
	if err != nil {
		return err
	}
	return s.show(w, r, http.StatusOK, "settings", s.settingsViewOf(r, site, formOf(site)))
}

// saveSettings queues a run, so that the site's page soon shows their effect.
func (s *Server) saveSettings(w http.ResponseWriter, r *http.Request) error {
	if err := r.ParseForm(); err != nil {
		return badRequest(words.Wrap(err, "web.error.form"))
	}
	site, err := s.Store.Site(r.Context(), pathID(r))
	if err != nil {
		return err
	}
	if form := s.readSettings(r, &site); len(form.Problems) > 0 {
		return s.show(w, r, http.StatusBadRequest, "settings", s.settingsViewOf(r, site, form))
	}
	if err := s.Store.UpdateSite(r.Context(), site); err != nil {
		return err
	}
	return s.runSite(w, r)
}

func (s *Server) runSite(w http.ResponseWriter, r *http.Request) error {
	if _, err := s.Store.QueueRun(r.Context(), pathID(r), s.Now()); err != nil {
		return err
	}
	return seeOther(w, r, sitePath(pathID(r)))
}

func (s *Server) deleteSite(w http.ResponseWriter, r *http.Request) error {
	if err := s.Store.DeleteSite(r.Context(), pathID(r)); err != nil {
		return err
	}
	return seeOther(w, r, "/sites")
}
