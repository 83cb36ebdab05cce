package checks

import (
	"cmp"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// linkedPages finds the entries of a run that have alternates, by their URL.
type linkedPages struct {
	files []*Checked
	first hashTable[position]
	// again has the links of the later entries of a URL that is listed more than once.
	again map[[2]uint64]bool
}

// position is a file, and one of its pages that have links.
type position struct{ file, page int32 }

func newLinkedPages(files []*Checked) *linkedPages {
	p := &linkedPages{files: files, again: map[[2]uint64]bool{}}
	p.first.reserve(countLinkedPages(files))
	for file, c := range files {
		for page := range c.links.spans {
			hash := c.links.hashOf(page)
			if _, isNew := p.first.add(hash, position{int32(file), int32(page)}); !isNew {
				for _, link := range c.links.of(page) {
					p.again[[2]uint64{hash, link.hash}] = true
				}
			}
		}
	}
	return p
}

func countLinkedPages(files []*Checked) (count int) {
	for _, c := range files {
		count += len(c.links.spans)
	}
	return count
}

// linkSets tells cheaply that a page's links all return, which is so for nearly every page. A set of
// links is known by the sum of their hashes, and the table adds up the hashes of the pages that have that set.
// If the two sums are equal, the pages that have the set are the very pages that it names.
type linkSets struct{ hashTable[uint64] }

func newLinkSets(files []*Checked) *linkSets {
	sets := new(linkSets)
	sets.reserve(countLinkedPages(files))
	for _, c := range files {
		for page := range c.links.spans {
			key, hash := c.links.spans[page].sum|1, c.links.hashOf(page)
			if _, isNew := sets.add(key, hash); !isNew {
				sets.slot(key).at += hash
			}
		}
	}
	return sets
}

func (s *linkSets) isMutual(sum uint64) bool { return s.slot(sum|1).at == sum }

// lacksReturn reports whether to is listed with alternates, none of which is from.
func (p *linkedPages) lacksReturn(from, to uint64) bool {
	slot := p.first.slot(to)
	if slot.isEmpty() {
		return false
	}
	other, page := p.files[slot.at.file].links, int(slot.at.page)
	return !holds(other.of(page), from) && !other.spans[page].inDoubt && !p.again[[2]uint64{to, from}]
}

func (p *linkedPages) urlOf(hash uint64) string {
	at := p.first.slot(hash).at
	return p.files[at.file].links.urlOf(int(at.page))
}

func (r *Run) checkReturnLinks() {
	files := slices.DeleteFunc(slices.Clone(r.files), func(c *Checked) bool { return c.links == nil })
	sets := newLinkSets(files)
	var pages *linkedPages
	var oneWay []alternate
	for _, c := range files {
		for page := range c.links.spans {
			if sets.isMutual(c.links.spans[page].sum) {
				continue
			}
			if pages == nil {
				pages = newLinkedPages(files)
			}
			oneWay = oneWay[:0]
			hash := c.links.hashOf(page)
			for _, link := range c.links.of(page) {
				if link.hash != hash && pages.lacksReturn(hash, link.hash) {
					oneWay = append(oneWay, link)
				}
			}
			// Hashes differ from run to run, and the report may not.
			slices.SortFunc(oneWay, func(a, b alternate) int { return cmp.Or(int(a.line-b.line), int(a.column-b.column)) })
			for _, link := range oneWay {
				from := c.links.urlOf(page)
				c.Findings.Add(&findings.Occurrence{Rule: catalogue.HreflangNoReturn, Cause: "one-way", Entry: int(c.links.spans[page].entry), Page: from,
					Span: xmlscan.Span{Line: link.line, Column: link.column}, Value: pages.urlOf(link.hash)}).
					Note("finding.note.no-return", words.Text("page", from))
			}
		}
	}
	for _, c := range files {
		c.links = nil
	}
}
