package render

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// maxReasons is how many groups of files a site's verdict explains, and how many faults of entries.
const maxReasons = 3

// verdictGroup counts the files that are not accepted and have the same status and
// rule. Its verdict is that of the first of them.
type verdictGroup struct {
	first   *report.File
	verdict report.Verdict
	files   int
}

// groupFailedFiles groups the files that an engine does not read to their end, the rejected ones
// first. The children of a rejected index are only counted, as unreachable.
func groupFailedFiles(files []*report.File, engine report.Engine) (groups []*verdictGroup, unreachable int) {
	hidesChildren := map[string]bool{}
	for _, file := range files {
		verdict, judged := file.Verdicts[engine]
		if file.Format == report.Index {
			hidesChildren[file.Source] = hidesChildren[file.Parent] || verdict.Status == report.Rejected
		}
		if hidesChildren[file.Parent] {
			unreachable++
			continue
		}
		if !judged || verdict.Status == report.Accepted || losesOnlyEntries(verdict) {
			continue
		}
		same := slices.IndexFunc(groups, func(g *verdictGroup) bool {
			return g.verdict.Status == verdict.Status && g.verdict.Rule == verdict.Rule
		})
		if same < 0 {
			same = len(groups)
			groups = append(groups, &verdictGroup{first: file, verdict: verdict})
		}
		groups[same].files++
	}
	slices.SortStableFunc(groups, func(a, b *verdictGroup) int {
		return findings.TrueFirst(a.verdict.Status == report.Rejected, b.verdict.Status == report.Rejected)
	})
	return groups, unreachable
}

// losesOnlyEntries reports whether the engine reads all of a file, even if it can use none of the entries.
func losesOnlyEntries(v report.Verdict) bool {
	return v.Status == report.Partial || v.Status == report.Rejected && v.Stop == nil && costsEntries(v.Rule)
}

func costsEntries(id string) bool {
	rule := catalogue.Of(id)
	return rule.Cost == catalogue.CostsURL || rule.Cost == catalogue.CostsLoc || rule.NeedsPages()
}

// reasons says why an engine does not accept the site: first the files that it loses, then the entries.
func (l localizer) reasons(s *site, engine report.Engine, verdict report.TargetVerdict, titles titleStyle) []string {
	if verdict.Status == report.Accepted {
		return nil
	}
	if catalogue.Of(verdict.Rule).Cost == catalogue.CostsSite {
		return []string{titles.ofRule(verdict.Rule)}
	}
	reasons := l.fileReasons(s, engine, titles)
	ofEntries := s.filterIssues(func(i *issue) bool {
		return i.costsEngine(engine) && costsEntries(i.Rule) && (i.cost != cost{} || i.Rule == verdict.Rule)
	})
	for _, i := range ofEntries[:min(len(ofEntries), maxReasons)] {
		reasons = append(reasons, titles.ofIssue(i))
	}
	if len(reasons) == 0 {
		return nonEmpty(titles.ofRule(verdict.Rule))
	}
	return reasons
}

// fileReasons says why an engine loses whole files. It names the files only if the site has several.
func (l localizer) fileReasons(s *site, engine report.Engine, titles titleStyle) []string {
	groups, unreachable := groupFailedFiles(s.sitemaps, engine)
	var reasons []string
	omitted := 0
	for i, group := range groups {
		reason := titles.ofRule(group.verdict.Rule)
		if reason == "" {
			reason = l.Say("report.not-read")
		}
		switch {
		case i >= maxReasons:
			omitted += group.files
		case len(s.sitemaps) == 1:
			reasons = append(reasons, reason)
		default:
			subject := l.Say("report.files-with."+string(group.verdict.Status), words.Count(group.files), words.Text("file", s.nameOf(group.first)))
			reasons = append(reasons, subject+": "+reason)
		}
	}
	if omitted > 0 {
		reasons = append(reasons, l.Say("report.other-setbacks", words.Count(omitted)))
	}
	if unreachable > 0 {
		reasons = append(reasons, l.Say("report.cut-off", words.Count(unreachable)))
	}
	return reasons
}

// stops says where engines quit reading, with a line for the engines that quit at each place.
func (l localizer) stops(s *site) []string {
	var places []string
	enginesAt := map[string][]string{}
	for _, engine := range s.engines {
		groups, _ := groupFailedFiles(s.sitemaps, engine)
		for _, group := range groups[:min(len(groups), maxReasons)] {
			place := l.stopReason(group.verdict.Stop)
			if place == "" {
				continue
			}
			if len(s.sitemaps) > 1 {
				place = l.Say("report.stop-in", words.Text("stop", place), words.Text("file", s.nameOf(group.first)))
			}
			if enginesAt[place] == nil {
				places = append(places, place)
			}
			enginesAt[place] = append(enginesAt[place], l.engine(engine))
		}
	}
	for i, place := range places {
		places[i] = strings.Join(enginesAt[place], ", ") + ": " + place
	}
	return places
}

func (l localizer) stopReason(stop *report.Stop) string {
	if stop == nil {
		return ""
	}
	where := l.Say("report.stop."+string(stop.Reason), words.Number("line", stop.Line))
	if stop.Hidden == 0 {
		return where
	}
	return l.Say("report.hidden", words.Text("stop", where), words.Count(stop.Hidden))
}
