// Package catalogue lists every rule as plain data. It holds no check, so any
// package may import it to learn what a rule means.
package catalogue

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
	// Evidence is what must be read to find the fault.
	Evidence Evidence
	// Topic is the setting that mends the fault on a platform. TopicByCause has the causes for which it is another.
	Topic        Topic
	TopicByCause map[Cause]Topic
	// LosingCauses are the causes for which the page is lost, although the rule is only a warning.
	LosingCauses []Cause

	// BreaksXML says that the file is not well-formed, so an engine stops reading at the fault.
	BreaksXML bool
	// OutsideErrorLimit says that an engine does not count the fault among the errors of a file.
	OutsideErrorLimit bool
	// FileStillRead says that this tool can read the file, although an engine rejects all of it.
	FileStillRead bool
	// PageUnseen says that the page gave no usable answer, so it is not known whether it has other faults.
	PageUnseen bool
	// OfSite says that the fault belongs to the whole site, and not to the file that it is listed under.
	OfSite bool
	// ShownFirst puts the finding before all others, because nothing else matters until it is gone.
	ShownFirst bool
	// NeedsNoChange says that a note of this rule only informs, so it makes no annotation in CI.
	NeedsNoChange bool

	// Fixable says that fix repairs the fault where the right value is certain.
	Fixable bool
	// MendedByValue says that fix repairs and counts each faulty value. The other fixable
	// faults disappear simply because the file is written again.
	MendedByValue bool
	// RejectedByFix says that fix rejects the entry, so the fault is not in what it writes.
	RejectedByFix bool
	// RepairKeepsMeaning says that the repair only spells the same value in another way.
	RepairKeepsMeaning bool

	// Assumed are the engines that publish nothing about the fault, so that their level is our assumption.
	Assumed EngineSet
	// YandexNames and GoogleNames are what the engines' consoles call the fault.
	YandexNames, GoogleNames []string
	// Sources are the addresses of the documents on which the levels are based.
	Sources []string
	// Bad and Good are examples for the manual.
	Bad, Good string
}

// Cause is a short word for one way to break a rule. It is part of the JSON, so it never changes.
type Cause string

// Evidence is what must be read to find a fault.
type Evidence uint8

// The kinds of evidence.
const (
	// InFile is the sitemap, or the reply that brought it.
	InFile Evidence = iota
	// InRobots is a line of robots.txt.
	InRobots
	// InPage is a listed page, which must be fetched.
	InPage
	// InLinks is the links between the site's pages, which must be crawled.
	InLinks
	// InSite is the home page, or all the sitemaps together.
	InSite
)

// NeedsPages reports whether pages must be fetched to find the fault.
func (r *Rule) NeedsPages() bool { return r.Evidence == InPage || r.Evidence == InLinks }

// LosesPage reports whether a finding of a rule about pages means that an engine cannot use the page.
func (r *Rule) LosesPage(cause Cause, severity report.Severity) bool {
	return r.Evidence == InPage && (severity == report.Error || slices.Contains(r.LosingCauses, cause))
}

// CountsAsFileError reports whether an engine meets the fault while it reads
// the file, and counts it toward its limit of errors.
func (r *Rule) CountsAsFileError() bool {
	return r.Owner == report.Generator && r.Evidence == InFile && !r.OutsideErrorLimit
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
	// CostsSite is every page of the site, whatever its files are like.
	CostsSite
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
