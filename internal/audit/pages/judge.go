package pages

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// judge records a page that was fetched. If a sitemap lists the page, it also finds its faults.
func (a *auditor) judge(p *fetched.Page) {
	a.progress.Pages++
	request := requestFor(&p.URL)
	isDue := a.listed.stateOf(request) == unchecked
	a.answers.note(p, checks.AnswerOf, !isDue)
	if !isDue {
		return
	}
	a.listed.set(request, checked)
	faults := checks.JudgePage(p)
	if len(faults) > 0 {
		a.faults[request] = faults
	}
	isRedirect := p.Outcome == fetched.Redirects && p.Location != nil
	if isRedirect || slices.ContainsFunc(faults, checks.PageFault.IsRespelling) {
		a.answers.leadElsewhere = append(a.answers.leadElsewhere, p.URL.Raw)
	}
	if p.Outcome == fetched.Found && !p.IsFallback {
		a.claims.note(request, p.Facts)
		a.copies.note(p, len(faults) == 0)
		a.sameText.note(p, faults, p.URL.Key() == a.crawler.Home.Key() || a.Home != nil && p.URL.Key() == a.Home.URL.Key())
	}
}

// settleGuesses withdraws the guesses at a soft 404 on a site where all pages
// look alike. Those pages are unverified instead.
func (a *auditor) settleGuesses() {
	for _, faults := range a.faults {
		for i := range faults {
			if faults[i].IsGuess && !a.crawler.CanTellSoft404() {
				faults[i] = checks.AllAlike()
			}
		}
	}
}

func (a *auditor) countFailed() int {
	failed := map[uint64]bool{}
	for request, faults := range a.faults {
		if slices.ContainsFunc(faults, func(fault checks.PageFault) bool { return fault.Loses(a.Engines) }) {
			failed[request.hash] = true
		}
	}
	return len(failed)
}

// addFindings adds the faults in the order of the files, whatever the order in which the pages were fetched.
func (a *auditor) addFindings() {
	for _, file := range a.files {
		for logged := range file.Log.All() {
			page := pageOf(logged.URL)
			request := requestFor(page)
			// A page that has another fault is not blamed for lacking links as well.
			if !a.addFaults(file, logged, page) && a.isOrphan(page) {
				file.AddOrphan(logged)
			}
			isChecked := a.listed.stateOf(request) == checked
			if !isChecked || slices.ContainsFunc(a.faults[request], checks.PageFault.LeavesUnverified) {
				file.Findings.Ledger.LeaveUnverified(logged.Number)
			}
			if isChecked {
				a.claims.compare(file, logged, request)
				a.checkAlternates(file, logged, page)
			}
		}
	}
}

// addFaults adds the page's faults to its entry, and reports whether there were any.
func (a *auditor) addFaults(file listingFile, logged checks.LoggedEntry, page *weburl.URL) (isFaulty bool) {
	for _, fault := range a.faults[requestFor(page)] {
		file.AddPageFault(logged, fault)
		if a.Crawl {
			a.linkAudit.accountFor(fault.Instead)
		}
		isFaulty = true
	}
	return isFaulty
}
