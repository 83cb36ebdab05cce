package decode_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/sitemapctl/sitemapctl/internal/read/decode"
)

// A file gives the same text however it is cut into reads, and whether or not it is in gzip.
func FuzzPackingAndReadsChangeNothing(f *testing.F) {
	packer := gzip.NewWriter(nil)
	pack := func(file string) string {
		var packed bytes.Buffer
		packer.Reset(&packed)
		_, _ = io.WriteString(packer, file) // A buffer does not fail.
		_ = packer.Close()
		return packed.String()
	}
	for _, seed := range []string{
		"<a>ñ</a>", "\ufeff<a/>", "\xff\xfe<\x00a\x00", "\x00\x00\x00<\x00\x00\x00a", pack("<a/>"),
		`<?xml version="1.0" encoding="ISO-8859-1"?>` + "<a>\xf1</a>", `<?xml version='1.0' encoding='Shift_JIS'?><a>ñ</a>`,
	} {
		f.Add(seed)
	}
	textOf := func(file io.Reader) (string, error) {
		stream := decode.Open(file)
		defer stream.Close()
		text, err := io.ReadAll(io.LimitReader(stream, 1<<20))
		return string(text), err
	}
	f.Fuzz(func(t *testing.T, file string) {
		want, wantErr := textOf(strings.NewReader(file))
		got, err := textOf(iotest.OneByteReader(strings.NewReader(file)))
		if (err == nil) != (wantErr == nil) || err == nil && got != want {
			t.Fatalf("byte by byte it gives %q (%v), and whole %q (%v)", got, err, want, wantErr)
		}
		got, err = textOf(strings.NewReader(pack(file)))
		if wantErr == nil && !errors.Is(err, decode.ErrTooManyLayers) && (err != nil || got != want) {
			t.Fatalf("in gzip it gives %q (%v), and plain %q", got, err, want)
		}
	})
}
