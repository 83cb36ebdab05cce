package web

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/monitor"
	"github.com/sitemapctl/sitemapctl/report"
)

// settingsForm is the fields that a check and a site share, as a page shows them.
type settingsForm struct {
	Every                   time.Duration
	Engines                 []report.Engine
	Ignore, Headers, Sample string
	// Problems says what is wrong with each field, by its name.
	Problems map[string]string
	// SecretsDropped says that something typed was not sent back.
	SecretsDropped bool
	User           string
	HasPassword    bool
	// Name, ClientID and the Clients to choose from are only for a watched site.
	Name     string
	ClientID int64
	Clients  []model.Client

	// secrets were typed, and are not sent back. hold keeps them for the next submission.
	secrets url.Values
	hold    func(url.Values) string
}

func formOf(site model.Site) settingsForm {
	form := settingsForm{
		Every:    cmp.Or(site.Every, monitor.DefaultEvery),
		Engines:  enginesOf(site.Settings),
		Ignore:   strings.Join(site.Settings.Ignore, "\n"),
		Problems: map[string]string{},
		Name:     site.Name,
		ClientID: site.ClientID,
	}
	if site.Settings.Sample > 0 {
		form.Sample = strconv.Itoa(site.Settings.Sample)
	}
	form.showCredentials(site.Settings.Header)
	return form
}

// readSettings gives site the settings that were sent. They are valid only if the form has no Problems.
func (s *Server) readSettings(r *http.Request, site *model.Site) settingsForm {
	form := formOf(*site)
	form.hold = func(secrets url.Values) string { return s.drafts.keep(secrets, s.Now()) }
	note := func(field string, err error) { s.noteProblem(r, &form, field, err) }
	judge := func(field string, part model.Settings) {
		_, err := monitor.AuditOptions(part, s.Fetch)
		note(field, err)
	}
	var settings model.Settings
	for _, engine := range r.PostForm["engine"] {
		settings.Engines = append(settings.Engines, report.Engine(engine))
	}
	judge("engine", model.Settings{Engines: settings.Engines})
	if len(settings.Engines) == 0 {
		note("engine", words.Fail("web.form.no-engine"))
	}
	form.Engines = settings.Engines
	if catalogue.SetOf(settings.Engines...) == catalogue.AllEngines {
		settings.Engines = nil // so that engines added by later releases are included
	}

	form.Ignore = r.PostFormValue("ignore")
	settings.Ignore = strings.FieldsFunc(strings.ReplaceAll(form.Ignore, ": ", ":"), func(c rune) bool { return c == ',' || c <= ' ' })
	judge("ignore", model.Settings{Ignore: settings.Ignore})

	var err error
	form.Sample = strings.TrimSpace(r.PostFormValue("sample"))
	settings.Sample, err = strconv.Atoi(cmp.Or(form.Sample, "0"))
	if err != nil {
		settings.Sample = -1
	}
	judge("sample", model.Settings{Sample: settings.Sample})

	settings.Header = s.readCredentials(r, site.Settings.Header, &form)

	site.Every, err = monitor.ParseEvery(r.PostFormValue("every"))
	if err == nil {
		form.Every = site.Every
	}
	note("every", err)
	site.Settings = settings
	return form
}

func (s *Server) noteProblem(r *http.Request, form *settingsForm, field string, err error) {
	if err != nil {
		form.Problems[field] = asSentence(s.explain(r, err))
	}
}

func linesOf(text string) (lines []string) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func (s *Server) auditOptions(settings model.Settings) (audit.Options, error) {
	options, err := monitor.AuditOptions(settings, s.Fetch)
	options.Now = s.Now
	return options, err
}

// The methods below serve the templates.

func (f settingsForm) EveryChoices() []time.Duration {
	choices := []time.Duration{15 * time.Minute, time.Hour, 6 * time.Hour, 24 * time.Hour, 7 * 24 * time.Hour, f.Every}
	slices.Sort(choices)
	return slices.Compact(choices)
}

func (settingsForm) AllEngines() []report.Engine { return catalogue.AllEngines.List() }

func (f settingsForm) HasEngine(engine report.Engine) bool { return slices.Contains(f.Engines, engine) }

// Held is the id under which the typed secrets are kept, or empty if there are none.
func (f settingsForm) Held() string {
	if f.secrets.Get("password")+f.secrets.Get("header")+f.secrets.Get("address") == "" {
		return ""
	}
	return f.hold(f.secrets)
}

func (settingsForm) MaxSample() int { return monitor.MaxSample }

// HasCustomOptions says that the options differ from the defaults, and so should be in view.
func (f settingsForm) HasCustomOptions() bool {
	return len(f.Engines) < len(catalogue.Engines) || f.Ignore+f.Headers+f.Sample+f.User+f.Problems["user"] != "" || f.SecretsDropped
}
