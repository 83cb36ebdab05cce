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
	if isPrintable(s) {
		return s
	}
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if isInvisible(r) || r == utf8.RuneError && size == 1 {
			quoted := strconv.QuoteToASCII(s[:size])
			b.WriteString(quoted[1 : len(quoted)-1])
		} else {
			b.WriteString(s[:size])
		}
		s = s[size:]
	}
	return b.String()
}

func isPrintable(s string) bool {
	for _, r := range s {
		if (r < ' ' || r > '~') && (r == utf8.RuneError || isInvisible(r)) {
			return false
		}
	}
	return true
}

func isInvisible(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) || r == 0xfffe || r == 0xffff
}

// Cell makes s a spreadsheet cell that is never read as a formula, even by a
// spreadsheet that splits it at semicolons, as Excel does in Spain.
func Cell(s string) string {
	s = Line(s)
	if !strings.Contains(s, ";") && !beginsFormula(s) {
		return s
	}
	parts := strings.Split(s, ";")
	for i, part := range parts {
		if beginsFormula(part) {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

func beginsFormula(s string) bool {
	s = strings.TrimLeft(s, ` "`)
	return s != "" && strings.IndexByte("=+-@", s[0]) >= 0
}

// ShellTarget is [ShellWord] for a command's target. A path that begins with a hyphen would be taken for a flag.
func ShellTarget(target string) string {
	if target != "-" && strings.HasPrefix(target, "-") {
		target = "./" + target
	}
	return ShellWord(target)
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
