package checks

import (
	"cmp"
	"net/http"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/judge/verdict"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/page"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// PageFault is what is wrong with a listed page. It is kept until all pages have been
// fetched, and is then added to each entry that lists the page.
type PageFault struct {
	rule   *catalogue.Rule
	cause  catalogue.Cause
	exempt catalogue.EngineSet
	level  report.Severity
	note   words.Message
	// Instead is the address that should be listed in its place, or empty.
	Instead string
	// IsGuess says that the fault holds only if the crawler can tell a soft 404 on this site.
	IsGuess bool
	// isWidespread says that so many pages have this fault that its cause is the site and not the sitemap.
	isWidespread bool
	// isContradicted says that listing the address Instead would only give the opposite fault.
	isContradicted bool
}

func (f PageFault) severity() report.Severity {
	if f.isWidespread || f.rule.Cost == catalogue.CostsURL {
		return report.Error
	}
	return cmp.Or(f.level, report.Warning)
}

// Loses reports whether the fault costs the page with any of the engines.
func (f PageFault) Loses(engines catalogue.EngineSet) bool {
	return f.rule.LosesPage(f.cause, f.severity()) && engines&^f.exempt != 0
}

// HoldingPage is the fault of a page that shows the same error, placeholder or login form as many others.
func HoldingPage() PageFault {
	return PageFault{rule: catalogue.PageSoft404, cause: "holding-page", isWidespread: true}
}

// CopyOfHome is the fault of one of many pages that show the text of the home page.
func CopyOfHome() PageFault {
	return PageFault{rule: catalogue.PageSoft404, cause: "home-copy", isWidespread: true}
}

// AllAlike is the fault of a page that has the same text as many others. That is only a note,
// because a script may give each page its own content.
func AllAlike() PageFault {
	return PageFault{rule: catalogue.PageUnverified, cause: "all-alike", level: report.Note}
}

// NamesHomeAsCanonical reports whether the fault is that the page's canonical is the home page.
func (f PageFault) NamesHomeAsCanonical() bool {
	return f.rule == catalogue.PageNotCanonical && f.cause == "home"
}

// LeavesUnverified reports whether the fault is that the page's content is unknown.
func (f PageFault) LeavesUnverified() bool { return f.rule == catalogue.PageUnverified }

// DuplicateOf is the fault of a page that has the same text as the one listed at original.
func DuplicateOf(original string) PageFault {
	return PageFault{rule: catalogue.PageDuplicate, cause: "same-text", note: words.New("finding.note.same-as", words.Text("file", original))}
}

// JudgePage gives the faults of a listed page.
func JudgePage(p *fetched.Page) []PageFault {
	switch p.Outcome {
	case fetched.Found:
		return judgeContent(p)
	case fetched.Redirects:
		return []PageFault{judgeRedirect(p)}
	case fetched.Missing:
		return []PageFault{{rule: catalogue.PageMissing, cause: missingCause(p), note: p.Explanation()}}
	case fetched.Refused:
		return []PageFault{{rule: catalogue.PageUnverified, cause: refusalCause(p), note: p.Explanation()}}
	default:
		cause := cmp.Or(catalogue.Cause(p.Breakage), "server-error")
		if p.Failure != nil {
			cause = "no-answer"
		}
		return []PageFault{{rule: catalogue.PageFailed, cause: cause, note: p.Explanation()}}
	}
}

func missingCause(p *fetched.Page) catalogue.Cause {
	switch {
	case p.Failure != nil:
		return "no-file"
	case fetched.IsGone(p.Status):
		return "not-found"
	default:
		return "client-error"
	}
}

func refusalCause(p *fetched.Page) catalogue.Cause {
	switch {
	case p.Failure != nil, p.Status == http.StatusProxyAuthRequired:
		return "not-read"
	case p.Status == http.StatusUnauthorized:
		return "password"
	case p.Status == http.StatusTooManyRequests:
		return "rate-limit"
	default:
		return "forbidden"
	}
}

func judgeContent(p *fetched.Page) (faults []PageFault) {
	if p.IsFallback && p.Facts.NoIndex == 0 {
		return []PageFault{{rule: catalogue.PageUnverified, cause: "fallback"}}
	}
	if excluded := enginesOf(p.Facts.NoIndex); excluded != 0 {
		faults = append(faults, PageFault{rule: catalogue.PageNoindex, cause: causeOfEngines(excluded, catalogue.AllEngines), exempt: ^excluded,
			note: noindexNote(p.Facts)})
	}
	if canonical, other := p.Facts.CanonicalOtherThan(p.URL); other {
		faults = append(faults, PageFault{rule: catalogue.PageNotCanonical, cause: pattern(p.URL, canonical), Instead: findings.Long(canonical.Raw),
			note: words.New("pages.note.canonical", words.Text("url", findings.Short(canonical.Raw)))})
	}
	switch {
	case len(faults) > 0: // a fact says more than a guess
	case p.Status == http.StatusNoContent, p.Facts.Empty:
		faults = append(faults, PageFault{rule: catalogue.PageSoft404, cause: "empty"})
	case p.Facts.Gist.IsListing:
		faults = append(faults, PageFault{rule: catalogue.PageSoft404, cause: "listing"})
	case p.Facts.IsShell:
		faults = append(faults, PageFault{rule: catalogue.PageUnverified, cause: "shell"})
	case p.LooksMissing:
		faults = append(faults, PageFault{rule: catalogue.PageSoft404, cause: "lookalike", IsGuess: true})
	}
	return faults
}

// AddPageFault counts a fault against an entry that lists the page.
func (c *Checked) AddPageFault(logged LoggedEntry, fault PageFault) {
	o := logged.occurrence(fault.rule, fault.cause)
	o.Exempt, o.Level = fault.exempt, fault.level
	if fault.isWidespread {
		o.Level = report.Error
	}
	record := c.Findings.Add(o).Note(fault.note.Key, fault.note.Args...)
	if fault.rule.Cost != catalogue.CostsURL && fault.Loses(catalogue.AllEngines) {
		c.Findings.Ledger.LoseEntry(&verdict.Error{Rule: o.Rule, Cause: o.Cause, Engines: catalogue.AllEngines, Entry: o.Entry})
	}
	switch {
	case fault.isContradicted:
		record.Advise(catalogue.NoTopic, "pages.contradiction")
	case fault.isWidespread:
		adviseCorrectingTheSite(fault, record)
	}
}

func enginesOf(robots page.Agents) (engines catalogue.EngineSet) {
	for i, agent := range agents {
		if robots.For(agent) {
			engines |= 1 << i
		}
	}
	return engines
}

func noindexNote(facts *page.Facts) words.Message {
	return words.New("pages.note.directive", words.Text("directive", findings.Short(facts.NoIndexBy)))
}
