// Package consoles writes what the engines' consoles say of a site, for a terminal.
package consoles

import (
	"io"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/engines/consoles"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// maxAlike is how many unremarkable sitemaps of one kind are named.
const maxAlike = 10

// WriteText opens with the conclusion, and then gives each console's word on each sitemap.
func WriteText(w io.Writer, result consoles.Result, options render.Options) error {
	t := text{Printer: render.NewPrinter(w, options), lang: options.Lang}
	result = result.In(t.lang)
	t.Line(0, render.Bold(result.Site))
	t.Wrap(0, 0, render.Bold(result.Conclusion().In(t.lang)))
	for _, engine := range consoles.Engines {
		t.BlankLine()
		name := render.Bold(consoles.Name(engine))
		console, asked := result.Consoles[engine]
		if !asked {
			t.Wrap(0, 2, name, render.Faint(": "+t.lang.Say("consoles.skipped", words.Text("variable", consoles.Variable(engine)))))
			continue
		}
		if console.State == consoles.OK {
			t.Wrap(0, 2, name, render.Faint(": "+console.Property))
		} else {
			t.Line(0, name, render.Colored(report.Error, ": "+t.lang.Say("consoles.state."+string(console.State))))
			t.Wrap(2, 2, render.Plain(console.Message))
		}
		t.sitemaps(console.Sitemaps)
	}
	t.BlankLine()
	t.Wrap(0, 0, render.Faint(t.lang.Say("consoles.footnote")))
	return t.Flush()
}

type text struct {
	render.Printer
	lang words.Lang
}

// sitemaps lists every sitemap that has a fault, and only the first few of each other kind.
func (t text) sitemaps(all []consoles.Sitemap) {
	alike := map[consoles.Note]int{}
	leftOut := 0
	previous := ""
	for _, sitemap := range all {
		alike[sitemap.Note]++
		if alike[sitemap.Note] > maxAlike && !sitemap.TopLevel && !sitemap.HasErrors() && sitemap.Note != consoles.NotNoticed {
			leftOut++
			continue
		}
		t.Line(2, render.Plain(sitemap.URL))
		t.Wrap(4, 6, render.Colored(severityOf(sitemap), t.facts(sitemap)), render.Plain(t.prediction(sitemap)))
		switch sitemap.Explanation {
		case "":
		case previous:
			t.Line(4, render.Faint(t.lang.Say("consoles.likewise")))
		default:
			t.Wrap(4, 4, render.Plain(sitemap.Explanation))
		}
		previous = sitemap.Explanation
	}
	if leftOut > 0 {
		t.Wrap(2, 2, render.Faint(t.lang.Say("consoles.left-out", words.Count(leftOut))))
	}
}

func (t text) facts(sitemap consoles.Sitemap) string {
	switch {
	case !sitemap.Known:
		return t.lang.Say("consoles.fact.unknown")
	case sitemap.Errors == nil:
		return t.lang.Say("consoles.fact.unread")
	}
	facts := []string{t.lang.Say("consoles.fact.errors", words.Count(*sitemap.Errors))}
	if sitemap.Status != "" {
		facts = []string{t.lang.Say("consoles.fact.status", words.Text("status", sitemap.Status))}
	}
	if sitemap.Warnings > 0 {
		facts = append(facts, t.lang.Say("consoles.fact.warnings", words.Count(sitemap.Warnings)))
	}
	facts = append(facts, t.lang.Say("consoles.fact.urls", words.Count(*sitemap.URLs)))
	if sitemap.LastRead != nil {
		facts = slices.Insert(facts, 0, t.lang.Say("consoles.fact.read", words.Nested("date", words.Date(*sitemap.LastRead))))
	}
	return strings.Join(facts, ", ")
}

func (t text) prediction(sitemap consoles.Sitemap) string {
	if sitemap.Predicted == "" {
		return ""
	}
	return "; " + t.lang.Say("consoles.predicted."+string(sitemap.Predicted))
}

func severityOf(sitemap consoles.Sitemap) report.Severity {
	switch {
	case sitemap.HasErrors() || sitemap.IsLacking():
		return report.Error
	case sitemap.Disagrees():
		return report.Warning
	case sitemap.Note != "":
		return report.Note
	default:
		return ""
	}
}
