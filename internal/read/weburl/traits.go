package weburl

import "strings"

// Traits are what a pass over a URL noticed. A URL with none needs no closer look.
type Traits uint16

// The traits. All but the last three describe [URL.Rest].
const (
	Unsafe      Traits = 1 << iota // a space, a control character, `"`, `<` or `>`
	NonASCII                       // a byte past ASCII
	Percent                        // a `%`
	Query                          // a `?`
	Fragment                       // a `#`
	Punctuation                    // one of `[{:;`
	Bracket                        // a `[` or `]`
	DoubleSlash                    // `//`
	DotSegment                     // a segment that begins with a dot
	// OddEscape is a `%` that is not the upper-case escape of a space or of a byte past ASCII.
	OddEscape
	Credentials // a user name or password
	Unusual     // the origin is not in normal form, or the path is empty
	NonASCIIHost
)

// abnormal are the traits of a text that Normalize may change.
const abnormal = Unsafe | NonASCII | OddEscape

var byteTraits = func() (table [256]Traits) {
	for c := range table {
		switch {
		case c >= 0x80:
			table[c] = NonASCII
		case c <= ' ' || c == 0x7f || c == '"' || c == '<' || c == '>':
			table[c] = Unsafe
		case strings.ContainsRune("[{:;", rune(c)):
			table[c] = Punctuation
		}
	}
	table['%'], table['?'], table['#'] = Percent, Query, Fragment
	table['['] |= Bracket
	table[']'] |= Bracket
	return table
}()

func traitsOf(rest string) Traits {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	var traits Traits
	var pairs uint64 // has a high bit set if a slash is followed by a slash or a dot
	s := rest
	for ; len(s) > 8; s = s[8:] {
		traits |= byteTraits[s[0]] | byteTraits[s[1]] | byteTraits[s[2]] | byteTraits[s[3]] |
			byteTraits[s[4]] | byteTraits[s[5]] | byteTraits[s[6]] | byteTraits[s[7]]
		// A dot differs from a slash in the lowest bit alone.
		x := (word(s) ^ ones*'/') | ((word(s[1:]) | ones) ^ ones*'/')
		pairs |= (x - ones) &^ x
	}
	for i := range len(s) {
		traits |= byteTraits[s[i]]
		if s[i] == '/' && i+1 < len(s) && s[i+1]|1 == '/' {
			pairs = highs
		}
	}
	if pairs&highs != 0 {
		traits |= segmentTraits(rest)
	}
	if traits&Percent != 0 && hasOddEscape(rest) {
		traits |= OddEscape
	}
	return traits
}

// word compiles to one load.
func word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

func segmentTraits(rest string) (traits Traits) {
	if strings.Contains(rest, "//") {
		traits = DoubleSlash
	}
	if strings.Contains(rest, "/.") {
		traits |= DotSegment
	}
	return traits
}

func hasOddEscape(s string) bool {
	for i := strings.IndexByte(s, '%'); i >= 0; i = strings.IndexByte(s, '%') {
		decoded, ok := escapeAt(s, i)
		if !ok || decoded < 0x80 && decoded != ' ' || s[i+1] >= 'a' || s[i+2] >= 'a' {
			return true
		}
		s = s[i+3:]
	}
	return false
}
