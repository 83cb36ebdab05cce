package catalogue

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// Ignore takes a rule out of the findings, but not out of the verdicts.
type Ignore struct {
	Rule *Rule
	// Paths, if set, limits it to the URLs whose path matches.
	Paths *weburl.Glob
}

// ParseIgnore reads "RULE" or "RULE:GLOB".
func ParseIgnore(text string) (Ignore, error) {
	id, glob, hasGlob := strings.Cut(text, ":")
	id = strings.TrimSpace(id)
	glob = strings.TrimSpace(glob)
	rule, ok := Lookup(id)
	switch {
	case !ok:
		return Ignore{}, NoSuchRule(id)
	case !hasGlob:
		return Ignore{Rule: rule}, nil
	case glob == "":
		return Ignore{}, words.Fail("manual.ignore-no-glob", words.Text("rule", id))
	case strings.Contains(glob, "://"):
		// A whole URL would match no path, so nothing would be ignored and the user would not be told.
		return Ignore{}, words.Fail("manual.ignore-not-path", words.Text("rule", id))
	}
	paths := weburl.NewGlob(glob)
	return Ignore{Rule: rule, Paths: &paths}, nil
}

// NoSuchRule is the failure for an unknown id. It names the nearest one.
func NoSuchRule(id string) error {
	if near := Suggest(id); near != "" {
		return words.Fail("manual.no-rule-near", words.Text("id", id), words.Text("near", near))
	}
	return words.Fail("manual.no-rule", words.Text("id", id))
}
