package tidy

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
)

// isPlainByte marks the bytes of a path that never break a rule, and never need a repair or an escape.
var isPlainByte = func() (table [256]bool) {
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/+=@()" {
		table[c] = true
	}
	return table
}()

// CutPlainLine takes the first line of text, if it is a URL under Origin and Dir
// that [Tidier.Loc] would leave as it is, and that needs no escaping in XML. The Tidier must have no Rewrites.
func (t *Tidier) CutPlainLine(text string) (loc, rest string, isPlain bool) {
	path, isOwn := strings.CutPrefix(text, string(t.Origin))
	if !isOwn {
		return "", text, false
	}
	end := 0
	for end < len(path) && isPlainByte[path[end]] {
		end++
	}
	loc = text[:len(t.Origin)+end]
	if end == len(path) || path[end] != '\n' || path[0] != '/' || len(loc) > entry.MaxDecodedURL {
		return "", text, false
	}
	// A segment such as ".." may lead out of the folder.
	if len(t.Dir) > 1 && (!strings.HasPrefix(path, t.Dir) || strings.Contains(path[:end], "/.")) {
		return "", text, false
	}
	return loc, path[end+1:], true
}
