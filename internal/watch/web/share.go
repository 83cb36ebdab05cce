package web

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/internal/watch/monthly"
	"github.com/sitemapctl/sitemapctl/internal/watch/store"
	"github.com/sitemapctl/sitemapctl/report"
)

// documentPolicy is for a page that stands alone. The page's own policy narrows its styles to one hash.
const documentPolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; base-uri 'none'; frame-ancestors 'none'"

const sharePrefix = "/share/"

func sharePath(secret string) string { return sharePrefix + secret }

// lookFor gives the options of a document for a client. It is in the client's language, unless the query asks for another.
func (s *Server) lookFor(r *http.Request, client model.Client) render.Options {
	look := render.Options{Lang: client.Lang, Version: s.Version, Date: s.Now(), Brand: s.Brand, Logo: s.Logo}
	if lang, ok := words.ParseLang(r.URL.Query().Get("lang")); ok {
		look.Lang = lang
	}
	return look
}

func sendDocument(w http.ResponseWriter, write func(io.Writer) error) error {
	var body bytes.Buffer
	if err := write(&body); err != nil {
		return err
	}
	w.Header().Set("Content-Security-Policy", documentPolicy)
	return send(w, http.StatusOK, htmlType, body.Bytes())
}

func (s *Server) sharedPage(w http.ResponseWriter, r *http.Request) error {
	own := s.scoped(r)
	client, clientErr := own.Client(r.Context())
	sites, sitesErr := own.Sites(r.Context())
	months, monthsErr := s.reportableMonths(r.Context(), own)
	if err := cmp.Or(clientErr, sitesErr, monthsErr); err != nil {
		return err
	}
	page := monthly.Shared{Client: client, Sites: sites, Months: months, Path: sharePath(r.PathValue("secret"))}
	return sendDocument(w, func(w io.Writer) error { return page.WriteHTML(w, s.lookFor(r, client)) })
}

func (s *Server) reportableMonths(ctx context.Context, own store.Scoped) ([]model.Month, error) {
	months, err := own.Months(ctx)
	oldest := model.MonthOf(s.Now()).Add(-model.KeepMonths)
	return slices.DeleteFunc(months, func(month model.Month) bool { return month < oldest }), err
}

// sharedSite is the report of a site's last run.
func (s *Server) sharedSite(w http.ResponseWriter, r *http.Request) error {
	own := s.scoped(r)
	client, clientErr := own.Client(r.Context())
	site, siteErr := own.Site(r.Context(), pathID(r))
	if err := cmp.Or(clientErr, siteErr); err != nil {
		return err
	}
	look := s.lookFor(r, client)
	look.Date = site.LastDone.FinishedAt.In(s.Now().Location())
	found, err := own.Report(r.Context(), site.LastDone.ID, look.Lang)
	if err != nil {
		return err
	}
	concludeWithIncidents(found, site, look.Lang)
	return sendDocument(w, func(w io.Writer) error {
		return render.Write(w, monthly.ForClient(found, look.Lang), render.HTML, look)
	})
}

// concludeWithIncidents replaces the report's conclusion when an open incident is
// graver. A site that has lost its URLs may have a clean report.
func concludeWithIncidents(found *report.Report, site model.Site, lang words.Lang) {
	var sentences []string
	for _, incident := range site.Incidents {
		if incident.State == model.Open && incident.Health.Rank() < site.LastDone.Health().Rank() {
			sentences = append(sentences, asSentence(incident.Texts.Headline(lang)))
		}
	}
	if len(sentences) > 0 && len(found.Targets) > 0 {
		found.Targets[0].Conclusion = &report.Conclusion{Level: report.ConclusionLevel(site.Health()), Text: strings.Join(sentences, " ")}
	}
}

func (s *Server) sharedReport(w http.ResponseWriter, r *http.Request) error {
	return s.sendMonth(w, r, s.scoped(r), "html")
}

func (s *Server) clientReport(w http.ResponseWriter, r *http.Request) error {
	return s.sendMonth(w, r, s.Store.For(model.Scope{ClientID: pathID(r)}), "html")
}

func (s *Server) apiReport(w http.ResponseWriter, r *http.Request) error {
	return s.sendMonth(w, r, s.Store.For(model.Scope{ClientID: pathID(r)}), "json")
}

// sendMonth answers with the report of the query's month, by default the present one.
func (s *Server) sendMonth(w http.ResponseWriter, r *http.Request, own store.Scoped, defaultFormat string) error {
	query := r.URL.Query()
	month, ok := model.ParseMonth(cmp.Or(query.Get("month"), model.MonthOf(s.Now()).String()))
	if !ok {
		return refuse(http.StatusBadRequest, "clients.error.month")
	}
	format := cmp.Or(query.Get("format"), defaultFormat)
	if format != "html" && format != "json" {
		return refuse(http.StatusBadRequest, "clients.error.format")
	}
	client, err := own.Client(r.Context())
	if err != nil {
		return err
	}
	look := s.lookFor(r, client)
	summary, err := monthly.Build(r.Context(), own, month, s.Now(), look.Lang)
	if err != nil {
		return err
	}
	if format == "json" {
		return writeJSON(w, http.StatusOK, summary)
	}
	if query.Has("download") {
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": summary.FileName()}))
	}
	return sendDocument(w, func(w io.Writer) error { return summary.WriteHTML(w, look) })
}
