package render

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// maxReasons is how many groups of files a site's verdict explains.
const maxReasons = 4

// siteVerdict combines one engine's verdicts on all the files of a site.
type siteVerdict struct {
	engine report.Engine
	status report.Status
	// usable is how many page URLs the engine can use, out of total. The total leaves
	// out reachable files whose status is unknown.
	usable, total int
	notAccepted   []*verdictGroup
	// unreachableFiles counts the files that only a rejected index leads to.
	unreachableFiles int
}

// verdictGroup counts the files that are not accepted and have the same status and
// rule. Its verdict is that of the first of them.
type verdictGroup struct {
	first   *report.File
	verdict report.Verdict
	files   int
}

// verdicts returns a siteVerdict for each engine that judged a file.
func (s *site) verdicts() []siteVerdict {
	var all []siteVerdict
	for _, engine := range s.engines {
		if v, ok := siteVerdictOf(engine, s.sitemaps); ok {
			all = append(all, v)
		}
	}
	return all
}

func siteVerdictOf(engine report.Engine, files []*report.File) (siteVerdict, bool) {
	v := siteVerdict{engine: engine}
	statuses := map[report.Status]bool{}
	// The engine never learns of the children of an index that is rejected or unreachable.
	hidesChildren := map[string]bool{}
	for _, file := range files {
		verdict, ok := file.Verdicts[engine]
		if !ok {
			continue
		}
		unreachable := hidesChildren[file.Parent]
		if file.Format == report.Index {
			hidesChildren[file.Source] = unreachable || verdict.Status == report.Rejected
		} else {
			v.countURLs(file, verdict, unreachable)
		}
		if unreachable {
			v.unreachableFiles++
			continue
		}
		// An accepted index does not count, so that a site whose children are all rejected is rejected.
		if file.Format != report.Index || verdict.Status != report.Accepted {
			statuses[verdict.Status] = true
		}
		v.status = report.Accepted
		if verdict.Status != report.Accepted {
			v.addNotAccepted(file, verdict)
		}
	}
	if v.status == "" {
		return v, false
	}
	v.status = combinedStatus(statuses)
	slices.SortStableFunc(v.notAccepted, func(a, b *verdictGroup) int {
		return findings.TrueFirst(a.verdict.Status == report.Rejected, b.verdict.Status == report.Rejected)
	})
	return v, true
}

func (v *siteVerdict) countURLs(file *report.File, verdict report.Verdict, unreachable bool) {
	if unreachable || verdict.Status != report.Unknown {
		v.total += file.Entries
	}
	if !unreachable {
		v.usable += verdict.Usable
	}
}

func (v *siteVerdict) addNotAccepted(file *report.File, verdict report.Verdict) {
	for _, group := range v.notAccepted {
		if group.verdict.Status == verdict.Status && group.verdict.Rule == verdict.Rule {
			group.files++
			return
		}
	}
	v.notAccepted = append(v.notAccepted, &verdictGroup{first: file, verdict: verdict, files: 1})
}

// combinedStatus returns the status of a site whose files have the given statuses.
func combinedStatus(statuses map[report.Status]bool) report.Status {
	if len(statuses) == 1 {
		for status := range statuses {
			return status
		}
	}
	switch {
	case statuses[report.Rejected] || statuses[report.Stopped] || statuses[report.Partial]:
		return report.Partial
	case statuses[report.Unknown]:
		return report.Unknown
	}
	return report.Accepted
}

// usableShare says how many URLs are usable. It is empty if all or none are, since
// the status says that.
func (l localizer) usableShare(v siteVerdict) string {
	if v.usable == 0 || v.usable == v.total {
		return ""
	}
	return l.Say("report.usable", words.Number("usable", v.usable), words.Count(v.total))
}

// reasons says why files are not accepted. It names them only if the site has several.
func (l localizer) reasons(s *site, v siteVerdict) []string {
	var lines []string
	omitted := 0
	for i, group := range v.notAccepted {
		if i >= maxReasons {
			omitted += group.files
			continue
		}
		lines = append(lines, l.groupReasons(s, group)...)
	}
	if omitted > 0 {
		lines = append(lines, l.Say("report.other-setbacks", words.Count(omitted)))
	}
	if v.unreachableFiles > 0 {
		lines = append(lines, l.Say("report.cut-off", words.Count(v.unreachableFiles)))
	}
	return lines
}

func (l localizer) groupReasons(s *site, group *verdictGroup) []string {
	reason, stop := l.title(group.verdict.Rule), l.stopReason(group.verdict.Stop)
	if reason == "" && group.verdict.Status == report.Unknown {
		reason = l.Say("report.not-read")
	}
	if len(s.sitemaps) == 1 {
		return nonEmpty(reason, stop)
	}
	name := words.Text("file", s.nameOf(group.first))
	if stop != "" && group.files > 1 {
		stop = l.Say("report.stop-in", words.Text("stop", stop), name)
	}
	subject := l.Say("report.files-with."+string(group.verdict.Status), words.Count(group.files), name)
	return []string{joinNonEmpty(". ", joinNonEmpty(": ", subject, reason), stop)}
}

func (l localizer) stopReason(stop *report.Stop) string {
	if stop == nil {
		return ""
	}
	where := l.Say("report.stop."+string(stop.Reason), words.Number("line", stop.Line))
	if stop.Hidden == 0 {
		return where
	}
	return l.Say("report.hidden", words.Text("stop", where), words.Count(stop.Hidden))
}
