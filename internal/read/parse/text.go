package parse

import (
	"bufio"
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding/charmap"

	"github.com/sitemapctl/sitemapctl/internal/read/decode"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
)

// textParser reads a list of URLs, one to a line.
type textParser struct {
	lines *bufio.Scanner
	// searched is how much of the unfinished line is known to hold no line end.
	searched int
	unended  bool // whether the last line had no end
	// afterTag says that the last entry ended as a tag does.
	afterTag bool
	// afterURL says that it was a full URL, or the tail of one.
	afterURL bool
	line     string
	number   int32
	offset   uint32 // of line
	consumed uint32
	entry    Entry
}

func newTextParser(stream *decode.Stream) *textParser {
	p := &textParser{lines: bufio.NewScanner(stream)}
	p.lines.Buffer(make([]byte, 32<<10), xmlscan.MaxToken+len("\r\n"))
	p.lines.Split(p.split)
	return p
}

// split ends a line at LF, CRLF or CR.
func (p *textParser) split(data []byte, atEnd bool) (advance int, line []byte, err error) {
	end := lineEnd(data, p.searched)
	advance = end + 1
	switch {
	case end == 0 && len(data) > 1 && data[0] == '\n': // A run of empty lines is taken at once.
		advance = len(data) - len(bytes.TrimLeft(data, "\n"))
		p.number += int32(advance - 1)
	case !atEnd && (end == len(data) || data[end] == '\r' && advance == len(data)):
		p.searched = end
		return 0, nil, nil
	case len(data) == 0:
		return 0, nil, nil
	case end == len(data):
		advance, p.unended = end, true
	case data[end] == '\r' && advance < len(data) && data[advance] == '\n':
		advance++
	}
	p.searched, p.offset = 0, p.consumed
	p.consumed += uint32(advance)
	return advance, data[:end], nil
}

// lineEnd looks at a short stretch at a time, so that a file with only LF is not searched to its end for a CR, or the reverse.
func lineEnd(data []byte, from int) int {
	const stretch = 256
	for ; from < len(data); from += stretch {
		part := data[from:min(len(data), from+stretch)]
		lf := bytes.IndexByte(part, '\n')
		if lf >= 0 {
			part = part[:lf]
		}
		if cr := bytes.IndexByte(part, '\r'); cr >= 0 {
			return from + cr
		}
		if lf >= 0 {
			return from + lf
		}
	}
	return len(data)
}

func (p *textParser) next() (*Entry, error) {
	for p.lines.Scan() {
		p.number++
		data := p.lines.Bytes()
		if len(data) > xmlscan.MaxToken {
			return nil, p.tooLong(p.number)
		}
		if p.unended && p.lines.Err() != nil {
			break // Half a URL is not an entry.
		}
		p.line = unsafe.String(unsafe.SliceData(data), len(data))
		// Files joined by `cat` keep their byte order marks, and DOS ends a file with Ctrl-Z.
		content := strings.TrimPrefix(p.line, "\ufeff")
		if value := xmlscan.TrimSpace(content); value != "" && value != "\x1a" {
			return p.entryOf(value), nil
		}
	}
	if errors.Is(p.lines.Err(), bufio.ErrTooLong) {
		return nil, p.tooLong(p.number + 1)
	}
	return nil, p.lines.Err()
}

func (p *textParser) tooLong(line int32) error {
	return &xmlscan.LimitError{Limit: xmlscan.TokenLimit, Span: xmlscan.Span{Offset: p.consumed, Line: line, Column: 1}}
}

func (p *textParser) entryOf(value string) *Entry {
	indent := 0
	if value[0] != p.line[0] {
		indent = strings.Index(p.line, value)
	}
	span := xmlscan.Span{Offset: p.offset + uint32(indent), Length: uint32(len(value)), Line: p.number,
		Column: int32(utf8.RuneCountInString(p.line[:indent]) + 1)}
	tag := Tag{Role: Loc, Text: value, Span: span, TextSpan: span}
	if !utf8.ValidString(value) {
		tag.Text, tag.Flaws = fromWindows1252(value)
	}
	// A warning that PHP prints within a URL leaves the URL's tail on a line of its own.
	// So does an editor that wraps long lines.
	isURL := strings.HasPrefix(value, "http")
	if !isURL && (p.afterTag || p.afterURL && isTail(value)) {
		tag.Flaws |= xmlscan.Interrupted
	}
	if strings.IndexByte(value, 0) >= 0 {
		tag.Flaws |= xmlscan.Guessed
	}
	p.afterURL = isURL || tag.Flaws&xmlscan.Interrupted != 0
	p.afterTag = value[len(value)-1] == '>' && !strings.HasPrefix(value, "<http") && !strings.HasPrefix(value, "</")
	p.entry.reset(span)
	p.entry.addField(tag)
	return &p.entry
}

// isTail is true of a line that could be a path but does not begin as one.
func isTail(line string) bool {
	_, problem := weburl.Parse(line)
	return problem == weburl.Relative && line[0] != '/' && line[0] != '.' && weburl.IsPath(line) && !strings.Contains(line, "://")
}

// fromWindows1252 decodes the bytes that are not UTF-8. Like the XML scanner,
// it trusts that for one or two in a row, since a longer run may be any script.
func fromWindows1252(value string) (string, xmlscan.Flaws) {
	var decoded strings.Builder
	flaws, run := xmlscan.Mended, 0
	for len(value) > 0 {
		r, size := utf8.DecodeRuneInString(value)
		run++
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(value[0])
		} else {
			run = 0
		}
		if run > 2 {
			flaws |= xmlscan.Guessed
		}
		decoded.WriteRune(r)
		value = value[size:]
	}
	return decoded.String(), flaws
}

func (p *textParser) excerpt(span xmlscan.Span) *xmlscan.Excerpt {
	from := int(span.Offset) - int(p.offset)
	if span.Line != p.number || from < 0 || from > len(p.line) {
		return nil
	}
	return xmlscan.Cut(p.line, from, int(span.Length))
}
