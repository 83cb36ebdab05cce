package conclusion

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// LosersBesideGoogle lists the engines that do not accept a target in which Google loses
// nothing. It is empty if Google loses something too, or was not among the chosen engines.
func LosersBesideGoogle(target report.Target, files []report.File) []report.Engine {
	s := newSubject(target, files, words.English)
	if !s.sparesGoogle() {
		return nil
	}
	return s.enginesWhere(func(v report.TargetVerdict) bool { return v.Status != report.Accepted })
}

// sparesGoogle requires that nothing is left open: a sample may have missed Google's
// losses, and pages that could not be seen may have some.
func (s *subject) sparesGoogle() bool {
	isSampleFailing := s.isSample() && s.Pages.Failed > 0
	return slices.Contains(s.unharmed(), report.Google) && !isSampleFailing && !HasDoubtfulPages(s.files) && s.unknown() == ""
}

// unharmed lists the engines that accept the whole target. Some errors, such as a
// robots.txt that fails, harm an engine without changing its verdict.
func (s *subject) unharmed() []report.Engine {
	accepting := s.enginesWhere(func(v report.TargetVerdict) bool { return v.Status == report.Accepted })
	return slices.DeleteFunc(accepting, func(engine report.Engine) bool {
		return s.find(func(f *report.Finding) bool { return f.Owner == report.Server && f.Engines[engine] == report.Error }) != nil
	})
}
