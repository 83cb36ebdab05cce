package change

import (
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/report"
)

// Gap is a file that may list pages which a run did not see.
type Gap struct {
	Source string
	// Why is the message of the finding that explains it, if one does.
	Why string
}

// Gaps says why a run over one target is not complete. It is empty for one that is.
func Gaps(r *report.Report) []Gap {
	if r.Summary.Complete {
		return nil
	}
	var gaps []Gap
	for _, file := range r.Files {
		if why := whyUnread(file); why != "" || !file.Complete {
			gaps = append(gaps, Gap{file.Source, why})
		}
	}
	if len(gaps) == 0 && len(r.Targets) > 0 {
		return []Gap{{Source: r.Targets[0].Target}}
	}
	return gaps
}

// whyUnread is the message of the finding that best explains what a file hides.
func whyUnread(file report.File) string {
	var why string
	best := 0
	for _, finding := range file.Findings {
		if rule, known := catalogue.Lookup(finding.Rule); known && blame(rule, file) > best {
			why, best = finding.Message, blame(rule, file)
		}
	}
	return why
}

// blame ranks the rules by how likely they are to have kept pages from being seen.
func blame(rule *catalogue.Rule, file report.File) int {
	const none, possible, certain = 0, 1, 2
	switch rule {
	case catalogue.SitemapNotFound, catalogue.ChildNotRead, catalogue.ReadLimit, catalogue.XMLTruncated:
		return certain
	case catalogue.SitemapBlocked, catalogue.SitemapRedirects: // the file is still read
		return none
	case catalogue.URLInvalid, catalogue.TagMissing, catalogue.TagEmpty:
		if file.Format == report.Index {
			return possible
		}
	}
	switch {
	case file.Complete:
		return none
	case rule == catalogue.RobotsUnreachable || rule.Owner == report.Server && rule.Cost == catalogue.CostsFile:
		return certain
	case rule.Cost == catalogue.CostsFile:
		return possible
	}
	return none
}
