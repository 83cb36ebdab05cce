package export

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/read/table"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// The most rows that each console puts in a table.
const (
	googleRowLimit = 1_000
	yandexRowLimit = 50_000
)

// download is the tables of one folder, archive or workbook.
type download struct {
	name     string
	tables   []*pageTable
	metadata []metadata
	// totals are the numbers of pages on the last day of each chart.
	totals []int
}

// add reads one file or sheet, as the first of the candidates that has a known shape.
func (d *download) add(source string, candidates []*table.Table, left *allowance) error {
	for _, candidate := range candidates {
		s := sampleOf(candidate)
		if s == nil {
			continue
		}
		if columns := layoutOf(s); columns != nil {
			pages, err := readPages(source, s, columns, left)
			if err != nil {
				return err
			}
			d.tables = append(d.tables, pages)
			return nil
		}
	}
	for _, candidate := range candidates {
		if total := chartTotal(candidate); total > 0 {
			d.totals = append(d.totals, total)
			return nil
		}
		if found := metadataOf(candidate); found != nil {
			d.metadata = append(d.metadata, found)
			return nil
		}
	}
	return nil
}

func (d *download) exports() []Export {
	var all []Export
	for _, t := range d.tables {
		if d.isQueries(t) {
			continue
		}
		switch t.layout.shape {
		case performanceShape:
			t.describePerformance()
		case yandexSearchShape, yandexCrawlShape:
			t.describeYandex()
		default:
			d.describeIndexing(t)
		}
		if t.skipped > 0 {
			t.remark("export.skipped", words.Count(t.skipped), words.Number("line", t.firstSkipped))
		}
		if t.ambiguousDate != "" {
			t.remark("export.ambiguous-date", words.Text("value", t.ambiguousDate))
		}
		all = append(all, t.Export)
	}
	return all
}

func (d *download) count(of shape) int {
	return len(slices.DeleteFunc(slices.Clone(d.tables), func(t *pageTable) bool { return t.layout.shape != of }))
}

// isQueries recognises the table of search queries of a very small site, where many queries are the site's own URLs.
// That table has the same columns as the table of pages, but some of its rows are not URLs.
func (d *download) isQueries(t *pageTable) bool {
	hasOnlyURLs := func(t *pageTable) bool { return t.skipped == 0 && len(t.sample.table.Sample) <= len(t.sample.rows)+1 }
	const maxRowsOfSmallSite = 20
	return t.layout.shape == performanceShape && t.Rows <= maxRowsOfSmallSite && !hasOnlyURLs(t) && len(d.metadata) > 0 &&
		slices.ContainsFunc(d.tables, func(other *pageTable) bool { return other.layout.shape == performanceShape && hasOnlyURLs(other) })
}

func (t *pageTable) describePerformance() {
	t.Engine = report.Google
	t.Kind = Performance
	t.HasClicks = t.layout.clicks != noColumn
	if t.Rows == googleRowLimit {
		t.Capped = true
		t.remark("export.capped", words.Number("limit", googleRowLimit))
	}
	if !t.HasClicks {
		t.remark("export.no-clicks")
	} else if t.layout.compares {
		t.remark("export.comparison")
	}
}

func (t *pageTable) describeYandex() {
	t.Engine = report.Yandex
	t.Kind = Pages
	if t.Rows == yandexRowLimit {
		t.Capped = true
		t.remark("export.capped", words.Number("limit", yandexRowLimit))
	}
	if t.layout.shape == yandexCrawlShape {
		t.remark("export.crawls-only")
	}
}
