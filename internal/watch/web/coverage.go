package web

import (
	"context"
	"io"
	"net"
	"net/http"

	"github.com/sitemapctl/sitemapctl/internal/compare/coverage"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/render/coverageview"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// coverageTask joins a site with logs and exports. Each upload is passed as a reader, so its name is never opened as a path.
type coverageTask struct {
	target        string
	options       coverage.Options
	logs, exports []upload
	result        *coverage.Result
}

func (t *coverageTask) rows() int {
	if t.result == nil {
		return 0
	}
	return len(t.result.Pages)
}

func (t *coverageTask) run(ctx context.Context, j *job) error {
	defer j.dropFiles()
	options := t.options
	options.OnProgress = func(p coverage.Progress) {
		j.progress.Store(&progress{Stage: "tools.stage.logs", Progress: fetched.Progress{Files: p.File - 1, TotalFiles: p.Files}, Lines: p.Lines})
	}
	err := j.readInBudget(ctx, "tools.stage.sitemap", func(ctx context.Context, onProgress func(fetched.Progress)) (err error) {
		options.Inventory.OnProgress = onProgress
		options.Logs, options.Exports = inputsOf(t.logs), inputsOf(t.exports)
		t.result, err = coverage.Run(ctx, t.target, options)
		return err
	})
	if err == nil {
		maskTokens(t.result)
	}
	return err
}

// maskTokens keeps the ?token= of a sitemap's address out of the downloads.
func maskTokens(result *coverage.Result) {
	for i, name := range result.Files {
		result.Files[i] = weburl.MaskTokens(name)
	}
	for i, gap := range result.Gaps {
		result.Gaps[i].Source = weburl.MaskTokens(gap.Source)
	}
	for _, engine := range result.Engines {
		for i, sitemap := range engine.Sitemaps {
			engine.Sitemaps[i].URL = weburl.MaskTokens(sitemap.URL)
		}
	}
}

type coverageForm struct {
	toolForm
	Target   string
	Verifies bool
}

func (s *Server) coveragePage(w http.ResponseWriter, r *http.Request) error {
	return s.show(w, r, http.StatusOK, "coverage", coverageForm{toolForm: s.toolFormOf(coverageJob, formOf(model.Site{})), Target: addressInQuery(r)})
}

func (s *Server) startCoverage(w http.ResponseWriter, r *http.Request) error {
	sent, err := s.receive(w, r)
	if err != nil {
		return err
	}
	var site model.Site
	view := coverageForm{toolForm: s.toolFormOf(coverageJob, s.readAccess(r, &site)), Verifies: r.PostForm.Has("verify")}
	view.Target = s.readTarget(r, "target", &view.settingsForm, &site)
	t := &coverageTask{target: site.URL, logs: sent.filesOf("logs"), exports: sent.filesOf("exports")}
	if len(t.logs)+len(t.exports) == 0 {
		s.noteProblem(r, &view.settingsForm, "logs", words.Fail("tools.coverage.no-files"))
	}
	options, err := s.auditOptions(site.Settings)
	if len(view.Problems) > 0 || err != nil {
		sent.files().close()
		view.FilesDropped = len(sent.uploads) > 0
		return s.show(w, r, http.StatusBadRequest, "coverage", view)
	}
	t.options.Inventory = options.Options
	if view.Verifies {
		t.options.Resolver = net.DefaultResolver
	}
	j := newJob(coverageJob, site.URL, sent.key, t)
	j.files = sent.files()
	return s.startAndRedirect(w, r, j)
}

func inputsOf(uploads []upload) (inputs []coverage.Input) {
	for _, u := range uploads {
		inputs = append(inputs, coverage.Input{Name: u.name, Reader: u.open()})
	}
	return inputs
}

func (s *Server) showCoverage(w http.ResponseWriter, r *http.Request, j *job) error {
	body, err := coverageview.HTMLBody(j.task.(*coverageTask).result, s.lang(r).OnPage())
	if err != nil {
		return err
	}
	return s.show(w, r, http.StatusOK, "tool-result", resultView{job: j, Report: body})
}

func (s *Server) downloadCoverageHTML(w http.ResponseWriter, r *http.Request) error {
	j, err := s.finishedJob(r, coverageJob)
	if err != nil {
		return err
	}
	return s.sendMade(w, r, download{j.Name, j.StartedAt, "-coverage", htmlFile}, func(out io.Writer) error {
		return coverageview.Write(out, j.task.(*coverageTask).result, render.HTML, s.renderOptions(r, j.StartedAt))
	})
}

func (s *Server) downloadCoverageWorkbook(w http.ResponseWriter, r *http.Request) error {
	j, err := s.finishedJob(r, coverageJob)
	if err != nil {
		return err
	}
	sheets := coverageview.Sheets(j.task.(*coverageTask).result, s.lang(r).OnPage())
	return s.sendWorkbook(w, r, download{j.Name, j.StartedAt, "-coverage", workbookFile}, sheets...)
}
