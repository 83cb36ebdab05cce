// Package rules holds the catalogue of rules, the checks that apply them and
// the verdicts that follow. It does no I/O.
package rules

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/report"
)

// Rule is one kind of fault. Its texts stand under its ID in the "rule" topic
// of package words, and those of its findings in the "finding" topic.
type Rule struct {
	ID     string
	Owner  report.Owner
	Cost   Cost
	Levels Levels
	// Fixable says that fix repairs it where the right value is certain.
	Fixable bool
	// Assumed are the engines whose level rests on no published word.
	Assumed EngineSet
	// YandexNames and GoogleNames are what the engines' consoles call the fault.
	YandexNames, GoogleNames []string
	// Sources are the addresses of the pages that the levels rest on.
	Sources []string
	// Bad and Good are examples for the manual.
	Bad, Good string
}

// Cost is what an engine loses where its level is an error.
type Cost uint8

// The costs.
const (
	CostsNothing Cost = iota
	// CostsLoc is CostsURL where the fault concerns <loc>, else nothing.
	CostsLoc
	CostsURL
	CostsFile
)

// Engines lists every engine, in the order of [Levels] and [EngineSet].
var Engines = [...]report.Engine{report.Protocol, report.Yandex, report.Google, report.Bing}

// Levels has a level for each of [Engines], empty where the engine does not object.
type Levels [len(Engines)]report.Severity

// EngineSet is some of [Engines].
type EngineSet uint8

// The sets of one engine, and of all.
const (
	Protocol EngineSet = 1 << iota
	Yandex
	Google
	Bing
	AllEngines = Protocol | Yandex | Google | Bing
)

// SetOf is the set of the given engines. An unknown name adds nothing.
func SetOf(engines ...report.Engine) EngineSet {
	var set EngineSet
	for i, engine := range Engines {
		if slices.Contains(engines, engine) {
			set |= 1 << i
		}
	}
	return set
}

// List names the engines of the set.
func (s EngineSet) List() []report.Engine {
	var list []report.Engine
	for i, engine := range Engines {
		if s&(1<<i) != 0 {
			list = append(list, engine)
		}
	}
	return list
}

// Map has the level of each engine of the set that objects.
func (l Levels) Map(engines EngineSet) map[report.Engine]report.Severity {
	levels := map[report.Engine]report.Severity{}
	for i, level := range l {
		if level != "" && engines&(1<<i) != 0 {
			levels[Engines[i]] = level
		}
	}
	return levels
}
