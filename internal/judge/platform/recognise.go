package platform

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// Match is a platform with the reason to believe it. The zero value is no platform.
type Match struct {
	*Platform
	Evidence words.Message
}

// Recognise finds the platform that the facts of one sitemap, or of one site, show. If signs of different
// platforms have the same weight, it returns no platform, because a wrong guess is worse than none.
func Recognise(facts *Facts) Match {
	var matches []Match
	var weights []int
	texts := newSearchable(facts)
	for _, p := range All() {
		if match, weight := p.bestSign(texts); weight > 0 {
			matches = append(matches, match)
			weights = append(weights, weight)
		}
	}
	if len(matches) == 0 {
		return Match{}
	}
	var heaviest []Match
	for i, match := range matches {
		if weights[i] == slices.Max(weights) {
			heaviest = append(heaviest, match)
		}
	}
	best := agreeOn(heaviest)
	if best.Platform == nil {
		return best
	}
	// A plugin of the best platform is the more exact answer, even if its sign has less weight.
	plugins := slices.DeleteFunc(matches, func(m Match) bool { return !m.Extends(best.Platform) })
	if len(plugins) == 1 {
		return plugins[0]
	}
	return best
}

func (p *Platform) bestSign(facts *searchable) (best Match, weight int) {
	for _, sign := range p.Signs {
		if sign.weight() <= weight {
			continue
		}
		if matched := sign.match(facts); matched != "" {
			best = Match{p, sign.evidence(matched)}
			weight = sign.weight()
		}
	}
	return best, weight
}

// agreeOn returns the one match, or the base that several share, or nothing.
func agreeOn(matches []Match) Match {
	for candidate := matches[0].Platform; candidate != nil; candidate = candidate.Base {
		differs := func(m Match) bool { return m.Platform != candidate && !m.Extends(candidate) }
		if !slices.ContainsFunc(matches, differs) {
			return Match{candidate, matches[0].Evidence}
		}
	}
	return Match{}
}

// NamesWriter reports whether a comment credits some program with the file.
func (f *Facts) NamesWriter() bool {
	comments := strings.ToLower(strings.Join(f[Comment], " "))
	credits := []string{"generator", "generated", "created with", "created by"}
	return slices.ContainsFunc(credits, func(credit string) bool { return strings.Contains(comments, credit) })
}

// Writes reports whether p gives its sitemaps names like this path. A name alone does not identify a platform. It
// only tells which files belong to a platform that was recognised from their index or their site.
func (p *Platform) Writes(name string) bool {
	return p != nil && p.writes != nil && p.writes.compiled().MatchString(name)
}
