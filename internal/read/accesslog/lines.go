package accesslog

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sitemapctl/sitemapctl/internal/read/decode"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

const (
	// MaxLine is the size of the longest line that is read. A longer one is counted as unread.
	MaxLine = 128 << 10
	// MaxSkipped is how much of one line is passed over before the file is given up.
	MaxSkipped = 2 << 30
)

// headSize is enough to see the mark of a tar file.
const headSize = 512

// openText unpacks gzip and converts UTF-16, which PowerShell writes. Unlike
// [decode.Open] it sets no limit on the size, since a log is never held whole.
func openText(src io.Reader) (io.Reader, error) {
	for range decode.MaxLayers + 1 {
		buffered := bufio.NewReader(src)
		peeked, err := buffered.Peek(headSize)
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		head := string(peeked)
		if kind := archiveKind(head); kind != "" {
			return nil, words.Fail("accesslog.packed", words.Text("kind", kind))
		}
		if strings.HasPrefix(head, "\xff\xfe") || strings.HasPrefix(head, "\xfe\xff") {
			return transform.NewReader(buffered, unicode.BOMOverride(transform.Nop)), nil
		}
		if !strings.HasPrefix(head, "\x1f\x8b") {
			return buffered, nil
		}
		src, err = gzip.NewReader(buffered)
		if err != nil {
			return nil, err
		}
	}
	return nil, words.Fail("accesslog.packed", words.Text("kind", "gzip"))
}

// archiveKind names a kind of packing that is not read.
func archiveKind(head string) string {
	const tarMarkAt = 257
	if len(head) > tarMarkAt && strings.HasPrefix(head[tarMarkAt:], "ustar") && strings.Contains(head[:tarMarkAt], "\x00") {
		return "tar"
	}
	for kind, mark := range map[string]string{"ZIP": "PK\x03\x04", "bzip2": "BZh9", "xz": "\xfd7zXZ", "zstd": "\x28\xb5\x2f\xfd", "7z": "7z\xbc\xaf", "RAR": "Rar!\x1a"} {
		if strings.HasPrefix(head, mark) {
			return kind
		}
	}
	return ""
}

// lineReader cuts a text into lines, in a buffer of a fixed size.
type lineReader struct {
	src    io.Reader
	buffer []byte
	// beforeReuse is called before the buffer is overwritten.
	beforeReuse func()
	// unread is the part of the buffer that has not been given out.
	unread []byte
	// ending is the byte that ends a line. It is 0 until the first has been seen.
	ending byte
	// marks are those of the line that was last given out.
	marks marks
	// err is the source's, and counts once the buffer is empty.
	err error
}

// next gives a line, which is borrowed from the buffer. Of a line that is too long it gives nothing.
func (l *lineReader) next() (line string, tooLong bool, err error) {
	for skipped := int64(0); skipped <= MaxSkipped; l.fill() {
		text := unsafe.String(unsafe.SliceData(l.unread), len(l.unread))
		if end := markLine(text, l.ending, &l.marks); end >= 0 && l.ending != 0 {
			l.unread = l.unread[end+1:]
			return l.whole(text[:end], tooLong)
		}
		if errors.Is(l.err, io.EOF) && (len(l.unread) > 0 || tooLong) {
			l.unread = nil
			l.marks = marks{}
			return l.whole(text, tooLong)
		}
		if l.err != nil {
			return "", false, l.err
		}
		// A log that was emptied while the server had it open begins with any number of zero bytes.
		kept := bytes.TrimLeft(l.unread, "\x00")
		if len(kept) > MaxLine {
			kept = nil
			tooLong = true
		}
		skipped += int64(len(l.unread) - len(kept))
		l.unread = kept
	}
	return "", false, words.Fail("accesslog.endless-line", words.Size("limit", MaxSkipped))
}

func (l *lineReader) whole(line string, tooLong bool) (string, bool, error) {
	if line == "" || !isPlain(line[0]) {
		// Trimming the start moves what the marks point to.
		l.marks = marks{}
		line = trimLine(line)
	} else if !isPlain(line[len(line)-1]) {
		line = trimLine(line)
	}
	if tooLong || len(line) > MaxLine {
		return "", true, nil
	}
	return line, false, nil
}

func (l *lineReader) fill() {
	l.beforeReuse()
	kept := copy(l.buffer, l.unread)
	n, err := l.src.Read(l.buffer[kept:])
	l.unread = l.buffer[:kept+n]
	l.err = err
	if l.ending != 0 {
		return
	}
	if bytes.IndexByte(l.unread, '\n') >= 0 {
		l.ending = '\n'
	} else if bytes.IndexByte(l.unread, '\r') >= 0 && (err != nil || len(l.unread) > MaxLine) {
		l.ending = '\r'
	}
}

// isPlain is true of a byte that is never trimmed.
func isPlain(c byte) bool { return ' ' < c && c < utf8.RuneSelf }

// trimLine also drops a byte order mark, which files that were joined have in the middle.
func trimLine(line string) string {
	line = strings.TrimSuffix(line, "\r")
	if line != "" && isPlain(line[0]) && isPlain(line[len(line)-1]) {
		return line
	}
	return strings.TrimRight(strings.TrimLeft(line, "\x00 \t\r\n\ufeff"), "\x00\x1a \t\r\n")
}
