package table

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// maxRowSize bounds a line, or a cell that spans lines.
const maxRowSize = 16 << 20

// lineReader reads text whose lines end in LF, CRLF or CR. It makes one string
// for a block of lines, so that a line costs no allocation.
type lineReader struct {
	blocks *bufio.Scanner
	// unread is what is left of the current block, with LF for every line end.
	unread string
	// number is that of the last line read.
	number int
}

func newLineReader(from io.Reader) *lineReader {
	stream := &cutReader{from: from}
	blocks := bufio.NewScanner(stream)
	blocks.Buffer(make([]byte, 64<<10), maxRowSize)
	// searched is how much of the data is known to hold no line end, so that a long line is not searched again after each read.
	searched := 0
	blocks.Split(func(data []byte, atEOF bool) (advance int, block []byte, err error) {
		// What follows the last line end before a cut is only part of a row.
		end := len(data)
		if !atEOF || stream.isCut {
			// A final CR is held back, since it may be half of a CRLF.
			data = bytes.TrimSuffix(data, []byte("\r"))
			last := bytes.LastIndexAny(data[searched:], "\r\n")
			if last < 0 {
				searched = len(data)
				return 0, nil, nil
			}
			end = searched + last + 1
		}
		searched = 0
		if end == 0 {
			return 0, nil, nil
		}
		return end, data[:end], nil
	})
	return &lineReader{blocks: blocks}
}

func (l *lineReader) next() (string, bool) {
	if l.unread == "" {
		if !l.blocks.Scan() {
			return "", false
		}
		l.unread = l.blocks.Text()
		if strings.Contains(l.unread, "\r") {
			l.unread = strings.ReplaceAll(strings.ReplaceAll(l.unread, "\r\n", "\n"), "\r", "\n")
		}
	}
	line := l.unread
	if end := strings.IndexByte(line, '\n'); end >= 0 {
		l.unread = line[end+1:]
		line = line[:end]
	} else {
		l.unread = ""
	}
	l.number++
	// Any line may begin with a byte order mark, since people join files.
	return strings.TrimPrefix(line, byteOrderMark), true
}

func (l *lineReader) err() error {
	if errors.Is(l.blocks.Err(), bufio.ErrTooLong) {
		return words.Fail("table.row-too-long", words.Number("line", l.number+1), words.Size("limit", maxRowSize))
	}
	return l.blocks.Err()
}
