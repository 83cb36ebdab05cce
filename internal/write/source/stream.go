package source

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// headSize is how much of a source decides its kind, encoding and layout.
const headSize = 1 << 20

// stream reads a file or pipe. One that is on disk can be opened again by its name.
func (r *reader) stream(ctx context.Context, from io.Reader, onDisk bool) error {
	in, head, err := lookAhead(from)
	if bytes.HasPrefix(head, []byte("\x1f\x8b")) && err == nil {
		from, err = gzip.NewReader(in)
		if err == nil {
			in, head, err = lookAhead(from)
		}
	}
	switch {
	case err != nil:
		return r.unreadable(err)
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return r.workbook(in)
	case bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")):
		return r.unreadable(words.Fail("source.old-workbook"))
	}
	wide := wideEncoding(head)
	if wide != nil {
		head, _ = wide.NewDecoder().Bytes(head) // damage becomes U+FFFD, which no URL passes with
	}
	head = bytes.TrimLeft(head, byteOrderMark+" \t\r\n")
	switch {
	case isMarkup(head) && onDisk:
		return r.sitemap(ctx, r.name)
	case isMarkup(head):
		r.Audit.Stdin = in
		return r.sitemap(ctx, "-")
	case isBinary(head):
		return r.unreadable(words.Fail("source.not-text"))
	case wide != nil:
		in, _, err = lookAhead(wide.NewDecoder().Reader(in))
		if err != nil {
			return r.unreadable(err)
		}
	}
	if isJSON(head) {
		return r.json(in)
	}
	return r.text(in)
}

func lookAhead(from io.Reader) (*bufio.Reader, []byte, error) {
	in := bufio.NewReaderSize(from, headSize)
	head, err := in.Peek(headSize)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return in, head, err
}

// isMarkup also finds a sitemap after the warnings that its generator printed.
func isMarkup(head []byte) bool {
	if bytes.HasPrefix(head, []byte("<")) {
		return !bytes.HasPrefix(head, []byte("<http"))
	}
	const reach = 4096
	start := head[:min(len(head), reach)]
	return !isJSON(head) && (bytes.Contains(start, []byte("<urlset")) || bytes.Contains(start, []byte("<sitemapindex")) ||
		bytes.Contains(start, []byte("<?xml version")) && (bytes.Contains(start, []byte("<rss")) || bytes.Contains(start, []byte("<feed"))))
}

func isBinary(head []byte) bool {
	const reach = 4096
	start, controls := head[:min(len(head), reach)], 0
	for _, c := range start {
		if c < ' ' && c != '\t' && c != '\n' && c != '\r' && c != 0 {
			controls++
		}
	}
	return controls > 8 && controls*20 > len(start) || bytes.HasPrefix(head, []byte("%PDF-"))
}
