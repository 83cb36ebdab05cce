package pages

import (
	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/page"
)

// markWidespread marks the faults that many of the checked pages share. It counts in the whole site and
// also in each file, because a file often has all the products or all the posts.
func (a *auditor) markWidespread(byFile [][]string) {
	if len(a.faults) < page.LeastCopies {
		return
	}
	var all []request
	for request := range a.faults {
		all = append(all, request)
	}
	a.markShared(all, a.listed.checked, checks.PageFault.SharedCause)
	for _, addresses := range byFile {
		var ofFile []request
		for _, address := range addresses {
			if request := requestFor(pageOf(address)); a.listed.stateOf(request) == checked {
				ofFile = append(ofFile, request)
			}
		}
		a.markShared(ofFile, len(ofFile), checks.PageFault.SharedCauseInFile)
	}
}

func (a *auditor) markShared(pages []request, checked int, causeOf func(checks.PageFault) string) {
	counts := map[string]int{}
	for _, page := range pages {
		for _, fault := range a.faults[page] {
			counts[causeOf(fault)]++
		}
	}
	delete(counts, "")
	for _, page := range pages {
		for i, fault := range a.faults[page] {
			a.faults[page][i].MarkIfWidespread(counts[causeOf(fault)], checked)
		}
	}
}
