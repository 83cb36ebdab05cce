package weburl

import "strings"

// Strict is the URL as [URL.String] gives it, and with its brackets and any
// second `#` escaped too. Browsers let those pass, but the sitemap schema does not.
func (u URL) Strict() URL {
	if u.Traits&(Unsafe|Percent|NonASCII|Unusual) != 0 {
		u = u.WithRest(u.String()[len(u.Origin):])
	}
	if u.Traits&(Punctuation|Fragment) == 0 && strings.IndexByte(u.Rest, ']') < 0 {
		return u
	}
	rest := strings.ReplaceAll(strings.ReplaceAll(u.Rest, "[", "%5B"), "]", "%5D")
	if request, fragment, found := strings.Cut(rest, "#"); found {
		rest = request + "#" + strings.ReplaceAll(fragment, "#", "%23")
	}
	if rest == u.Rest {
		return u
	}
	return u.WithRest(rest)
}
