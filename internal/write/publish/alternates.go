package publish

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
)

// Alternates appends the versions of the page at a position to dst. It is called from several goroutines at once.
type Alternates func(dst []entry.Alternate, position int) []entry.Alternate

// Link gives the pages of an XML set their hreflang links, in place of any that they have. These
// are asked for as each file is written and never stored, since n languages make n² links.
// No page may be added or redated afterwards.
func (s *Set) Link(alternates Alternates) error {
	if _, err := s.Merge(); err != nil {
		return err
	}
	s.alternates = alternates
	var versions []entry.Alternate
	var links []byte
	for id := range pageID(s.Len()) {
		versions = alternates(versions[:0], int(id))
		if len(versions) == 0 {
			continue
		}
		r := s.record(id)
		if err := s.dropOwnLinks(r); err != nil {
			return err
		}
		links = entry.AppendLinks(links[:0], versions)
		r.size += uint32(len(links))
		r.spaces |= entry.XHTMLTags
		if int(r.size) > s.largestEntry() {
			return ErrTooLarge
		}
	}
	return nil
}

// dropOwnLinks takes out the hreflang links that a page came with.
func (s *Set) dropOwnLinks(r *record) error {
	if r.spaces&entry.XHTMLTags == 0 {
		return nil
	}
	e, err := s.load(r)
	if err != nil {
		return err
	}
	e.Extensions = slices.DeleteFunc(e.Extensions, entry.Element.IsAlternate)
	return s.store(r, &e)
}
