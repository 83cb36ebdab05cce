// Package safetext keeps text from a sitemap inert in the place where it goes.
package safetext

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line makes s one harmless line of a terminal or log: control characters,
// invisible formatting and invalid bytes are spelt out, as in `\x1b`.
func Line(s string) string {
	// The CI runners of GitHub and Azure obey these wherever they stand in a line.
	if strings.Contains(s, "##") {
		s = strings.NewReplacer("##[", `##\x5b`, "##vso[", `##vso\x5b`).Replace(s)
	}
	if !strings.ContainsFunc(s, func(r rune) bool { return r == utf8.RuneError || hidden(r) }) {
		return s
	}
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if hidden(r) || r == utf8.RuneError && size == 1 {
			quoted := strconv.QuoteToASCII(s[:size])
			b.WriteString(quoted[1 : len(quoted)-1])
		} else {
			b.WriteString(s[:size])
		}
		s = s[size:]
	}
	return b.String()
}

func hidden(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) || r == 0xfffe || r == 0xffff
}

// Cell makes s a spreadsheet cell that is never read as a formula, even by a
// spreadsheet that splits it at semicolons, as Excel does in Spain.
func Cell(s string) string {
	parts := strings.Split(Line(s), ";")
	for i, part := range parts {
		if trimmed := strings.TrimLeft(part, ` "`); trimmed != "" && strings.ContainsRune("=+-@", rune(trimmed[0])) {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

// ShellWord makes s one word of a POSIX shell command.
func ShellWord(s string) string {
	plain := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_./:=@%+,", r)
	}
	if s != "" && !strings.ContainsFunc(s, func(r rune) bool { return !plain(r) }) {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

// Head is at most size bytes of text, ending between characters.
func Head(text string, size int) string {
	if len(text) <= size {
		return text
	}
	for cut := size; cut > 0 && cut > size-utf8.UTFMax; cut-- {
		if utf8.RuneStart(text[cut]) {
			return text[:cut]
		}
	}
	return text[:size]
}
