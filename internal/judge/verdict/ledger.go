// Package verdict predicts what each engine makes of a file, from the errors
// that were found in it and the engine's published rules.
package verdict

import (
	"math"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
)

// maxLoggedErrors is how many errors are kept for each engine. It is far above Yandex's
// limit, because errors are found only roughly in the order of the file.
const maxLoggedErrors = 1024

// perEngine has a value for each of catalogue.Engines.
type perEngine[T any] [len(catalogue.Engines)]T

// Ledger records what the errors of one file cost each engine. The zero value has no errors.
type Ledger struct {
	// EntriesRead counts the whole entries so far. Whoever reads the file keeps it up to date.
	EntriesRead int

	rejectedBy perEngine[*catalogue.Rule]
	// siteLostBy has the first error that costs each engine the whole site.
	siteLostBy perEngine[*catalogue.Rule]
	// unverified has the numbers of the entries whose pages an audit did not see.
	unverified []int32

	// lost has the engines that lose each entry, up to the last entry that any loses.
	lost   []catalogue.EngineSet
	losses []loss

	// errors has each engine's first errors and its first XML fault. totals counts all of each engine's errors.
	errors []loggedError
	totals perEngine[int]
	// leadingInvalid counts the invalid URLs that the file begins with.
	leadingInvalid int
	// unlogged counts the errors before an engine's XML fault that did not fit in errors.
	unlogged perEngine[int]
	// notWellFormed are the engines that have met an XML fault.
	notWellFormed catalogue.EngineSet

	// gaveUp says that this tool was refused or stopped reading, under gaveUpRule if any.
	gaveUp     bool
	gaveUpRule *catalogue.Rule
}

// Error is one occurrence of a fault that is an error for some engines.
type Error struct {
	Rule    *catalogue.Rule
	Cause   catalogue.Cause
	Engines catalogue.EngineSet
	// Entry counts from 1, and is 0 outside entries.
	Entry int
	// InLoc says that the fault concerns <loc>.
	InLoc bool
	// Span is zero for a fault with no place.
	Span xmlscan.Span
}

// loss counts the entries that one cause of one rule costs each engine.
type loss struct {
	rule    *catalogue.Rule
	cause   catalogue.Cause
	entries perEngine[int]
}

type loggedError struct {
	rule   *catalogue.Rule
	offset uint32
	line   int32
	// entriesBefore counts the whole entries before the error.
	entriesBefore int
	engines       catalogue.EngineSet
	// endsLeadingRun marks the last of the invalid URLs that stop Yandex.
	endsLeadingRun bool
}

// Charge records an error at the cost that its rule names.
func (l *Ledger) Charge(e *Error) {
	switch cost := e.Rule.Cost; {
	case cost == catalogue.CostsSite:
		l.LoseSite(e.Rule, e.Engines)
	case cost == catalogue.CostsFile:
		l.Reject(e.Rule, e.Engines)
	case e.Entry > 0 && (cost == catalogue.CostsURL || cost == catalogue.CostsLoc && e.InLoc):
		l.LoseEntry(e)
	}
	if e.Rule.CountsAsFileError() {
		l.log(e)
	}
}

// Reject records that the engines lose the whole file.
func (l *Ledger) Reject(rule *catalogue.Rule, engines catalogue.EngineSet) {
	keepFirst(&l.rejectedBy, rule, engines)
}

// LoseSite records that the engines lose the whole site, whatever the rule usually costs.
func (l *Ledger) LoseSite(rule *catalogue.Rule, engines catalogue.EngineSet) {
	keepFirst(&l.siteLostBy, rule, engines)
}

func keepFirst(rules *perEngine[*catalogue.Rule], rule *catalogue.Rule, engines catalogue.EngineSet) {
	for i := range rules {
		if engines&(1<<i) != 0 && rules[i] == nil {
			rules[i] = rule
		}
	}
}

// LeaveUnverified records that an audit of the pages did not see the page of
// an entry. Call it at most once for an entry.
func (l *Ledger) LeaveUnverified(entry int) { l.unverified = append(l.unverified, int32(entry)) }

// LoseEntry records that the engines lose the error's entry, whatever its rule usually costs.
func (l *Ledger) LoseEntry(e *Error) {
	if e.Entry > entry.MaxEntries {
		return // the file is rejected whole
	}
	if e.Entry > len(l.lost) {
		l.lost = append(l.lost, make([]catalogue.EngineSet, e.Entry-len(l.lost))...)
	}
	l.lost[e.Entry-1] |= e.Engines
	loss := l.lossOf(e)
	for i := range catalogue.Engines {
		loss.entries[i] += int(e.Engines >> i & 1)
	}
}

func (l *Ledger) lossOf(e *Error) *loss {
	for i := range l.losses {
		if known := &l.losses[i]; known.rule == e.Rule && known.cause == e.Cause {
			return known
		}
	}
	l.losses = append(l.losses, loss{rule: e.Rule, cause: e.Cause})
	return &l.losses[len(l.losses)-1]
}

func (l *Ledger) log(e *Error) {
	var logFor catalogue.EngineSet
	for i := range catalogue.Engines {
		engine := e.Engines & (1 << i)
		if engine == 0 {
			continue
		}
		wellFormed := l.notWellFormed&engine == 0
		l.totals[i]++
		if l.totals[i] <= maxLoggedErrors || e.Rule.BreaksXML && wellFormed {
			logFor |= engine
		} else if wellFormed {
			l.unlogged[i]++
		}
	}
	if e.Rule.BreaksXML {
		l.notWellFormed |= e.Engines
	}
	if logFor == 0 {
		return
	}
	logged := loggedError{rule: e.Rule, offset: e.Span.Offset, line: e.Span.Line, entriesBefore: l.EntriesRead, engines: logFor}
	if e.Entry > 0 {
		logged.entriesBefore = e.Entry - 1
	}
	// An error with no position was found either before the first entry or after
	// the last. The latter sorts last.
	if e.Span.Line == 0 && l.EntriesRead > 0 {
		logged.offset = math.MaxUint32
	}
	if e.Rule == catalogue.URLInvalid && e.Entry == l.leadingInvalid+1 {
		l.leadingInvalid++
		logged.endsLeadingRun = l.leadingInvalid == yandexLeadingInvalid
	}
	l.errors = append(l.errors, logged)
}

// GiveUp makes every verdict unknown. The rule is nil for Ctrl-C.
func (l *Ledger) GiveUp(rule *catalogue.Rule) {
	if !l.gaveUp {
		l.gaveUp = true
		l.gaveUpRule = rule
	}
}

// ForgetErrors drops all the recorded errors. It does not undo GiveUp.
func (l *Ledger) ForgetErrors() { *l = Ledger{gaveUp: l.gaveUp, gaveUpRule: l.gaveUpRule} }
