package weburl

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// TokenMask stands for the value of a secret parameter.
const TokenMask = "***"

// MaskTokens hides the value of each ?token= and its like, in a URL or in text, HTML or JSON that holds URLs.
func MaskTokens(text string) string {
	var masked strings.Builder
	copied := 0
	for start, end := range tokenValues(text) {
		masked.WriteString(text[copied:start])
		masked.WriteString(TokenMask)
		copied = end
	}
	if copied == 0 {
		return text
	}
	return masked.String() + text[copied:]
}

// RestoreTokens gives each masked parameter of edited the value that it has in original.
func RestoreTokens(edited, original string) string {
	for start, end := range tokenValues(original) {
		name := original[strings.LastIndexAny(original[:start], "?&")+1 : start]
		for _, separator := range []string{"?", "&"} {
			edited = strings.Replace(edited, separator+name+TokenMask, separator+name+original[start:end], 1)
		}
	}
	return edited
}

// tokenValues yields where each secret value begins and ends.
func tokenValues(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for at := 0; ; {
			equals := strings.IndexByte(text[at:], '=')
			if equals < 0 {
				return
			}
			name := parameterBefore(text[at : at+equals])
			at += equals + 1
			if name == "" {
				continue
			}
			if length := valueLength(text[at:]); length > 0 && isSecret(name, length) {
				if !yield(at, at+length) {
					return
				}
				at += length
			}
		}
	}
}

// parameterBefore gives the name with which text ends, in lower case, if it stands in a query.
func parameterBefore(text string) string {
	before := strings.TrimRightFunc(text, func(c rune) bool { return c == '_' || c == '-' || unicode.IsLetter(c) || unicode.IsDigit(c) })
	name := text[len(before):]
	if rest, isEscaped := strings.CutPrefix(name, "u0026"); isEscaped && strings.HasSuffix(before, `\`) {
		return strings.ToLower(rest)
	}
	if strings.HasSuffix(before, "?") || strings.HasSuffix(before, "&") || strings.HasSuffix(before, "&amp;") {
		return strings.ToLower(name)
	}
	return ""
}

// valueLength measures the value at the start of text. The punctuation of a sentence around the URL is not part of it.
func valueLength(text string) int {
	const plusInHTML, longest = "&#43;", 2048
	text = text[:min(len(text), longest)]
	end := 0
	for end < len(text) {
		if strings.HasPrefix(text[end:], plusInHTML) {
			end += len(plusInHTML)
			continue
		}
		c, size := utf8.DecodeRuneInString(text[end:])
		if c <= ' ' || strings.ContainsRune(`&#"'<>\”»`, c) {
			break
		}
		end += size
	}
	return len(strings.TrimRight(text[:end], ".,:)"))
}

// shortestKey is the length from which the value of a vaguely named parameter counts as a secret. A short ?key=products may name a file.
const shortestKey = 12

// A parameter holds a credential if its name ends in one of the secretWords, or if it has one of the vagueNames and a long value.
var (
	secretWords = []string{"token", "secret", "password", "passwd", "apikey", "accesskey", "securekey", "signature", "credential"}
	vagueNames  = []string{"key", "auth", "sig", "pass", "pwd", "otp", "jwt", "clave"}
)

// isSecret takes the name in lower case.
func isSecret(name string, valueLength int) bool {
	name = strings.ReplaceAll(strings.ReplaceAll(name, "-", ""), "_", "")
	return slices.ContainsFunc(secretWords, func(word string) bool { return strings.HasSuffix(name, word) }) ||
		valueLength >= shortestKey && slices.Contains(vagueNames, name)
}
