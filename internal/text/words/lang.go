// Package words turns messages, which are data, into English or Spanish.
//
// A key is "topic.name". Its text stands under "name" in
// locales/LANG/topic.toml, as a Go template over the message's arguments. A
// file is parsed whole, so a long topic is split into a folder: the text of
// "topic.part.name" may stand under "name" in locales/LANG/topic/part.toml.
//
// The files are go-i18n's message files. A table of CLDR forms, such as "one",
// "many" and "other", is a plural. The [Count] argument chooses the form, and
// "other" stands in for a form that the table lacks.
//
// go-i18n reserves the names zero, one, two, few, many, other, id, description,
// hash, leftdelim and rightdelim for the fields of a text. A text with such a
// name must be written as a table: other.other = "…" defines the text "other".
// No text may be called "translation".
package words

import (
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Lang is a language that the product speaks. The zero value is English.
type Lang uint8

// The languages.
const (
	English Lang = iota
	Spanish
)

// Langs lists every language.
var Langs = [...]Lang{English, Spanish}

// onPage marks a language as that of the web app.
const onPage Lang = 1 << 7

// OnPage is l as the web app uses it. If a text has a twin under "onpage." and the same key, the twin
// is used. A twin names a field of the web app where the original names a flag.
func (l Lang) OnPage() Lang { return l | onPage }

// Plain undoes OnPage, and so returns one of [Langs].
func (l Lang) Plain() Lang { return l &^ onPage }

// ParseLang reads a language tag or locale name, such as "es" or "es_MX.UTF-8".
func ParseLang(name string) (Lang, bool) {
	if end := strings.IndexAny(name, "-_.@"); end >= 0 {
		name = name[:end]
	}
	for _, lang := range Langs {
		if strings.EqualFold(name, lang.String()) {
			return lang, true
		}
	}
	return English, false
}

// String is the two-letter code.
func (l Lang) String() string {
	if l.Plain() == Spanish {
		return "es"
	}
	return "en"
}

func (l Lang) tag() language.Tag {
	if l.Plain() == Spanish {
		return language.Spanish
	}
	return language.English
}

// Say is New(key, args...).In(l).
func (l Lang) Say(key string, args ...Arg) string { return New(key, args...).In(l) }

// Number spells n with the language's thousands separator.
func (l Lang) Number(n int) string { return message.NewPrinter(l.tag()).Sprintf("%d", n) }

// Decimal spells x with one decimal.
func (l Lang) Decimal(x float64) string { return message.NewPrinter(l.tag()).Sprintf("%.1f", x) }

// Size spells a byte count. As for the engines, "50 MB" is 50 × 1,024 × 1,024.
func (l Lang) Size(bytes int64) string {
	switch {
	case bytes >= 1<<30:
		return l.Decimal(float64(bytes)/(1<<30)) + " GB"
	case bytes >= 1<<20:
		return l.Decimal(float64(bytes)/(1<<20)) + " MB"
	case bytes >= 1<<10:
		return l.Decimal(float64(bytes)/(1<<10)) + " KB"
	}
	return l.Number(int(bytes)) + " B"
}

// List joins items as "a, b and c".
func (l Lang) List(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return l.Say("common.and", Text("first", strings.Join(items[:last], ", ")), Text("last", items[last]))
}
