package table

import (
	"archive/zip"
	"bytes"
	"io"

	"github.com/klauspost/compress/flate"
)

// longestSpace is the run of white space that is kept. It is more than indentation or a person ever makes.
const longestSpace = 256

// unpadder shortens each run of white space to longestSpace, since an XML decoder would hold all of the run in memory.
type unpadder struct {
	from io.Reader
	run  int
	// kept and dropped count bytes.
	kept, dropped int64
}

func (u *unpadder) Read(buffer []byte) (int, error) {
	for {
		n, err := u.from.Read(buffer)
		if n > 0 && u.run > longestSpace && buffer[0] <= ' ' && bytes.Count(buffer[:n], buffer[:1]) == n && err == nil {
			u.dropped += int64(n)
			continue
		}
		kept := 0
		for _, c := range buffer[:n] {
			u.run++
			if c > ' ' {
				u.run = 0
			}
			if u.run <= longestSpace {
				buffer[kept] = c
				kept++
			}
		}
		u.kept += int64(kept)
		u.dropped += int64(n - kept)
		if kept > 0 || n == 0 || err != nil {
			return kept, err
		}
	}
}

// copyUnpadded returns the numbers of bytes that it copied and dropped. It stops once it has copied limit.
func copyUnpadded(to io.Writer, part *zip.File, limit int64) (kept, dropped int64, err error) {
	content, err := part.Open()
	if err != nil {
		return 0, 0, err
	}
	defer content.Close()
	u := &unpadder{from: content}
	_, err = io.Copy(to, io.LimitReader(u, limit))
	return u.kept, u.dropped, err
}

// withoutPadding makes a new archive of the parts, with their long runs of white space shortened.
func withoutPadding(parts []*zip.File) ([]byte, error) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	for _, part := range parts {
		to, err := archive.Create(part.Name)
		if err != nil {
			return nil, err
		}
		if _, _, err := copyUnpadded(to, part, maxUnpacked); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return data.Bytes(), err
}
