package conclusion

import (
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// critical is empty unless an engine loses the whole site, or over half of its URLs.
func (s *subject) critical() string {
	losesAll := func(v report.TargetVerdict) bool {
		return v.Status == report.Rejected || v.Lost > 0 && v.Lost >= s.Summary.URLs && s.Summary.Complete
	}
	if engines := s.enginesWhere(losesAll); len(engines) > 0 {
		return s.wholeLoss(engines)
	}
	if lost, engines := s.worstLoss(); 2*lost > s.Summary.URLs {
		return s.partialLoss(lost, engines, "conclusion.consequence")
	}
	// If nearly all of a sample fails, the whole site is probably lost.
	const leastFailed = 5
	if s.isSample() && s.Pages.Failed >= leastFailed && 10*s.Pages.Failed >= 9*s.Pages.Checked {
		return s.sampleFailure()
	}
	return ""
}

func (s *subject) sampleFailure() string {
	return s.Say("conclusion.sample-fails", words.Count(s.Pages.Failed), words.Number("checked", s.Pages.Checked))
}

// wholeLoss says that the engines lose the whole site. It prefers the text
// "conclusion.lost-by.RULE.CAUSE" or "conclusion.lost-by.RULE.any", if one exists.
func (s *subject) wholeLoss(engines []report.Engine) string {
	if s.isLocked() {
		return s.Say("conclusion.locked")
	}
	if blocked := s.occurrences(catalogue.URLBlocked); blocked > 0 && blocked >= s.Summary.URLs {
		return s.sayOf(engines, "conclusion.closed")
	}
	verdict := s.verdicts[engines[0]]
	if f := s.find(func(f *report.Finding) bool { return f.Rule == verdict.Rule }); f != nil {
		for _, name := range []string{f.Cause, "any"} {
			if key := "conclusion.lost-by." + f.Rule + "." + name; words.Has(key) {
				return s.sayOf(engines, key)
			}
		}
	}
	switch {
	case s.sparesGoogle():
		return s.sayOf(s.unharmed(), "conclusion.spared") + " " + s.sayOf(engines, "conclusion.others-lose-all")
	case catalogue.Of(verdict.Rule).Cost == catalogue.CostsFile:
		return s.sayOf(engines, "conclusion.cannot-read") + " " + s.Say("conclusion.consequence")
	}
	return s.sayOf(engines, "conclusion.loses-all") + " " + s.Say("conclusion.consequence")
}

// partialLoss says how many pages the engines lose, and then the sentence under thenKey.
// If Google loses nothing it says that first, because most owners care only about Google.
func (s *subject) partialLoss(lost int, engines []report.Engine, thenKey string) string {
	counts := []words.Arg{words.Number("lost", lost), words.Number("total", s.Summary.URLs)}
	if s.sparesGoogle() {
		return s.sayOf(s.unharmed(), "conclusion.spared") + " " + s.sayOf(engines, "conclusion.others-lose", counts...)
	}
	return s.sayOf(engines, "conclusion.loses", counts...) + " " + s.Say(thenKey)
}

// unknown is empty unless this tool could not tell.
func (s *subject) unknown() string {
	undecided := s.countFiles(func(_ *report.File, v report.Verdict) bool { return v.Status == report.Unknown })
	isUndecided := len(s.enginesWhere(func(v report.TargetVerdict) bool { return v.Status == report.Unknown })) > 0
	switch {
	case s.Summary.Interrupted:
		return s.Say("conclusion.interrupted")
	case undecided > 0 && s.Summary.URLs > 0:
		return s.Say("conclusion.files-unknown", words.Count(undecided), words.Number("total", s.Summary.Files))
	case undecided > 0, isUndecided && s.Summary.Files == 0:
		return s.Say("conclusion.refused")
	case s.Pages != nil && 2*s.unverified("all-alike") > s.Pages.Checked:
		return s.Say("conclusion.all-alike")
	case s.Pages != nil && 2*s.occurrences(catalogue.PageUnverified) > s.Pages.Checked:
		return s.Say("conclusion.pages-unknown")
	case !s.hasFaults() && (isUndecided || !s.Summary.Complete):
		return s.Say("conclusion.not-all-read")
	}
	return ""
}

// unverified counts the pages that could not be verified for this cause, which may be only a note.
func (s *subject) unverified(cause string) int {
	count := 0
	for _, file := range s.files {
		for _, f := range file.Findings {
			if f.Rule == catalogue.PageUnverified.ID && f.Cause == cause {
				count += f.Count
			}
		}
	}
	return count
}

// occurrences counts the occurrences of a rule in the sitemaps.
func (s *subject) occurrences(rule *catalogue.Rule) int {
	count := 0
	for _, file := range s.files {
		for _, f := range file.Findings {
			if f.Rule == rule.ID && file.Format != report.Robots {
				count += f.Count
			}
		}
	}
	return count
}

// attention describes the most severe fault of a site that is mostly usable, as far as is known.
func (s *subject) attention() string {
	lost, engines := s.worstLoss()
	unread := s.countFiles(func(file *report.File, v report.Verdict) bool { return !file.Complete && v.Status == report.Rejected })
	pausesCrawl := s.find(func(f *report.Finding) bool {
		return f.Rule == catalogue.RobotsUnreachable.ID && f.Severity == report.Error
	})
	switch {
	case pausesCrawl != nil:
		return s.Say("conclusion.robots-down")
	case s.isSample() && s.Pages.Failed > 0:
		return s.sampleFailure()
	case unread > 0:
		return s.Say("conclusion.files-lost", words.Count(unread), words.Number("total", s.Summary.Files))
	case lost > 0 && s.unverified("home") > 0:
		return s.partialLoss(lost, engines, "conclusion.home-too")
	case lost > 0 && s.isMinorLoss(lost):
		return s.partialLoss(lost, engines, "conclusion.minor")
	case lost > 0:
		return s.partialLoss(lost, engines, "conclusion.correct-soon")
	case s.unverified("home") > 0:
		return s.Say("conclusion.faults") + " " + s.Say("conclusion.home-too")
	}
	return s.Say("conclusion.faults")
}

// isMinorLoss reports whether at most a twentieth of the site is lost. A loss is never minor if it is a
// whole file, if the server is failing, or if other pages could not be verified.
func (s *subject) isMinorLoss(lost int) bool {
	wholeFiles := s.countFiles(func(_ *report.File, v report.Verdict) bool { return v.Status == report.Rejected })
	return 20*lost <= s.Summary.URLs && wholeFiles == 0 && s.occurrences(catalogue.PageFailed)+s.occurrences(catalogue.PageUnverified) == 0
}

func (s *subject) isSample() bool { return IsSample(s.Target) }

// IsSample reports whether an audit left some pages unjudged. Pages that were skipped because they are
// already lost, such as those that robots.txt blocks, do not count as unjudged.
func IsSample(target report.Target) bool {
	if target.Pages == nil || target.Pages.Checked >= target.Pages.Listed {
		return false
	}
	if target.Verdicts != nil {
		for _, v := range *target.Verdicts {
			if v.Status == report.Partial && v.Usable+v.Lost == target.Summary.URLs {
				return false
			}
		}
	}
	return true
}

// ok says that no fault was found, and also what was not checked.
func (s *subject) ok() string {
	if len(s.enginesWhere(func(v report.TargetVerdict) bool { return v.Status != report.Accepted })) > 0 {
		return s.Say("conclusion.only-ignored")
	}
	sound := s.Say("conclusion.sound") + " "
	switch {
	case s.unverified("home") > 0:
		return s.Say("conclusion.home-unread")
	case s.unverified("all-alike") > 0:
		return s.Say("conclusion.some-alike", words.Count(s.unverified("all-alike")))
	case s.Summary.URLs == 0:
		return sound + s.Say("conclusion.only-index")
	case s.lacksAddress():
		return s.Say("conclusion.address-unknown")
	case s.Pages == nil:
		return sound + s.Say("conclusion.pages-unchecked")
	case s.isSample():
		return sound + s.Say("conclusion.sample-sound", words.Number("checked", s.Pages.Checked), words.Number("total", s.Pages.Listed))
	}
	return sound + s.Say("conclusion.pages-sound")
}
