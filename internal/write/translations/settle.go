package translations

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
)

// Listing is the sitemap that the sets are for.
type Listing interface {
	Len() int
	Position(address string) (int, bool)
}

// Settled are the sets after the last call of [Sets.Join]. Several goroutines may read them at once.
type Settled struct {
	sets *Sets
	// linksOf has the first link for each position of the listing, or 0.
	linksOf []linkID
	// Pages counts the listed pages that have alternates, and Unlisted the versions that are not listed.
	Pages, Unlisted int
	// WithoutDefault counts the sets that lack the language which was to be the default.
	WithoutDefault int
	// OneWayDefaults counts the sets whose default was dropped: it has other translations, and so does not link back.
	OneWayDefaults int
}

// Languages are the codes that were met, sorted.
func (s *Sets) Languages() []string {
	var codes []string
	for _, l := range s.languages[1:] {
		if l.code != Default {
			codes = append(codes, l.code)
		}
	}
	slices.Sort(codes)
	return codes
}

// LacksLanguage reports whether a page that was joined has versions, and no claim gave it a language of its own.
func (s *Sets) LacksLanguage(address string) bool {
	page := s.pageNode(address)
	links := s.appendLinks(s.added[:0], s.rootOf(page))
	return len(links) > 0 && !holds(links, page)
}

func holds(links []link, page nodeID) bool {
	return slices.ContainsFunc(links, func(l link) bool { return l.page == page })
}

// Settle ends the joining. Each set that has no default gets its page in defaultLanguage, unless that is empty.
func (s *Sets) Settle(listing Listing, defaultLanguage string) *Settled {
	s.nodeOf = nil
	settled := &Settled{sets: s, linksOf: make([]linkID, listing.Len())}
	var links []link
	for id := nodeID(1); id <= s.nodes.last(); id++ {
		if s.nodes.at(id).parent != 0 {
			continue
		}
		links = settled.withoutOneWayDefault(s.appendLinks(links[:0], id), id)
		if len(links) < 2 {
			continue // A page with no translation needs no link.
		}
		links = settled.withDefault(links, defaultLanguage)
		settled.give(links, id, listing)
	}
	return settled
}

func (s *Sets) codeOf(l link) string { return s.languages[l.language].code }

func (t *Settled) withoutOneWayDefault(links []link, root nodeID) []link {
	s := t.sets
	return slices.DeleteFunc(links, func(l link) bool {
		other := s.rootOf(l.page)
		first := s.nodes.at(other).links
		isOneWay := other != root && first != 0 && s.links.at(first).next != 0
		if isOneWay {
			t.OneWayDefaults++
		}
		return isOneWay
	})
}

func (t *Settled) withDefault(links []link, language string) []link {
	s := t.sets
	if language == "" || slices.ContainsFunc(links, func(l link) bool { return s.codeOf(l) == Default }) {
		return links
	}
	at := slices.IndexFunc(links, func(l link) bool { return s.codeOf(l) == language })
	if at < 0 {
		t.WithoutDefault++
		return links
	}
	return append(links, link{language: s.languageFor(Default), page: links[at].page})
}

// give stores the links in the order of their codes, whatever the order of the rows, and hands them to the set's pages.
func (t *Settled) give(links []link, root nodeID, listing Listing) {
	s := t.sets
	isDefault := func(l link) int { return strings.Count(s.codeOf(l), Default) }
	slices.SortFunc(links, func(a, b link) int {
		return cmp.Or(isDefault(a)-isDefault(b), strings.Compare(s.codeOf(a), s.codeOf(b)))
	})
	first := s.nodes.at(root).links
	stored := s.links.at(first)
	for i, l := range links {
		stored.language, stored.page = l.language, l.page
		if i == len(links)-1 {
			stored.next = 0
			break
		}
		if stored.next == 0 {
			stored.next = s.links.add(link{})
		}
		stored = s.links.at(stored.next)
	}
	for i, l := range links {
		if s.rootOf(l.page) != root || holds(links[:i], l.page) {
			continue
		}
		if position, isListed := listing.Position(s.addressOf(l.page)); isListed {
			t.linksOf[position] = first
			t.Pages++
		} else {
			t.Unlisted++
		}
	}
}

// Append adds to dst the versions of the page at a position of the listing, itself included.
func (t *Settled) Append(dst []entry.Alternate, position int) []entry.Alternate {
	s := t.sets
	for id := t.linksOf[position]; id != 0; id = s.links.at(id).next {
		l := s.links.at(id)
		dst = append(dst, entry.Alternate{Hreflang: s.codeOf(*l), Href: s.addressOf(l.page)})
	}
	return dst
}
