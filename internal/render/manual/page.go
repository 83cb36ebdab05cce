// Package manual puts the catalogue of rules into words, for `sitemapctl rules`
// and docs/rules.md, and searches it.
package manual

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Page is all that is said of a rule. It is the JSON of `sitemapctl rules`.
type Page struct {
	ID      string                            `json:"id"`
	Owner   report.Owner                      `json:"owner"`
	Engines map[report.Engine]report.Severity `json:"engines"`
	// Assumed are the engines that publish nothing about the fault, so that their level is our assumption.
	Assumed []report.Engine `json:"assumed"`
	Fixable bool            `json:"fixable"`
	Title   string          `json:"title"`
	Why     string          `json:"why"`
	Remedy  string          `json:"remedy"`
	Bad     string          `json:"bad"`
	Good    string          `json:"good"`
	// ConsoleNames are what the engines' own consoles call the fault.
	ConsoleNames map[report.Engine][]string `json:"console_names"`
	Sources      []string                   `json:"sources"`
	// Matched are those of [Page.Names] by which a search found the page.
	Matched []Fact `json:"-"`

	lang words.Lang
	cost catalogue.Cost
}

// pageOf puts a rule into words. No list of the page is nil, so none is null in JSON.
func pageOf(rule *catalogue.Rule, lang words.Lang) Page {
	return Page{
		ID: rule.ID, Owner: rule.Owner, Fixable: rule.Fixable,
		Engines: rule.Levels.Map(catalogue.AllEngines),
		Assumed: append([]report.Engine{}, rule.Assumed.List()...),
		Title:   rule.Title().In(lang), Why: rule.Why().In(lang), Remedy: rule.Remedy().In(lang),
		Bad: rule.Bad, Good: rule.Good,
		ConsoleNames: consoleNames(rule),
		Sources:      append([]string{}, rule.Sources...),
		lang:         lang, cost: rule.Cost,
	}
}

// Pages puts several rules into words.
func Pages(list []*catalogue.Rule, lang words.Lang) []Page {
	var pages []Page
	for _, rule := range list {
		pages = append(pages, pageOf(rule, lang))
	}
	return pages
}

func consoleNames(rule *catalogue.Rule) map[report.Engine][]string {
	names := map[report.Engine][]string{}
	if rule.YandexNames != nil {
		names[report.Yandex] = rule.YandexNames
	}
	if rule.GoogleNames != nil {
		names[report.Google] = rule.GoogleNames
	}
	return names
}

// Fact is a labelled line of a page.
type Fact struct{ Label, Value string }

// Severity is the highest level that any engine gives the fault.
func (p Page) Severity() string {
	highest := report.Note
	for _, level := range p.Engines {
		if level.AtLeast(highest) {
			highest = level
		}
	}
	return p.lang.Say("manual.level." + string(highest))
}

// Levels says what each engine makes of the fault.
func (p Page) Levels() []Fact {
	var facts []Fact
	for _, engine := range catalogue.Engines {
		level := p.lang.Say("manual.level.none")
		if severity, objects := p.Engines[engine]; objects {
			level = p.lang.Say("manual.level." + string(severity))
		}
		if slices.Contains(p.Assumed, engine) {
			level = p.lang.Say("manual.assumed", words.Text("level", level))
		}
		facts = append(facts, Fact{p.lang.Say("manual.engine." + string(engine)), level})
	}
	return facts
}

// Details say who mends the fault and what it costs.
func (p Page) Details() []Fact {
	facts := []Fact{{p.lang.Say("manual.label.owner"), p.lang.Say("manual.owner." + string(p.Owner))}}
	if cost := p.costKey(); cost != "" {
		facts = append(facts, Fact{p.lang.Say("manual.label.cost"), p.lang.Say(cost)})
	}
	if p.Fixable {
		facts = append(facts, Fact{p.lang.Say("manual.label.fix"), p.lang.Say("manual.fixable")})
	}
	return facts
}

// costKey is empty for a rule that is an error to no engine.
func (p Page) costKey() string {
	switch p.cost {
	case catalogue.CostsSite:
		return "manual.cost.site"
	case catalogue.CostsFile:
		return "manual.cost.file"
	case catalogue.CostsURL:
		return "manual.cost.url"
	case catalogue.CostsLoc:
		return "manual.cost.loc"
	case catalogue.CostsNothing:
		for _, level := range p.Engines {
			if level == report.Error {
				return "manual.cost.nothing"
			}
		}
	}
	return ""
}

// Names are the consoles' names for the fault, each under its console.
func (p Page) Names() []Fact {
	var facts []Fact
	for _, engine := range catalogue.Engines {
		for _, name := range p.ConsoleNames[engine] {
			facts = append(facts, Fact{p.lang.Say("manual.console." + string(engine)), name})
		}
	}
	return facts
}
