// Package conclusion says, in words for a site's owner, whether a checked target needs action.
package conclusion

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Of draws the conclusion from a target's verdicts and files. It ignores the
// baseline, because an old fault costs as many pages as a new one.
func Of(target report.Target, files []report.File, lang words.Lang) *report.Conclusion {
	s := newSubject(target, files, lang)
	if text := s.critical(); text != "" {
		return &report.Conclusion{Level: report.ConclusionCritical, Text: text}
	}
	if text := s.unknown(); text != "" {
		return &report.Conclusion{Level: report.ConclusionUnknown, Text: text}
	}
	if s.hasFaults() {
		return &report.Conclusion{Level: report.ConclusionAttention, Text: s.attention()}
	}
	return &report.Conclusion{Level: report.ConclusionOK, Text: s.ok()}
}

// SearchEngines returns the chosen engines without the protocol, which is no
// search engine. It keeps the protocol if that was chosen alone.
func SearchEngines(chosen []report.Engine) []report.Engine {
	if len(chosen) == 1 {
		return chosen
	}
	return slices.DeleteFunc(slices.Clone(chosen), func(e report.Engine) bool { return e == report.Protocol })
}

// subject is the target that a conclusion is about.
type subject struct {
	words.Lang
	report.Target
	files    []report.File
	verdicts report.TargetVerdicts
	engines  []report.Engine
}

func newSubject(target report.Target, files []report.File, lang words.Lang) *subject {
	s := &subject{Lang: lang, Target: target, files: files}
	if target.Verdicts != nil {
		s.verdicts = *target.Verdicts
	}
	// An owner thinks of Google first.
	for _, engine := range []report.Engine{report.Google, report.Bing, report.Yandex, report.Protocol} {
		if _, chosen := s.verdicts[engine]; chosen {
			s.engines = append(s.engines, engine)
		}
	}
	s.engines = SearchEngines(s.engines)
	return s
}

// find returns the first error or warning for which holds is true, or nil.
func (s *subject) find(holds func(*report.Finding) bool) *report.Finding {
	for _, file := range s.files {
		for i := range file.Findings {
			if f := &file.Findings[i]; f.Severity != report.Note && holds(f) {
				return f
			}
		}
	}
	return nil
}

func (s *subject) hasFaults() bool { return s.find(func(*report.Finding) bool { return true }) != nil }

func (s *subject) lacksAddress() bool {
	return slices.ContainsFunc(s.files, func(file report.File) bool {
		return slices.ContainsFunc(file.Findings, func(f report.Finding) bool { return f.Rule == catalogue.LocationUnknown.ID })
	})
}

func (s *subject) isLocked() bool {
	return s.find(func(f *report.Finding) bool {
		// One listed page that asks for a password does not show that the site is locked.
		rule := catalogue.Of(f.Rule)
		return !rule.NeedsPages() && rule.TopicOf(catalogue.Cause(f.Cause)) == catalogue.TopicPassword
	}) != nil
}

// enginesWhere lists the engines whose verdict satisfies holds.
func (s *subject) enginesWhere(holds func(report.TargetVerdict) bool) []report.Engine {
	return slices.DeleteFunc(slices.Clone(s.engines), func(e report.Engine) bool { return !holds(s.verdicts[e]) })
}

// worstLoss is the most URLs that some engine loses, and the engines that lose so many.
func (s *subject) worstLoss() (int, []report.Engine) {
	most := 0
	for _, engine := range s.engines {
		most = max(most, s.verdicts[engine].Lost)
	}
	return most, s.enginesWhere(func(v report.TargetVerdict) bool { return v.Lost == most })
}

// sayOf says a sentence whose subject is the engines, in the plural if there are several.
func (s *subject) sayOf(engines []report.Engine, key string, args ...words.Arg) string {
	names := make([]string, len(engines))
	for i, engine := range engines {
		names[i] = s.Say("conclusion.engine." + string(engine))
	}
	return s.Say(key, append(args, words.Text("engines", s.List(names)), words.Count(len(engines)))...)
}

// countFiles counts the sitemaps on which some engine's verdict satisfies holds.
func (s *subject) countFiles(holds func(*report.File, report.Verdict) bool) int {
	count := 0
	for i := range s.files {
		file := &s.files[i]
		if slices.ContainsFunc(s.engines, func(e report.Engine) bool { return holds(file, file.Verdicts[e]) }) {
			count++
		}
	}
	return count
}

// HasDoubtfulPages reports whether the home page is broken or many pages look alike. Those are only
// notes, so the level may be ok, but a reader must not take the site to be in order.
func HasDoubtfulPages(files []report.File) bool {
	s := &subject{files: files}
	return s.unverified("home")+s.unverified("all-alike") > 0
}
