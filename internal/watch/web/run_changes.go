package web

import (
	"context"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/render"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/watch/incident"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

// changeSections tells, for a run's downloaded report, what has changed since the run before.
func (s *Server) changeSections(ctx context.Context, run model.Run, found *report.Report, lang words.Lang) ([]render.Section, error) {
	added, removed, err := s.Store.Changes(ctx, run.ID)
	if err != nil {
		return nil, err
	}
	steps, err := s.Store.StepsOfRun(ctx, run.ID)
	if err != nil {
		return nil, err
	}
	var lines []string
	for _, step := range steps {
		lines = append(lines, asSentence(step.Texts.Headline(lang)))
	}
	for _, row := range changedFindings(found, run.Outcome) {
		key := "web.run.now-has"
		if row.Resolved {
			key = "web.run.now-lacks"
		}
		lines = append(lines, lang.Say(key, words.Text("title", incident.RuleTitle(row.Rule, lang))))
	}
	var lists []render.Section
	list := func(key string, set *inventory.URLSet) {
		if set.Len() > 0 {
			title := lang.Say(key, words.Count(set.Len()))
			lines = append(lines, title+".")
			lists = append(lists, render.Section{Title: title, Lines: urlLines(listOf(set), lang)})
		}
	}
	list("web.run.removed", removed)
	list("web.run.added", added)
	if len(lines) == 0 {
		lines = []string{lang.Say("web.run.unchanged")}
	}
	title := lang.Say("web.run.changed-on", words.Text("when", dateTime(run.FinishedAt.In(s.Now().Location()), lang)))
	return append([]render.Section{{Title: title, Lines: lines}}, lists...), nil
}

func urlLines(list urlList, lang words.Lang) (lines []string) {
	for _, url := range list.URLs {
		lines = append(lines, readable(url))
	}
	if list.More > 0 {
		lines = append(lines, lang.Say("alert.more", words.Count(list.More)))
	}
	return lines
}
