package source

import (
	"strings"
	"unicode"

	"github.com/sitemapctl/sitemapctl/internal/read/table"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
)

// addressChecker watches how the addresses of one source were stored, since one wrong letter loses a page.
type addressChecker struct {
	// codePage names the encoding in which the source is read where it is not UTF-8.
	codePage     string
	usedCodePage bool
	// composedEntries counts the entries whose accents were joined to their letters.
	composedEntries int
}

// check says why a cleaned address cannot be trusted, or nothing if it can.
func (c *addressChecker) check(address string, stored table.Encoding) words.Message {
	switch stored {
	case table.PlainASCII:
		return words.Message{}
	case table.DecomposedUTF8:
		c.composedEntries++
	case table.LegacyCodePage:
		c.usedCodePage = true
		if !table.HasPlausibleLetters(address) {
			return words.New("source.unknown-encoding", tidy.Value(address))
		}
	}
	if strings.ContainsFunc(address, unicode.IsControl) {
		return words.New("source.control-character", tidy.Value(address))
	}
	return words.Message{}
}

func (c *addressChecker) noteConversions(sink Sink) {
	if c.composedEntries > 0 {
		sink.Note(words.New("source.composed", words.Count(c.composedEntries)))
	}
	if c.usedCodePage {
		sink.Note(words.New("source.legacy-encoding", words.Text("encoding", c.codePage)))
	}
}
