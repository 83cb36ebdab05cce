package rules

import (
	"github.com/sitemapctl/sitemapctl/internal/spell"
	"github.com/sitemapctl/sitemapctl/internal/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Section is a chapter of the catalogue. Each has a file of its own, with its rules.
type Section struct {
	Name  string
	Rules []*Rule
}

// Short names for the cells of [Levels].
const (
	asError                   = report.Error
	asWarning                 = report.Warning
	asNote                    = report.Note
	noLevel   report.Severity = ""
)

// Sections lists the catalogue in the order in which a sitemap meets its rules.
func Sections() []Section {
	return []Section{
		fetchSection, fileSection, xmlSection, valuesSection, suspiciousSection, extensionsSection, pagesSection,
	}
}

// All lists every rule, in the order of [Sections].
func All() []*Rule {
	var all []*Rule
	for _, section := range Sections() {
		all = append(all, section.Rules...)
	}
	return all
}

// Lookup finds the rule with the given id.
func Lookup(id string) (*Rule, bool) {
	for _, section := range Sections() {
		for _, rule := range section.Rules {
			if rule.ID == id {
				return rule, true
			}
		}
	}
	return nil, false
}

// Suggest is the id that typo was probably meant to be, or "" if none is near.
func Suggest(typo string) string {
	var ids []string
	for _, rule := range All() {
		ids = append(ids, rule.ID)
	}
	id, _ := spell.Nearest(typo, ids)
	return id
}

// Title is the section's heading.
func (s Section) Title() words.Message { return words.New("manual.section." + s.Name) }

// Title states the fault in a few words.
func (r *Rule) Title() words.Message { return words.New("rule." + r.ID + ".title") }

// Why says when the rule fires and what the fault costs.
func (r *Rule) Why() words.Message { return words.New("rule." + r.ID + ".why") }

// Remedy says what to do about it.
func (r *Rule) Remedy() words.Message { return words.New("rule." + r.ID + ".remedy") }
