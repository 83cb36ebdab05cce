package migration

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/sitemapctl/sitemapctl/internal/compare/redirects"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/render/grid"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

var (
	//go:embed migration.html
	markup string
	//go:embed migration.css
	styles string
)

var bodyTemplate = sync.OnceValue(func() *template.Template { return template.Must(template.New("").Parse(markup)) })

// These are the most patterns that the HTML shows of a fault, and the most URLs of a pattern.
const htmlGroups, htmlRows = 20, 100

// Stylesheet returns the CSS that [HTMLBody] needs beyond that of a report and of a grid.
func Stylesheet() string { return styles }

// HTMLBody is the result as one element for another page, with headings from h2 down.
func HTMLBody(r *redirects.Result, lang words.Lang) (template.HTML, error) {
	var body strings.Builder
	err := bodyTemplate().Execute(&body, viewOf(r, lang))
	return template.HTML(body.String()), err
}

func writeHTML(w io.Writer, r *redirects.Result, opts render.Options) error {
	body, err := HTMLBody(r, opts.Lang)
	if err != nil {
		return err
	}
	return render.WritePage(w, render.Page{Title: words.New("redirects.title"), Subject: r.Home, Body: body, Styles: styles}, opts)
}

type view struct {
	Lang                   words.Lang
	Home, Conclusion, Tone string
	Remarks                []string
	Counts                 []countView
	Faults                 []faultView
}

type countView struct{ Tone, Label, URLs string }

type faultView struct {
	Tone, Level, Title, Size, Remedy, More string
	Groups                                 []groupView
}

type groupView struct {
	Pattern, Size string
	Open          bool
	Table         template.HTML
}

func viewOf(r *redirects.Result, lang words.Lang) view {
	s := r.Summary()
	v := view{Lang: lang, Home: r.Home, Conclusion: conclusionOf(r, s).In(lang) + ".", Tone: grid.ClassOf(toneOf(r, s))}
	for _, remark := range r.Remarks {
		v.Remarks = append(v.Remarks, safetext.Line(remark.In(lang)))
	}
	for _, outcome := range outcomesIn(s) {
		v.Counts = append(v.Counts, countView{grid.ClassOf(s.Levels[outcome]), outcomeLabel(outcome).In(lang), lang.Number(s.ByOutcome[outcome].URLs)})
	}
	for _, f := range r.Faults() {
		v.Faults = append(v.Faults, faultViewOf(f, s.All, lang))
	}
	return v
}

func faultViewOf(f redirects.Fault, all redirects.Tally, lang words.Lang) faultView {
	level := f.Level
	v := faultView{
		Tone: grid.ClassOf(level), Level: levelLabel(level).In(lang), Size: sizeOf(f.Tally, all).In(lang),
		Title: faultText(f.Outcome, f.Cause, "title").In(lang), Remedy: faultText(f.Outcome, f.Cause, "remedy").In(lang),
	}
	const fewURLs = 10
	rest := f.URLs
	for _, g := range f.Groups[:min(len(f.Groups), htmlGroups)] {
		rest -= g.URLs
		pattern := safetext.Line(safetext.Readable(patternLine(g, lang)))
		if g.Pattern == "" && len(f.Groups) == 1 {
			pattern = ""
		}
		v.Groups = append(v.Groups, groupView{
			Pattern: pattern, Size: sizeOf(g.Tally, all).In(lang), Open: g.URLs <= fewURLs,
			Table: grid.HTML(groupTable(g, all.Clicks > 0, lang), lang, htmlRows),
		})
	}
	if rest > 0 {
		v.More = lang.Say("grid.more-rows", words.Count(rest))
	}
	return v
}

func readableCell(text string) grid.Cell { return grid.Text(safetext.Readable(text)) }

// groupTable has only the columns in which the group has something to show.
func groupTable(g redirects.Group, hasClicks bool, lang words.Lang) grid.Table {
	shown := g.Members[:min(len(g.Members), htmlRows)]
	hasNotes := slices.ContainsFunc(shown, func(u *redirects.URL) bool { return len(notesOf(u, lang)) > 0 })
	names := []string{"url", "hops"}
	if hasNotes {
		names = append(names, "detail")
	}
	if hasClicks {
		names = append(names, "clicks")
	}
	// The rows past those that are shown are only counted.
	rows := make([][]grid.Cell, len(g.Members))
	for i, u := range shown {
		rows[i] = []grid.Cell{readableCell(u.URL), readableCell(wayOf(u))}
		if hasNotes {
			rows[i] = append(rows[i], readableCell(strings.Join(notesOf(u, lang), " · ")))
		}
		if hasClicks {
			rows[i] = append(rows[i], grid.Number(u.Clicks))
		}
	}
	return grid.Table{Columns: columns(names...), Rows: grid.RowsOf(rows...)}
}
