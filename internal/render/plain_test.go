package render

import (
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

func TestTheOwnersSummaryHasNoJargon(t *testing.T) {
	const passOn = "Pass this on to whoever manages the website."
	for _, c := range []struct{ rule, cause, platformHelp, title, remedy string }{
		{"lastmod-invalid", "space", "Use the filter wp_sitemaps_posts_entry.", "2 dates are written in a way that search engines may not understand", passOn},
		{"page-noindex", "any", "Ask a developer. The filter is wp_x. Then save.", "2 pages ask search engines not to show them (noindex)", "Ask a developer."},
		{"site-noindex", "locked", "Open Settings > Reading.", "The site asks for a password", "Open Settings > Reading."},
		{"xml-bare-ampersand", "bare", "", "The sitemap file is damaged, so search engines stop reading it", passOn},
		{"of-a-later-release", "any", "", "its own message", passOn},
	} {
		finding := &report.Finding{Rule: c.rule, Cause: c.cause, Severity: report.Error, Owner: report.Generator, Message: "its own message", PlatformHelp: c.platformHelp}
		i, l := &issue{Finding: finding, perFile: []fileFinding{{finding: finding}}, total: 2}, localizer{words.English}
		if title, remedy := l.plainTitle(i), l.plainRemedy(i); title != c.title || remedy != c.remedy {
			t.Errorf("%s: got %q and %q", c.rule, title, remedy)
		}
	}
}

func TestALossThatSparesGoogleIsNotShownInRed(t *testing.T) {
	s := &site{Target: report.Target{Summary: report.Summary{Complete: true, Files: 1, URLs: 10}, Verdicts: &report.TargetVerdicts{
		report.Google: {Status: report.Accepted, Usable: 10},
		report.Yandex: {Status: report.Partial, Usable: 2, Lost: 8},
	}}}
	if c := (localizer{}).conclusion(s); c.Level != report.ConclusionCritical || c.label != "Urgent only for Yandex" || c.tone != report.ConclusionAttention {
		t.Errorf("got %+v", c)
	}
	(*s.Verdicts)[report.Google] = report.TargetVerdict{Status: report.Partial, Usable: 9, Lost: 1}
	if c := (localizer{}).conclusion(s); c.label != "Urgent" || c.tone != report.ConclusionCritical {
		t.Errorf("with a loss for Google: got %+v", c)
	}
}
