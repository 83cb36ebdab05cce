package web

import (
	"io"
	"net/http"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/render/migration"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/monitor"
)

// slowRate is the requests a second of "Go slowly".
const slowRate = 1

type redirectsForm struct {
	toolForm
	New, OldSite, OldText string
	IsPreview, IsSlow     bool
}

func (redirectsForm) MaxOldURLs() int { return maxOldURLs }

func (s *Server) redirectsPage(w http.ResponseWriter, r *http.Request) error {
	return s.show(w, r, http.StatusOK, "redirects", redirectsForm{toolForm: s.toolFormOf(redirectsJob, formOf(model.Site{})), New: addressInQuery(r)})
}

func (s *Server) startRedirects(w http.ResponseWriter, r *http.Request) error {
	sent, err := s.receive(w, r)
	if err != nil {
		return err
	}
	t, view, err := s.readRedirects(r, sent)
	if t != nil {
		j := newJob(redirectsJob, t.newSite, sent.key, t)
		j.files = sent.files()
		return s.startAndRedirect(w, r, j)
	}
	sent.files().close()
	if err != nil {
		return err
	}
	return s.show(w, r, http.StatusBadRequest, "redirects", view)
}

// readRedirects gives no task if the form has problems, which the view then shows.
func (s *Server) readRedirects(r *http.Request, sent *sentForm) (t *redirectsTask, view redirectsForm, err error) {
	var site model.Site
	view = redirectsForm{
		toolForm: s.toolFormOf(redirectsJob, s.readAccess(r, &site)), OldText: r.PostFormValue("old-text"),
		IsPreview: r.PostForm.Has("preview"), IsSlow: r.PostForm.Has("slow"),
	}
	view.FilesDropped = len(sent.uploads) > 0
	view.New = s.readTarget(r, "new", &view.settingsForm, &site)
	t = &redirectsTask{now: s.Now, newSite: site.URL, oldFiles: sent.filesOf("old"), maps: sent.filesOf("map"), newLists: sent.filesOf("new-list")}
	oldSite := s.withPasswords(r, "old-site")
	view.OldSite = view.hidePasswords(oldSite)
	if strings.TrimSpace(oldSite) != "" {
		t.oldSite, err = monitor.ParseTarget(oldSite, s.Fetch.AllowPrivate)
		s.noteProblem(r, &view.settingsForm, "old_site", err)
	} else if len(t.oldFiles) == 0 && strings.TrimSpace(view.OldText) == "" {
		s.noteProblem(r, &view.settingsForm, "old", words.Fail("tools.redirects.no-old"))
	}
	if len(t.maps) > 1 || len(t.newLists) > 1 {
		s.noteProblem(r, &view.settingsForm, "map", words.Fail("tools.redirects.one-file"))
	}
	if len(view.Problems) > 0 {
		return nil, view, nil
	}
	if strings.TrimSpace(view.OldText) != "" {
		file, err := sent.addText(view.OldText)
		if err != nil {
			return nil, view, err
		}
		t.oldFiles = append(t.oldFiles, upload{scratchFile: file, name: s.lang(r).Say("tools.redirects.pasted")})
	}
	options, err := s.auditOptions(site.Settings)
	if err != nil {
		return nil, view, err
	}
	t.options = options.Options
	t.options.Fetch.IgnoreRobots = t.options.Fetch.IgnoreRobots || view.IsPreview
	if rate := t.options.Fetch.Rate; view.IsSlow && (rate <= 0 || rate > slowRate) {
		t.options.Fetch.Rate = slowRate
	}
	return t, view, nil
}

// suggestions counts the suggested redirects. It is 0 after an interruption,
// because a partial table would be mistaken for the whole.
func (t *redirectsTask) suggestions() int {
	if t.result.Unchecked > 0 {
		return 0
	}
	return t.result.Summary().Suggestions
}

func (s *Server) showRedirects(w http.ResponseWriter, r *http.Request, j *job) error {
	t := j.task.(*redirectsTask)
	body, err := migration.HTMLBody(t.result, s.lang(r).OnPage())
	if err != nil {
		return err
	}
	return s.show(w, r, http.StatusOK, "tool-result", resultView{job: j, Report: body, Suggestions: t.suggestions()})
}

func (s *Server) downloadRedirectsHTML(w http.ResponseWriter, r *http.Request) error {
	j, err := s.finishedJob(r, redirectsJob)
	if err != nil {
		return err
	}
	return s.sendMade(w, r, download{j.Name, j.StartedAt, "-redirects", htmlFile}, func(out io.Writer) error {
		return migration.Write(out, j.task.(*redirectsTask).result, render.HTML, s.renderOptions(r, j.StartedAt))
	})
}

func (s *Server) downloadRedirectsWorkbook(w http.ResponseWriter, r *http.Request) error {
	j, err := s.finishedJob(r, redirectsJob)
	if err != nil {
		return err
	}
	sheets := migration.Sheets(j.task.(*redirectsTask).result, s.lang(r).OnPage())
	return s.sendWorkbook(w, r, download{j.Name, j.StartedAt, "-redirects", workbookFile}, sheets...)
}

func (s *Server) downloadSuggestions(w http.ResponseWriter, r *http.Request) error {
	j, err := s.finishedJob(r, redirectsJob)
	if err != nil {
		return err
	}
	t := j.task.(*redirectsTask)
	if t.suggestions() == 0 {
		return model.ErrNotFound
	}
	return s.sendWorkbook(w, r, download{j.Name, j.StartedAt, "-suggestions", workbookFile}, migration.Suggestions(t.result))
}
