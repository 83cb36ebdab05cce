package checks

import (
	"cmp"
	"slices"
)

// linkLog is a file's record of its hreflang links, for the check of return links.
type linkLog struct {
	// pages has the URLs of the entries that have links. It may be the log of the whole file.
	pages *EntryLog
	// spans has one item for each entry that has links.
	spans []linkSpan
	// alternates are distinct within each page.
	alternates []alternate
}

type linkSpan struct {
	// row is that of the entry in pages, and end is where its alternates end.
	entry, row, end int32
	inDoubt         bool
	// sum is that of the hashes of the alternates.
	sum uint64
}

type alternate struct {
	hash         uint64
	line, column int32
}

// takePages finds the entries in the file's log. If few have links it copies those, so that the large log can be freed.
func (l *linkLog) takePages(log *EntryLog) {
	l.pages = log
	if 2*len(l.spans) >= len(log.rows) {
		return
	}
	l.pages = new(EntryLog)
	for page := range l.spans {
		span := &l.spans[page]
		logged := log.entry(int(span.row))
		l.pages.add(log.rows[span.row].hash, logged.Span, logged.URL, false)
		span.row = int32(page)
	}
}

func (l *linkLog) hashOf(page int) uint64 { return l.pages.rows[l.spans[page].row].hash }

func (l *linkLog) urlOf(page int) string { return l.pages.entry(int(l.spans[page].row)).URL }

func (l *linkLog) start(page int) int {
	if page == 0 {
		return 0
	}
	return int(l.spans[page-1].end)
}

func (l *linkLog) of(page int) []alternate { return l.alternates[l.start(page):l.spans[page].end] }

func sumOfHashes(links []alternate) (sum uint64) {
	for _, link := range links {
		sum += link.hash
	}
	return sum
}

// fewLinks is how many links are quicker to look through than to sort.
const fewLinks = 32

// distinct keeps the first link to each URL. It sorts a long list, as the function holds expects.
func distinct(links []alternate) []alternate {
	if len(links) > fewLinks {
		slices.SortStableFunc(links, func(a, b alternate) int { return cmp.Compare(a.hash, b.hash) })
		return slices.CompactFunc(links, func(a, b alternate) bool { return a.hash == b.hash })
	}
	kept := links[:0]
	for _, link := range links {
		if !holds(kept, link.hash) {
			kept = append(kept, link)
		}
	}
	return kept
}

func holds(links []alternate, hash uint64) bool {
	if len(links) <= fewLinks {
		for i := range links {
			if links[i].hash == hash {
				return true
			}
		}
		return false
	}
	_, found := slices.BinarySearchFunc(links, hash, func(a alternate, hash uint64) int { return cmp.Compare(a.hash, hash) })
	return found
}
