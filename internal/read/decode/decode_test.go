package decode_test

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/testkit/captest"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/sitemapctl/sitemapctl/internal/read/decode"
)

func pack(t *testing.T, data string, layers int) string {
	t.Helper()
	for range layers {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		if _, err := io.WriteString(w, data); err != nil || w.Close() != nil {
			t.Fatal(err)
		}
		data = packed.String()
	}
	return data
}

func read(data string) (*decode.Stream, string, error) {
	stream := decode.Open(iotest.OneByteReader(strings.NewReader(data)))
	text, err := io.ReadAll(stream)
	return stream, string(text), err
}

func TestEncodings(t *testing.T) {
	declared := func(name, text string) string {
		return `<?xml version="1.0" encoding='` + name + `'?><a>` + text + "</a>"
	}
	for _, c := range []struct {
		text     string
		encoding encoding.Encoding
		wide     string
		claim    decode.Claim
	}{
		{declared("utf-8", "año"), unicode.UTF8BOM, "", decode.ClaimsUTF8},
		{declared("ISO-8859-1", "año €"), charmap.Windows1252, "", decode.ClaimsLegacy},
		{declared("ISO-8859-1", "año"), unicode.UTF8BOM, "", decode.ClaimsLegacy},
		{"Notice\n" + declared("windows-1251", "каталог"), charmap.Windows1251, "", decode.ClaimsLegacy},
		{declared("Shift_JIS", "地図"), japanese.ShiftJIS, "", decode.ClaimsLegacy},
		{declared("UTF-16", "año"), unicode.UTF8, "", decode.ClaimsWide},
		{declared("klingon", "año"), unicode.UTF8, "", decode.ClaimsUnknown},
		{declared("UTF-16", "año"), unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16", decode.ClaimsWide},
		{"https://a.example/año", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "UTF-16", decode.ClaimsUTF8},
		{"https://a.example/año", utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), "UTF-32", decode.ClaimsUTF8},
	} {
		saved, err := c.encoding.NewEncoder().String(c.text)
		if err != nil {
			t.Fatal(err)
		}
		for layers := range 2 {
			stream, got, err := read(pack(t, saved, layers))
			if got != c.text || err != nil || stream.Wide != c.wide || stream.Claim != c.claim || stream.Size() != int64(len(saved)) {
				t.Errorf("%q: got %q, %v, wide %q, claim %d, %d bytes", c.text, got, err, stream.Wide, stream.Claim, stream.Size())
			}
		}
	}
}

func TestGzip(t *testing.T) {
	const text = "https://a.example/\n"
	packed := pack(t, text, 1)
	for name, c := range map[string]struct {
		data, want string
		err        error
	}{
		"two members":      {packed + packed, text + text, nil},
		"a newline after":  {packed + "\n", text, nil},
		"three layers":     {pack(t, text, 3), text, nil},
		"four layers":      {pack(t, text, 4), "", decode.ErrTooManyLayers},
		"cut in the start": {packed[:5], "", decode.ErrGzipCut},
		"cut in the end":   {packed[:len(packed)-3], text, decode.ErrGzipCut},
		"wrong checksum":   {packed[:len(packed)-8] + "12345678", text, decode.ErrGzipChecksum},
		"damaged":          {packed[:10] + "\xff\xff\xff\xff", "", decode.ErrGzipDamaged},
	} {
		if _, got, err := read(c.data); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestTheSourcesFailureIsNoGzipFailure(t *testing.T) {
	lost, packed := errors.New("lost"), pack(t, "https://a.example/\n", 1)
	for cut := range len(packed) {
		if _, err := io.ReadAll(decode.Open(io.MultiReader(strings.NewReader(packed[:cut]), iotest.ErrReader(lost)))); !errors.Is(err, lost) {
			t.Errorf("after %d bytes: %v", cut, err)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestSizeLimitJustBelowAndAbove(t *testing.T) {
	captest.Cap{MB: 100, CPU: 20 * time.Second}.Test(t, func() {
		for size, want := range map[int64]error{decode.MaxBytes: nil, decode.MaxBytes + 1: decode.ErrTooLarge} {
			if n, err := io.Copy(io.Discard, decode.Open(io.LimitReader(endless{}, size))); n != decode.MaxBytes || !errors.Is(err, want) {
				t.Errorf("%d bytes: read %d, %v", size, n, err)
			}
		}
	})
}
