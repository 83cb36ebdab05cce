package rules

import "github.com/sitemapctl/sitemapctl/internal/read/weburl"

// Ignore takes a rule out of the findings, but not out of the verdicts.
type Ignore struct {
	Rule *Rule
	// Paths, if set, limits it to the URLs whose path matches.
	Paths *weburl.Glob
}
