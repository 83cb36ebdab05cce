package model

import "github.com/sitemapctl/sitemapctl/internal/text/words"

// Texts has one text in each language, by two-letter code. The words are stored
// instead of message keys, so that later releases are free to change the keys.
type Texts map[string]string

// In is the text in lang.
func (t Texts) In(lang words.Lang) string { return InLanguage(t, lang) }

// InLanguage picks the value for lang. It falls back on English, because the
// data may have been stored before the language was added.
func InLanguage[T any](byCode map[string]T, lang words.Lang) T {
	if value, ok := byCode[lang.String()]; ok {
		return value
	}
	return byCode[words.English.String()]
}
