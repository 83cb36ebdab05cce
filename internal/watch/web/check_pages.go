package web

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/render/grid/xlsx"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/monitor"
	"github.com/sitemapctl/sitemapctl/report"
)

// listedExamples is the most occurrences of one finding in one file that a download lists. A valid file has 50,000 entries.
const listedExamples = 200_000

type checkView struct {
	resultView
	// Watch is the page that adds the site with the check's settings. It is empty for what was pasted, uploaded or watched already.
	Watch                  string
	CanRepair, HasFindings bool
	IsZip                  bool
	// LacksAddress says that it is not known whether the file may list its URLs.
	LacksAddress bool
	// ListIsCut says that the workbook cannot list every occurrence.
	ListIsCut bool
}

func (s *Server) showCheck(w http.ResponseWriter, r *http.Request, j *job) (err error) {
	c := j.task.(*check)
	found := c.reports[s.lang(r)]
	view := checkView{resultView: resultView{job: j}, CanRepair: c.canRepair, IsZip: c.sent != nil && c.sent.top != nil}
	for finding := range findingsOf(found) {
		view.HasFindings = true
		view.ListIsCut = view.ListIsCut || finding.Count > listedExamples
	}
	view.LacksAddress = c.sent != nil && c.sent.index == "" && c.options.URL == "" && found.Summary.URLs > 0
	if c.sent == nil && !c.isWatched {
		view.Watch = c.watchPath()
	}
	view.Report, err = render.HTMLBody(withFewExamples(found, c.options.MaxExamples), s.renderOptions(r, j.StartedAt))
	if err != nil {
		return err
	}
	return s.show(w, r, http.StatusOK, "check", view)
}

// watchPath leaves out the headers, which are secrets.
func (c *check) watchPath() string {
	query := url.Values{"url": {c.target}}
	if c.settings.Sample > 0 {
		query.Set("sample", strconv.Itoa(c.settings.Sample))
	}
	if len(c.settings.Ignore) > 0 {
		query.Set("ignore", strings.Join(c.settings.Ignore, "\n"))
	}
	for _, engine := range c.settings.Engines {
		query.Add("engine", string(engine))
	}
	return "/add?" + query.Encode()
}

func withFewExamples(found *report.Report, most int) *report.Report {
	few := *found
	few.Files = slices.Clone(found.Files)
	for i := range few.Files {
		few.Files[i].Findings = slices.Clone(few.Files[i].Findings)
	}
	for finding := range findingsOf(&few) {
		finding.Examples = finding.Examples[:min(len(finding.Examples), most)]
	}
	return &few
}

func (s *Server) downloadCheckHTML(w http.ResponseWriter, r *http.Request) error {
	j, err := s.finishedJob(r, checkJob)
	if err != nil {
		return err
	}
	c := j.task.(*check)
	return sendHTML(w, withFewExamples(c.reports[s.lang(r)], c.options.MaxExamples), j.Name, s.renderOptions(r, j.StartedAt))
}

// downloadFindings makes its file only when it is asked for.
func (s *Server) downloadFindings(w http.ResponseWriter, r *http.Request) error {
	kind := kindInPath(r)
	j, err := s.finishedJob(r, checkJob)
	if err != nil {
		return err
	}
	options := s.renderOptions(r, j.StartedAt)
	return s.sendMade(w, r, download{j.Name, j.StartedAt, "", kind}, func(out io.Writer) error {
		found, err := j.task.(*check).withEveryOccurrence(r.Context(), s.Budget, s.lang(r))
		if err != nil {
			return err
		}
		noteCuts(found, options.Lang)
		if kind == csvFile {
			return render.Write(out, found, render.CSV, options)
		}
		return xlsx.Write(out, options.Lang, render.Workbook(found, options)...)
	})
}

// withEveryOccurrence reads the target again if the check kept too few. It fails rather than give less than the check found.
func (c *check) withEveryOccurrence(ctx context.Context, budget *monitor.Budget, lang words.Lang) (*report.Report, error) {
	kept := c.reports[lang]
	isWhole := true
	for finding := range findingsOf(kept) {
		isWhole = isWhole && !isCut(finding, keptExamples)
	}
	if isWhole {
		return kept, nil
	}
	result, err := c.auditForRequest(ctx, budget, listedExamples)
	if err != nil {
		return nil, err
	}
	found := result.Report(lang.OnPage())
	if found.Summary.Interrupted || !found.Summary.Complete && found.Summary.URLs < kept.Summary.URLs {
		return nil, refuse(http.StatusBadGateway, "tools.error.not-read-again")
	}
	return c.adapt(found, lang), nil
}

func isCut(finding *report.Finding, most int) bool {
	return len(finding.Examples) == most && finding.Count > most
}

// noteCuts ends each list that lacks occurrences with a row that says so.
func noteCuts(found *report.Report, lang words.Lang) {
	for finding := range findingsOf(found) {
		if isCut(finding, listedExamples) {
			note := lang.Say("tools.not-listed", words.Count(finding.Count-listedExamples))
			finding.Examples = append(finding.Examples, report.Example{Note: note})
		}
	}
}
