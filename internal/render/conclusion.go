package render

import (
	"github.com/sitemapctl/sitemapctl/internal/judge/conclusion"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// shownConclusion is a conclusion with its heading.
type shownConclusion struct {
	*report.Conclusion
	label string
	// tone is the level whose colour it is shown in.
	tone report.ConclusionLevel
}

// conclusion takes the report's own, or works one out for a report that an earlier release stored.
// Most owners care only about Google, so a critical loss that leaves Google out is not shown in red.
func (l localizer) conclusion(s *site) shownConclusion {
	c := s.Conclusion
	if c == nil {
		c = conclusion.Of(s.Target, s.files, l.Lang)
	}
	shown := shownConclusion{c, l.Say("report.level." + string(c.Level)), c.Level}
	if c.Level == report.ConclusionOK && conclusion.HasDoubtfulPages(s.files) {
		shown.label = l.Say("report.check-the-site")
		shown.tone = report.ConclusionAttention
	}
	if c.Level != report.ConclusionCritical {
		return shown
	}
	var names []string
	for _, engine := range conclusion.LosersBesideGoogle(s.Target, s.files) {
		names = append(names, l.engine(engine))
	}
	if len(names) > 0 {
		shown.label = l.Say("report.level-only-for", words.Text("level", shown.label), words.Text("engines", l.List(names)))
		shown.tone = report.ConclusionAttention
	}
	return shown
}
