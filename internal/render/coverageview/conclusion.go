package coverageview

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/compare/coverage"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// shortPeriod is the number of days under which a page that was not crawled says little.
const shortPeriod = 28

// Summary is the start of the conclusion, with its gravest news and without its last full stop.
func Summary(result *coverage.Result, lang words.Lang) string {
	all := view{result, lang}.conclusion()
	text := all[0].Text
	gravest := slices.MaxFunc(all, func(a, b statement) int { return urgency(a) - urgency(b) })
	if gravest != all[0] && urgency(gravest) > urgency(statement{Severity: good}) {
		text += " " + gravest.Text
	}
	return strings.TrimSuffix(text, ".")
}

// conclusion has at least one statement. The first can stand alone.
func (v view) conclusion() []statement {
	var all []statement
	if len(v.Gaps) > 0 {
		all = append(all, v.state(report.Error, words.New("coverage.conclusion.gaps", words.Count(len(v.Gaps)))))
	}
	var troubles []statement
	if v.hasCrawls() {
		var shares []statement
		shares, troubles = v.crawlConclusion()
		all = append(all, shares...)
	}
	if len(v.Exports) > 0 {
		troubles = append(troubles, v.exportConclusion()...)
	}
	slices.SortStableFunc(troubles, func(a, b statement) int { return urgency(b) - urgency(a) })
	all = append(all, troubles...)
	switch {
	case v.Logs == nil && len(v.Exports) == 0:
		all = append(all, v.state(report.Note, words.New("coverage.conclusion.no-input", words.Count(v.Listed))))
	case v.Logs == nil || v.hasCrawls():
	case v.Logs.Lines == 0:
		all = append(all, v.state(report.Warning, words.New("coverage.conclusion.empty")))
	default:
		all = append(all, v.state(report.Warning, words.New("coverage.conclusion.other-site", words.Text("site", v.Site))))
	}
	return all
}

func (v view) state(severity report.Severity, m words.Message) statement {
	return statement{severity, m.In(v.lang)}
}

func (v view) crawlConclusion() (shares, troubles []statement) {
	troubles = v.troubles()
	var absent []string
	for i := range v.Engines {
		e := &v.Engines[i]
		if e.Visits == 0 {
			absent = append(absent, coverage.NameOf(e.Engine.ID()).In(v.lang))
			continue
		}
		period := v.period()
		if len(shares) > 0 {
			period = words.New("coverage.period.same")
		}
		shares = append(shares, v.shareOf(e, period))
	}
	if len(shares) == 0 {
		return []statement{v.state(report.Warning, words.New("coverage.conclusion.no-crawler", words.Nested("period", v.period())))}, troubles
	}
	if len(absent) > 0 {
		troubles = append(troubles, v.state(report.Warning, words.New("coverage.conclusion.absent", words.Count(len(absent)), words.Text("engines", v.lang.List(absent)))))
	}
	if v.Logs.Days() < shortPeriod {
		troubles = append(troubles, v.state(report.Note, words.New("coverage.conclusion.short")))
	}
	return shares, troubles
}

func urgency(s statement) int {
	return slices.Index([]report.Severity{report.Note, good, report.Warning, report.Error}, s.Severity)
}

func methodOf(e *coverage.Engine) words.Arg {
	method := words.New("coverage.method." + string(e.Method))
	if e.Method != coverage.ByAgent && e.Unverified > 0 {
		method = words.New("coverage.method.partly", words.Nested("method", method))
	}
	return words.Nested("method", method)
}

// shareOf is the sentence about one engine. It is marked good only if nothing else is said against that engine.
func (v view) shareOf(e *coverage.Engine, period words.Message) statement {
	s := v.state(good, words.New("coverage.conclusion.crawled", nameOf(e), words.Number("crawled", e.Crawled),
		words.Count(v.Listed), words.Nested("percent", v.percent(e.Crawled, v.Listed)), words.Nested("period", period), methodOf(e)))
	if setbacks := v.setbacksOf(e); setbacks != "" {
		s.Text += " " + setbacks
	}
	switch sitemaps := outcomesOf(e); {
	case e.Failing > 0:
		s.Severity = report.Error
	case e.NeverCrawled+e.Redirected > 0 || e.Crawled == 0 || e.OftenFailsOnUnlisted():
		s.Severity = report.Warning
	case e.ChangedSince > 0 || e.IsStoppedByRobots() || sitemaps[fetched] < sitemaps.located():
		s.Severity = report.Note
	}
	return s
}

// setbacksOf tells of the crawled pages that gave no content, or is empty.
func (v view) setbacksOf(e *coverage.Engine) string {
	var parts []string
	if e.Failing > 0 {
		parts = append(parts, v.lang.Say("coverage.setback.failing", words.Count(e.Failing)))
	}
	if e.Redirected > 0 {
		parts = append(parts, v.lang.Say("coverage.setback.redirected", words.Count(e.Redirected)))
	}
	var sentences []string
	if len(parts) > 0 {
		sentences = append(sentences, v.lang.Say("coverage.setback.sentence", words.Text("setbacks", v.lang.List(parts))))
	}
	if e.OftenFailsOnUnlisted() {
		sentences = append(sentences, v.lang.Say("coverage.setback.unlisted-failing", nameOf(e),
			words.Number("urls", e.UnlistedFailing), words.Nested("percent", v.percent(e.UnlistedFailingVisits, e.Visits))))
	}
	return strings.Join(sentences, " ")
}
