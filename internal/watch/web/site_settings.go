package web

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/monitor"
)

type settingsView struct {
	settingsForm
	Site    model.Site
	Address string
	// Shown is for [mergeFields]. Conflicts are the fields that someone else changed too.
	Shown     string
	Conflicts []conflict
	// Trigger is the address that queues a run.
	Trigger  string
	HasToken bool
	Tokens   grantList
}

// errRefused rolls back a change when its form has problems and must be shown again.
var errRefused = errors.New("the form was refused")

// fieldsOf is what the settings' form shows of a site.
func fieldsOf(site model.Site) url.Values {
	form := formOf(site)
	fields := url.Values{
		"url": {weburl.MaskTokens(site.URL)}, "name": {form.Name}, "client": {strconv.FormatInt(site.ClientID, 10)},
		"every": {form.Every.String()}, "ignore": {form.Ignore}, "sample": {form.Sample}, "user": {form.User},
	}
	for _, engine := range form.Engines {
		fields.Add("engine", string(engine))
	}
	for name, values := range site.Settings.Header {
		if name == "Authorization" && form.HasPassword {
			fields.Set("login", digestOf(values...))
		} else {
			fields.Set("header-"+name, digestOf(values...))
		}
	}
	return fields
}

func (s *Server) showSettings(w http.ResponseWriter, r *http.Request, status int, view settingsView) error {
	var clientsErr, tokensErr error
	view.Clients, clientsErr = s.clientsByName(r.Context())
	view.Tokens, tokensErr = s.grantListOf(r, siteTokens)
	if err := cmp.Or(clientsErr, tokensErr); err != nil {
		return err
	}
	view.Shown = fieldsOf(view.Site).Encode()
	view.HasToken = s.Token != ""
	view.Trigger = s.baseURL(r) + "/api/v1" + sitePath(view.Site.ID) + "/runs"
	return s.show(w, r, status, "settings", view)
}

// baseURL is where others reach the service.
func (s *Server) baseURL(r *http.Request) string {
	if isHTTPS(r) {
		return cmp.Or(s.PublicURL, "https://"+r.Host)
	}
	return cmp.Or(s.PublicURL, "http://"+r.Host)
}

func (s *Server) settingsPage(w http.ResponseWriter, r *http.Request) error {
	site, err := s.Store.Site(r.Context(), pathID(r))
	if err != nil {
		return err
	}
	return s.showSettings(w, r, http.StatusOK, settingsView{settingsForm: formOf(site), Site: site, Address: weburl.MaskTokens(site.URL)})
}

// saveSettings queues a run, so that the site's page soon shows their effect.
func (s *Server) saveSettings(w http.ResponseWriter, r *http.Request) error {
	if err := parseForm(r); err != nil {
		return err
	}
	var view settingsView
	_, err := s.Store.ChangeSite(r.Context(), pathID(r), s.Now(), func(site *model.Site) error {
		view = s.readSiteForm(r, site)
		if len(view.Conflicts)+len(view.Problems) > 0 {
			return errRefused
		}
		return nil
	})
	switch {
	case errors.Is(err, model.ErrAlreadyWatched):
		s.noteProblem(r, &view.settingsForm, "url", words.Fail("clients.form.address-taken"))
	case errors.Is(err, model.ErrNoClient):
		s.noteProblem(r, &view.settingsForm, "client", words.Fail("clients.error.no-client"))
	case err == nil:
		return s.runSite(w, r)
	case !errors.Is(err, errRefused):
		return err
	}
	if len(view.Conflicts) > 0 {
		return s.showSettings(w, r, http.StatusConflict, view)
	}
	return s.showSettings(w, r, http.StatusBadRequest, view)
}

// readSiteForm gives site what the form's user changed.
func (s *Server) readSiteForm(r *http.Request, site *model.Site) settingsView {
	view := settingsView{Site: *site}
	r.PostForm.Set("url", cmp.Or(s.withPasswords(r, "url"), shownBy(r).Get("url"), weburl.MaskTokens(site.URL)))
	view.Conflicts = mergeFields(r, fieldsOf(*site), "url", "name", "client", "every", "engine", "ignore", "sample", "user")
	view.Conflicts = append(view.Conflicts, s.mergeHeaders(r, site.Settings.Header)...)
	view.settingsForm = s.readSettings(r, site)
	s.readOwner(r, site, &view.settingsForm)
	view.Address = view.hidePasswords(r.PostFormValue("url"))
	s.noteProblem(r, &view.settingsForm, "url", s.readdress(site, r.PostFormValue("url")))
	site.Damaged = false
	return view
}

// readdress gives a site the address that was typed, in which a masked token stands for the stored one.
func (s *Server) readdress(site *model.Site, typed string) error {
	typed = weburl.RestoreTokens(strings.TrimSpace(typed), site.URL)
	if typed == site.URL {
		return nil
	}
	target, err := monitor.ParseTarget(typed, s.Fetch.AllowPrivate)
	if err == nil {
		site.URL, site.Settings = target.URL, target.Apply(site.Settings)
	}
	return err
}

func (s *Server) runSite(w http.ResponseWriter, r *http.Request) error {
	if _, err := s.Store.QueueRun(r.Context(), pathID(r), s.Now()); err != nil {
		return err
	}
	return seeOther(w, r, sitePath(pathID(r)))
}

func (s *Server) deleteSite(w http.ResponseWriter, r *http.Request) error {
	if err := unlessGone(s.Store.DeleteSite(r.Context(), pathID(r))); err != nil {
		return err
	}
	return seeOtherSaying(w, r, "/sites", notice{"deleted", 1})
}
