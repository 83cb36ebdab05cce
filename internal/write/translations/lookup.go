package translations

import (
	"hash/maphash"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

func (s *Sets) hashOfPage(address string) uint64 {
	if strings.IndexByte(address, '%') >= 0 {
		address = weburl.Normalize(address)
	}
	return maphash.String(s.seed, address)
}

func (s *Sets) pageNode(address string) nodeID { return s.nodeFor(s.hashOfPage(address), address) }

func (s *Sets) nodeFor(hash uint64, address string) nodeID {
	id := s.nodeOf[hash]
	if id == 0 {
		id = s.nodes.add(node{address: s.addresses.add(address)})
		s.nodeOf[hash] = id
	}
	return id
}

func (s *Sets) addressOf(id nodeID) string { return s.addresses.at(s.nodes.at(id).address) }

func (s *Sets) languageFor(code string) languageID {
	if id := s.languageOf[code]; id != 0 {
		return id
	}
	code = strings.Clone(code)
	lower := strings.ToLower(code)
	if s.languageOf[lower] == 0 {
		spelling := lower
		if base, rest, found := strings.Cut(code, "-"); found && lower != Default {
			spelling = strings.ToLower(base) + "-" + rest
		}
		s.languageOf[lower] = languageID(len(s.languages))
		s.languages = append(s.languages, language{code: spelling})
	}
	s.languageOf[code] = s.languageOf[lower]
	return s.languageOf[code]
}
