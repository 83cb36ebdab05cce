// Package findings collects what the checks find in one file. It groups
// occurrences by rule and cause, keeps a few examples of each, applies --ignore,
// and charges the errors to the file's verdicts.
package findings

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/verdict"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Policy is what a run asks of every file.
type Policy struct {
	Engines catalogue.EngineSet
	Ignore  []catalogue.Ignore
	// MaxExamples is 0 for all.
	MaxExamples int
	// NamesEveryPage lifts that bound for the faults of the pages that are fetched.
	NamesEveryPage bool
	Now            time.Time
}

// Collector gathers the findings of one file.
type Collector struct {
	// Ledger has what the errors cost each engine. Ignored errors are charged too.
	Ledger verdict.Ledger
	// FixKeeps, which may be nil, tells whether fix would keep the entry of an occurrence.
	// A finding is fixable only if it would keep them all.
	FixKeeps func(*Occurrence) bool

	policy *Policy
	// path is the file's own, for the ignored rules that concern no page.
	path     string
	findings []*Finding
	examples int
	// lastPage is the page of the last example, which the entry's other faults share.
	lastPage string
}

// NewCollector makes the collector of the file at address, which may be zero.
func NewCollector(policy *Policy, address weburl.URL) *Collector {
	return &Collector{policy: policy, path: address.Path()}
}

// Occurrence is one place where a rule is broken. Its strings may be borrowed,
// since the collector copies what it keeps.
type Occurrence struct {
	Rule  *catalogue.Rule
	Cause catalogue.Cause
	// Wording names the message, where several causes share one.
	Wording string
	// Exempt are the engines that do not object this time.
	Exempt catalogue.EngineSet
	// Level, if set, replaces the rule's levels that are errors, or all of them if there are none.
	Level report.Severity
	// Unfixable says that fix cannot repair this occurrence, though the rule is fixable.
	Unfixable bool
	// InLoc says that the fault concerns <loc>.
	InLoc bool
	// Entry counts from 1, and is 0 outside entries.
	Entry int
	// Span is zero for a fault with no place.
	Span  xmlscan.Span
	Value string
	// Page is the URL of the entry.
	Page string
}

// Add counts an occurrence.
func (c *Collector) Add(o *Occurrence) Record {
	f := c.findingOf(o)
	objectors := f.objectors &^ o.Exempt
	if objectors == 0 {
		return Record{}
	}
	if engines := f.errorFor & objectors; engines != 0 {
		c.Ledger.Charge(&verdict.Error{Rule: o.Rule, Cause: o.Cause, Engines: engines, Entry: o.Entry, InLoc: o.InLoc, Span: o.Span})
	}
	if len(c.policy.Ignore) > 0 && c.ignores(o) {
		return Record{}
	}
	var record Record
	f.engines |= objectors
	f.Count++
	if f.fixable && (o.Unfixable || o.Entry > 0 && c.FixKeeps != nil && !c.FixKeeps(o)) {
		f.fixable = false
	}
	if f.Count == 1 {
		record.finding = f
	}
	if (o.Span.Line > 0 || o.Value != "") && c.hasRoom(f) {
		c.examples++
		c.lastPage = reuse(c.lastPage, o.Page)
		record.example = f.keep(o, c.lastPage)
	}
	return record
}

// AddToFile counts a fault of the whole file, which has no place in it.
func (c *Collector) AddToFile(rule *catalogue.Rule, cause catalogue.Cause) Record {
	return c.Add(&Occurrence{Rule: rule, Cause: cause})
}

// CountAgain is a cheap Add for a fault that is no error and has occurred
// before. It reports false, and counts nothing, if Add has more to do than count.
func (c *Collector) CountAgain(first Record) bool {
	if first.finding == nil || len(c.policy.Ignore) > 0 || c.hasRoom(first.finding) {
		return false
	}
	first.finding.Count++
	return true
}

// MarkUnfixable says that fix does not repair a cause of a rule, or any of them if cause is empty.
func (c *Collector) MarkUnfixable(rule *catalogue.Rule, cause catalogue.Cause) {
	for _, f := range c.findings {
		if f.Rule == rule && (cause == "" || f.Cause == cause) {
			f.fixable = false
		}
	}
}

// ForgetContent drops what was found in the file's content, and keeps what was found in how it was served.
func (c *Collector) ForgetContent() {
	c.findings = slices.DeleteFunc(c.findings, func(f *Finding) bool { return f.Rule.Owner == report.Generator })
	c.Ledger.ForgetErrors()
}

// FirstError is the first finding that is an error for some engine, or nil.
func (c *Collector) FirstError() *Finding {
	for _, f := range c.findings {
		if f.Severity() == report.Error {
			return f
		}
	}
	return nil
}

// In puts the findings into words. A rule that is shown first leads, then come
// the server's findings before the generator's, the gravest first, then file order.
func (c *Collector) In(lang words.Lang) []report.Finding {
	worded := []report.Finding{}
	for _, f := range c.findings {
		if f.Count > 0 {
			worded = append(worded, f.in(lang))
		}
	}
	slices.SortStableFunc(worded, func(a, b report.Finding) int {
		return cmp.Or(TrueFirst(catalogue.Of(a.Rule).ShownFirst, catalogue.Of(b.Rule).ShownFirst),
			TrueFirst(a.Owner == report.Server, b.Owner == report.Server),
			TrueFirst(a.Severity.AtLeast(b.Severity), b.Severity.AtLeast(a.Severity)))
	})
	return worded
}

// ReleaseExamples frees all but the first example of each finding, which its message may quote.
func (c *Collector) ReleaseExamples() {
	for _, f := range c.findings {
		f.examples = slices.Clone(f.examples[:min(1, len(f.examples))])
	}
}

// maxExamples bounds a file's examples even where all are asked for: ten for each entry that it may hold.
const maxExamples = 10 * entry.MaxEntries

func (c *Collector) hasRoom(f *Finding) bool {
	most := c.policy.MaxExamples
	return (most == 0 || len(f.examples) < most || c.policy.NamesEveryPage && f.Rule.NeedsPages()) && (c.examples < maxExamples || len(f.examples) == 0)
}

func (c *Collector) findingOf(o *Occurrence) *Finding {
	for _, f := range c.findings {
		if f.Rule == o.Rule && f.Cause == o.Cause {
			return f
		}
	}
	f := newFinding(o, c.policy.Engines)
	c.findings = append(c.findings, f)
	return f
}

func (c *Collector) ignores(o *Occurrence) bool {
	for _, ignore := range c.policy.Ignore {
		if ignore.Rule == o.Rule && (ignore.Paths == nil || ignore.Paths.Match(c.pathOf(o))) {
			return true
		}
	}
	return false
}

func (c *Collector) pathOf(o *Occurrence) string {
	if o.Page == "" {
		return c.path
	}
	if page, problem := weburl.Parse(o.Page); problem == weburl.None {
		return page.Path()
	}
	path, _, _ := strings.Cut(o.Page, "?")
	return path
}
