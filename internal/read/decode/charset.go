package decode

import (
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// Charset is what is known of a file's encoding.
type Charset struct {
	// Wide is "UTF-16" or "UTF-32" if the bytes are that.
	Wide string
	// Declared is the encoding that an XML declaration names, as written.
	Declared string
	Claim    Claim
	// Head is the decoded content up to the end of Declared, and a little more.
	Head string
	// DeclaredAt is where Declared stands in Head.
	DeclaredAt int
	// FromWindows1252 says that the content is converted from Windows-1252, as Declared asks.
	FromWindows1252 bool
	// Undecodable, if set, reports whether a character stands for bytes that were invalid.
	Undecodable func(rune) bool
}

// Claim is the kind of a declared encoding.
type Claim uint8

// The claims.
const (
	// ClaimsUTF8 includes no claim at all.
	ClaimsUTF8 Claim = iota
	ClaimsWide
	ClaimsLegacy
	ClaimsUnknown
)

const utf8Mark = "\xef\xbb\xbf"

// declarationWindow is how far into a file its declaration is looked for: junk may stand before it.
const declarationWindow = 4096

// detect returns content as UTF-8 with no byte order mark.
func (c *Charset) detect(content *lookahead) io.Reader {
	start := content.Peek(64)
	marked := strings.HasPrefix(start, utf8Mark)
	if marked {
		content.ahead = content.ahead[len(utf8Mark):]
	} else if name, wide := wideEncoding(start); wide != nil {
		c.Wide = name
		content = &lookahead{src: transform.NewReader(content, wide.NewDecoder())}
	}
	c.Head = content.Peek(declarationWindow)
	c.Declared, c.DeclaredAt = declaredEncoding(c.Head)
	legacy := c.judgeClaim()
	// If the bytes show another encoding than the declaration names, the bytes are believed.
	if legacy == nil || marked || c.Wide != "" {
		return content
	}
	c.FromWindows1252 = legacy == charmap.Windows1252
	c.Undecodable = func(r rune) bool { return r == utf8.RuneError }
	return transform.NewReader(content, legacy.NewDecoder())
}

// judgeClaim returns the declared encoding, if the content must be converted from it.
func (c *Charset) judgeClaim() encoding.Encoding {
	switch name := strings.ToLower(strings.ReplaceAll(c.Declared, "-", "")); {
	case name == "" || name == "utf8":
		return nil
	case strings.HasPrefix(name, "utf16") || strings.HasPrefix(name, "utf32") || strings.Contains(name, "ucs") || name == "unicode":
		c.Claim = ClaimsWide
		return nil
	case name == "usascii" || name == "ascii":
		c.Claim = ClaimsLegacy
		c.Undecodable = func(r rune) bool { return r >= utf8.RuneSelf }
		return nil
	}
	// HTML's index goes first, since files that say ISO-8859-1 mean Windows-1252.
	legacy, err := htmlindex.Get(c.Declared)
	if err != nil || legacy == encoding.Replacement {
		legacy, _ = ianaindex.IANA.Encoding(c.Declared)
	}
	c.Claim = ClaimsLegacy
	if legacy == nil {
		c.Claim = ClaimsUnknown
	}
	return legacy
}

// wideEncoding knows UTF-16 and UTF-32 by their marks, or by the zero bytes that they give ASCII.
func wideEncoding(start string) (string, encoding.Encoding) {
	switch {
	case strings.HasPrefix(start, "\xff\xfe\x00\x00") || strings.HasPrefix(start, "<\x00\x00\x00"):
		return "UTF-32", utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case strings.HasPrefix(start, "\x00\x00\xfe\xff") || strings.HasPrefix(start, "\x00\x00\x00<"):
		return "UTF-32", utf32.UTF32(utf32.BigEndian, utf32.UseBOM)
	case strings.HasPrefix(start, "\xff\xfe") || isWideASCII(start, 0):
		return "UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case strings.HasPrefix(start, "\xfe\xff") || isWideASCII(start, 1):
		return "UTF-16", unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return "", nil
}

func isWideASCII(start string, lowByte int) bool {
	const characters = 4
	if len(start) < 2*characters {
		return false
	}
	for i := 0; i < 2*characters; i += 2 {
		if start[i+lowByte] < '\t' || start[i+1-lowByte] != 0 {
			return false
		}
	}
	return true
}

// declaredEncoding finds the name leniently: the scanner judges the declaration's syntax.
func declaredEncoding(head string) (name string, at int) {
	before, declaration, found := strings.Cut(head, "<?xml")
	// A declaration that comes after the start of the document is only text.
	if !found || strings.HasPrefix(declaration, "-") || strings.Contains(before, "xmlns") || strings.Contains(before, "<rss") {
		return "", 0
	}
	end := len(head) - len(declaration)
	declaration, _, _ = strings.Cut(declaration, ">")
	end += len(declaration)
	_, rest, _ := strings.Cut(declaration, "encoding")
	rest = strings.TrimLeft(rest, " \t\r\n=")
	if rest == "" || rest[0] != '"' && rest[0] != '\'' {
		return "", 0
	}
	name, _, closed := strings.Cut(rest[1:], rest[:1])
	if !closed {
		return "", 0
	}
	return name, end - len(rest) + 1
}
