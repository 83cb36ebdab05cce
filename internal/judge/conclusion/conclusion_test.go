package conclusion_test

import (
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/conclusion"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// scene is a sound site of 100 URLs in two files, for a case to spoil.
type scene struct {
	report.Target
	files []report.File
}

func newScene() *scene {
	s := &scene{files: []report.File{{Complete: true}, {Complete: true}}}
	s.Summary = report.Summary{Complete: true, Files: 2, URLs: 100}
	s.Verdicts = &report.TargetVerdicts{}
	s.judge(report.TargetVerdict{Status: report.Accepted, Usable: 100}, catalogue.Engines[:]...)
	return s
}

func (s *scene) judge(verdict report.TargetVerdict, engines ...report.Engine) {
	for _, engine := range engines {
		(*s.Verdicts)[engine] = verdict
	}
}

func (s *scene) find(rule *catalogue.Rule, cause string, severity report.Severity, count int) {
	s.files[0].Findings = append(s.files[0].Findings, report.Finding{Rule: rule.ID, Cause: cause, Severity: severity, Count: count})
}

func (s *scene) lose(rule *catalogue.Rule, lost int, engines ...report.Engine) {
	verdict := report.TargetVerdict{Status: report.Partial, Usable: 100 - lost, Lost: lost, Rule: rule.ID}
	if lost == 100 {
		verdict.Status = report.Rejected
	}
	if engines == nil {
		engines = catalogue.Engines[:]
	}
	s.judge(verdict, engines...)
	s.find(rule, "any", report.Error, lost)
}

func (s *scene) leaveUnread(status report.Status) {
	s.Summary.Complete = false
	s.files[1] = report.File{Verdicts: map[report.Engine]report.Verdict{report.Google: {Status: status}}}
	s.find(catalogue.HTTPStatus, "any", report.Warning, 1)
}

func TestConclusion(t *testing.T) {
	const critical, unknown, attention, ok = report.ConclusionCritical, report.ConclusionUnknown, report.ConclusionAttention, report.ConclusionOK
	for _, c := range []struct {
		level report.ConclusionLevel
		says  string
		spoil func(*scene)
	}{
		{ok, "pages that it lists were not checked", func(s *scene) { s.find(catalogue.TagOrder, "order", report.Note, 9) }},
		{ok, "checked 10 of its 100", func(s *scene) { s.Pages = &report.Pages{Listed: 100, Checked: 10} }},
		{attention, "faults that should be corrected", func(s *scene) { s.find(catalogue.URLDuplicate, "repeated", report.Warning, 90) }},
		{attention, "not an emergency", func(s *scene) { s.lose(catalogue.PageMissing, 5) }},
		{attention, "correct it soon", func(s *scene) { s.lose(catalogue.PageMissing, 6) }},
		{attention, "correct it soon", func(s *scene) {
			s.lose(catalogue.PageMissing, 1)
			s.find(catalogue.PageUnverified, "password", report.Warning, 30)
		}},
		{attention, "also could not see the site's real home page", func(s *scene) {
			s.lose(catalogue.URLOutsideLocation, 1, report.Yandex)
			s.find(catalogue.PageUnverified, "home", report.Note, 1)
		}},
		{attention, "correct it soon", func(s *scene) { s.lose(catalogue.PageFailed, 1) }},
		{attention, "cannot use 3 of the 100", func(s *scene) {
			s.Pages = &report.Pages{Listed: 100, Checked: 99, Failed: 2}
			s.lose(catalogue.URLBlocked, 3)
		}},
		{attention, "cannot use 50 of the 100", func(s *scene) { s.lose(catalogue.URLInvalid, 50) }},
		{attention, "faults that should be corrected", func(s *scene) { s.lose(catalogue.URLInvalid, 100, report.Protocol) }},
		{attention, "cannot read 1 of the site's 2", func(s *scene) { s.leaveUnread(report.Rejected) }},
		{attention, "Google stops visiting", func(s *scene) { s.find(catalogue.RobotsUnreachable, "server-error", report.Error, 1) }},
		{ok, "could not see the site's real home page", func(s *scene) { s.find(catalogue.PageUnverified, "home", report.Note, 1) }},
		{unknown, "show the same content", func(s *scene) {
			s.Pages = &report.Pages{Listed: 100, Checked: 100}
			s.find(catalogue.PageUnverified, "all-alike", report.Note, 51)
		}},
		{ok, "9 of its pages show the same content", func(s *scene) {
			s.Pages = &report.Pages{Listed: 100, Checked: 100}
			s.find(catalogue.PageUnverified, "all-alike", report.Note, 9)
		}},
		{critical, "6 of 6 sampled pages fail", func(s *scene) {
			s.Pages = &report.Pages{Listed: 100, Checked: 6, Failed: 6}
			s.lose(catalogue.PageFailed, 6)
			s.judge(report.TargetVerdict{Status: report.Partial, Lost: 6}, catalogue.Engines[:]...)
		}},
		{attention, "6 of 10 sampled pages fail", func(s *scene) {
			s.Pages = &report.Pages{Listed: 100, Checked: 10, Failed: 6}
			s.lose(catalogue.PageNoindex, 6)
			s.judge(report.TargetVerdict{Status: report.Partial, Usable: 4, Lost: 6}, catalogue.Engines[:]...)
		}},
		{critical, "10 of 10 sampled pages fail", func(s *scene) {
			s.Pages = &report.Pages{Listed: 100, Checked: 10, Failed: 10}
			s.lose(catalogue.PageNoindex, 10)
			s.judge(report.TargetVerdict{Status: report.Partial, Lost: 10}, catalogue.Engines[:]...)
		}},
		{critical, "Google, Bing and Yandex cannot use 51 of the 100", func(s *scene) { s.lose(catalogue.URLInvalid, 51) }},
		{critical, "Google and Bing can use the sitemap. Yandex cannot", func(s *scene) { s.lose(catalogue.SitemapRedirects, 100, report.Yandex) }},
		{critical, "Google can use the sitemap. Bing and Yandex cannot use 60", func(s *scene) {
			s.lose(catalogue.URLOutsideLocation, 60, report.Bing, report.Yandex)
		}},
		{attention, "Google and Bing can use the sitemap. Yandex cannot use 40", func(s *scene) { s.lose(catalogue.URLOutsideLocation, 40, report.Yandex) }},
		// Google is not called safe while it loses pages too, or has stopped visiting.
		{critical, "Yandex cannot use 60 of the 100 pages in this site's sitemap. Until", func(s *scene) {
			s.lose(catalogue.URLInvalid, 45)
			s.lose(catalogue.URLOutsideLocation, 60, report.Yandex)
		}},
		{critical, "Yandex cannot use 60 of the 100 pages in this site's sitemap. Until", func(s *scene) {
			s.lose(catalogue.URLOutsideLocation, 60, report.Yandex)
			s.files[1].Findings = []report.Finding{{Rule: catalogue.RobotsUnreachable.ID, Severity: report.Error, Owner: report.Server,
				Engines: map[report.Engine]report.Severity{report.Google: report.Error}}}
		}},
		{critical, "home page tells", func(s *scene) { s.lose(catalogue.SiteNoindex, 100) }},
		{critical, "blocks the whole site", func(s *scene) { s.lose(catalogue.URLBlocked, 100) }},
		{critical, "locked behind a password", func(s *scene) {
			s.lose(catalogue.HTMLPage, 100)
			s.find(catalogue.HTMLPage, "locked", report.Error, 1)
		}},
		{critical, "cannot use any of the pages", func(s *scene) {
			s.lose(catalogue.PageMissing, 100)
			s.find(catalogue.PageRedirects, "locked", report.Warning, 1)
		}},
		{critical, "cannot use 60", func(s *scene) {
			s.leaveUnread(report.Unknown)
			s.lose(catalogue.URLInvalid, 60)
		}},
		{unknown, "could not read 1 of the site's 2", func(s *scene) {
			s.leaveUnread(report.Unknown)
			s.lose(catalogue.URLInvalid, 5)
		}},
		{unknown, "could not see most of the pages", func(s *scene) {
			s.Pages = &report.Pages{Listed: 100, Checked: 100}
			s.find(catalogue.PageUnverified, "forbidden", report.Warning, 51)
		}},
		{unknown, "did not see everything", func(s *scene) { s.Summary.Complete = false }},
		{unknown, "stopped before its end", func(s *scene) { s.Summary.Interrupted = true }},
	} {
		s := newScene()
		c.spoil(s)
		english, spanish := conclusion.Of(s.Target, s.files, words.English), conclusion.Of(s.Target, s.files, words.Spanish)
		if english.Level != c.level || !strings.Contains(english.Text, c.says) {
			t.Errorf("got %+v, want %s with %q", english, c.level, c.says)
		}
		if spanish.Level != c.level || spanish.Text == english.Text || strings.Contains(spanish.Text, "<no value>") {
			t.Errorf("in Spanish: %+v", spanish)
		}
		if sentences := strings.Count(english.Text, ". ") + 1; sentences > 2 {
			t.Errorf("%d sentences: %s", sentences, english.Text)
		}
	}
}
