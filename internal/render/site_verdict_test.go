package render

import (
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/report"
)

func TestAStoredReportGetsItsVerdictsFromItsFiles(t *testing.T) {
	var (
		accepted = report.Verdict{Status: report.Accepted, Usable: 10}
		rejected = report.Verdict{Status: report.Rejected, Rule: catalogue.XMLMalformed.ID}
		stopped  = report.Verdict{Status: report.Stopped, Usable: 3, Rule: catalogue.URLInvalid.ID}
		unknown  = report.Verdict{Status: report.Unknown}
	)
	for name, c := range map[string]struct {
		index, first, second report.Verdict
		status               report.Status
		usable, judged       int
	}{
		"all accepted":        {accepted, accepted, accepted, report.Accepted, 20, 20},
		"one child rejected":  {accepted, rejected, accepted, report.Partial, 10, 20},
		"every child":         {accepted, rejected, rejected, report.Rejected, 0, 20},
		"one child stopped":   {accepted, stopped, accepted, report.Partial, 13, 20},
		"one child not known": {accepted, unknown, accepted, report.Unknown, 10, 10},
		"the index rejected":  {rejected, accepted, accepted, report.Rejected, 0, 20},
	} {
		r := shardedReport(2)
		for i, verdict := range []report.Verdict{c.index, c.first, c.second} {
			r.Files[i] = withVerdict(r.Files[i], verdict)
		}
		if v := (*sitesOf(r)[0].Verdicts)[report.Google]; v.Status != c.status || v.Usable != c.usable || v.Usable+v.Lost != c.judged {
			t.Errorf("%s: %s, %d of %d", name, v.Status, v.Usable, v.Usable+v.Lost)
		}
	}
}

func TestVerdictsGiveTheirReasons(t *testing.T) {
	file := fileOf("s.xml", 52_310)
	file.Verdicts[report.Yandex] = report.Verdict{
		Status: report.Rejected, Rule: catalogue.TooManyURLs.ID, Stop: &report.Stop{Reason: report.TooManyErrors, Line: 604, Hidden: 52_211},
	}
	has(t, textOf(t, reportOf("s.xml", file)), "Protocol, Google, Bing   accepted", "Yandex", "rejected", title(catalogue.TooManyURLs),
		"Yandex: Stops at line 604 after 100 errors, and would not report 52,211 later errors")

	r := shardedReport(2)
	r.Files[0] = withVerdict(r.Files[0], report.Verdict{Status: report.Rejected, Rule: catalogue.SitemapBlocked.ID})
	has(t, textOf(t, r), "sitemap.xml is rejected: "+title(catalogue.SitemapBlocked), "2 files are never read")
}

func TestFilesAreNamedFromTheirCommonDirectory(t *testing.T) {
	for want, sources := range map[string][]string{
		"en/s.xml":          {shop + "/maps/en/s.xml", shop + "/maps/es/s.xml"},
		"s.xml?in=a/b":      {shop + "/s.xml?in=a/b", shop + "/s.xml?in=a/c"},
		"feed/":             {shop + "/feed/", shop + "/feed/2"},
		shop + "/s.xml":     {shop + "/s.xml", "https://cdn.example/s.xml"},
		`public\shop\s.xml`: {`public\shop\s.xml`, "-"},
	} {
		s := sitesOf(reportOf(shop, fileOf(sources[0], 1), fileOf(sources[1], 1)))[0]
		if got := s.nameOf(s.sitemaps[0]); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func withTargetVerdict(r *report.Report, verdict report.TargetVerdict) *report.Report {
	verdicts := report.TargetVerdicts{}
	for _, engine := range r.Engines {
		verdicts[engine] = verdict
	}
	r.Targets[0].Verdicts = &verdicts
	return r
}

func TestTheTargetsOwnVerdictIsShownAndNothingIsClaimedOfTheRest(t *testing.T) {
	hidden := withTargetVerdict(reportOf(shop, fileOf(shop+"/s.xml", 9)), report.TargetVerdict{Status: report.Rejected, Lost: 9, Rule: catalogue.SiteNoindex.ID})

	sampled := reportOf(shop, withVerdict(fileOf(shop+"/s.xml", 263, findingOf(catalogue.PageNoindex, "Noindex")), report.Verdict{Status: report.Partial, Usable: 253, Rule: catalogue.PageNoindex.ID}))
	sampled.Targets[0].Pages = &report.Pages{Listed: 263, Checked: 10, Failed: 10}
	withTargetVerdict(sampled, report.TargetVerdict{Status: report.Partial, Lost: 10, Rule: catalogue.PageNoindex.ID})

	unread := withVerdict(report.File{Source: shop + "/b.xml"}, report.Verdict{Status: report.Rejected, Rule: catalogue.HTTPStatus.ID})
	broken := withTargetVerdict(reportOf(shop, fileOf(shop+"/a.xml", 4), unread), report.TargetVerdict{Status: report.Partial, Usable: 4})

	for _, format := range []Format{Text, HTML} {
		has(t, written(t, hidden, format, Options{}), "Urgent", "rejected", title(catalogue.SiteNoindex))
		has(t, written(t, sampled, format, Options{}), "10 of 10 sampled pages fail", "10 URLs are lost; the rest is not known")
		lacks(t, written(t, sampled, format, Options{}), "253", "263 URLs usable")
		has(t, written(t, broken, format, Options{}), "4 URLs are usable; the rest is not known", "b.xml is rejected")
		lacks(t, written(t, broken, format, Options{}), "4 of 4")
	}
}

func TestTheOverviewCountsAsTheReportDoes(t *testing.T) {
	got := OverviewOf(shardedReport(5))
	if got.Errors != 1 || got.Warnings != 0 || got.Level != report.ConclusionAttention || got.Verdicts[report.Bing] != report.Partial {
		t.Errorf("got %+v", got)
	}
}
