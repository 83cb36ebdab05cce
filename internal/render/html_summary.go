package render

import (
	"github.com/sitemapctl/sitemapctl/internal/judge/conclusion"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

type (
	// summaryView is for a reader who knows no XML, so it has no excerpt, position or rule id.
	summaryView struct {
		Level, Text, Class string
		Actions            []actionView
		Verdicts           []verdictView
		Facts              []string
	}
	actionView  struct{ ID, Class, Title, Impact, Remedy, Example string }
	verdictView struct {
		Engines, Label, Share, BarWidth string
		Status                          report.Status
		Reasons                         []string
	}
)

var levelClasses = map[report.ConclusionLevel]string{
	report.ConclusionCritical: "error", report.ConclusionUnknown: "unknown", report.ConclusionAttention: "warning", report.ConclusionOK: "good",
}

func (v siteViewer) summaryView() summaryView {
	c := v.conclusion(v.site)
	view := summaryView{Level: c.label, Text: safetext.Line(c.Text), Class: levelClasses[c.tone], Facts: v.plainBackground(v.site)}
	for _, i := range v.site.actions() {
		action := actionView{ID: v.idOf(i), Class: string(i.Severity), Title: safetext.Line(v.plainTitle(i)),
			Impact: v.impact(v.site, i), Remedy: safetext.Line(v.plainRemedy(i))}
		if len(i.Examples) > 0 && i.Examples[0].Page != "" {
			action.Example = safetext.Line(v.Say("html.example", words.Count(i.total), words.Text("page", i.readable(i.Examples[0].Page))))
		}
		if i.Known {
			action.Class = "known"
		}
		view.Actions = append(view.Actions, action)
	}
	for _, o := range v.verdictTexts(v.site, conclusion.SearchEngines(v.site.engines), v.plainTitles(v.site)) {
		card := verdictView{Engines: v.List(o.engines), Status: o.Status, Label: v.Say("report.plain-status." + string(o.Status)), Share: o.share, Reasons: safeLines(o.reasons)}
		if o.isWhole && o.Usable > 0 {
			card.BarWidth = barWidth(float64(o.Usable) / float64(o.Usable+o.Lost))
		}
		view.Verdicts = append(view.Verdicts, card)
	}
	return view
}
