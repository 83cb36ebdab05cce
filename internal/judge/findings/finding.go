package findings

import (
	"cmp"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Finding is one cause of one rule in one file, not yet in any language.
type Finding struct {
	Rule  *catalogue.Rule
	Cause catalogue.Cause
	// Count leaves out the occurrences that are ignored.
	Count int

	wording  string
	args     []words.Arg
	advice   *Advice
	levels   catalogue.Levels
	fixable  bool
	examples []example
	// objectors are the chosen engines that have a level for the rule, and
	// errorFor are those of them for which it is an error.
	objectors, errorFor catalogue.EngineSet
	// engines are those that objected to some occurrence that was counted.
	engines catalogue.EngineSet
}

// example is an occurrence that is kept.
type example struct {
	line, column int32
	value, page  string
	excerpt      *report.Excerpt
	note         words.Message
}

func newFinding(o *Occurrence, chosen catalogue.EngineSet) *Finding {
	f := &Finding{Rule: o.Rule, Cause: o.Cause, wording: cmp.Or(o.Wording, string(o.Cause)), levels: o.Rule.Levels,
		fixable: o.Rule.Fixable}
	hasErrors := slices.Contains(f.levels[:], report.Error)
	for i, level := range f.levels {
		if level == "" || chosen&(1<<i) == 0 {
			continue
		}
		if o.Level != "" && (level == report.Error || !hasErrors) {
			f.levels[i] = o.Level
		}
		f.objectors |= 1 << i
		if f.levels[i] == report.Error {
			f.errorFor |= 1 << i
		}
	}
	return f
}

// keep stores an occurrence as an example. The page is already a safe copy, and often serves as the value too.
func (f *Finding) keep(o *Occurrence, page string) *example {
	f.examples = append(f.examples, example{line: o.Span.Line, column: o.Span.Column, value: reuse(page, o.Value), page: page})
	return &f.examples[len(f.examples)-1]
}

// Message says what is wrong. It stands under "finding.RULE.CAUSE", or else "finding.RULE.any".
func (f *Finding) Message() words.Message {
	return f.worded(f.Rule.Title(), f.wording, "any")
}

// Help says what to do next. It stands under "finding.RULE.CAUSE.help" or
// "finding.RULE.help", or else it is the rule's remedy.
func (f *Finding) Help() words.Message {
	if f.advice != nil {
		return f.advice.Help
	}
	return f.worded(f.Rule.Remedy(), f.wording+".help", "help")
}

func (f *Finding) worded(fallback words.Message, names ...string) words.Message {
	for _, name := range names {
		if key := "finding." + f.Rule.ID + "." + name; words.Has(key) {
			value := ""
			if len(f.examples) > 0 {
				value = Short(f.examples[0].value)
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
	for i, kept := range f.examples {
		examples[i] = report.Example{Line: int(kept.line), Column: int(kept.column), Value: kept.value, Page: kept.page,
			Note: kept.note.In(lang), Excerpt: kept.excerpt}
	}
	slices.SortStableFunc(examples, func(a, b report.Example) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	return report.Finding{Rule: f.Rule.ID, Cause: string(f.Cause), Severity: f.Severity(), Owner: f.Rule.Owner, Fixable: f.fixable,
		Engines: f.levels.Map(f.engines), Count: f.Count, Message: f.Message().In(lang), Help: f.Help().In(lang), Examples: examples}
}
