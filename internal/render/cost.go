package render

import (
	"cmp"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/conclusion"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// cost is what an issue loses for the engine that it harms most.
type cost struct {
	wholeSite bool
	pages     int
	// files counts the files that are lost and whose pages are not known.
	files int
}

// orderByCost puts the issues that lose most pages first. A file that could not be read is taken to be of average size.
func (s *site) orderByCost() {
	pagesUnder := s.countPagesUnder()
	for _, i := range s.issues {
		i.cost = s.costOf(i, pagesUnder)
	}
	readFiles := 0
	for _, file := range s.sitemaps {
		if file.Format != report.Index && file.Entries > 0 {
			readFiles++
		}
	}
	average := max(1, s.Summary.URLs/max(1, readFiles))
	slices.SortStableFunc(s.issues, func(a, b *issue) int {
		return cmp.Or(
			findings.TrueFirst(!a.Known, !b.Known),
			findings.TrueFirst(a.cost.wholeSite, b.cost.wholeSite),
			cmp.Compare(b.cost.pages+b.cost.files*average, a.cost.pages+a.cost.files*average),
			findings.TrueFirst(catalogue.Of(a.Rule).ShownFirst, catalogue.Of(b.Rule).ShownFirst),
			gravestFirst(a.Severity, b.Severity),
			cmp.Compare(b.total, a.total),
		)
	})
}

func gravestFirst(a, b report.Severity) int { return findings.TrueFirst(!b.AtLeast(a), !a.AtLeast(b)) }

// countPagesUnder counts the pages that each file lists or leads to, by its source.
func (s *site) countPagesUnder() map[string]int {
	pages := make(map[string]int, len(s.sitemaps))
	for _, file := range slices.Backward(s.sitemaps) {
		if file.Format != report.Index {
			pages[file.Source] += file.Entries
		}
		pages[file.Parent] += pages[file.Source]
	}
	return pages
}

func (s *site) costOf(i *issue, pagesUnder map[string]int) cost {
	var worst cost
	rule := catalogue.Of(i.Rule)
	for _, engine := range conclusion.SearchEngines(s.engines) {
		verdict := (*s.Verdicts)[engine]
		if !i.costsEngine(engine) {
			continue
		}
		if rule.Cost == catalogue.CostsSite || verdict.Rule == i.Rule && i.perFile[0].file.Format == report.Robots {
			return cost{wholeSite: true}
		}
		var sum cost
		for _, found := range i.perFile {
			sum.add(found, rule, engine, pagesUnder[found.file.Source])
		}
		// An index and its children may have the same fault, and a page is lost only once.
		worst.pages = max(worst.pages, min(sum.pages, s.Summary.URLs))
		worst.files = max(worst.files, sum.files)
	}
	return worst
}

// add adds what one file's finding loses for an engine. pages is how many
// pages the file lists or, for an index, leads to.
func (c *cost) add(found fileFinding, rule *catalogue.Rule, engine report.Engine, pages int) {
	file := found.file
	verdict, judged := file.Verdicts[engine]
	if !judged || verdict.Status == report.Accepted || verdict.Status == report.Unknown || rule.Cost == catalogue.CostsNothing && !rule.NeedsPages() {
		return
	}
	lostEntries := file.Entries - verdict.Usable
	if rule.Cost != catalogue.CostsFile {
		lostEntries = min(lostEntries, found.finding.Count)
	}
	switch {
	case rule.Cost == catalogue.CostsFile && verdict.Status == report.Rejected && pages > 0:
		c.pages += pages
	case file.Format == report.Index:
		c.files += lostEntries
	case file.Entries == 0 && !file.Complete:
		c.files++
	default:
		c.pages += lostEntries
	}
}

// impact says what an issue costs, and for which engines if they differ.
func (l localizer) impact(s *site, i *issue) string {
	known := ""
	if i.Known {
		known = l.Say("report.known")
	}
	return joinNonEmpty(" · ", l.cost(i.cost), l.affectedEngines(i.Finding, conclusion.SearchEngines(s.engines)), known)
}

func (l localizer) cost(c cost) string {
	switch {
	case c.wholeSite:
		return l.Say("report.cost.site")
	case c.pages > 0 && c.files > 0:
		return l.Say("report.cost.pages-and-files", words.Text("pages", l.cost(cost{pages: c.pages})), words.Count(c.files))
	case c.pages > 0:
		return l.Say("report.cost.pages", words.Count(c.pages))
	case c.files > 0:
		return l.Say("report.cost.files", words.Count(c.files))
	}
	return ""
}
