package weburl

import "strings"

// Traits are the unusual characters and segments that a URL has. A URL with none needs no closer look.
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
	Undefined                      // a segment that begins with "undefined", as JavaScript writes a missing value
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

// traitsOf gives the traits of text[from:]. A text that begins earlier lets a short end be glanced at too.
func traitsOf(text string, from int) (traits Traits) {
	rest := text[from:]
	if rest == "" {
		return 0
	}
	seen := glance(text[max(0, min(from, len(text)-glanceSize)):])
	traits = byteTraits[rest[0]]
	if seen&rareByte != 0 {
		traits = traitsOfBytes(rest)
	}
	if seen&rareSegment != 0 {
		traits |= segmentTraits(rest)
	}
	if traits&Percent != 0 && hasOddEscape(rest) {
		traits |= OddEscape
	}
	return traits
}

func traitsOfBytes(s string) (traits Traits) {
	for ; len(s) > 4; s = s[4:] {
		traits |= byteTraits[s[0]] | byteTraits[s[1]] | byteTraits[s[2]] | byteTraits[s[3]]
	}
	for i := range len(s) {
		traits |= byteTraits[s[i]]
	}
	return traits
}

func segmentTraits(rest string) (traits Traits) {
	for found := true; found; {
		_, rest, found = strings.Cut(rest, "/")
		switch {
		case strings.HasPrefix(rest, "/"):
			traits |= DoubleSlash
		case strings.HasPrefix(rest, "."):
			traits |= DotSegment
		case strings.HasPrefix(rest, "undefined"):
			traits |= Undefined
		}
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
