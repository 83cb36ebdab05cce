package coverageview

import (
	_ "embed"
	"html/template"
	"io"
	"strings"
	"sync"

	"github.com/sitemapctl/sitemapctl/internal/compare/coverage"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/render/grid"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

const (
	// pagesInHTML is how many pages of each list the HTML shows.
	pagesInHTML = 200
	// rowsUnfolded is the most rows of a table that is open from the start.
	rowsUnfolded = 15
)

var (
	//go:embed coverage.html
	markup string
	//go:embed coverage.css
	styles string
)

var bodyTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{"line": safetext.Line, "class": grid.ClassOf}).Parse(markup))
})

type htmlView struct {
	Lang              words.Lang
	Site, Listed      string
	Conclusion        []statement
	Remarks           []string
	Cards             []card
	Charts            []chart
	FirstDay, LastDay string
	Sections          []htmlSection
}

// card is one engine's share of the listed pages.
type card struct {
	Engine, Name, Percent, Caption, Setbacks string
	// Width and FailingWidth are percentages.
	Width, FailingWidth float64
}

type htmlSection struct {
	Title, Intro string
	Blocks       []htmlBlock
}

type htmlBlock struct {
	Heading statement
	Advice  string
	Table   template.HTML
	IsOpen  bool
}

// Stylesheet returns the CSS that [HTMLBody] needs beyond that of a report and of a grid.
func Stylesheet() string { return styles }

// HTMLBody is the result as one element for another page, with headings from h2 down.
func HTMLBody(result *coverage.Result, lang words.Lang) (template.HTML, error) {
	var body strings.Builder
	err := bodyTemplate().Execute(&body, view{result, lang}.forHTML())
	return template.HTML(body.String()), err
}

// writeHTML writes a document that stands alone.
func writeHTML(w io.Writer, result *coverage.Result, opts render.Options) error {
	body, err := HTMLBody(result, opts.Lang)
	if err != nil {
		return err
	}
	return render.WritePage(w, render.Page{Title: words.New("coverage.title"), Subject: result.Site, Body: body, Styles: styles}, opts)
}

func (v view) forHTML() htmlView {
	h := htmlView{Lang: v.lang, Site: v.Site, Listed: v.lang.Say("coverage.listed", words.Count(v.Listed)), Conclusion: v.conclusion(), Remarks: v.remarks(), Charts: v.charts()}
	if v.hasCrawls() {
		h.FirstDay, h.LastDay = words.Date(v.Logs.From).In(v.lang), words.Date(v.Logs.To).In(v.lang)
		for i := range v.Engines {
			// An engine with no visit gets a sentence and no share, since the log may simply lack its lines.
			if e := &v.Engines[i]; e.Visits > 0 {
				h.Cards = append(h.Cards, v.cardOf(e))
			}
		}
	}
	for _, s := range v.sections() {
		section := htmlSection{Title: s.title, Intro: s.intro}
		for _, b := range s.blocks {
			shown := b.rows
			if b.listsPages {
				shown = pagesInHTML
			}
			section.Blocks = append(section.Blocks, htmlBlock{b.statement, b.advice, grid.HTML(b.table, v.lang, shown), b.rows <= rowsUnfolded})
		}
		h.Sections = append(h.Sections, section)
	}
	return h
}

func (v view) cardOf(e *coverage.Engine) card {
	return card{
		Engine: string(e.Engine.ID()), Name: coverage.NameOf(e.Engine.ID()).In(v.lang),
		Percent: v.percent(e.Crawled, v.Listed).In(v.lang), Width: 100 * share(e.Crawled, v.Listed),
		Setbacks: v.setbacksOf(e), FailingWidth: 100 * share(e.Failing, v.Listed),
		Caption: v.lang.Say("coverage.card", words.Number("crawled", e.Crawled), words.Count(v.Listed), methodOf(e)),
	}
}
