package checks

import (
	"cmp"
	"math"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/report"
)

const (
	// yandexErrorLimit is how many errors Yandex reads past.
	yandexErrorLimit = 100
	// yandexLeadingInvalid is our assumption: Yandex says only that a run of invalid URLs at the start stops it.
	yandexLeadingInvalid = 10
	// maxLoggedErrors is well past Yandex's limit, since errors are found only roughly in file order.
	maxLoggedErrors = 1024
)

// costs is what a file's errors cost each engine.
type costs struct {
	// unknown says that this tool was refused or gave up, under unknownRule if any.
	unknown     bool
	unknownRule *catalogue.Rule
	rejectedBy  [len(catalogue.Engines)]*catalogue.Rule
	// lost has, for each entry so far as any is lost, the engines that lose it.
	lost []catalogue.EngineSet
	// errors has each engine's first errors and its first XML fault; totals counts them all.
	errors []loggedError
	totals [len(catalogue.Engines)]int
	// notWellFormed are the engines that have met an XML fault, and unlogged
	// counts the errors before it that errors lacks.
	notWellFormed catalogue.EngineSet
	unlogged      [len(catalogue.Engines)]int
	// leadingInvalid counts the invalid URLs that the file begins with.
	leadingInvalid int
	// entriesRead counts the entries so far.
	entriesRead int
}

type loggedError struct {
	rule   *catalogue.Rule
	offset uint32
	line   int32
	// before counts the whole entries before it.
	before  int
	engines catalogue.EngineSet
	// endsLeadingRun marks the last of the invalid URLs that stop Yandex.
	endsLeadingRun bool
}

func (c *costs) charge(hit *Hit, f *Finding, engines catalogue.EngineSet) {
	rule := hit.Rule
	switch {
	case rule.Cost == catalogue.CostsFile:
		c.reject(rule, engines)
	case hit.Entry > 0 && (rule.Cost == catalogue.CostsURL || rule.Cost == catalogue.CostsLoc && hit.InLoc):
		c.lose(hit.Entry, f, engines)
	}
	if rule.CountsAsFileError() {
		c.log(hit, engines, rule.BreaksXML)
	}
}

func (c *costs) reject(rule *catalogue.Rule, engines catalogue.EngineSet) {
	for i := range catalogue.Engines {
		if engines&(1<<i) != 0 && c.rejectedBy[i] == nil {
			c.rejectedBy[i] = rule
		}
	}
}

func (c *costs) lose(entry int, f *Finding, engines catalogue.EngineSet) {
	if entry > maxEntries {
		return // the file is rejected whole
	}
	if entry > len(c.lost) {
		c.lost = append(c.lost, make([]catalogue.EngineSet, entry-len(c.lost))...)
	}
	c.lost[entry-1] |= engines
	for i := range catalogue.Engines {
		f.losses[i] += int(engines >> i & 1)
	}
}

func (c *costs) log(hit *Hit, engines catalogue.EngineSet, isXML bool) {
	var logFor catalogue.EngineSet
	for i := range catalogue.Engines {
		engine := engines & (1 << i)
		if engine == 0 {
			continue
		}
		wellFormed := c.notWellFormed&engine == 0
		c.totals[i]++
		if c.totals[i] <= maxLoggedErrors || isXML && wellFormed {
			logFor |= engine
		} else if wellFormed {
			c.unlogged[i]++
		}
	}
	if isXML {
		c.notWellFormed |= engines
	}
	if logFor == 0 {
		return
	}
	logged := loggedError{rule: hit.Rule, offset: hit.Span.Offset, line: hit.Span.Line, before: c.entriesRead, engines: logFor}
	if hit.Entry > 0 {
		logged.before = hit.Entry - 1
	}
	// An error with no place shows either before the first entry or after the last.
	if hit.Span.Line == 0 && c.entriesRead > 0 {
		logged.offset = math.MaxUint32
	}
	if hit.Rule == catalogue.URLInvalid && hit.Entry == c.leadingInvalid+1 {
		c.leadingInvalid++
		logged.endsLeadingRun = c.leadingInvalid == yandexLeadingInvalid
	}
	c.errors = append(c.errors, logged)
}

// GiveUp makes every verdict unknown. The rule is nil for Ctrl-C.
func (s *Sheet) GiveUp(rule *catalogue.Rule) {
	if !s.unknown {
		s.unknown, s.unknownRule = true, rule
	}
}

// stop is the first place where the engine quits reading, and the error there.
func (c *costs) stop(engine int) (*report.Stop, loggedError) {
	isYandex, seen := catalogue.Engines[engine] == report.Yandex, 0
	for _, e := range c.errors {
		if e.engines&(1<<engine) == 0 {
			continue
		}
		seen++
		stop := report.Stop{Line: int(e.line), Hidden: c.totals[engine] - seen}
		switch {
		case isYandex && seen > yandexErrorLimit && e.line > 0:
			stop.Reason, stop.Hidden = report.TooManyErrors, c.totals[engine]-yandexErrorLimit
		case e.rule.BreaksXML:
			stop.Reason, stop.Hidden = report.NotWellFormed, stop.Hidden-c.unlogged[engine]
		case isYandex && e.endsLeadingRun:
			stop.Reason = report.LeadingInvalidURLs
		default:
			continue
		}
		return new(stop), e
	}
	return nil, loggedError{}
}

// Verdicts predicts what each chosen engine makes of a file with so many entries.
func (s *Sheet) Verdicts(entries int) map[report.Engine]report.Verdict {
	slices.SortStableFunc(s.errors, func(a, b loggedError) int { return cmp.Compare(a.offset, b.offset) })
	verdicts := make(map[report.Engine]report.Verdict, len(catalogue.Engines))
	for i, engine := range catalogue.Engines {
		if s.policy.Engines&(1<<i) != 0 {
			verdicts[engine] = s.verdict(i, entries)
		}
	}
	return verdicts
}

func (s *Sheet) verdict(engine, entries int) report.Verdict {
	if s.unknown {
		return report.Verdict{Status: report.Unknown, Rule: idOf(s.unknownRule)}
	}
	stop, at := s.stop(engine)
	if rule := s.rejectedBy[engine]; rule != nil {
		return report.Verdict{Status: report.Rejected, Rule: rule.ID, Stop: stop}
	}
	if stop != nil {
		return report.Verdict{Status: report.Stopped, Usable: s.usable(engine, at.before), Rule: at.rule.ID, Stop: stop}
	}
	verdict := report.Verdict{Status: report.Accepted, Usable: s.usable(engine, entries)}
	if verdict.Usable < entries {
		costliest := slices.MaxFunc(s.findings, func(a, b *Finding) int { return a.losses[engine] - b.losses[engine] })
		verdict.Status, verdict.Rule = report.Partial, costliest.Rule.ID
		if verdict.Usable == 0 {
			verdict.Status = report.Rejected
		}
	}
	return verdict
}

// usable counts those of the first entries that the engine does not lose.
func (c *costs) usable(engine, entries int) int {
	usable := entries
	for _, lost := range c.lost[:min(entries, len(c.lost))] {
		usable -= int(lost >> engine & 1)
	}
	return usable
}

func idOf(rule *catalogue.Rule) string {
	if rule == nil {
		return ""
	}
	return rule.ID
}
