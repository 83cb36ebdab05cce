package publish

import (
	"bufio"
	"bytes"
	"io"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/write/spool"
)

const bufferSize = 128 << 10

// render writes a whole file.
func (s *Set) render(w io.Writer, head heading, pages []pageID) error {
	const usualLine = 256
	out := bufio.NewWriterSize(w, min(bufferSize, usualLine*len(pages)))
	_, _ = out.Write(s.format.appendHead(nil, head)) // Flush reports an error.
	writePages := s.copyLines
	if s.alternates != nil {
		writePages = s.writeLinked
	}
	if err := writePages(out, pages); err != nil {
		return err
	}
	_, _ = out.WriteString(s.format.tail())
	return out.Flush()
}

// copyLines copies the lines of the pages from the spool. Lines that follow one another there are copied together.
func (s *Set) copyLines(out *bufio.Writer, pages []pageID) error {
	var runs []spool.Ref
	for _, id := range pages {
		r := s.record(id)
		line := spool.Ref{Offset: r.ref().Offset, Length: r.size}
		if last := len(runs) - 1; last >= 0 && runs[last].End() == line.Offset && runs[last].Length < bufferSize {
			runs[last].Length += line.Length
		} else {
			runs = append(runs, line)
		}
	}
	return s.spool.EachRecord(len(runs), func(i int) spool.Ref { return runs[i] }, func(_ int, lines []byte) error {
		_, err := out.Write(lines)
		return err
	})
}

// writeLinked puts the hreflang links of each page before its end tag.
func (s *Set) writeLinked(out *bufio.Writer, pages []pageID) error {
	var versions []entry.Alternate
	var line []byte
	return s.spool.EachRecord(len(pages), func(i int) spool.Ref { return s.record(pages[i]).ref() }, func(i int, stored []byte) error {
		versions = s.alternates(versions[:0], int(pages[i]))
		line = append(line[:0], stored[:bytes.IndexByte(stored, '\n')+1-len(entry.URLEnd)]...)
		line = append(entry.AppendLinks(line, versions), entry.URLEnd...)
		_, err := out.Write(line)
		return err
	})
}
