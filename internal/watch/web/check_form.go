package web

import (
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/monitor"
)

const (
	// maxUpload is twice the protocol's 50 MB, so that a file over that limit still gets its report.
	maxUpload = 100 << 20
	// formMemory is what a form may hold before its file goes to disk. net/http
	// allows 10 MB more for the other fields, which is thus the limit of a paste.
	formMemory = 64 << 10
	maxPaste   = 10 << 20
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
	settingsForm
	From                    source
	Target, Text, Published string
	Counts                  toneCounts
}

func (homeView) Sources() []source { return []source{fromSite, fromPaste, fromUpload} }

func (homeView) MaxUpload() int   { return maxUpload }
func (homeView) MaxUploadMB() int { return maxUpload >> 20 }

func (s *Server) homePage(w http.ResponseWriter, r *http.Request) error {
	sites, err := s.Store.Sites(r.Context())
	if err != nil {
		return err
	}
	view := homeView{settingsForm: formOf(model.Site{}), From: sourceOf(r), Counts: countByTone(rowsOf(sites, s.Now()))}
	return s.show(w, r, http.StatusOK, "home", view)
}

func (s *Server) startCheck(w http.ResponseWriter, r *http.Request) error {
	// The slot comes first, so that it bounds the uploads in flight too.
	release, err := s.checks.acquireSlot(w, r)
	if err != nil {
		_, _ = io.Copy(io.Discard, r.Body) // a browser shows no reply until it has sent all
		return err
	}
	c, view, err := s.readCheck(r)
	if err != nil || c == nil {
		release()
	}
	switch {
	case err != nil:
		return err
	case c == nil:
		return s.show(w, r, http.StatusBadRequest, "home", view)
	}
	return s.startAndRedirect(w, r, c, release)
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
	release, err := s.checks.acquireSlot(w, r)
	if err != nil {
		return err
	}
	c, err := newCheck(site.URL, site.URL, options)
	if err != nil {
		release()
		return err
	}
	return s.startAndRedirect(w, r, c, release)
}

// startAndRedirect starts a check and redirects to its page. It waits a moment
// first, so that a quick check shows its result without a progress page.
func (s *Server) startAndRedirect(w http.ResponseWriter, r *http.Request, c *check, release func()) error {
	s.checks.start(c, release)
	select {
	case <-c.done:
	case <-time.After(400 * time.Millisecond):
	}
	return seeOther(w, r, "/checks/"+c.ID)
}

// readCheck gives no check if the form has problems, which the view then shows.
func (s *Server) readCheck(r *http.Request) (*check, homeView, error) {
	if err := r.ParseMultipartForm(formMemory); errors.Is(err, multipart.ErrMessageTooLarge) {
		return nil, homeView{}, refuse(http.StatusRequestEntityTooLarge, "web.error.long-paste", words.Size("most", maxPaste))
	} else if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return nil, homeView{}, badRequest(words.Wrap(err, "web.error.form"))
	}
	var site model.Site
	view := homeView{settingsForm: s.readSettings(r, &site), From: sourceOf(r), Text: r.PostFormValue("text")}
	typed := r.PostFormValue("target")
	published := strings.TrimSpace(r.PostFormValue("published"))
	view.Target = weburl.Redact(typed)
	view.Published = weburl.Redact(published)
	view.SecretsDropped = view.SecretsDropped || view.Target != typed

	name, input, err := s.readSource(r, view, &site)
	if err != nil {
		view.Problems["source"] = asSentence(s.explain(r, err))
	}
	if input != nil {
		defer input.Close()
	}
	var location monitor.Target
	if published != "" {
		// It is never fetched, so it may be private.
		location, err = monitor.ParseTarget(published, true)
		if err != nil {
			view.Problems["published"] = asSentence(s.explain(r, err))
		}
	}
	if len(view.Problems) > 0 {
		return nil, view, nil
	}
	options, err := s.auditOptions(site.Settings)
	if err != nil {
		return nil, view, err
	}
	if input == nil {
		c, err := newCheck(name, site.URL, options)
		return c, view, err
	}
	options.URL = location.URL
	options.Pages = false
	c, err := newCheck(name, uploadTarget, options)
	if err == nil {
		err = c.keepUpload(input)
	}
	return c, view, err
}

// readSource returns the pasted or uploaded content. If the form gave an address
// instead, it sets that in site and returns no input.
func (s *Server) readSource(r *http.Request, view homeView, site *model.Site) (name string, input io.ReadCloser, err error) {
	switch view.From {
	case fromPaste:
		if strings.TrimSpace(view.Text) == "" {
			return "", nil, words.Fail("web.form.no-text")
		}
		return s.lang(r).Say("web.check.pasted"), io.NopCloser(strings.NewReader(view.Text)), nil
	case fromUpload:
		file, header, err := r.FormFile("file")
		if err != nil {
			return "", nil, words.Fail("web.form.no-file")
		}
		return safetext.Line(header.Filename), file, nil
	default:
		target, err := monitor.ParseTarget(r.PostFormValue("target"), s.Fetch.AllowPrivate)
		site.URL = target.URL
		site.Settings = target.Apply(site.Settings)
		return target.URL, nil, err
	}
}

func (c *check) keepUpload(input io.Reader) error {
	err := createFile(filepath.Join(c.folder, uploadFile), func(w io.Writer) error {
		_, err := io.Copy(w, input)
		return err
	})
	if err != nil {
		c.discard()
	}
	return err
}
