package coverageview

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/compare/coverage"
	"github.com/sitemapctl/sitemapctl/internal/read/export"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

func (v view) exportConclusion() []statement {
	hasClicks := slices.ContainsFunc(v.Exports, func(e coverage.Export) bool { return e.Kind == export.Performance && e.OfSite > 0 })
	failing, respelt, earning := v.exportedPages()
	var known, notIndexed int
	for i := range v.Pages {
		page := &v.Pages[i]
		if page.Listed && hasIndexing(page) {
			known++
		}
		if isListedNotIndexed(page) {
			notIndexed++
		}
	}
	var all []statement
	if len(failing) > 0 {
		all = append(all, v.state(report.Warning, words.New("coverage.conclusion.failing-clicks", words.Count(len(failing)), clicksOf(failing))))
	}
	switch {
	case len(earning) > 0:
		all = append(all, v.state(report.Warning, words.New("coverage.conclusion.unlisted-clicks", words.Count(len(earning)), clicksOf(earning))))
	case hasClicks && !slices.ContainsFunc(respelt, earnsUnlisted):
		all = append(all, v.state(good, words.New("coverage.conclusion.clicks-listed")))
	}
	if len(respelt) > 0 {
		all = append(all, v.state(report.Warning, words.New("coverage.conclusion.listed-otherwise", words.Count(len(respelt)))))
	}
	switch {
	case notIndexed > 0:
		all = append(all, v.state(report.Warning, words.New("coverage.conclusion.not-indexed", words.Count(notIndexed))))
	case known > 0 && known == v.Listed:
		all = append(all, v.state(good, words.New("coverage.conclusion.all-indexed")))
	}
	if known > 0 && known < v.Listed {
		all = append(all, v.state(report.Note, words.New("coverage.conclusion.indexing-known", words.Number("known", known), words.Count(v.Listed))))
	}
	switch {
	case len(all) > 0:
	case slices.ContainsFunc(v.Exports, func(e coverage.Export) bool { return e.OfSite > 0 }):
		all = append(all, v.state(report.Note, words.New("coverage.conclusion.exports-silent")))
	default:
		all = append(all, v.state(report.Warning, words.New("coverage.conclusion.exports-other-site", words.Text("site", v.Site))))
	}
	if slices.ContainsFunc(v.Exports, func(e coverage.Export) bool { return e.Capped && e.OfSite > 0 }) {
		all = append(all, v.state(report.Note, words.New("coverage.conclusion.capped")))
	}
	return all
}

func clicksOf(pages []*coverage.Page) words.Arg {
	clicks := 0
	for _, page := range pages {
		clicks += page.Clicks()
	}
	return words.Nested("clicks", words.New("coverage.clicks", words.Count(clicks)))
}

func earnsUnlisted(page *coverage.Page) bool { return !page.Listed && page.Clicks() > 0 }

func hasIndexing(page *coverage.Page) bool { return page.Indexing() != nil }

// isListedOtherwise is true of an address that matters to an engine, and that the sitemap has in another spelling.
func isListedOtherwise(page *coverage.Page) bool {
	return page.Console != nil && page.Console.ListedAs != "" && (page.Clicks() > 0 || hasIndexing(page) && page.Indexing().IsIndexed())
}

func isListedNotIndexed(page *coverage.Page) bool {
	return page.Listed && page.Indexing() != nil && !page.Indexing().IsIndexed()
}
