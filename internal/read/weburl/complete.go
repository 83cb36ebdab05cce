package weburl

import (
	"slices"
	"strings"
	"unicode"
)

// Base is what is known for certain about the site, and so may complete an address.
// [Mend] guesses the likeliest meaning of an address. A Base completes only an address that has one meaning.
type Base struct {
	// Origin completes a path. If it is empty, none is completed.
	Origin Origin
	// Dir completes a path that does not begin with a slash. If it is empty, none is completed.
	Dir string
	// Typos allows a mistyped scheme to be mended, and quotes to be taken off.
	Typos bool
}

// Complete makes an absolute URL of a text that has a problem. The caller must still parse the result.
func (b Base) Complete(written string, problem Problem) (string, bool) {
	origin := string(b.Origin)
	if b.Typos && len(written) > 2 && slices.Contains([]string{`""`, "''", "<>"}, written[:1]+written[len(written)-1:]) {
		return written[1 : len(written)-1], true
	}
	switch {
	case problem == SchemeTypo && b.Typos:
		return MendScheme(written)
	case origin == "":
	case problem == NoScheme:
		// Another host's scheme would be a guess.
		u, _ := Parse(b.Origin.Scheme() + "://" + written)
		return u.Raw, u.Origin == b.Origin
	case problem != Relative || !IsPath(written):
	case strings.HasPrefix(written, "//"):
		return b.Origin.Scheme() + ":" + written, true
	case written[0] == '/':
		return origin + written, true
	case b.Dir != "":
		return origin + b.Dir + written, true
	}
	return "", false
}

// IsPath reports whether a text is a relative address. Other texts have a slash or a dot too,
// such as "N/A", a number, a mail address or a misspelt host.
func IsPath(relative string) bool {
	first, _, hasMore := strings.Cut(relative, "/")
	switch {
	case first == "" || first == "." || first == "..":
		return hasMore
	case strings.ContainsAny(first[:1], "#?.") || strings.ContainsAny(first, `@\{$`) || strings.HasPrefix(first, "www."):
		return false
	}
	return len(relative) > len("n/a") && strings.ContainsFunc(relative, unicode.IsLetter) && (!hasMore || !strings.Contains(first, "."))
}

// TrimInvisible removes the spaces and zero-width characters that often surround a pasted address.
func TrimInvisible(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
}
