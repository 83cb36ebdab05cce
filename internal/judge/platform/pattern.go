package platform

import (
	"regexp"
	"regexp/syntax"
	"strings"
	"sync"
)

// pattern is a regular expression for the texts of one place. Every file is compared with every platform, so
// for speed the expression is compiled and run only if a text contains its literal part.
type pattern struct {
	place Place
	// literal is in lower case. It is empty if no part of the pattern is in every match.
	literal  func() string
	compiled func() *regexp.Regexp
}

// newPattern ignores case everywhere but in addresses.
func newPattern(place Place, source string) *pattern {
	flags := "(?i)"
	if place == Stylesheet || place == Name || place == Child {
		flags = ""
	}
	return &pattern{
		place:    place,
		literal:  sync.OnceValue(func() string { return longestLiteral(source) }),
		compiled: sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(flags + source) }),
	}
}

func longestLiteral(source string) string {
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return "" // Compiling the pattern reports the error.
	}
	parts := []*syntax.Regexp{tree}
	if tree.Op == syntax.OpConcat {
		parts = tree.Sub
	}
	var longest []rune
	for _, part := range parts {
		if part.Op == syntax.OpLiteral && len(part.Rune) > len(longest) {
			longest = part.Rune
		}
	}
	return strings.ToLower(string(longest))
}

// searchable has the texts of some facts, and the same in lower case.
type searchable struct {
	texts   *Facts
	lowered Facts
}

func newSearchable(facts *Facts) *searchable {
	s := &searchable{texts: facts}
	for place, texts := range facts {
		for _, text := range texts {
			s.lowered[place] = append(s.lowered[place], strings.ToLower(text))
		}
	}
	return s
}

// find returns the first match in the texts of the pattern's place, or "".
func (p *pattern) find(facts *searchable) string {
	for i, text := range facts.texts[p.place] {
		if !strings.Contains(facts.lowered[p.place][i], p.literal()) {
			continue
		}
		if found := p.compiled().FindString(text); found != "" {
			return found
		}
	}
	return ""
}
