package redirects

import (
	"slices"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/report"
)

func TestAWarningThatMostURLsHaveIsAnError(t *testing.T) {
	left := numbered(oldSite+"/", 6)
	answering := routes{}
	for _, address := range left {
		answering[strings.TrimPrefix(address, oldSite)] = html(address, "")
	}
	renamed := routes{}
	for _, path := range numbered("/fine/", 6) {
		renamed[path+"/new"] = moved("/new")
	}
	var fine []string
	for path := range renamed {
		fine = append(fine, path)
	}
	m := newMigration(t, renamed, answering)
	for name, c := range map[string]struct {
		urls []string
		want report.Severity
	}{
		"too few":    {left[:4], report.Warning},
		"all":        {left[:5], report.Error},
		"half":       {slices.Concat(left, fine), report.Error},
		"under half": {slices.Concat(left[:5], fine), report.Warning},
	} {
		if s := m.check(t, t.Context(), c.urls...).Summary(); s.Worst() != c.want || s.Levels[Unlisted] != c.want {
			t.Errorf("%s: got %+v, want %s", name, s, c.want)
		}
	}
}

func TestABlockedSiteIsAnError(t *testing.T) {
	m := newMigration(t, routes{"/robots.txt": robotsTxt("User-agent: *\nDisallow: /")}, nil)
	if s := m.check(t, t.Context(), numbered("/", 5)...).Summary(); s.Errors.URLs != 5 || s.ByOutcome[Unverified].URLs != 5 {
		t.Errorf("got %+v", s)
	}
}

func TestARemovalThatTheMapAsksForIsSafe(t *testing.T) {
	m := newMigration(t, routes{"/a": moved("/new"), "/old": status(410)}, nil)
	m.mapText = "/a,/new\n/old,410"
	if s := m.check(t, t.Context(), "/a", "/old").Summary(); s.Safe.URLs != 2 || s.Worst() != "" {
		t.Errorf("got %+v", s)
	}
}

func TestListedPagesThatOneRuleSwallowsAreLost(t *testing.T) {
	swallowed := listed[2:]
	rule := routes{}
	for _, path := range swallowed {
		rule[path] = moved("/new")
	}
	if s := newMigration(t, rule, nil).check(t, t.Context(), swallowed...).Summary(); s.ByOutcome[Lost].URLs != len(swallowed) {
		t.Errorf("got %+v", s)
	}
}

func TestASitemapOfThePreviewPutsEveryURLInDoubt(t *testing.T) {
	m := newMigration(t, routes{"/sitemap.txt": text("https://staging.example.com/new\n")}, nil)
	if result := m.check(t, t.Context(), "/new"); result.Summary().Worst() != report.Warning || !result.HasWarning || result.Remarks[0].Key != "redirects.remark.other-host" {
		t.Errorf("got %+v", result)
	}
}
