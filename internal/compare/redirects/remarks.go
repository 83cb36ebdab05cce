package redirects

import (
	"context"
	"maps"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// remark adds what the outcomes do not show.
func (j *judge) remark(result *Result, w *web) {
	add := func(m words.Message) { result.Remarks = append(result.Remarks, m) }
	isListedAsItIs := func(u URL) bool { return len(u.Hops) == 1 && j.site.lists(u.URL) }
	if len(result.URLs) == j.site.pages.Len() && len(result.URLs) > 0 && result.Unchecked == 0 &&
		!slices.ContainsFunc(result.URLs, func(u URL) bool { return !isListedAsItIs(u) }) {
		result.MayBeOneSite = true
		add(words.New("redirects.remark.one-site"))
	}
	if unused := j.expected.unused; len(unused) > 0 {
		add(words.New("redirects.remark.unused-rows", words.Count(len(unused)),
			words.Text("from", unused[0].from), words.Nested("place", unused[0].place.message())))
	}
	if hidden := slices.DeleteFunc(j.hidden, func(rule *words.Message) bool { return rule == nil }); len(hidden) > 0 {
		add(words.New("redirects.remark.hidden", words.Count(len(hidden)), words.Nested("rule", *hidden[0])))
		result.HasWarning = true
	}
	if j.site.listsOnlyOthers {
		add(words.New("redirects.remark.other-host", words.Text("site", j.site.Home.Raw), words.Text("url", j.site.pages.At(0).Loc)))
		result.HasWarning = true
	}
	for _, origin := range slices.Sorted(maps.Keys(w.hosts)) {
		robots := w.hosts[origin].robots
		if robots.Failure == nil && robots.IsUnavailable() && (j.site.owns(origin) || j.survey.hasOrigin(origin)) {
			add(words.New("redirects.remark.robots-fails", words.Text("url", robots.URL.Raw), words.Text("status", fetched.StatusText(robots.Status))))
			result.HasWarning = true
		}
	}
}

// remarkOnIgnoredRobots warns if robots.txt blocks the new site, which --ignore-robots would otherwise hide.
func (r *Result) remarkOnIgnoredRobots(ctx context.Context, site *Site) {
	robots := fetch.GetRobots(ctx, site.client, site.Home.WithRest("/robots.txt"), false)
	if rule := blockingRule(robots.Rules, site.Home); rule != nil {
		r.Remarks = append(r.Remarks, words.New("redirects.remark.ignored-robots", words.Nested("rule", *rule)))
		r.HasCaveat = true
	}
}
