package weburl

// Strict is the URL as [URL.String] gives it, and with its brackets and any
// second `#` escaped too. Browsers let those pass, but the sitemap schema does not.
func (u URL) Strict() URL {
	if u.Traits&(Unsafe|Percent|NonASCII|Unusual) != 0 {
		u = u.WithRest(u.String()[len(u.Origin):])
	}
	if u.Traits&(Bracket|Fragment) == 0 {
		return u
	}
	return u.WithRest(string(appendStrict(nil, []byte(u.Rest))))
}

// appendStrict escapes each bracket, and each `#` but the first.
func appendStrict(out, rest []byte) []byte {
	inFragment := false
	for _, c := range rest {
		if c == '[' || c == ']' || c == '#' && inFragment {
			out = appendEscape(out, c)
		} else {
			out = append(out, c)
		}
		inFragment = inFragment || c == '#'
	}
	return out
}
