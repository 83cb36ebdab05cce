package render

import (
	"cmp"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/report"
)

const (
	defaultMaxExamples = 5
	// filesInFull is how many files of an issue may show all their examples. If the issue
	// has more files, the same total of examples is divided among them.
	filesInFull = 5
	// maxAdvice bounds the different remedies of one kind that an issue shows.
	maxAdvice = 3
)

// issue is one fault of a site: a finding of the same kind from each file that has it.
type issue struct {
	// Finding is the finding of the first file.
	*report.Finding
	perFile []fileFinding
	// total counts the occurrences in all files.
	total int
	// sharedMessage speaks of all the files. It is empty if no one sentence does.
	sharedMessage string
	cost          cost
}

// fileFinding is a finding with the file that has it.
type fileFinding struct {
	file    *report.File
	finding *report.Finding
}

// issuesOf groups the findings of a site's files. Those that the baseline holds are an issue of their own.
func issuesOf(files []report.File) []*issue {
	type key struct {
		findings.Kind
		known bool
	}
	var issues []*issue
	byKey := map[key]*issue{}
	for i := range files {
		for j := range files[i].Findings {
			finding := &files[i].Findings[j]
			k := key{findings.KindOf(finding), finding.Known}
			if byKey[k] == nil {
				byKey[k] = &issue{Finding: finding}
				issues = append(issues, byKey[k])
			}
			byKey[k].perFile = append(byKey[k].perFile, fileFinding{&files[i], finding})
			byKey[k].total += finding.Count
		}
	}
	for k, i := range byKey {
		// The shared message counts the known findings together with the new ones.
		if byKey[key{k.Kind, !k.known}] == nil {
			i.sharedMessage = i.SharedMessage
		}
	}
	return issues
}

// concernsSite reports whether the issue is about the whole site, and not about the
// file that it is listed under.
func (i *issue) concernsSite() bool { return catalogue.Of(i.Rule).OfSite }

// costsEngine reports whether the issue may lose pages for an engine. Some
// faults of pages do that although they are only warnings.
func (i *issue) costsEngine(engine report.Engine) bool {
	level := i.Engines[engine]
	return level == report.Error || level != "" && catalogue.Of(i.Rule).LosesPage(catalogue.Cause(i.Cause), level)
}

// placeOf names where the issue is, for one of its files. An issue of the whole site is at the target.
func (i *issue) placeOf(file *report.File) string {
	if i.concernsSite() {
		return file.Target
	}
	return readableSource(file)
}

// needsChange is false for a note that only informs. That includes a note of a rule that is usually a
// warning or an error, because such a note says that the fault is harmless in this case.
func (i *issue) needsChange() bool {
	rule := catalogue.Of(i.Rule)
	isLowered := slices.Contains(rule.Levels[:], report.Warning) || slices.Contains(rule.Levels[:], report.Error)
	return i.Severity != report.Note || !rule.NeedsNoChange && !isLowered
}

// advice lists the different remedies of the issue's files, those of a platform first.
func (i *issue) advice() []string {
	var specific, general []string
	add := func(list []string, text string) []string {
		if text == "" || len(list) == maxAdvice || slices.Contains(list, text) {
			return list
		}
		return append(list, text)
	}
	for _, found := range i.perFile {
		specific = add(specific, found.finding.PlatformHelp)
		general = add(general, found.finding.Help)
	}
	if i.sharedMessage != "" {
		general = general[:min(1, len(general))]
	}
	return append(specific, general...)
}

// fileEvidence is what people are shown of an issue in one file.
type fileEvidence struct {
	file *report.File
	// message is the file's own, if the issue's headline does not say it.
	message  string
	examples []report.Example
	// omitted counts the occurrences beyond the examples.
	omitted int
}

// evidence takes examples from each file. The more files there are, the fewer come from each, and the
// files that show no example are returned separately. See [Options.MaxExamples].
func (i *issue) evidence(maxExamples int) (shown []fileEvidence, others []fileFinding) {
	files, perFile := len(i.perFile), i.total
	if maxExamples >= 0 && files > filesInFull {
		budget := filesInFull * min(cmp.Or(maxExamples, defaultMaxExamples), i.total)
		files = min(files, budget)
		perFile = budget / files
	}
	for _, found := range i.perFile[:files] {
		e := fileEvidence{file: found.file}
		if len(i.perFile) > 1 && i.sharedMessage == "" {
			e.message = i.readable(found.finding.Message)
		}
		for _, example := range found.finding.Examples[:min(perFile, len(found.finding.Examples))] {
			e.examples = append(e.examples, i.readableExample(example))
		}
		if len(e.examples) > 0 {
			e.omitted = found.finding.Count - len(e.examples)
		}
		shown = append(shown, e)
	}
	return shown, i.perFile[files:]
}

// readable decodes percent-encoded letters, unless the fault is that they are not encoded.
func (i *issue) readable(text string) string {
	if i.Rule == catalogue.URLNotASCII.ID {
		return text
	}
	return safetext.Readable(text)
}

func (i *issue) readableExample(e report.Example) report.Example {
	e.Value = i.readable(e.Value)
	e.Page = i.readable(e.Page)
	e.Note = i.readable(e.Note)
	if x := e.Excerpt; x != nil {
		e.Excerpt = &report.Excerpt{Before: i.readable(x.Before), Fault: i.readable(x.Fault), After: i.readable(x.After)}
	}
	return e
}
