// Package translations joins the pages that are versions of one another in
// different languages, so that each can name them all.
package translations

import (
	"hash/maphash"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
)

// Default is the code of the version for visitors whom no other suits.
const Default = "x-default"

// MaxVersions is how many one page may have.
const MaxVersions = 1000

// Sets are the sets of translations of one site. A claim is one call of [Sets.Join].
// Two claims that share a key or a page are about one set.
type Sets struct {
	seed maphash.Seed
	// nodeOf finds a page or a key by its hash.
	nodeOf    map[uint64]nodeID
	nodes     list[nodeID, node]
	links     list[linkID, link]
	addresses addresses
	// languages are the codes as first spelt, and languageOf finds one in any spelling.
	languages  []language
	languageOf map[string]languageID
	claims     uint32
	// These are reused by each Join.
	roots []nodeID
	added []link
}

// The ids count from 1, so that 0 is none.
type (
	nodeID     uint32
	linkID     uint32
	languageID uint32
)

// node is a page or a key. The nodes of a set form a tree, whose root has the set's links.
type node struct {
	parent  nodeID
	links   linkID
	address addressRef
}

type link struct {
	language languageID
	page     nodeID
	next     linkID
}

type language struct {
	code string
	// page is the one that has this language in the set of claim number claim.
	page  nodeID
	claim uint32
}

// Conflict is a language for which one set has two pages. With TooMany, the set is instead past MaxVersions.
type Conflict struct {
	Language, First, Second string
	TooMany                 bool
}

// New makes empty Sets.
func New() *Sets {
	return &Sets{seed: maphash.MakeSeed(), nodeOf: map[uint64]nodeID{}, languageOf: map[string]languageID{}, languages: make([]language, 1)}
}

// Join puts in one set a page, its versions and all that has the same key, which may be
// empty. The codes must be valid and the addresses tidy. After a conflict the sets are as before.
func (s *Sets) Join(key, page string, versions []entry.Alternate) *Conflict {
	s.claims++
	s.roots, s.added = s.roots[:0], s.added[:0]
	if key != "" {
		s.involve(s.nodeFor(^maphash.String(s.seed, key), ""))
	}
	s.involve(s.pageNode(page))
	for _, version := range versions {
		claimed := link{language: s.languageFor(version.Hreflang), page: s.pageNode(version.Href)}
		// Many sets may have one default, such as a page for choosing a language.
		if s.languages[claimed.language].code != Default {
			s.involve(claimed.page)
		}
		s.added = append(s.added, claimed)
	}
	for _, root := range s.roots[1:] {
		s.added = s.appendLinks(s.added, root)
	}
	if conflict := s.keepNewLinks(); conflict != nil {
		return conflict
	}
	root := s.nodes.at(s.roots[0])
	for _, added := range s.added {
		added.next = root.links
		root.links = s.links.add(added)
	}
	for _, other := range s.roots[1:] {
		s.nodes.at(other).parent = s.roots[0]
	}
	return nil
}

// involve notes the set of a node. One that has links comes first, so that they need no copying.
func (s *Sets) involve(id nodeID) {
	root := s.rootOf(id)
	if slices.Contains(s.roots, root) {
		return
	}
	s.roots = append(s.roots, root)
	if s.nodes.at(s.roots[0]).links == 0 {
		s.roots[0], s.roots[len(s.roots)-1] = root, s.roots[0]
	}
}

// keepNewLinks leaves in added those that the first root lacks.
func (s *Sets) keepNewLinks() *Conflict {
	count := len(s.added)
	s.added = s.appendLinks(s.added, s.roots[0])
	existing := s.added[count:]
	for _, l := range existing {
		s.languages[l.language].page, s.languages[l.language].claim = l.page, s.claims
	}
	kept := s.added[:0]
	for _, l := range s.added[:count] {
		switch use := &s.languages[l.language]; {
		case use.claim != s.claims:
			use.page, use.claim = l.page, s.claims
			kept = append(kept, l)
		case use.page != l.page:
			return &Conflict{Language: use.code, First: s.addressOf(use.page), Second: s.addressOf(l.page)}
		}
	}
	s.added = kept
	if len(existing)+len(kept) > MaxVersions {
		return &Conflict{TooMany: true}
	}
	return nil
}

func (s *Sets) appendLinks(dst []link, root nodeID) []link {
	for id := s.nodes.at(root).links; id != 0; id = s.links.at(id).next {
		dst = append(dst, *s.links.at(id))
	}
	return dst
}

// rootOf also shortens the way for the next call.
func (s *Sets) rootOf(id nodeID) nodeID {
	root := id
	for s.nodes.at(root).parent != 0 {
		root = s.nodes.at(root).parent
	}
	for id != root {
		n := s.nodes.at(id)
		id, n.parent = n.parent, root
	}
	return root
}
