package checks

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Finding is one cause of one rule in one file, not yet in any language.
type Finding struct {
	Rule  *catalogue.Rule
	Cause string
	// Count leaves out the occurrences that are ignored.
	Count int

	wording  string
	args     []words.Arg
	levels   catalogue.Levels
	fixable  bool
	examples []Example
	// objectors are the chosen engines with a level, errors those for which it
	// is an error, and engines those that did object to a counted hit.
	objectors, errors, engines catalogue.EngineSet
	// losses counts the entries that it costs each engine.
	losses [len(catalogue.Engines)]int
}

// Example is an occurrence that is kept.
type Example struct {
	report.Example
	note words.Message
}

func newFinding(hit *Hit, chosen catalogue.EngineSet) *Finding {
	f := &Finding{Rule: hit.Rule, Cause: hit.Cause, wording: cmp.Or(hit.Wording, hit.Cause), levels: hit.Rule.Levels,
		fixable: hit.Rule.Fixable && !hit.NoRepair}
	hasErrors := slices.Contains(f.levels[:], report.Error)
	for i, level := range f.levels {
		if level == "" || chosen&(1<<i) == 0 {
			continue
		}
		if hit.Level != "" && (level == report.Error || !hasErrors) {
			f.levels[i] = hit.Level
		}
		f.objectors |= 1 << i
		if f.levels[i] == report.Error {
			f.errors |= 1 << i
		}
	}
	return f
}

func (f *Finding) keep(hit *Hit) *Example {
	f.examples = append(f.examples, Example{Example: report.Example{Line: int(hit.Span.Line), Column: int(hit.Span.Column),
		Value: keepLong(hit.Value), Page: keepLong(hit.Page)}})
	return &f.examples[len(f.examples)-1]
}

// Message says what is wrong. It stands under "finding.RULE.CAUSE", or else "finding.RULE.any".
func (f *Finding) Message() words.Message {
	return f.worded(f.Rule.Title(), f.wording, "any")
}

// Help says what to do next. It stands under "finding.RULE.CAUSE.help" or
// "finding.RULE.help", or else it is the rule's remedy.
func (f *Finding) Help() words.Message {
	return f.worded(f.Rule.Remedy(), f.wording+".help", "help")
}

func (f *Finding) worded(fallback words.Message, names ...string) words.Message {
	for _, name := range names {
		if key := "finding." + f.Rule.ID + "." + name; words.Has(key) {
			value := ""
			if len(f.examples) > 0 {
				value = keepShort(f.examples[0].Value)
			}
			return words.New(key, append([]words.Arg{words.Count(f.Count), words.Text("value", value)}, f.args...)...)
		}
	}
	return fallback
}

// Severity is the highest level among the engines that object.
func (f *Finding) Severity() report.Severity {
	var highest report.Severity
	for i, level := range f.levels {
		if f.engines&(1<<i) != 0 && level.AtLeast(highest) {
			highest = level
		}
	}
	return highest
}

func (f *Finding) in(lang words.Lang) report.Finding {
	examples := make([]report.Example, len(f.examples))
	for i, example := range f.examples {
		examples[i] = example.Example
		examples[i].Note = example.note.In(lang)
	}
	slices.SortStableFunc(examples, func(a, b report.Example) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	return report.Finding{Rule: f.Rule.ID, Cause: f.Cause, Severity: f.Severity(), Owner: f.Rule.Owner, Fixable: f.fixable,
		Engines: f.levels.Map(f.engines), Count: f.Count, Message: f.Message().In(lang), Help: f.Help().In(lang), Examples: examples}
}

// Findings puts the sheet into words: a robots.txt block first, then the
// server's before the generator's, the gravest first, then in file order.
func (s *Sheet) Findings(lang words.Lang) []report.Finding {
	told := []report.Finding{}
	for _, f := range s.findings {
		if f.Count > 0 {
			told = append(told, f.in(lang))
		}
	}
	slices.SortStableFunc(told, func(a, b report.Finding) int {
		return cmp.Or(findings.TrueFirst(catalogue.Of(a.Rule).ShownFirst, catalogue.Of(b.Rule).ShownFirst),
			findings.TrueFirst(a.Owner == report.Server, b.Owner == report.Server),
			findings.TrueFirst(a.Severity.AtLeast(b.Severity), b.Severity.AtLeast(a.Severity)))
	})
	return told
}

// What is kept of the input is copied, has its passwords masked, and is cut to these many bytes.
const (
	longText      = 2100 // more than any URL that an engine takes
	shortText     = 300
	excerptMargin = 60
)

func keepLong(text string) string { return keepAtMost(text, longText) }

func keepShort(text string) string { return keepAtMost(text, shortText) }

func keepAtMost(text string, size int) string {
	text = weburl.Redact(head(text, 2*longText))
	if len(text) > size {
		return head(text, size) + "…"
	}
	return strings.Clone(text)
}

// head is at most size bytes of text, ending between characters.
func head(text string, size int) string {
	if len(text) <= size {
		return text
	}
	for cut := size; cut > 0 && cut > size-utf8.UTFMax; cut-- {
		if utf8.RuneStart(text[cut]) {
			return text[:cut]
		}
	}
	return text[:size]
}

func trimExcerpt(excerpt *xmlscan.Excerpt) *report.Excerpt {
	text := weburl.Redact(excerpt.Text)
	before, fault, after := text[:excerpt.From], text[excerpt.From:excerpt.To], text[excerpt.To:]
	if len(before) > excerptMargin {
		before = "…" + before[len(head(before, len(before)-excerptMargin)):]
	}
	if len(fault) > shortText {
		after = ""
	}
	return &report.Excerpt{Before: strings.Clone(before), Fault: keepShort(fault), After: keepAtMost(after, excerptMargin)}
}
