package weburl

import (
	"net/netip"
	"slices"
	"strings"
)

// MaskPrivateValues puts a * for the value of each parameter that looks like a
// credential, an email address or an IP address. The text may go on after the URL.
func MaskPrivateValues(text string) string {
	var masked strings.Builder
	kept := 0
	for start := strings.IndexByte(text, '?') + 1; start > 0 && start < len(text); {
		end := len(text)
		if size := strings.IndexAny(text[start:], `&? "`); size >= 0 {
			end = start + size
		}
		if name, value, _ := strings.Cut(text[start:end], "="); value != "" && isPrivate(name, value) {
			masked.WriteString(text[kept : end-len(value)])
			masked.WriteByte('*')
			kept = end
		}
		start = end + 1
	}
	if kept == 0 {
		return text
	}
	return masked.String() + text[kept:]
}

func isPrivate(name, value string) bool {
	// More is hidden here than in a sitemap's address, since no reader of a report needs a visitor's value.
	name = strings.ToLower(name)
	holds := func(word string) bool { return strings.Contains(name, word) }
	if isSecret(name, shortestKey) || slices.ContainsFunc(secretWords, holds) || holds("email") || holds("_key") {
		return true
	}
	if strings.Contains(value, "@") || strings.Contains(value, "%40") {
		return true
	}
	// A failed parse allocates, and most values are nothing like an address.
	if strings.Count(value, ".") != 3 && strings.Count(value, ":") < 2 {
		return false
	}
	_, err := netip.ParseAddr(value)
	return err == nil
}
