package entry

import (
	"encoding/binary"
	"strconv"
	"unicode/utf8"
)

// isPlain reports whether s is printable ASCII that needs no escaping, as most URLs are. It tests eight bytes at a time.
func isPlain(s string) bool {
	const highBits = 0x8080808080808080
	data := []byte(s)
	if len(data) < 8 {
		padded := [8]byte{'a', 'a', 'a', 'a', 'a', 'a', 'a', 'a'}
		copy(padded[:], data)
		return markSpecial(binary.LittleEndian.Uint64(padded[:]))&highBits == 0
	}
	marks := markSpecial(binary.LittleEndian.Uint64(data[len(data)-8:]))
	for ; len(data) > 8; data = data[8:] {
		marks |= markSpecial(binary.LittleEndian.Uint64(data))
	}
	return marks&highBits == 0
}

// markSpecial sets the high bit of some byte if one of the eight is a control character, is not ASCII or must be escaped.
func markSpecial(word uint64) uint64 {
	const ones = 0x0101010101010101
	// Subtracting sets a byte's high bit if it is below a space, or was made zero.
	// With one bit set, & and ' are alike, and so are < and >.
	quote, ampersand, angle := word^(ones*'"'), (word|ones)^(ones*'\''), (word|ones*2)^(ones*'>')
	return word | (word - ones*' ') | (quote - ones) | (ampersand - ones) | (angle - ones)
}

// AppendEscaped appends s as XML text or an attribute's value. It leaves out
// the characters that XML cannot hold in any form.
func AppendEscaped(dst []byte, s string) []byte {
	if isPlain(s) {
		return append(dst, s...)
	}
	for _, r := range s {
		switch r {
		case '&':
			dst = append(dst, "&amp;"...)
		case '<':
			dst = append(dst, "&lt;"...)
		case '>':
			dst = append(dst, "&gt;"...)
		case '"':
			dst = append(dst, "&quot;"...)
		case '\'':
			dst = append(dst, "&apos;"...)
		case '\t', '\n', '\r':
			dst = append(strconv.AppendInt(append(dst, "&#"...), int64(r), 10), ';')
		default:
			if !IllegalInXML(r) {
				dst = utf8.AppendRune(dst, r)
			}
		}
	}
	return dst
}

// IllegalInXML reports whether XML 1.0 forbids the character.
func IllegalInXML(r rune) bool {
	return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xfffe || r == 0xffff
}
