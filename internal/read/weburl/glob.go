package weburl

import (
	"regexp"
	"strings"
)

// Glob matches URL paths: `*` within a segment, `**` across segments. Raw and
// percent-encoded letters are alike on both sides.
type Glob struct{ pattern *regexp.Regexp }

// NewGlob compiles a pattern. One that begins with no slash may match from any segment.
func NewGlob(pattern string) Glob {
	if !strings.HasPrefix(pattern, "/") {
		pattern = "/**/" + pattern
	}
	for strings.Contains(pattern, "/**/**/") { // The two share a slash, so the second would require a segment.
		pattern = strings.ReplaceAll(pattern, "/**/**/", "/**/")
	}
	wildcards := strings.NewReplacer(`/\*\*/`, `/(?:.*/)?`, `\*\*`, `.*`, `\*`, `[^/]*`)
	return Glob{regexp.MustCompile("^" + wildcards.Replace(regexp.QuoteMeta(Normalize(pattern))) + "$")}
}

// Match reports whether the whole of path matches.
func (g Glob) Match(path string) bool { return g.pattern.MatchString(Normalize(path)) }
