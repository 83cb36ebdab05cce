package export

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/read/date"
)

// shape says which of the consoles' reports has the same columns as a table.
type shape uint8

const (
	performanceShape shape = iota
	// indexingShape is a URL and its last crawl, whether the page is indexed or not.
	indexingShape
	// otherReportShape is that of Search Console's reports on videos and rich results, which name an item too.
	otherReportShape
	yandexSearchShape
	yandexCrawlShape
)

// layout says which column holds what.
type layout struct {
	shape       shape
	clicks      int
	impressions int
	lastCrawl   int
	// validation is how a page fared when Google checked a fix.
	validation int
	// changed, status and event are Yandex's.
	changed int
	status  int
	event   int

	dateOrder date.Order
	// compares says that each measure stands twice, for two periods or two filters.
	compares bool
}

func newLayout(of shape) *layout {
	return &layout{
		shape: of, clicks: noColumn, impressions: noColumn, lastCrawl: noColumn,
		validation: noColumn, changed: noColumn, status: noColumn, event: noColumn,
	}
}

// layoutOf returns nil for a table that no console gives.
func layoutOf(s *sample) *layout {
	for _, recognise := range []func(*sample) *layout{yandexSearchLayout, performanceLayout, yandexCrawlLayout, indexingLayout} {
		if found := recognise(s); found != nil {
			return found
		}
	}
	return nil
}

func indexingLayout(s *sample) *layout {
	// The export of a validation has one more column, and people add another for their notes.
	const maxOthers = 3
	if len(s.others) == 0 || len(s.others) > maxOthers {
		return nil
	}
	found := newLayout(indexingShape)
	found.lastCrawl = firstOf(s.columnsOf(s.isDate))
	if found.lastCrawl == noColumn {
		// No page of the table was ever crawled, or it is not such a table.
		if !s.isBlank(s.others[0]) {
			return nil
		}
		return found
	}
	found.dateOrder = s.dateOrder(found.lastCrawl)
	switch {
	case found.lastCrawl > s.url+1:
		found.shape = otherReportShape
	case slices.Contains(s.others, found.lastCrawl+1) && !s.isBlank(found.lastCrawl+1):
		found.validation = found.lastCrawl + 1
	}
	return found
}
