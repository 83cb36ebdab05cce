// Package suggest finds, among the pages of a site, the one that an old address most
// likely became. It judges by the addresses alone, and says nothing when it is unsure.
package suggest

import (
	"cmp"
	"math"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// Index files each page under a few keys. An address is compared only with the pages that
// share a rare key with it, so the work does not grow with the site. It is safe for concurrent use.
type Index struct {
	names []name
	// entries holds a key in the upper half and a page's position in the lower, sorted.
	entries []uint64
	// weights says how rare each word is. An unknown word has the weight rarest.
	weights map[token]float64
	rarest  float64
	// inFolders has the words of the site's folders, except words such as "product" that only name a kind of page.
	inFolders map[token]bool
}

// NewIndex reads the addresses of the pages.
func NewIndex(pages *inventory.URLSet) *Index {
	x := &Index{names: make([]name, pages.Len()), weights: map[token]float64{}, inFolders: map[token]bool{}}
	var keys []token
	for position := range pages.Len() {
		address, problem := weburl.Parse(pages.At(position).Loc)
		if problem != weburl.None {
			continue
		}
		n := nameOf(address)
		x.names[position] = n
		keys = n.appendKeys(keys[:0])
		for _, key := range keys {
			x.entries = append(x.entries, uint64(key)<<32|uint64(position))
		}
		for _, word := range n.slug {
			x.weights[word]++
		}
		for _, word := range n.folders {
			x.inFolders[word] = true
			if !slices.Contains(n.slug, word) {
				x.weights[word]++
			}
		}
	}
	slices.Sort(x.entries)
	for _, word := range kindsOfPage {
		delete(x.inFolders, tokenOf(stem(word)))
	}
	// A small site's word counts prove little, so its words are weighed as if it had 100 more pages.
	total := float64(pages.Len() + 100)
	for word, count := range x.weights {
		x.weights[word] = math.Log(1 + total/count)
	}
	x.rarest = math.Log(1 + total)
	return x
}

func (x *Index) weight(word token) float64 { return cmp.Or(x.weights[word], x.rarest) }

// appendKeys adds the keys of a name, the most telling first. The key of a group of words is
// their sum, so it ignores their order, and two slugs that differ by one word share a key.
func (n *name) appendKeys(keys []token) []token {
	const ofID, ofLetters = 0x9e3779b9, 0x85ebca6b
	for _, id := range n.ids {
		keys = append(keys, id^ofID)
	}
	if len(n.slug) == 0 {
		return keys
	}
	slug := sum(n.slug)
	keys = with(keys, slug+sum(n.folders)+sum(n.dates)+tokenOf(n.language))
	keys = with(keys, slug+sum(n.parent))
	keys = with(keys, n.letters^ofLetters)
	keys = with(keys, slug)
	if len(n.slug) > 2 {
		for _, word := range n.slug {
			keys = append(keys, slug-word)
		}
	}
	if len(n.slug) > 1 {
		keys = append(keys, n.slug...)
	}
	return keys
}

func sum(tokens []token) (total token) {
	for _, t := range tokens {
		total += t
	}
	return total
}

// A key with more pages than largestGroup tells too little to be worth a look.
const largestGroup, mostCandidates = 64, 192

// candidates are the positions of the pages that share a rare key with n.
func (x *Index) candidates(n *name) []int {
	var positions []int
	for _, key := range n.appendKeys(nil) {
		first, _ := slices.BinarySearch(x.entries, uint64(key)<<32)
		if first+largestGroup < len(x.entries) && token(x.entries[first+largestGroup]>>32) == key {
			continue
		}
		for _, entry := range x.entries[first:] {
			if token(entry>>32) != key {
				break
			}
			positions = append(positions, int(uint32(entry)))
		}
		if len(positions) >= mostCandidates {
			break
		}
	}
	slices.Sort(positions)
	return slices.Compact(positions)
}
