package render

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// verdictText is a site's verdict in words, for all the engines that agree on it.
type verdictText struct {
	engines []string
	report.TargetVerdict
	// share says how many URLs are usable, as far as that is known.
	share string
	// isWhole says that the verdict accounts for every URL of the site.
	isWhole bool
	reasons []string
}

// verdictTexts puts the site's verdicts into words, and merges the engines that agree.
func (l localizer) verdictTexts(s *site, engines []report.Engine, titles titleStyle) []verdictText {
	var all []verdictText
	for _, engine := range engines {
		verdict, judged := (*s.Verdicts)[engine]
		if !judged {
			continue
		}
		o := verdictText{TargetVerdict: verdict, isWhole: isComplete(s.Summary) && verdict.Usable+verdict.Lost == s.Summary.URLs}
		o.share = l.share(s, o)
		o.reasons = l.reasons(s, engine, verdict, titles)
		same := slices.IndexFunc(all, o.agreesWith)
		if same < 0 {
			same = len(all)
			all = append(all, o)
		}
		all[same].engines = append(all[same].engines, l.engine(engine))
	}
	return all
}

func (o verdictText) agreesWith(other verdictText) bool {
	return o.Status == other.Status && o.share == other.share && slices.Equal(o.reasons, other.reasons)
}

// share says how many URLs are usable. It claims nothing about the files that
// were not read, or the pages that an audit did not check.
func (l localizer) share(s *site, o verdictText) string {
	switch {
	case o.Usable+o.Lost == 0:
		return ""
	case o.isWhole:
		return l.Say("report.usable", words.Number("usable", o.Usable), words.Count(s.Summary.URLs))
	}
	var known []string
	if o.Usable > 0 {
		known = append(known, l.Say("report.known-usable", words.Count(o.Usable)))
	}
	if o.Lost > 0 {
		known = append(known, l.Say("report.known-lost", words.Count(o.Lost)))
	}
	return l.Say("report.rest-unknown", words.Text("known", l.List(known)))
}
