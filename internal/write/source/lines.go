package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// maxRow bounds a line, or a row that spans lines.
const maxRow = 16 << 20

// lines reads text whose lines end in LF, CRLF or CR. They are parts of one
// string for each block, so that a line costs no allocation.
type lines struct {
	blocks *bufio.Scanner
	// block is what is left of the current one, with LF for every line end.
	block  string
	number int
}

func newLines(from io.Reader) *lines {
	blocks := bufio.NewScanner(from)
	blocks.Buffer(make([]byte, 64<<10), maxRow)
	blocks.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		end := len(data)
		if !atEOF { // a final CR may be half of a CRLF
			end = bytes.LastIndexAny(bytes.TrimSuffix(data, []byte("\r")), "\r\n") + 1
		}
		if end == 0 {
			return 0, nil, nil
		}
		return end, data[:end], nil
	})
	return &lines{blocks: blocks}
}

func (l *lines) nextLine() (string, bool) {
	if l.block == "" {
		if !l.blocks.Scan() {
			return "", false
		}
		l.block = strings.ReplaceAll(strings.ReplaceAll(l.blocks.Text(), "\r\n", "\n"), "\r", "\n")
	}
	line := l.block
	if end := strings.IndexByte(line, '\n'); end >= 0 {
		line, l.block = line[:end], line[end+1:]
	} else {
		l.block = ""
	}
	l.number++
	return strings.TrimPrefix(line, byteOrderMark), true // on any line, as files get joined
}

func (l *lines) err() error {
	if errors.Is(l.blocks.Err(), bufio.ErrTooLong) {
		return words.Fail("source.row-too-long", words.Number("line", l.number+1), words.Size("limit", maxRow))
	}
	return l.blocks.Err()
}
