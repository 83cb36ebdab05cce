package weburl

import (
	"strings"
	"unicode"

	"golang.org/x/net/publicsuffix"
)

// diagnose says why raw, which does not begin with "http://" or "https://", is no URL.
func diagnose(raw string) Problem {
	first, _, hasPath := strings.Cut(raw, "/")
	switch {
	case raw == "" || raw[0] == '#': // This is a comment in a list.
		return NotURL
	case raw[0] == '/' || raw[0] == '.' || raw[0] == '?':
		return Relative
	case isNull(first):
		return Null
	}
	if _, ok := MendScheme(raw); ok {
		return SchemeTypo
	}
	host, port := cutPort(first)
	switch {
	case strings.ContainsAny(first, " \t\"'<>,;"):
		return NotURL
	case strings.Trim(port, "0123456789") == "" && !strings.HasSuffix(first, ":") && (IsDomain(host) || host == "localhost"):
		return NoScheme
	case strings.Contains(first, ":"):
		return OtherScheme
	case hasPath || strings.Contains(first, "."):
		return Relative
	}
	return NotURL
}

// isNull reports whether word is how some programming language prints "no value".
func isNull(word string) bool {
	for _, null := range [...]string{"none", "null", "nil", "undefined", "nan", "false", "<nil>", "(null)", "[object object]"} {
		if len(word) == len(null) && strings.EqualFold(word, null) {
			return true
		}
	}
	return false
}

// IsDomain reports whether name is a host name under a real public suffix.
func IsDomain(name string) bool {
	if !strings.Contains(name, ".") {
		return false
	}
	host, problem := normalHost(name)
	if problem != None {
		return false
	}
	_, icann := publicsuffix.PublicSuffix(host[strings.LastIndexByte(host, '.')+1:])
	return icann
}

// MendScheme repairs a mistyped "http://" or "https://" at the start of raw.
// An "s" anywhere in the typo makes it https.
func MendScheme(raw string) (string, bool) {
	// A pasted address may bring a no-break or zero-width space with it.
	typed := strings.TrimLeftFunc(raw, func(r rune) bool { return unicode.In(r, unicode.Zs, unicode.Cf) })
	end := strings.IndexAny(typed, `:;/\`)
	if end < len("htp") || end > len("hhttpss") {
		return raw, false
	}
	scheme := strings.ToLower(typed[:end])
	rest := strings.TrimLeft(typed[end:], `:;/\ `)
	separator := typed[end : len(typed)-len(rest)]
	if strings.Trim(scheme, "htps") != "" || !strings.Contains(scheme, "t") || !strings.ContainsAny(scheme, "hp") ||
		separator == "/" || rest == "" {
		return raw, false
	}
	if strings.Contains(scheme, "s") {
		return "https://" + rest, true
	}
	return "http://" + rest, true
}

// Mend gives the address that an invalid one in a file at base most likely means.
func Mend(raw string, problem Problem, base URL) (URL, bool) {
	var mended URL
	switch {
	case problem == SchemeTypo:
		raw, _ = MendScheme(raw)
		mended, problem = Parse(raw)
	case base.IsZero():
	case problem == NoScheme:
		mended, problem = base.Resolve("//" + raw)
	case problem == Relative:
		mended, problem = base.Resolve(raw)
	}
	return mended, problem == None
}
