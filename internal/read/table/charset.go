package table

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const byteOrderMark = "\ufeff"

// wideEncoding is the UTF-16 or UTF-32 that head is in, or nil.
func wideEncoding(head []byte) encoding.Encoding {
	if len(head) < 4 {
		return nil
	}
	start := string(head[:4])
	switch {
	case start == "\xff\xfe\x00\x00" || start == "\x00\x00\xfe\xff":
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case start[:2] == "\xff\xfe" || start[0] != 0 && start[1] == 0 && start[3] == 0:
		return utf16.UTF16(utf16.LittleEndian, utf16.UseBOM)
	case start[:2] == "\xfe\xff" || start[0] == 0 && start[1] != 0 && start[2] == 0:
		return utf16.UTF16(utf16.BigEndian, utf16.UseBOM)
	}
	return nil
}

// guessCodePage says how to read the cells that are not UTF-8. Excel saves CSV in
// Windows-1252, or in the Mac's or MS-DOS's code page when asked for those kinds.
func guessCodePage(head []byte) *charmap.Charmap {
	const (
		windowsLetters = "\xe1\xe9\xed\xf3\xfa\xf1" // áéíóúñ
		macLetters     = "\x87\x8e"                 // áé
		dosLetters     = "\x82\xa2\xa4"             // éóñ
	)
	invalid := invalidBytes(head)
	switch {
	case containsAnyByte(invalid, windowsLetters):
		return charmap.Windows1252
	case containsAnyByte(invalid, macLetters) || len(invalid) > 0 && hasMacLineEnds(head):
		return charmap.Macintosh
	case containsAnyByte(invalid, dosLetters):
		return charmap.CodePage850
	}
	return charmap.Windows1252
}

// HasPlausibleLetters reports whether text that was read in a guessed code page
// looks like Western European words. Another script comes out as symbols, or as
// long runs of accented letters.
func HasPlausibleLetters(text string) bool {
	const maxRun = 2
	nonASCIIRun := 0
	for _, r := range text {
		if r < utf8.RuneSelf {
			nonASCIIRun = 0
			continue
		}
		nonASCIIRun++
		isUsual := r <= 'ÿ' && unicode.IsLetter(r) || strings.ContainsRune("€¿¡°®", r)
		if nonASCIIRun > maxRun || !isUsual {
			return false
		}
	}
	return true
}

// invalidBytes are those that belong to no UTF-8 character.
func invalidBytes(data []byte) []byte {
	if utf8.Valid(data) {
		return nil
	}
	var invalid []byte
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			invalid = append(invalid, data[0])
		}
		data = data[size:]
	}
	return invalid
}

func hasMacLineEnds(head []byte) bool {
	return !bytes.Contains(head, []byte("\n")) && bytes.Contains(head, []byte("\r"))
}

func containsAnyByte(data []byte, set string) bool {
	for i := range len(set) {
		if bytes.IndexByte(data, set[i]) >= 0 {
			return true
		}
	}
	return false
}
