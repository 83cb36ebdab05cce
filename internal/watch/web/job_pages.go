package web

import (
	"cmp"
	"errors"
	"html/template"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/monitor"
)

// shownJobs is how many finished jobs a form's page lists before the rest are folded away.
const shownJobs = 8

// toolForm is what the forms that start a job have in common.
type toolForm struct {
	settingsForm
	Tool jobKind
	// Recent has the running jobs and then the newest, and Older the rest.
	Recent, Older []*job
	Busy          bool
	// FilesDropped says that files came with a refused form. No page can put them back in their field.
	FilesDropped bool
}

func (toolForm) MaxUpload() int   { return maxUpload }
func (toolForm) MaxUploadMB() int { return maxUpload >> 20 }
func (toolForm) MaxFiles() int    { return maxFiles }

// HasAccess says that the fields for a protected site should be in view.
func (f toolForm) HasAccess() bool {
	return f.Headers+f.User+f.Problems["user"] != "" || f.SecretsDropped
}

func (s *Server) toolFormOf(tool jobKind, settings settingsForm) toolForm {
	form := toolForm{settingsForm: settings, Tool: tool}
	var finished []*job
	for _, j := range s.jobs.list(s.Now()) {
		if j.IsDone() {
			finished = append(finished, j)
		} else {
			form.Recent = append(form.Recent, j)
		}
	}
	form.Busy = len(form.Recent) > 0
	shown := min(len(finished), shownJobs)
	form.Recent = append(form.Recent, finished[:shown]...)
	form.Older = finished[shown:]
	return form
}

// readAccess reads the settings of a form that has no choice of search engines.
func (s *Server) readAccess(r *http.Request, site *model.Site) settingsForm {
	form := s.readSettings(r, site)
	delete(form.Problems, "engine")
	return form
}

// readTarget gives site the address in a field, and returns that address as the form may show it again.
func (s *Server) readTarget(r *http.Request, field string, form *settingsForm, site *model.Site) (shown string) {
	typed := s.withPasswords(r, field)
	target, err := monitor.ParseTarget(typed, s.Fetch.AllowPrivate)
	s.noteProblem(r, form, field, err)
	site.URL = target.URL
	site.Settings = target.Apply(site.Settings)
	return form.hidePasswords(typed)
}

// startAndRedirect waits a moment, so that a quick job shows its result without a progress page.
func (s *Server) startAndRedirect(w http.ResponseWriter, r *http.Request, j *job) error {
	j, err := s.jobs.startOrJoin(w, r, j, s.Now)
	if err != nil {
		return err
	}
	select {
	case <-j.done:
	case <-time.After(400 * time.Millisecond):
	}
	return seeOther(w, r, j.Path())
}

// findJob finds the job that the route names, if it is of one of the kinds.
func (s *Server) findJob(r *http.Request, kinds ...jobKind) (*job, error) {
	j := s.jobs.newest(s.Now(), func(j *job) bool { return j.ID == r.PathValue("id") })
	if j == nil || len(kinds) > 0 && !slices.Contains(kinds, j.Kind) {
		return nil, refuse(http.StatusNotFound, "tools.error.expired")
	}
	return j, nil
}

// finishedJob is for a download, which exists only once its job has a result.
func (s *Server) finishedJob(r *http.Request, kind jobKind) (*job, error) {
	j, err := s.findJob(r, kind)
	switch {
	case err != nil:
		return nil, err
	case !j.IsDone() || j.err != nil:
		return nil, model.ErrNotFound
	}
	return j, nil
}

// resultView is a finished job, and its result as the report has it.
type resultView struct {
	*job
	Report template.HTML
	// Suggestions counts the redirects that can be proposed.
	Suggestions int
}

type failureView struct {
	*job
	Why     string
	Details []string
}

// Retry is the job's form, with the address filled in.
func (v failureView) Retry() string {
	if _, problem := weburl.Parse(v.Name); problem != weburl.None || v.Kind == repairJob {
		return v.Form()
	}
	return v.Form() + "?" + url.Values{"url": {v.Name}}.Encode()
}

// addressInQuery is the address with which a link fills in a form.
func addressInQuery(r *http.Request) string { return weburl.Redact(r.URL.Query().Get("url")) }

// jobPage shows a job's progress, why it failed, or what showResult makes of it.
func (s *Server) jobPage(kind jobKind, showResult func(http.ResponseWriter, *http.Request, *job) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		j, err := s.findJob(r, kind)
		switch {
		case err != nil:
			return err
		case !j.IsDone():
			return s.show(w, r, http.StatusOK, "progress", j)
		case j.err != nil:
			return s.showFailure(w, r, j)
		}
		return showResult(w, r, j)
	}
}

func (s *Server) showFailure(w http.ResponseWriter, r *http.Request, j *job) error {
	const mostDetails = 10
	if _, isForUsers := errors.AsType[*words.Error](j.err); !isForUsers {
		return j.err
	}
	view := failureView{job: j, Why: asSentence(s.explain(r, j.err))}
	failure, _ := errors.AsType[detailedError](j.err)
	for _, detail := range failure.details[:min(len(failure.details), mostDetails)] {
		view.Details = append(view.Details, safetext.Line(weburl.Redact(detail.In(s.lang(r).OnPage()))))
	}
	if more := len(failure.details) - mostDetails; more > 0 {
		view.Details = append(view.Details, s.lang(r).Say("fix.more", words.Count(more)))
	}
	refused, _ := errors.AsType[refusal](j.err)
	return s.show(w, r, cmp.Or(refused.status, http.StatusUnprocessableEntity), "job-failed", view)
}

func (s *Server) renderOptions(r *http.Request, at time.Time) render.Options {
	return render.Options{Lang: s.lang(r).OnPage(), Version: s.Version, Brand: s.Brand, Logo: s.Logo, Date: at.In(s.Now().Location())}
}

// stopJob ends a job early. A check of a sitemap or of redirects keeps what it has found so far.
func (s *Server) stopJob(w http.ResponseWriter, r *http.Request) error {
	j, err := s.findJob(r)
	if err != nil {
		return err
	}
	j.stop()
	_ = j.wait(r.Context()) // its page tells how it ended
	return seeOther(w, r, j.Path())
}

// removeJob also succeeds for a job that is gone, so that a double click shows no error.
func (s *Server) removeJob(w http.ResponseWriter, r *http.Request) error {
	id := r.PathValue("id")
	s.jobs.forget(func(j *job) bool { return j.ID == id || j.parent != nil && j.parent.ID == id })
	back := "/"
	if from, err := url.Parse(r.Referer()); err == nil && (from.Path == "/redirects" || from.Path == "/coverage") {
		back = from.Path
	}
	return seeOther(w, r, back)
}
