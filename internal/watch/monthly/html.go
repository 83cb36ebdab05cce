package monthly

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

var (
	//go:embed monthly.html
	markup string
	//go:embed monthly.css
	styles string
)

// mostActions and mostIncidents bound what is printed of one site. The JSON has all.
const (
	mostActions   = 5
	mostIncidents = 10
)

// siteView is a site that has something to tell beyond its row in the table.
type siteView struct {
	Site
	MoreActions, MoreIncidents int
	Chart                      *chart
}

// WriteHTML writes the report as one file. It takes the brand, logo and version from look.
func (r *Report) WriteHTML(w io.Writer, look render.Options) error {
	view := struct {
		*Report
		Chart   *chart
		Details []siteView
	}{Report: r, Chart: r.chartOf(r.Totals.Days)}
	for _, site := range r.Sites {
		if site.Conclusion == "" && len(site.ToDo)+len(site.Incidents) == 0 {
			continue
		}
		shown := siteView{Site: site, MoreActions: max(len(site.ToDo)-mostActions, 0), MoreIncidents: max(len(site.Incidents)-mostIncidents, 0)}
		shown.ToDo = site.ToDo[:len(site.ToDo)-shown.MoreActions]
		shown.Incidents = site.Incidents[shown.MoreIncidents:]
		if len(r.Sites) > 1 && len(site.Days) > 1 && site.Gained+site.Lost > 0 {
			shown.Chart = r.chartOf(site.Days)
		}
		view.Details = append(view.Details, shown)
	}
	look.Lang, look.Date = r.lang, r.now
	return writePage(w, "report", view, render.Page{Title: r.title(), Subject: r.Client.Name}, look)
}

// Shared is what a client's link shows.
type Shared struct {
	Client model.Client
	Sites  []model.Site
	Months []model.Month
	// Path is the link's own, under which the reports lie.
	Path string
}

// WriteHTML writes the page. Its language and date are those of look.
func (s Shared) WriteHTML(w io.Writer, look render.Options) error {
	var sites []Site
	for _, watched := range s.Sites {
		site := Site{ID: watched.ID, Name: watched.Name, URL: watched.URL, Health: watched.Health(), CheckedAt: watched.LastDone.FinishedAt}
		if urls, isKnown := watched.LastDone.Known(); isKnown {
			site.URLs = &urls
		}
		sites = append(sites, site)
	}
	slices.SortStableFunc(sites, worstFirst)
	view := struct {
		Shared
		Rows       []Site
		Conclusion report.Conclusion
		Langs      []words.Lang
	}{s, sites, conclude(sites, look.Lang), words.Langs[:]}
	if len(sites) == 0 {
		view.Conclusion.Text = look.Lang.Say("monthly.shared.empty")
	}
	return writePage(w, "shared", view, render.Page{Title: words.New("monthly.shared.title"), Subject: s.Client.Name}, look)
}

func writePage[View any](w io.Writer, name string, view View, page render.Page, look render.Options) error {
	lang := look.Lang
	templates, err := template.New("").Funcs(template.FuncMap{
		"t":      func(key string) string { return lang.Say(key) },
		"count":  func(key string, n int) string { return lang.Say(key, words.Count(n)) },
		"lang":   lang.String,
		"number": lang.Number,
		"day":    func(t time.Time) string { return words.DayOfYear(t.In(look.Date.Location())).In(lang) },
		"month":  func(month model.Month) string { return model.Capitalized(Name(month).In(lang)) },
		"tone":   model.Health.Tone,
		"health": func(level report.ConclusionLevel) model.Health { return model.Health(level) },
	}).Parse(markup)
	if err != nil {
		return err
	}
	var body strings.Builder
	if err := templates.ExecuteTemplate(&body, name, view); err != nil {
		return err
	}
	page.Body, page.Styles = template.HTML(weburl.MaskTokens(body.String())), styles
	return render.WritePage(w, page, look)
}
