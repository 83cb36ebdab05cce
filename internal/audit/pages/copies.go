package pages

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/page"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/crawl"
)

// copies finds the listed pages that repeat another under a longer address.
type copies struct {
	pairs []pair
	// texts has, by the hash of its address, each page of a pair that was fetched and is otherwise sound.
	texts map[uint64]pageText
	// wanted has the hash of each address in a pair.
	wanted map[uint64]bool
}

// pair is two listed addresses. The longer is the shorter with an index file's name, a query or both.
type pair struct{ longer, shorter *weburl.URL }

type pageText struct {
	gist         page.Gist
	hasCanonical bool
}

// findCopies decides which pages to compare, so that the texts of the others need not be kept.
func (a *auditor) findCopies(byFile [][]string) {
	a.copies = copies{texts: map[uint64]pageText{}, wanted: map[uint64]bool{}}
	for _, addresses := range byFile {
		for _, text := range addresses {
			if !strings.Contains(text, "?") && !strings.Contains(text, "/index.") {
				continue
			}
			longer := pageOf(text)
			for _, path := range [...]string{crawl.WithoutIndexName(longer.Path()), longer.Path()} {
				shorter := new(longer.WithRest(path))
				if _, isListed := a.listed.byHash[shorter.Hash()]; isListed && shorter.Hash() != longer.Hash() {
					a.copies.pairs = append(a.copies.pairs, pair{longer, shorter})
					a.copies.wanted[longer.Hash()], a.copies.wanted[shorter.Hash()] = true, true
					break
				}
			}
		}
	}
}

func (c *copies) note(p *fetched.Page, isSound bool) {
	if hash := p.URL.Hash(); c.wanted[hash] && isSound && p.Facts.Gist.Text != 0 {
		c.texts[hash] = pageText{p.Facts.Gist, len(p.Facts.Canonicals) > 0}
	}
}

func (a *auditor) judgeCopies() {
	for _, p := range a.copies.pairs {
		text, isKnown := a.copies.texts[p.longer.Hash()]
		if isKnown && !text.hasCanonical && text.gist == a.copies.texts[p.shorter.Hash()].gist {
			a.faults[requestFor(p.longer)] = []checks.PageFault{checks.DuplicateOf(p.shorter.Raw)}
		}
	}
}
