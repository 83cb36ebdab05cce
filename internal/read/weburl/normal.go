package weburl

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf8"
)

const upperHex = "0123456789ABCDEF"

// Escape percent-encodes the bytes that may not stand raw in a URL, and a `%`
// that begins no escape. It leaves escapes as they are.
func Escape(s string) string { return recode(s, false) }

// Normalize is Escape, and also upper-cases escapes and decodes those of
// unreserved characters (RFC 3986, section 6.2.2).
func Normalize(s string) string { return recode(s, true) }

func recode(s string, normalize bool) string {
	if traitsOf(s, 0)&abnormal == 0 {
		return s
	}
	var room [256]byte
	if recoded := appendRecoded(room[:0], s, normalize); string(recoded) != s {
		return string(recoded)
	}
	return s
}

func appendRecoded(out []byte, s string, normalize bool) []byte {
	for i := 0; i < len(s); i++ {
		from := i
		for i < len(s) && byteTraits[s[i]]&(Unsafe|NonASCII|Percent) == 0 {
			i++
		}
		if i > from {
			out = append(out, s[from:i]...)
		}
		if i == len(s) {
			break
		}
		c, escape := s[i], true
		if c != '%' {
			out = appendEscape(out, c)
			continue
		}
		if decoded, ok := escapeAt(s, i); ok {
			escape = false
			if normalize {
				c = decoded
				escape = !isUnreserved(decoded)
				i += 2
			}
		}
		if escape {
			out = appendEscape(out, c)
		} else {
			out = append(out, c)
		}
	}
	return out
}

// appendLettersEscaped is a quicker appendRecoded, for a text in which only the bytes past ASCII need escaping.
func appendLettersEscaped(out []byte, s string) []byte {
	for {
		ascii := asciiLength(s)
		out = append(out, s[:ascii]...)
		for s = s[ascii:]; s != "" && s[0] >= utf8.RuneSelf; s = s[1:] {
			out = appendEscape(out, s[0])
		}
		if s == "" {
			return out
		}
	}
}

// asciiLength counts the ASCII bytes with which s begins. It looks at eight at a time.
func asciiLength(s string) (length int) {
	for ; length+8 <= len(s); length += 8 {
		if high := binary.LittleEndian.Uint64([]byte(s[length:length+8])) & 0x8080808080808080; high != 0 {
			return length + bits.TrailingZeros64(high)/8
		}
	}
	for length < len(s) && s[length] < utf8.RuneSelf {
		length++
	}
	return length
}

func appendEscape(out []byte, c byte) []byte { return append(out, '%', upperHex[c>>4], upperHex[c&15]) }

// Unescape decodes every escape and leaves a stray `%` as it is.
func Unescape(s string) string {
	if !strings.Contains(s, "%") {
		return s
	}
	var out strings.Builder
	out.Grow(len(s))
	for i := 0; i < len(s); i++ {
		c := s[i]
		if decoded, ok := escapeAt(s, i); ok {
			c = decoded
			i += 2
		}
		out.WriteByte(c)
	}
	return out.String()
}

// HasStrayPercent reports whether some `%` in s begins no escape.
func HasStrayPercent(s string) bool {
	for i := range len(s) {
		if s[i] != '%' {
			continue
		}
		if _, ok := escapeAt(s, i); !ok {
			return true
		}
	}
	return false
}

func escapeAt(s string, i int) (byte, bool) {
	if s[i] != '%' || i+2 >= len(s) {
		return 0, false
	}
	high, low := unhex(s[i+1]), unhex(s[i+2])
	return high<<4 | low, high|low < 16
}

func unhex(c byte) byte {
	switch {
	case '0' <= c && c <= '9':
		return c - '0'
	case 'a' <= c|0x20 && c|0x20 <= 'f':
		return c | 0x20 - 'a' + 10
	}
	return 0xff
}

func isUnreserved(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '-' || c == '.' || c == '_' || c == '~'
}

// CleanPath is the normalized path with its dot segments resolved.
func (u *URL) CleanPath() string {
	path := u.Path()
	if u.Traits&(abnormal|DotSegment) == 0 {
		return path
	}
	path = Normalize(path)
	if !strings.Contains(path, "/.") {
		return path
	}
	segments := strings.Split(path[1:], "/")
	var kept []string
	for i, segment := range segments {
		if segment != "." && segment != ".." {
			kept = append(kept, segment)
			continue
		}
		if segment == ".." && len(kept) > 0 {
			kept = kept[:len(kept)-1]
		}
		if i == len(segments)-1 {
			kept = append(kept, "")
		}
	}
	return "/" + strings.Join(kept, "/")
}

// Dir is the CleanPath up to its last slash.
func (u *URL) Dir() string {
	path := u.CleanPath()
	return path[:strings.LastIndexByte(path, '/')+1]
}

// CommonDir is the deepest directory, at or above dir, that holds path.
func CommonDir(dir, path string) string {
	for len(dir) > 1 && !strings.HasPrefix(path, dir) {
		dir = dir[:strings.LastIndexByte(dir[:len(dir)-1], '/')+1]
	}
	return dir
}
