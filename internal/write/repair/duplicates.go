package repair

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
)

// duplicates tells which merges repair a fault. As in check, a URL may stand
// once in each list, and a list is one file or all the shards of one series.
type duplicates struct {
	// listOf has the list of each source file.
	listOf []int32
	// firstList has the list in which each page first stood, by its position in the set.
	firstList []int32
	// laterLists has the other lists in which a page has stood.
	laterLists map[pageInList]bool
}

type pageInList struct {
	position int
	list     int32
}

func newDuplicates(files []sourceFile, inv *inventory.Inventory) duplicates {
	seriesOf := map[*fetched.File]*fetched.Series{}
	for _, file := range inv.Files {
		seriesOf[file.File] = file.Series
	}
	d := duplicates{listOf: make([]int32, len(files)), laterLists: map[pageInList]bool{}}
	firstShard := map[*fetched.Series]int32{}
	for i, file := range files {
		series := seriesOf[file.File]
		list, isLaterShard := firstShard[series]
		if !isLaterShard {
			list = int32(i)
		}
		if series != nil {
			firstShard[series] = list
		}
		d.listOf[i] = list
	}
	return d
}

func (d *duplicates) countLists() int {
	return len(slices.Compact(slices.Sorted(slices.Values(d.listOf))))
}

// add notes that a source file lists the page at a position, and reports whether its list has had that page before.
func (d *duplicates) add(position int, file int32) bool {
	list := d.listOf[file]
	if position == len(d.firstList) {
		d.firstList = append(d.firstList, list)
		return false
	}
	if d.firstList[position] == list || d.laterLists[pageInList{position, list}] {
		return true
	}
	d.laterLists[pageInList{position, list}] = true
	return false
}
