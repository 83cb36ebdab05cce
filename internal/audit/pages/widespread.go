package pages

import "github.com/sitemapctl/sitemapctl/internal/judge/checks"

// markWidespread marks each fault that over two thirds of the checked pages have. It counts in the whole site
// and also in each file, because a file often has all the products or all the posts.
func (a *auditor) markWidespread(byFile [][]string) {
	if len(a.faults) < leastPages {
		return
	}
	var all []request
	for request := range a.faults {
		all = append(all, request)
	}
	a.markIfMost(all, a.listed.checked, checks.PageFault.SharedCause)
	for _, addresses := range byFile {
		var ofFile []request
		for _, address := range addresses {
			if request := requestFor(pageOf(address)); a.listed.stateOf(request) == checked {
				ofFile = append(ofFile, request)
			}
		}
		a.markIfMost(ofFile, len(ofFile), checks.PageFault.SharedCauseInFile)
	}
}

func (a *auditor) markIfMost(pages []request, checked int, causeOf func(checks.PageFault) string) {
	counts := map[string]int{}
	for _, page := range pages {
		for _, fault := range a.faults[page] {
			counts[causeOf(fault)]++
		}
	}
	delete(counts, "")
	for _, page := range pages {
		for i, fault := range a.faults[page] {
			if count := counts[causeOf(fault)]; count >= leastPages && 3*count > 2*checked {
				a.faults[page][i].IsWidespread = true
			}
		}
	}
}
