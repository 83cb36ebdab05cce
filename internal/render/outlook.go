package render

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// maxReasons bounds the reasons that one outlook gives.
const maxReasons = 4

// outlook is one engine's verdicts on all the files of a site, summed up.
type outlook struct {
	engine report.Engine
	status report.Status
	// usable and judged count page URLs, outside files of unknown status.
	usable, judged int
	setbacks       []*setback
	// cutOff counts the files that only a rejected index leads to.
	cutOff int
}

// setback is the files that share a status other than accepted, and its reason.
type setback struct {
	first   *report.File
	verdict report.Verdict
	files   int
}

// outlooks has one outlook for each engine that gave a verdict.
func (s *site) outlooks() []outlook {
	var all []outlook
	for _, engine := range s.engines {
		if o, ok := outlookOf(engine, s.sitemaps); ok {
			all = append(all, o)
		}
	}
	return all
}

func outlookOf(engine report.Engine, files []*report.File) (outlook, bool) {
	o := outlook{engine: engine}
	statuses := map[report.Status]bool{}
	closed := map[string]bool{} // the indexes whose children the engine never learns of
	for _, file := range files {
		verdict, ok := file.Verdicts[engine]
		if !ok {
			continue
		}
		cutOff := closed[file.Parent]
		if file.Format == report.Index {
			closed[file.Source] = cutOff || verdict.Status == report.Rejected
		} else {
			o.count(file, verdict, cutOff)
		}
		if cutOff {
			o.cutOff++
			continue
		}
		// A sound index is worth only what its children are.
		if file.Format != report.Index || verdict.Status != report.Accepted {
			statuses[verdict.Status] = true
		}
		o.status = report.Accepted
		if verdict.Status != report.Accepted {
			o.addSetback(file, verdict)
		}
	}
	if o.status == "" {
		return o, false
	}
	o.status = overall(statuses)
	slices.SortStableFunc(o.setbacks, func(a, b *setback) int {
		return findings.TrueFirst(a.verdict.Status == report.Rejected, b.verdict.Status == report.Rejected)
	})
	return o, true
}

func (o *outlook) count(file *report.File, verdict report.Verdict, cutOff bool) {
	if cutOff || verdict.Status != report.Unknown {
		o.judged += file.Entries
	}
	if !cutOff {
		o.usable += verdict.Usable
	}
}

func (o *outlook) addSetback(file *report.File, verdict report.Verdict) {
	for _, known := range o.setbacks {
		if known.verdict.Status == verdict.Status && known.verdict.Rule == verdict.Rule {
			known.files++
			return
		}
	}
	o.setbacks = append(o.setbacks, &setback{first: file, verdict: verdict, files: 1})
}

// overall is the one status of files that have these.
func overall(statuses map[report.Status]bool) report.Status {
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

// share says how many URLs are usable, where the status does not say it already.
func (v voice) share(o outlook) string {
	if o.usable == 0 || o.usable == o.judged {
		return ""
	}
	return v.Say("report.usable", words.Number("usable", o.usable), words.Count(o.judged))
}

// reasons explains an outlook. Files are named only where the site has several.
func (v voice) reasons(s *site, o outlook) []string {
	var lines []string
	unsaid := 0
	for i, b := range o.setbacks {
		if i >= maxReasons {
			unsaid += b.files
			continue
		}
		lines = append(lines, v.setback(s, b)...)
	}
	if unsaid > 0 {
		lines = append(lines, v.Say("report.other-setbacks", words.Count(unsaid)))
	}
	if o.cutOff > 0 {
		lines = append(lines, v.Say("report.cut-off", words.Count(o.cutOff)))
	}
	return lines
}

func (v voice) setback(s *site, b *setback) []string {
	reason, stop := v.title(b.verdict.Rule), v.stop(b.verdict.Stop)
	if reason == "" && b.verdict.Status == report.Unknown {
		reason = v.Say("report.not-read")
	}
	if len(s.sitemaps) == 1 {
		return said(reason, stop)
	}
	name := words.Text("file", s.nameOf(b.first))
	if stop != "" && b.files > 1 {
		stop = v.Say("report.stop-in", words.Text("stop", stop), name)
	}
	subject := v.Say("report.files-with."+string(b.verdict.Status), words.Count(b.files), name)
	return []string{joinSaid(". ", joinSaid(": ", subject, reason), stop)}
}

func (v voice) stop(stop *report.Stop) string {
	if stop == nil {
		return ""
	}
	where := v.Say("report.stop."+string(stop.Reason), words.Number("line", stop.Line))
	if stop.Hidden == 0 {
		return where
	}
	return v.Say("report.hidden", words.Text("stop", where), words.Count(stop.Hidden))
}
