package sitemap_test

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/sitemapctl/sitemapctl/sitemap"
)

const page = "https://example.com/a"

func TestWhatIsWrittenReadsBack(t *testing.T) {
	want := sitemap.Entry{
		Loc: page + "?a=1&b='2'", LastMod: "2024-03-05", ChangeFreq: "daily", Priority: "0.8",
		Images:     []string{"https://example.com/i.jpg"},
		Alternates: []sitemap.Alternate{{Hreflang: "es", Href: page}},
		Videos: []sitemap.Element{{Name: "video", Children: []sitemap.Element{
			{Name: "title", Text: "<Año> & ]]>\r\nmás"}, {Name: "platform", Text: "tv", Attrs: map[string]string{"relationship": "allow"}},
		}}},
		News: &sitemap.Element{Name: "news", Children: []sitemap.Element{{Name: "title", Text: "T"}}},
	}
	var file bytes.Buffer
	w := sitemap.NewWriter(&file)
	if err := errors.Join(w.Write(want), w.Close(), w.Close()); err != nil {
		t.Fatal(err)
	}
	if w.Write(want) == nil || strings.Count(file.String(), "</urlset>") != 1 {
		t.Errorf("a closed Writer went on: %s", &file)
	}
	if got, err := sitemap.NewReader(&file).Read(); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

type counter int

func (c *counter) Write(p []byte) (int, error) {
	*c += counter(len(p))
	return len(p), nil
}

func TestWriterRefusesToCrossALimit(t *testing.T) {
	megabyte := []sitemap.Element{{Text: strings.Repeat("x", 1_000_000)}}
	for fits, e := range map[int]sitemap.Entry{50_000: {Loc: page}, 1000: {Loc: page, News: &sitemap.Element{}}, 49: {Loc: page, Videos: megabyte}} {
		var size counter
		w := sitemap.NewWriter(&size)
		for i := range fits {
			if err := w.Write(e); err != nil {
				t.Fatalf("entry %d of %d: %v", i+1, fits, err)
			}
		}
		if err := w.Write(e); !errors.Is(err, sitemap.ErrFull) {
			t.Errorf("after %d entries: %v", fits, err)
		}
		if err := w.Close(); err != nil || size > 50_000_000 {
			t.Errorf("%d bytes, %v", size, err)
		}
	}
}

func TestWriterRefusesWhatNoFileCanHold(t *testing.T) {
	var size counter
	w := sitemap.NewWriter(&size)
	for _, e := range []sitemap.Entry{
		{},
		{Loc: "ftp://user:hunter2@example.com/"},
		{Loc: page + strings.Repeat("x", 1024)},
		{Loc: page + strings.Repeat("д", 400)},
		{Loc: page, Images: []string{"i.jpg"}},
		{Loc: page, Images: strings.Fields(strings.Repeat(page+" ", 1001))},
		{Loc: page, Alternates: []sitemap.Alternate{{Hreflang: "es", Href: "/es"}}},
		{Loc: page, Videos: []sitemap.Element{{Children: []sitemap.Element{{Name: "a><b"}}}}},
	} {
		if err := w.Write(e); !errors.Is(err, sitemap.ErrInvalid) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.100v gave %v", e, err)
		}
	}
	if err := w.Close(); !errors.Is(err, sitemap.ErrEmpty) || size != 0 {
		t.Errorf("%d bytes, %v", size, err)
	}
}

func TestWriterReportsAFailedWrite(t *testing.T) {
	reader, writer := io.Pipe()
	reader.Close()
	w := sitemap.NewWriter(writer)
	if err := errors.Join(w.Write(sitemap.Entry{Loc: page}), w.Close()); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}
