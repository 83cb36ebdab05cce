package change

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/rules"
	"github.com/sitemapctl/sitemapctl/report"
)

// Gap is a file that may list pages which a run did not see.
type Gap struct {
	Source string
	// Why is the message of the finding that explains it, if one does.
	Why string
}

// Gaps is empty only if a run over one target saw every page that it lists.
// Otherwise a page that it lacks need not have been removed.
func Gaps(r *report.Report) []Gap {
	children := map[string]int{}
	guessed := false
	for _, file := range r.Files {
		children[file.Parent]++
		guessed = guessed || firstOf(file, rules.SitemapNotInRobots) != nil
	}
	var gaps []Gap
	for _, file := range r.Files {
		var cause *report.Finding
		switch {
		case file.Format == report.Robots:
			cause = firstOf(file, rules.SitemapNotFound)
			if cause == nil && guessed { // robots.txt may name more than was guessed
				cause = firstOf(file, rules.RobotsUnreachable)
			}
		case !file.Complete || file.Format == report.UnknownFormat:
			gaps = append(gaps, Gap{file.Source, whyUnread(file)})
		case file.Format == report.Index && children[file.Source] < file.Entries:
			cause = firstOf(file, rules.ChildNotRead, rules.URLInvalid, rules.ReadLimit)
		}
		if cause != nil {
			gaps = append(gaps, Gap{file.Source, cause.Message})
		}
	}
	if len(gaps) == 0 && (!r.Summary.Complete || r.Summary.Interrupted) {
		gaps = append(gaps, unexplained(r))
	}
	return gaps
}

func firstOf(file report.File, wanted ...*rules.Rule) *report.Finding {
	for i, finding := range file.Findings {
		if slices.ContainsFunc(wanted, func(rule *rules.Rule) bool { return rule.ID == finding.Rule }) {
			return &file.Findings[i]
		}
	}
	return nil
}

// whyUnread prefers the faults that end the reading to those that only cost the file.
func whyUnread(file report.File) string {
	var why string
	for _, finding := range file.Findings {
		rule, known := rules.Lookup(finding.Rule)
		if !known || rule.Cost != rules.CostsFile || rule == rules.SitemapRedirects || rule == rules.SitemapBlocked {
			continue
		}
		if rule.Owner == report.Server || rule == rules.XMLTruncated || rule == rules.ReadLimit {
			return finding.Message
		}
		why = finding.Message
	}
	return why
}

// unexplained is the gap of a run that is incomplete though every sitemap that it found is whole.
func unexplained(r *report.Report) Gap {
	for _, file := range r.Files {
		if why := whyUnread(file); why != "" && file.Format == report.Robots {
			return Gap{file.Source, why}
		}
	}
	if len(r.Targets) == 0 {
		return Gap{}
	}
	return Gap{Source: r.Targets[0].Target}
}
