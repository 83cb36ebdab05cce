package source

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/unicode/norm"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
)

const byteOrderMark = "\ufeff"

// wideEncoding is the UTF-16 or UTF-32 that head is in, or nil.
func wideEncoding(head []byte) encoding.Encoding {
	if len(head) < 4 {
		return nil
	}
	switch start := string(head[:4]); {
	case start == "\xff\xfe\x00\x00" || start == "\x00\x00\xfe\xff":
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case start[:2] == "\xff\xfe" || start[0] != 0 && start[1] == 0 && start[3] == 0:
		return utf16.UTF16(utf16.LittleEndian, utf16.UseBOM)
	case start[:2] == "\xfe\xff" || start[0] == 0 && start[1] != 0 && start[2] == 0:
		return utf16.UTF16(utf16.BigEndian, utf16.UseBOM)
	}
	return nil
}

// legacyEncoding is how to read the cells that are not UTF-8. Excel saves CSV in
// Windows-1252, or in the Mac's or MS-DOS's code page when asked for those kinds.
func legacyEncoding(head []byte) *charmap.Charmap {
	var strays []byte
	for rest := head; len(rest) > 0; {
		r, size := utf8.DecodeRune(rest)
		if r == utf8.RuneError && size == 1 {
			strays = append(strays, rest[0])
		}
		rest = rest[size:]
	}
	switch {
	case containsByte(strays, "\xe1\xe9\xed\xf3\xfa\xf1"): // áéíóúñ
		return charmap.Windows1252
	case containsByte(strays, "\x87\x8e") || len(strays) > 0 && !bytes.Contains(head, []byte("\n")) && bytes.Contains(head, []byte("\r")): // áé
		return charmap.Macintosh
	case containsByte(strays, "\x82\xa2\xa4"): // éóñ
		return charmap.CodePage850
	}
	return charmap.Windows1252
}

func containsByte(data []byte, set string) bool {
	for i := range len(set) {
		if bytes.IndexByte(data, set[i]) >= 0 {
			return true
		}
	}
	return false
}

// cleaner turns cells into the text that their author saw.
type cleaner struct {
	legacy *charmap.Charmap
	// usedLegacy says that some address was read in that encoding.
	usedLegacy bool
	// composed counts the entries whose address was changed by composing its accents.
	composed int
}

// text is a cell in composed UTF-8, without the invisible characters around it.
func (c *cleaner) text(cell string) string {
	if cell == "" || isPlain(cell) {
		return cell
	}
	if !utf8.ValidString(cell) {
		cell, _ = c.legacy.NewDecoder().String(cell) // a code page has a character for every byte
	}
	return norm.NFC.String(strings.TrimFunc(cell, isInvisible))
}

// address is text for a URL, in which one wrong letter loses the page. So a
// legacy encoding is believed only where it gives what Western words look like.
func (c *cleaner) address(cell string) (string, words.Message) {
	if cell == "" || isPlain(cell) {
		return cell, words.Message{}
	}
	text := c.text(cell)
	if !utf8.ValidString(cell) {
		c.usedLegacy = true
		if !looksWestern(text) {
			return text, words.New("source.unknown-encoding", tidy.Value(text))
		}
	} else if !norm.NFC.IsNormalString(cell) {
		c.composed++
	}
	if strings.ContainsFunc(text, unicode.IsControl) {
		return text, words.New("source.control-character", tidy.Value(text))
	}
	return text, words.Message{}
}

func (c *cleaner) note(sink Sink) {
	if c.composed > 0 {
		sink.Note(words.New("source.composed", words.Count(c.composed)))
	}
	if c.usedLegacy {
		sink.Note(words.New("source.legacy-encoding", words.Text("encoding", c.legacy.String())))
	}
}

// isPlain reports whether s is printable ASCII with no space around it.
func isPlain(s string) bool {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	var outside uint64 // gets a high bit from any byte that is
	rest := s
	for ; len(rest) >= 8; rest = rest[8:] {
		word := binary.LittleEndian.Uint64([]byte(rest[:8]))
		outside |= word | (word - ones*' ') | (word + ones)
	}
	for _, c := range []byte(rest) {
		outside |= uint64(c | (c - ' ') | (c + 1))
	}
	return outside&highs == 0 && s[0] != ' ' && s[len(s)-1] != ' '
}

func isInvisible(r rune) bool {
	return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == 0 || r == '\x1a' // the last ends a file in MS-DOS
}

func looksWestern(text string) bool {
	run := 0
	for _, r := range text {
		run++
		if r < utf8.RuneSelf {
			run = 0
		} else if run > 2 || (r > 'ÿ' || !unicode.IsLetter(r)) && !strings.ContainsRune("€¿¡°®", r) {
			return false
		}
	}
	return true
}
