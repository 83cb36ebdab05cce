package web

import (
	"io"
	"net/http"
	"strings"

	sitemapbytes "github.com/sitemapctl/sitemapctl/internal/read/decode"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/monitor"
)

// source is where the form takes a sitemap from.
type source string

const (
	fromSite   source = "site"
	fromPaste  source = "paste"
	fromUpload source = "upload"
)

func sourceOf(r *http.Request) source {
	if from := source(r.URL.Query().Get("from")); from == fromPaste || from == fromUpload {
		return from
	}
	return fromSite
}

type homeView struct {
	toolForm
	From                    source
	Target, Text, Published string
	Counts                  toneCounts
}

func (homeView) Sources() []source { return []source{fromSite, fromPaste, fromUpload} }

func (s *Server) homePage(w http.ResponseWriter, r *http.Request) error {
	sites, err := s.Store.Sites(r.Context())
	if err != nil {
		return err
	}
	view := homeView{toolForm: s.toolFormOf(checkJob, formOf(model.Site{})), From: sourceOf(r), Target: addressInQuery(r), Counts: countByTone(rowsOf(sites, s.Now()))}
	return s.show(w, r, http.StatusOK, "home", view)
}

func (s *Server) startCheck(w http.ResponseWriter, r *http.Request) error {
	sent, err := s.receive(w, r)
	if err != nil {
		return err
	}
	j, view, err := s.readCheck(r, sent)
	if j != nil {
		j.files = sent.files()
		return s.startAndRedirect(w, r, j)
	}
	sent.files().close()
	if err != nil {
		return err
	}
	return s.show(w, r, http.StatusBadRequest, "home", view)
}

// checkSite checks a watched site afresh, for the downloads that its runs do not keep.
func (s *Server) checkSite(w http.ResponseWriter, r *http.Request) error {
	site, err := s.Store.Site(r.Context(), pathID(r))
	if err != nil {
		return err
	}
	options, err := s.auditOptions(site.Settings)
	if err != nil {
		return err
	}
	return s.startAndRedirect(w, r, newJob(checkJob, site.URL, sitePath(site.ID), &check{target: site.URL, options: options, settings: site.Settings, isWatched: true}))
}

// readCheck gives no job if the form has problems, which the view then shows.
func (s *Server) readCheck(r *http.Request, sent *sentForm) (j *job, view homeView, err error) {
	var site model.Site
	view = homeView{toolForm: s.toolFormOf(checkJob, s.readSettings(r, &site)), From: sourceOf(r), Text: r.PostFormValue("text")}
	view.FilesDropped = len(sent.uploads) > 0
	c := &check{}
	var published weburl.URL
	if view.From == fromSite {
		view.Target = s.readTarget(r, "target", &view.settingsForm, &site)
	} else {
		view.Published = weburl.Redact(r.PostFormValue("published"))
		published, err = parsePublished(r.PostFormValue("published"))
		s.noteProblem(r, &view.settingsForm, "published", err)
		c.sent, err = s.readSent(r, view, sent, published)
		s.noteProblem(r, &view.settingsForm, "source", err)
	}
	if len(view.Problems) > 0 {
		return nil, view, nil
	}
	c.settings = site.Settings
	c.options, err = s.auditOptions(site.Settings)
	if err != nil {
		return nil, view, err
	}
	if c.sent == nil {
		c.target = site.URL
		return newJob(checkJob, site.URL, sent.key, c), view, nil
	}
	// If the user gave a folder's address, the file's name is added to it.
	if !published.IsZero() && strings.HasSuffix(published.RequestURI(), "/") {
		published = published.WithRest(published.Dir() + weburl.Escape(c.sent.fileName))
	}
	c.options.Pages = false
	c.target = c.sent.index
	if c.target == "" {
		c.target = uploadTarget
		c.options.URL = published.Raw
	}
	return newJob(checkJob, c.sent.name, sent.key, c), view, nil
}

// parsePublished allows a private address, since it is never fetched.
func parsePublished(typed string) (weburl.URL, error) {
	if strings.TrimSpace(typed) == "" {
		return weburl.URL{}, nil
	}
	target, err := monitor.ParseTarget(typed, true)
	address, _ := weburl.Parse(target.URL)
	return address, err
}

// readSent adds a pasted text to the files of the form.
func (s *Server) readSent(r *http.Request, view homeView, sent *sentForm, published weburl.URL) (*sentSitemap, error) {
	if view.From == fromUpload {
		files := sent.filesOf("file")
		if len(files) == 0 {
			return nil, words.Fail("web.form.no-file")
		}
		uploaded := &sentSitemap{name: files[0].name, fileName: files[0].name, file: files[0].scratchFile}
		return uploaded, uploaded.unzip(published)
	}
	if strings.TrimSpace(view.Text) == "" {
		return nil, words.Fail("web.form.no-text")
	}
	file, err := sent.addText(sitemapbytes.AsFile(view.Text))
	return &sentSitemap{name: s.lang(r).Say("web.check.pasted"), file: file}, err
}

func (f *sentForm) addText(text string) (*scratchFile, error) {
	file, err := newScratchFile(func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
	if err == nil {
		f.uploads = append(f.uploads, upload{scratchFile: file})
	}
	return file, err
}
