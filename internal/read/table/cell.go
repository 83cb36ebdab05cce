package table

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// Encoding is how a file stored one cell. Each cell has its own, since files get joined.
type Encoding uint8

// The encodings.
const (
	// PlainASCII is printable and has no space around it, so cleaning leaves it as it is.
	PlainASCII Encoding = iota
	// ComposedUTF8 is any other text in Unicode's composed form.
	ComposedUTF8
	// DecomposedUTF8 has accents apart from their letters, as macOS stores them.
	DecomposedUTF8
	// LegacyCodePage is not UTF-8, so its letters are a guess. See HasPlausibleLetters.
	LegacyCodePage
)

// EncodingOf looks at text that has not been cleaned.
func EncodingOf(stored string) Encoding {
	switch {
	case isPlainASCII(stored):
		return PlainASCII
	case !utf8.ValidString(stored):
		return LegacyCodePage
	case !norm.NFC.IsNormalString(stored):
		return DecomposedUTF8
	default:
		return ComposedUTF8
	}
}

// MeansEmpty recognises the ways in which databases and people write that there is no value.
func MeansEmpty(cell string) bool {
	if len(cell) > len("undefined") {
		return false
	}
	switch strings.ToLower(cell) {
	case "", "-", "—", "–", "null", `\n`, "none", "nan", "nat", "n/a", "na", "n/d", "nd", "undefined":
		return true
	}
	return false
}

// Fold keeps the letters and digits of a heading or label, in lower case and
// without accents, so that its spellings compare as equal.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(name))
}

// cleanText gives the text that the author saw: composed UTF-8, without invisible characters around it.
func cleanText(stored string, codePage *charmap.Charmap) string {
	if !utf8.ValidString(stored) {
		stored, _ = codePage.NewDecoder().String(stored) // A code page has a character for every byte.
	}
	return norm.NFC.String(trimInvisible(stored))
}

func trimInvisible(text string) string {
	const dosEndOfFile = '\x1a'
	return strings.TrimFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == 0 || r == dosEndOfFile
	})
}

// isPlainASCII tests eight bytes at a time, because it sees every cell of a file.
func isPlainASCII(text string) bool {
	const highBits = 0x8080808080808080
	data := []byte(text)
	if len(data) < 8 {
		isUnprintable := func(c byte) bool { return c < ' ' || c > '~' }
		return text == "" || text[0] != ' ' && text[len(text)-1] != ' ' && !slices.ContainsFunc(data, isUnprintable)
	}
	marks := markUnprintable(binary.LittleEndian.Uint64(data[len(data)-8:]))
	for ; len(data) > 8; data = data[8:] {
		marks |= markUnprintable(binary.LittleEndian.Uint64(data))
	}
	return marks&highBits == 0 && text[0] != ' ' && text[len(text)-1] != ' '
}

// markUnprintable sets the high bit of some byte if one of the eight is below the space or above the tilde.
func markUnprintable(word uint64) uint64 {
	const ones = 0x0101010101010101
	return word | (word - ones*' ') | (word + ones)
}
