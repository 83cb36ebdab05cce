package robots

import (
	"cmp"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// rule is an Allow or Disallow line, ready to match.
type rule struct {
	line    Line
	allow   bool
	pattern string   // normalized
	parts   []string // what stands between the wildcards
	toEnd   bool
}

func newRule(pattern string, allow bool, line Line) *rule {
	r := &rule{line: line, allow: allow, pattern: weburl.Normalize(pattern)}
	pattern, r.toEnd = strings.CutSuffix(r.pattern, "$")
	r.parts = strings.Split(pattern, "*")
	for i, part := range r.parts {
		r.parts[i] = decodeSpecials(part)
	}
	return r
}

// decodeSpecials lets %2A and %24 stand for a literal `*` and `$` (RFC 9309, 2.2.3).
func decodeSpecials(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "%2A", "*"), "%24", "$")
}

// better returns the rule that decides if both match. The longer rule wins, then
// an Allow, then the earlier line. Either rule may be nil.
func better(a, b *rule) *rule {
	if b == nil || a != nil && a.outranks(b) {
		return a
	}
	return b
}

func (r *rule) outranks(other *rule) bool {
	return cmp.Or(r.weight()-other.weight(), other.line.Number-r.line.Number) >= 0
}

func (r *rule) weight() int {
	if r.allow {
		return 2*len(r.pattern) + 1
	}
	return 2 * len(r.pattern)
}

func sameRule(a, b *rule) bool {
	return a.line.Number == b.line.Number && a.allow == b.allow && a.pattern == b.pattern
}

// matches reports whether the rule applies to uri. It never backtracks, because the
// leftmost match of each part leaves the most text for the later parts.
func (r *rule) matches(uri string) bool {
	rest, ok := strings.CutPrefix(uri, r.parts[0])
	if !ok {
		return false
	}
	floating := r.parts[1:]
	if r.toEnd {
		if len(floating) == 0 {
			return rest == ""
		}
		rest, ok = strings.CutSuffix(rest, floating[len(floating)-1])
		if !ok {
			return false
		}
		floating = floating[:len(floating)-1]
	}
	for _, part := range floating {
		_, rest, ok = strings.Cut(rest, part)
		if !ok {
			return false
		}
	}
	return true
}
