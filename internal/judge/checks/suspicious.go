package checks

import (
	"strings"
	"unicode/utf8"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// A URL with none of these is under no suspicion.
const suspiciousTraits = weburl.Credentials | weburl.Fragment | weburl.Query | weburl.Punctuation | weburl.OddEscape | weburl.DoubleSlash | weburl.Undefined

// suspicions are the signs of a generator's bug in a valid URL. Each gives a cause, or nothing.
var suspicions = [...]struct {
	rule *catalogue.Rule
	find func(*weburl.URL) catalogue.Cause
}{
	{catalogue.URLCredentials, findCredentials},
	{catalogue.URLFragment, findFragment},
	{catalogue.URLTracking, findTracking},
	{catalogue.URLDoubleEscaped, findDoubleEscape},
	{catalogue.URLTemplateLeak, findTemplateLeak},
}

// Suspicious lists the rules for suspicious URLs that u breaks, wherever it is listed.
func Suspicious(u *weburl.URL) []*catalogue.Rule {
	var broken []*catalogue.Rule
	for _, suspicion := range suspicions {
		if suspicion.find(u) != "" {
			broken = append(broken, suspicion.rule)
		}
	}
	return broken
}

func findCredentials(u *weburl.URL) catalogue.Cause {
	if u.Traits&weburl.Credentials != 0 {
		return "user"
	}
	return ""
}

// routeCause is a fragment that selects a page of an application, so fix may not drop it.
const routeCause = "route"

func findFragment(u *weburl.URL) catalogue.Cause {
	if u.Traits&weburl.Fragment == 0 || hasCharacterReference(u.Rest) || u.HasPlaceholder() {
		return ""
	}
	if _, fragment, _ := strings.Cut(u.Rest, "#"); strings.HasPrefix(fragment, "/") || strings.HasPrefix(fragment, "!") {
		return routeCause
	}
	return "fragment"
}

// hasCharacterReference finds a "&#38;" that was escaped once too often, whose `#` begins no fragment.
func hasCharacterReference(rest string) bool {
	at := strings.IndexByte(rest, '#')
	if at < 1 || rest[at-1] != '&' {
		return false
	}
	number, _, closed := strings.Cut(rest[at+1:], ";")
	return closed && number != "" && strings.Trim(number, "0123456789xabcdefABCDEF") == ""
}

func findTracking(u *weburl.URL) catalogue.Cause {
	if u.Traits&(weburl.Query|weburl.Punctuation) == 0 {
		return ""
	}
	// Java servers put the session in the path, after a semicolon.
	request, start := u.RequestURI(), 0
	for i := range len(request) {
		switch request[i] {
		case '?', ';', '&':
			start = i + 1
		case '=':
			if name := request[start:i]; start > 0 && weburl.IsTrackingParam(name) {
				if strings.Contains(strings.ToLower(name), "sess") {
					return "session"
				}
				return "campaign"
			}
			start = 0
		}
	}
	return ""
}

func findDoubleEscape(u *weburl.URL) catalogue.Cause {
	if u.Traits&weburl.Punctuation != 0 && (hasEntity(u.Rest) || hasCharacterReference(u.Rest)) {
		return "entity"
	}
	if u.Traits&weburl.OddEscape == 0 || !strings.Contains(u.Rest, "%25") {
		return ""
	}
	if path := weburl.Unescape(u.Path()); isStillEscaped(path) && !holdsURL(weburl.Unescape(path)) {
		return "percent"
	}
	for parameter := range strings.SplitSeq(u.Query(), "&") {
		// A value may be an address, whose escapes are rightly escaped again.
		if _, value, _ := strings.Cut(weburl.Unescape(parameter), "="); isStillEscaped(value) && !strings.ContainsAny(value, "/?=") {
			return "percent"
		}
	}
	return ""
}

func hasEntity(rest string) bool {
	return strings.Contains(rest, "&amp;") || strings.Contains(rest, "&apos;") || strings.Contains(rest, "&quot;")
}

// isStillEscaped reports whether decoded text decodes again, to a space or a
// letter past ASCII. In "100%cafe" the percent sign is meant.
func isStillEscaped(once string) bool {
	twice := weburl.Unescape(once)
	return utf8.ValidString(twice) && (strings.Contains(once, "%20") || countWide(twice) > countWide(once))
}

func countWide(s string) int {
	count := 0
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			count++
		}
	}
	return count
}

func holdsURL(path string) bool {
	return strings.Contains(path, "http:/") || strings.Contains(path, "https:/")
}

func findTemplateLeak(u *weburl.URL) catalogue.Cause {
	if u.HasPlaceholder() {
		return "hashes"
	}
	if u.Traits&(weburl.OddEscape|weburl.Punctuation|weburl.DoubleSlash|weburl.Undefined) == 0 {
		return ""
	}
	path := weburl.Unescape(u.Path())
	switch {
	case holdsURL(path):
		return "second-scheme"
	case u.Debris() == weburl.SecondURL:
		return "glued"
	case strings.Contains(path, "//"):
		return "double-slash"
	case strings.Contains(path, "{{"):
		return "braces"
	}
	for segment := range strings.SplitSeq(path, "/") {
		switch {
		case segment == "undefined":
			return "undefined"
		case len(segment) > len("[]") && segment[0] == '[' && segment[len(segment)-1] == ']':
			return "brackets"
		}
	}
	return ""
}
