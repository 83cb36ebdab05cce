package monitor

import (
	"cmp"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/sitemapctl/sitemapctl/internal/audit/pages"
	"github.com/sitemapctl/sitemapctl/internal/watch/model"
)

// sampler takes a site's pages in turn, so that a round of runs checks each once. A file's pages
// are taken in the order of their hashes. Each sample is then as good as a random one, and a page
// that is added or removed does not change the turn of the others.
type sampler struct {
	size int
	// taken has, for each file, the hash of the last page that this round has taken.
	taken map[string]uint64
	// revisit has the pages that are fetched on top of the sample, if they are still listed.
	revisit []string

	// The fields below are set by choose.
	picked, revisited []string
	round             model.Round
}

// turns is the pages of one file, in the order in which they are sampled. Those before next have been sampled in this round.
type turns struct {
	file  string
	pages []hashedPage
	next  int
}

type hashedPage struct {
	hash uint64
	url  string
}

func (s *sampler) choose(listings []pages.Listing) []string {
	files := make([]*turns, len(listings))
	for i, listing := range listings {
		files[i] = turnsOf(listing, s.taken)
		s.round.Pages += len(listing.Pages)
	}
	isPicked := map[string]bool{}
	s.take(files, isPicked)
	if len(s.picked) < min(s.size, s.round.Pages) { // The round has ended, so the rest of the sample comes from the next round.
		for _, file := range files {
			file.next = 0
		}
		s.take(files, isPicked)
	}
	s.taken = map[string]uint64{}
	for _, file := range files {
		if file.next > 0 {
			s.taken[file.file] = file.pages[file.next-1].hash
			s.round.Checked += file.next
		}
	}
	if len(s.picked) == s.round.Pages {
		s.round.Checked = s.round.Pages
	}
	for _, page := range s.revisit {
		if !isPicked[page] && slices.ContainsFunc(listings, func(l pages.Listing) bool { return slices.Contains(l.Pages, page) }) {
			isPicked[page] = true
			s.revisited = append(s.revisited, page)
		}
	}
	return slices.Concat(s.picked, s.revisited)
}

// notRevisited lists the pages that should have been fetched again, and were not among those that may be.
func (s *sampler) notRevisited() []string {
	return slices.DeleteFunc(slices.Clone(s.revisit), func(page string) bool {
		return slices.Contains(s.picked, page) || slices.Contains(s.revisited, page)
	})
}

func turnsOf(listing pages.Listing, taken map[string]uint64) *turns {
	t := &turns{file: listing.File, pages: make([]hashedPage, len(listing.Pages))}
	last, hasBegun := taken[listing.File]
	for i, url := range listing.Pages {
		t.pages[i] = hashedPage{xxhash.Sum64String(url), url}
		if hasBegun && t.pages[i].hash <= last {
			t.next++
		}
	}
	slices.SortFunc(t.pages, func(a, b hashedPage) int { return cmp.Compare(a.hash, b.hash) })
	return t
}

// take fills the sample from the files that have given the fewest pages so far.
// Each file often lists one kind of page, with faults of its own.
func (s *sampler) take(files []*turns, isPicked map[string]bool) {
	for len(s.picked) < min(s.size, s.round.Pages) {
		var behind *turns
		for _, file := range files {
			if file.next < len(file.pages) && (behind == nil || file.next < behind.next) {
				behind = file
			}
		}
		if behind == nil {
			return
		}
		page := behind.pages[behind.next].url
		behind.next++
		if !isPicked[page] {
			isPicked[page] = true
			s.picked = append(s.picked, page)
		}
	}
}

// takenAfter gives each file's place in the round after this run. A file that could not be read keeps its earlier place.
func (s *sampler) takenAfter(before map[string]uint64, files map[string]model.FileState) map[string]uint64 {
	for source, hash := range before {
		if _, hasGiven := s.taken[source]; !hasGiven && files[source].UnreadSince != 0 {
			s.taken[source] = hash
		}
	}
	return s.taken
}
