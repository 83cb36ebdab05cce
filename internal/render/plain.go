package render

import (
	"cmp"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// titleStyle is a way to name the faults behind a verdict.
type titleStyle struct {
	ofIssue func(*issue) string
	ofRule  func(id string) string
}

// exactTitles are for whoever corrects the faults.
func (l localizer) exactTitles() titleStyle { return titleStyle{l.headline, l.title} }

// plainTitles are for the site's owner.
func (l localizer) plainTitles(s *site) titleStyle {
	return titleStyle{l.plainTitle, func(id string) string {
		// With several issues of one rule, it is not known which is behind the verdict.
		if issues := s.filterIssues(func(i *issue) bool { return i.Rule == id }); len(issues) == 1 {
			return l.plainTitle(issues[0])
		}
		return l.title(id)
	}}
}

// plainTitle says what is wrong in words for a site's owner, who may not know what XML is.
func (l localizer) plainTitle(i *issue) string {
	names := []string{i.Rule + "/" + i.Cause, i.Rule}
	if catalogue.Of(i.Rule).BreaksXML && i.Severity == report.Error {
		names = append(names, "broken-xml")
	}
	for _, name := range names {
		if key := "plain." + name; words.Has(key) {
			return l.Say(key, words.Count(i.total))
		}
	}
	return l.headline(i)
}

// distinctTitles returns the plain title of each issue. Issues that would share one get their exact headlines.
func (l localizer) distinctTitles(issues []*issue) []string {
	titles := make([]string, len(issues))
	uses := map[string]int{}
	for n, i := range issues {
		titles[n] = l.plainTitle(i)
		uses[titles[n]]++
	}
	for n, i := range issues {
		if uses[titles[n]] > 1 {
			titles[n] = l.headline(i)
		}
	}
	return titles
}

// plainRemedy says what a site's owner can do: change a setting of the platform, or else
// pass the fault on. The whole remedy stands with the issue's details.
func (l localizer) plainRemedy(i *issue) string {
	return cmp.Or(beforeCode(i.PlatformHelp), l.Say("report.pass-on."+string(i.Owner)))
}

// beforeCode keeps the sentences before the first one that has a name from a program's code, such as wp_sitemaps_posts_entry.
func beforeCode(text string) string {
	before, _, hasCode := strings.Cut(text, "_")
	if !hasCode {
		return text
	}
	return before[:strings.LastIndex(before, ". ")+1]
}
