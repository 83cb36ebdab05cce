package findings

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Kind is what the findings of several files must have in common to be reported as one.
type Kind struct {
	Rule, Cause string
	Levels      catalogue.Levels
}

// KindOf is the kind of a finding in a report.
func KindOf(f *report.Finding) Kind {
	kind := Kind{Rule: f.Rule, Cause: f.Cause}
	for i, engine := range catalogue.Engines {
		kind.Levels[i] = f.Engines[engine]
	}
	return kind
}

func (f *Finding) kind() Kind {
	kind := Kind{Rule: f.Rule.ID, Cause: string(f.Cause)}
	for i, level := range f.levels {
		if f.engines&(1<<i) != 0 {
			kind.Levels[i] = level
		}
	}
	return kind
}

// SharedMessages words each kind of finding that several files have, as if they were one file.
// It leaves out a kind whose message says something else of each file, such as its size.
func SharedMessages(files []*Collector, lang words.Lang) map[Kind]string {
	byKind := map[Kind][]*Finding{}
	for _, file := range files {
		for _, f := range file.findings {
			if f.Count > 0 {
				byKind[f.kind()] = append(byKind[f.kind()], f)
			}
		}
	}
	messages := map[Kind]string{}
	for kind, group := range byKind {
		if len(group) == 1 {
			continue
		}
		total := 0
		for _, f := range group {
			total += f.Count
		}
		// As within one file, the first occurrence's value stands for the others.
		wordForAll := func(f *Finding) string {
			whole := *f
			whole.Count = total
			whole.examples = group[0].examples
			return whole.Message().In(lang)
		}
		first := wordForAll(group[0])
		differs := func(f *Finding) bool {
			isAlike := f.wording == group[0].wording && slices.Equal(f.args, group[0].args)
			return !isAlike && wordForAll(f) != first
		}
		if !slices.ContainsFunc(group[1:], differs) {
			messages[kind] = first
		}
	}
	return messages
}
