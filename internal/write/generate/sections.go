package generate

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/source"
)

// The values of [Options.SplitBy] that name no column.
const (
	ByPath   = "path"
	BySource = "source"
)

// sections gathers the section of each page.
type sections struct {
	all  []section
	byID map[string]uint32
	// ofPage has a position in all for each position in the set.
	ofPage []uint32
	// These remember the section of each cell and source, so that its id is made only once.
	byCell, bySource map[string]uint32
}

type section struct {
	// id is unique. label is the text from which the name of the file is made.
	id, label string
}

// The ids of the sections for the pages that have none. No cell or path can be any of them.
const (
	emptyCell    = "\xff"
	topLevel     = "\xff/"
	sourcePrefix = "\xff:"
)

func newSections() sections {
	return sections{byID: map[string]uint32{}, byCell: map[string]uint32{}, bySource: map[string]uint32{}}
}

func (s *sections) find(id, label string) uint32 {
	at, known := s.byID[id]
	if !known {
		at = uint32(len(s.all))
		s.all = append(s.all, section{strings.Clone(id), strings.Clone(label)})
		s.byID[s.all[at].id] = at
	}
	return at
}

// findCell ignores case, so "Hogar" and "HOGAR" are one section.
func (s *sections) findCell(cell string) uint32 {
	if cell == "" {
		return s.find(emptyCell, "other")
	}
	at, known := s.byCell[cell]
	if !known {
		at = s.find(strings.ToLower(strings.Join(strings.Fields(cell), " ")), cell)
		s.byCell[strings.Clone(cell)] = at
	}
	return at
}

// placeInSection takes the page that was just added to the set.
func (g *generator) placeInSection(row *source.Row, target string) error {
	s := &g.sections
	var at uint32
	switch {
	case g.SplitBy == ByPath:
		at = s.findPath(strings.TrimPrefix(g.page.CleanPath(), g.tidier.Dir))
	case row.HasSection:
		at = s.findCell(row.Section)
	default:
		at = s.findSource(target)
	}
	s.ofPage = append(s.ofPage, at)
	if len(s.all) > entry.MaxEntries {
		return words.Fail("generate.too-many-sections", words.Number("limit", entry.MaxEntries))
	}
	return nil
}

func (s *sections) findSource(target string) uint32 {
	if at, known := s.bySource[target]; known {
		return at
	}
	s.bySource[target] = s.find(sourcePrefix+target, nameOfSource(target))
	return s.bySource[target]
}

// findPath uses the first segment, but only of a path that has more than one. Otherwise a blog
// whose posts are all at the top level would get a file for each post.
func (s *sections) findPath(within string) uint32 {
	first, rest, _ := strings.Cut(within, "/")
	if rest == "" || first == "" {
		return s.find(topLevel, "pages")
	}
	if at, known := s.byID[first]; known {
		return at
	}
	return s.find(weburl.Normalize(first), weburl.Unescape(first))
}

// adoptFrontPages puts "/blog/" with "/blog/post".
func (g *generator) adoptFrontPages() {
	for at, section := range g.sections.all {
		for _, end := range [...]string{"", "/"} {
			if position, isListed := g.set.Position(g.Publish.URL + section.id + end); isListed {
				g.sections.ofPage[position] = uint32(at)
			}
		}
	}
}

// divide tells the set its sections, in the order of their names.
func (g *generator) divide() {
	if g.SplitBy == ByPath {
		g.adoptFrontPages()
	}
	s := &g.sections
	isUsed := make([]bool, len(s.all))
	for _, at := range s.ofPage {
		isUsed[at] = true
	}
	var used []section
	for at, section := range s.all {
		if isUsed[at] {
			used = append(used, section)
		}
	}
	nameOf := nameSections(used)
	slices.SortFunc(used, func(a, b section) int { return strings.Compare(nameOf[a.id], nameOf[b.id]) })
	names, rank := make([]string, len(used)), make([]int, len(s.all))
	for i, section := range used {
		names[i] = nameOf[section.id]
		rank[s.byID[section.id]] = i
	}
	g.set.Divide(names, func(position int) int { return rank[s.ofPage[position]] })
}
