// Package slug turns a name into a part of an address.
package slug

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// spelt has the ASCII spelling of the Latin letters that are not a plain letter with an accent.
var spelt = map[rune]string{'ß': "ss", 'æ': "ae", 'œ': "oe", 'ø': "o", 'ł': "l", 'đ': "d", 'ð': "d", 'þ': "th", 'ı': "i", 'ħ': "h"}

// Of gives the letters and digits of name in lower case, with a hyphen for each run
// of anything else. Latin letters lose their accents, and other scripts stay as they are.
func Of(name string) string {
	var slug []byte
	for _, r := range norm.NFC.String(name) {
		r = unicode.ToLower(r)
		switch {
		case !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r):
			if len(slug) > 0 && slug[len(slug)-1] != '-' {
				slug = append(slug, '-')
			}
		case r < utf8.RuneSelf:
			slug = append(slug, byte(r))
		case unicode.In(r, unicode.Latin, unicode.No, unicode.Inherited):
			slug = appendPlain(slug, r)
		default:
			slug = utf8.AppendRune(slug, r)
		}
	}
	return strings.TrimSuffix(string(slug), "-")
}

func appendPlain(slug []byte, letter rune) []byte {
	for _, r := range norm.NFKD.String(string(letter)) {
		switch {
		case spelt[r] != "":
			slug = append(slug, spelt[r]...)
		case r == '⁄':
			slug = append(slug, '-')
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			slug = utf8.AppendRune(slug, unicode.ToLower(r))
		}
	}
	return slug
}

// AsWordPress is like [Of], except that most punctuation is dropped without a hyphen: "Men's" gives "mens".
func AsWordPress(name string) string {
	return Of(strings.Map(func(r rune) rune {
		if (unicode.IsPunct(r) || unicode.IsSymbol(r)) && !strings.ContainsRune("-_./–—", r) {
			return -1
		}
		return r
	}, name))
}

// ASCII is [Of] without the letters of other scripts. It may be empty.
func ASCII(name string) string {
	return strings.Join(strings.FieldsFunc(Of(name), func(r rune) bool { return r == '-' || r >= utf8.RuneSelf }), "-")
}
