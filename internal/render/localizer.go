package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// localizer puts the parts of a report into words, in one language. Each format
// escapes the phrases that it takes from here.
type localizer struct{ words.Lang }

// title is a rule's title, or its id if the report came from a later release.
func (l localizer) title(id string) string {
	if rule, ok := catalogue.Lookup(id); ok {
		return rule.Title().In(l.Lang)
	}
	return id
}

// why says what a rule's fault costs, or nothing if the report came from a later release.
func (l localizer) why(id string) string {
	if rule, ok := catalogue.Lookup(id); ok {
		return rule.Why().In(l.Lang)
	}
	return ""
}

func (l localizer) severity(s report.Severity) string { return l.Say("report.severity." + string(s)) }
func (l localizer) status(s report.Status) string     { return l.Say("report.status." + string(s)) }
func (l localizer) engine(e report.Engine) string     { return l.Say("report.engine." + string(e)) }
func (l localizer) owner(o report.Owner) string       { return l.Say("report.owner." + string(o)) }

// headline says what is wrong in all the files of an issue.
func (l localizer) headline(i *issue) string {
	switch {
	case len(i.perFile) == 1:
		return i.readable(i.Message)
	case i.sharedMessage != "":
		return i.readable(i.sharedMessage)
	}
	return l.title(i.Rule)
}

// spread says in how many files an issue is, if there are several.
func (l localizer) spread(i *issue) string {
	if len(i.perFile) == 1 {
		return ""
	}
	return l.Say("report.in-files", words.Number("files", len(i.perFile)))
}

// affectedEngines says which of the chosen engines a finding applies to, and at what
// severity. It is empty if they all treat it alike.
func (l localizer) affectedEngines(f *report.Finding, chosen []report.Engine) string {
	enginesAt := map[report.Severity][]string{}
	unaffected := 0
	for _, engine := range chosen {
		switch level := f.Engines[engine]; {
		case level == "":
			if engine != report.Protocol || len(f.Engines) == 1 {
				unaffected++
			}
		case engine == report.Protocol:
			enginesAt[level] = append(enginesAt[level], l.Say("report.the-protocol"))
		default:
			enginesAt[level] = append(enginesAt[level], l.engine(engine))
		}
	}
	if len(enginesAt) == 1 && unaffected > 0 {
		return l.Say("report.only", words.Text("engines", l.List(enginesAt[f.Severity])))
	}
	var parts []string
	// If most engines give the finding's own severity, only the others are named.
	mostAgree := unaffected == 0 && 2*len(enginesAt[f.Severity]) > len(f.Engines)
	for _, level := range []report.Severity{report.Error, report.Warning, report.Note} {
		if len(enginesAt[level]) > 0 && (level != f.Severity || !mostAgree) {
			parts = append(parts, l.Say("report.level-for",
				words.Text("level", l.severity(level)), words.Text("engines", l.List(enginesAt[level]))))
		}
	}
	return strings.Join(parts, ", ")
}

// contents gives the number of a site's files and URLs, and their size.
func (l localizer) contents(s *site) string {
	switch len(s.sitemaps) {
	case 0:
		return l.Say("report.no-sitemap")
	case 1:
		return l.fileContents(s.sitemaps[0])
	}
	var bytes int64
	for _, file := range s.sitemaps {
		bytes += file.Bytes
	}
	return joinNonEmpty(", ", l.Say("report.files", words.Count(len(s.sitemaps))),
		l.Say("report.urls", words.Count(s.Summary.URLs)), l.Size(bytes))
}

func (l localizer) fileContents(file *report.File) string {
	switch {
	case file.Format != report.UnknownFormat:
		return joinNonEmpty(", ", l.format(file.Format), l.entries(file), l.Size(file.Bytes))
	case file.Bytes > 0:
		return l.format(file.Format) + ", " + l.Size(file.Bytes)
	}
	return l.Say("report.nothing-read")
}

func (l localizer) format(f report.Format) string { return l.Say("report.format." + string(f)) }

func (l localizer) entries(file *report.File) string {
	if file.Format == report.Index {
		return l.Say("report.sitemaps", words.Count(file.Entries))
	}
	return l.Say("report.urls", words.Count(file.Entries))
}

// counts puts issue counts into words. A run that did not read everything is never called clean.
func (l localizer) counts(counts issueCounts, complete bool) string {
	var parts []string
	add := func(key string, n int) {
		if n > 0 {
			parts = append(parts, l.Say(key, words.Count(n)))
		}
	}
	add("report.errors", counts.errors)
	add("report.warnings", counts.warnings)
	switch {
	case len(parts) > 0:
	case counts.known > 0:
		parts = append(parts, l.Say("report.nothing-new"))
	case complete:
		parts = append(parts, l.Say("report.clean"))
	default:
		parts = append(parts, l.Say("report.clean-so-far"))
	}
	add("report.known-count", counts.known)
	add("report.notes", counts.notes)
	return strings.Join(parts, ", ")
}

// result gives a site's issue counts, and says so if the run was incomplete.
func (l localizer) result(s *site) string {
	result := l.counts(countIssues(s.issues), isComplete(s.Summary))
	if !isComplete(s.Summary) && len(s.sitemaps) > 0 {
		return l.Say("report.incomplete-result", words.Text("result", result))
	}
	return result
}

func isComplete(s report.Summary) bool { return s.Complete && !s.Interrupted }

// position is "line:column", or nothing for an example with no place in the file.
func position(e report.Example) string {
	switch {
	case e.Line == 0:
		return ""
	case e.Column == 0:
		return strconv.Itoa(e.Line)
	}
	return strconv.Itoa(e.Line) + ":" + strconv.Itoa(e.Column)
}

// pageIfNotShown returns the URL of the example's page, or nothing if the example's
// value or shown already has it.
func pageIfNotShown(e report.Example, shown string) string {
	if e.Page == e.Value || strings.Contains(shown, e.Page) {
		return ""
	}
	return e.Page
}

// nonEmpty drops the empty phrases.
func nonEmpty(phrases ...string) []string {
	return slices.DeleteFunc(phrases, func(s string) bool { return s == "" })
}

func joinNonEmpty(separator string, phrases ...string) string {
	return strings.Join(nonEmpty(phrases...), separator)
}
