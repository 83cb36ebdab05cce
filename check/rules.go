package check

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/render/manual"
	"github.com/sitemapctl/sitemapctl/report"
)

// Rule explains one kind of finding.
type Rule struct {
	// ID is the value of [report.Finding.Rule] in this rule's findings.
	ID string
	// Title states the fault in a few words, Why says what it costs, and Remedy says what to do.
	Title, Why, Remedy string
	Owner              report.Owner
	// Fixable says that `sitemapctl fix` repairs the fault where the right value is certain.
	Fixable bool
	// Engines has the usual level of each engine that objects.
	Engines map[report.Engine]report.Severity
	// Sources are the addresses of the documents on which the levels are based.
	Sources []string
}

// Rules lists every rule as `sitemapctl rules` does, in a language such as "en"
// or "es-MX". An empty language is English.
func Rules(language string) ([]Rule, error) {
	lang, err := parseLanguage(language)
	if err != nil {
		return nil, err
	}
	var rules []Rule
	for _, page := range manual.Pages(catalogue.All(), lang) {
		rules = append(rules, Rule{ID: page.ID, Title: page.Title, Why: page.Why, Remedy: page.Remedy,
			Owner: page.Owner, Fixable: page.Fixable, Engines: page.Engines, Sources: slices.Clone(page.Sources)})
	}
	return rules, nil
}
