package weburl

import "strings"

// IsTrackingParam reports whether a parameter names a campaign, a click or a
// session, and so does not change the page.
func IsTrackingParam(name string) bool {
	if hasPrefixFold(name, "utm_") {
		return true
	}
	for _, known := range [...]string{"gclid", "fbclid", "yclid", "msclkid", "jsessionid", "phpsessid", "sessionid"} {
		if len(name) == len(known) && strings.EqualFold(name, known) {
			return true
		}
	}
	return false
}

// WithoutFragment is the address that a client asks the server for.
func (u URL) WithoutFragment() URL {
	if u.Traits&Fragment == 0 {
		return u
	}
	return u.WithRest(u.RequestURI())
}

// WithoutTracking drops the fragment and every tracking parameter, also a
// session id that follows a semicolon in the path.
func (u URL) WithoutTracking() URL {
	if u.Traits&(Query|Punctuation) == 0 {
		return u.WithoutFragment()
	}
	rest := u.Path()
	if path, parameter, found := strings.Cut(rest, ";"); found && isTracking(parameter) && !strings.Contains(parameter, "/") {
		rest = path
	}
	separator := "?"
	var kept strings.Builder
	for parameter := range strings.SplitSeq(u.Query(), "&") {
		if parameter != "" && !isTracking(parameter) {
			kept.WriteString(separator)
			kept.WriteString(parameter)
			separator = "&"
		}
	}
	return u.WithRest(rest + kept.String())
}

func isTracking(parameter string) bool {
	name, _, _ := strings.Cut(parameter, "=")
	return IsTrackingParam(name)
}

// WithRest is another address of the same origin. Rest begins with a slash.
func (u URL) WithRest(rest string) URL {
	raw := string(u.Origin) + rest
	return URL{Raw: raw, Origin: u.Origin, Rest: raw[len(u.Origin):], Traits: traitsOf(rest, 0)}
}
