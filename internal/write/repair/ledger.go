package repair

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/publish"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
)

// maxExamples is how many losses under one rule the report names.
const maxExamples = 5

// ledger is the account of what became of each entry.
type ledger struct {
	lang             words.Lang
	merged, rejected int
	repairs          tidy.Counts
	// suspicions counts the warnings that still apply to the URLs that were written.
	suspicions          tidy.Counts
	leftOut, rejections []Loss
	onReject            func(rule string, e Example)
	// elsewhere counts the entries that were rejected for their origin.
	elsewhere map[weburl.Origin]int
	// firstMisread is the first rejection that may be a real page. Only the input
	// still has that page, so the input must not be replaced.
	firstMisread *misread
}

type misread struct {
	place
	why words.Message
}

func newLedger(lang words.Lang, onReject func(string, Example)) *ledger {
	return &ledger{lang: lang, onReject: onReject, leftOut: []Loss{}, rejections: []Loss{}, elsewhere: map[weburl.Origin]int{}}
}

// account records an entry that was kept.
func (l *ledger) account(at place, tidier *tidy.Tidier, merged bool) {
	if merged {
		l.merged++
	}
	for _, rule := range tidier.Mended {
		l.repairs.Add(rule, 1)
	}
	for i := range tidier.LeftOut {
		fault := &tidier.LeftOut[i]
		l.repairs.Add(fault.Rule, 1)
		l.leftOut = l.lose(l.leftOut, at, fault, 1)
	}
}

// accountMerging records the tags of repeated entries that could not all be kept. They have no single line number.
func (l *ledger) accountMerging(source string, losses []publish.Loss) {
	for _, loss := range losses {
		l.leftOut = l.lose(l.leftOut, place{source: source}, &tidy.Fault{Rule: loss.Rule, Value: loss.Page, Why: loss.Message()}, loss.Count)
	}
}

func (l *ledger) reject(at place, fault *tidy.Fault) {
	l.rejected++
	if l.firstMisread == nil && fault.MayHidePage() {
		l.firstMisread = &misread{at, fault.Why}
	}
	l.rejections = l.lose(l.rejections, at, fault, 1)
	if l.onReject != nil {
		l.onReject(fault.Rule.ID, Example{Source: weburl.Redact(at.source), Line: at.line, Value: strings.Clone(weburl.Redact(fault.Value)), Why: fault.Why})
	}
}

func (l *ledger) lose(losses []Loss, at place, fault *tidy.Fault, count int) []Loss {
	i := slices.IndexFunc(losses, func(loss Loss) bool { return loss.Rule == fault.Rule.ID })
	if i < 0 {
		i = len(losses)
		losses = append(losses, Loss{Rule: fault.Rule.ID})
	}
	loss := &losses[i]
	loss.Count += count
	if len(loss.Examples) < maxExamples {
		loss.Examples = append(loss.Examples, Example{weburl.Redact(at.source), at.line, tidy.Shown(fault.Value), fault.Why.In(l.lang), fault.Why})
	}
	return losses
}
