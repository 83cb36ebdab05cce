package checks

import (
	"cmp"
	"slices"
)

// linkLog is a file's record of its hreflang links, for the check of return links.
type linkLog struct {
	pages EntryLog
	// spans has, for each of pages, its entry and where its alternates end.
	spans []linkSpan
	// alternates are distinct within each page.
	alternates []alternate
}

type linkSpan struct {
	entry, end int32
	inDoubt    bool
	// sum is that of the hashes of the alternates.
	sum uint64
}

type alternate struct {
	hash         uint64
	line, column int32
}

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
