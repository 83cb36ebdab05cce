package model

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// Texts has one text in each language, by two-letter code. The words are stored
// instead of message keys, so that later releases are free to change the keys.
type Texts map[string]string

// In is the text in lang.
func (t Texts) In(lang words.Lang) string { return InLanguage(t, lang) }

// Headline is the first line of the text in lang.
func (t Texts) Headline(lang words.Lang) string {
	headline, _, _ := strings.Cut(t.In(lang), "\n")
	return headline
}

// Capitalized begins a clause with a capital, as a title needs. A host name at its start keeps its case.
func Capitalized(clause string) string {
	first, size := utf8.DecodeRuneInString(clause)
	word, _, _ := strings.Cut(clause, " ")
	if size == 0 || strings.ContainsAny(word, "./") || word == "localhost" {
		return clause
	}
	return string(unicode.ToUpper(first)) + clause[size:]
}

// InLanguage picks the value for lang. It falls back on English, because the
// data may have been stored before the language was added.
func InLanguage[T any](byCode map[string]T, lang words.Lang) T {
	if value, ok := byCode[lang.String()]; ok {
		return value
	}
	return byCode[words.English.String()]
}
