package render

import (
	"github.com/sitemapctl/sitemapctl/internal/judge/conclusion"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// background says which address was inferred, which platform was recognised, and how far the audit of the pages went.
func (l localizer) background(s *site) []string {
	return append(nonEmpty(l.inferredAddress(s), l.platformEvidence(s)), l.pageAudit(s)...)
}

// plainBackground is like background, for a site's owner. It leaves out how the platform was recognised.
func (l localizer) plainBackground(s *site) []string {
	platform := ""
	if s.Platform != nil {
		platform = safetext.Line(l.Say("report.platform-name", words.Text("name", s.Platform.Name)))
	}
	return append(nonEmpty(l.inferredAddress(s), platform), l.pageAudit(s)...)
}

func (l localizer) inferredAddress(s *site) string {
	if s.InferredURL == "" {
		return ""
	}
	return safetext.Line(l.Say("report.inferred", words.Text("url", s.InferredURL)))
}

func (l localizer) platformEvidence(s *site) string {
	if s.Platform == nil {
		return ""
	}
	return safetext.Line(l.Say("report.platform", words.Text("name", s.Platform.Name), words.Text("evidence", s.Platform.Evidence)))
}

// pageAudit says how many of the listed pages were checked, and how far the crawl went.
func (l localizer) pageAudit(s *site) []string {
	pages := s.Pages
	if pages == nil {
		return nil
	}
	if pages.Listed == 0 && pages.Crawl == nil {
		return safeLines(pages.Remarks)
	}
	lines := []string{l.Say("report.pages", words.Number("checked", pages.Checked), words.Count(pages.Listed))}
	switch {
	case pages.Failed == 0:
	case conclusion.IsSample(s.Target):
		lines[0] += " " + l.Say("report.sample-fails", words.Count(pages.Failed), words.Number("checked", pages.Checked))
	default:
		lines[0] += " " + l.Say("report.pages-fail", words.Count(pages.Failed))
	}
	switch crawl := pages.Crawl; {
	case crawl == nil:
	case crawl.Complete:
		lines = append(lines, l.Say("report.crawl-whole", words.Count(crawl.Reached)))
	default:
		lines = append(lines, l.Say("report.crawl-partial", words.Count(crawl.Reached)))
	}
	return append(lines, safeLines(pages.Remarks)...)
}
