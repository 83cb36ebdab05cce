package incident

import (
	"cmp"
	"iter"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
	"github.com/sitemapctl/sitemapctl/report"
)

// Each fault remembers up to fewPages of its pages. An error remembers as many as the sample has, up to manyPages.
// With more, the pages that are known to be faulty would outnumber the sample, and the whole site would seem to be broken.
const (
	fewPages  = 3
	manyPages = 50
)

// PagesToRevisit lists the pages that the next run must fetch again. Each run samples other pages, so a
// broken page would otherwise seem to be corrected just because it was not fetched.
func PagesToRevisit(memory model.Memory) (pages []string) {
	for _, fault := range memory.Faults {
		pages = append(pages, fault.Pages...)
	}
	return pages
}

func pageOf(example report.Example) string { return cmp.Or(example.Page, example.Value) }

// rememberPage adds a page to those of a fault, if there is room.
func (o Observation) rememberPage(fault *model.Fault, page, file string) {
	most := fewPages
	if fault.Severity == report.Error {
		most = min(max(o.Site.Settings.Sample, fewPages), manyPages)
	}
	if len(fault.Pages) < most && !slices.Contains(fault.Pages, page) {
		fault.Pages = append(fault.Pages, page)
		fault.PageFiles = append(fault.PageFiles, file)
	}
}

// keepOldPages puts first the earlier pages that may still have a fault. Otherwise a fault
// of the whole site would take their place, and its end would seem to be theirs too.
func (r *review) keepOldPages(fault *model.Fault, old model.Fault) {
	found := *fault
	fault.Pages, fault.PageFiles = nil, nil
	for page, file := range r.pagesNotCleared(old) {
		r.seen.rememberPage(fault, page, file)
	}
	for i, page := range found.Pages {
		r.seen.rememberPage(fault, page, found.PageFiles[i])
	}
}

// mayStillHave reports whether some page that had a fault was not shown to be free of it.
func (r *review) mayStillHave(old model.Fault) bool {
	for range r.pagesNotCleared(old) {
		return true
	}
	return false
}

// pagesNotCleared yields the pages of a fault that could not be seen, or that still break its rule in some way, with their files.
func (r *review) pagesNotCleared(old model.Fault) iter.Seq2[string, string] {
	isInDoubt := map[string]bool{}
	for _, page := range r.seen.Pages.Skipped {
		isInDoubt[page] = true
	}
	for _, file := range r.seen.report().Files {
		for _, finding := range file.Findings {
			if finding.Rule == old.Rule || r.hides(finding, old) {
				for _, example := range finding.Examples {
					isInDoubt[pageOf(example)] = true
				}
			}
		}
	}
	return func(yield func(page, file string) bool) {
		for i := range min(len(old.Pages), len(old.PageFiles)) {
			page, file := old.Pages[i], old.PageFiles[i]
			if (isInDoubt[page] || r.next.Files[file].UnreadSince != 0) && !yield(page, file) {
				return
			}
		}
	}
}

// hides reports whether a finding means that its pages' real content was not
// seen. An older fault of those pages may then still be there.
func (r *review) hides(finding report.Finding, old model.Fault) bool {
	rule := catalogue.Of(finding.Rule)
	switch {
	case rule.PageUnseen && finding.Severity == report.Note:
		// The pages all look alike. That is normal if JavaScript fills them in, so it counts only if the site has an incident for it.
		return r.incident(model.PagesIncident) != nil
	case rule.PageUnseen:
		return !catalogue.Of(old.Rule).PageUnseen || old.Severity == report.Error
	case rule == catalogue.PageRedirects:
		return finding.Severity == report.Error // Most pages lead elsewhere, such as to a sign-in page.
	case rule == catalogue.PageMissing:
		return !catalogue.Of(old.Rule).PageUnseen // A server that now says 404 no longer fails.
	}
	return rule == catalogue.PageSoft404 || rule == catalogue.PageRedirectLoop
}
