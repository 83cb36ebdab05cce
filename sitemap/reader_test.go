package sitemap_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/sitemapctl/sitemapctl/sitemap"
)

func ExampleReader() {
	r := sitemap.NewReader(strings.NewReader(`<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>https://shop.example/</loc><lastmod>2026-03-05</lastmod></url>
  <url><loc>https://shop.example/mesas?color=roble&page=2</loc></url>
</urlset>`))
	fmt.Println(r.Format())
	for {
		entry, err := r.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s %q\n", entry.Loc, entry.LastMod)
	}
	// Output:
	// urlset
	// https://shop.example/ "2026-03-05"
	// https://shop.example/mesas?color=roble&page=2 ""
}

func ExampleReader_All() {
	r := sitemap.NewReader(strings.NewReader(`<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>https://shop.example/</loc></url>
  <url>
    <loc>https://shop.example/mesas</loc>
  </url>
</urlset>`))
	for entry, err := range r.All() {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(r.Line(), entry.Loc)
	}
	// Output:
	// 2 https://shop.example/
	// 4 https://shop.example/mesas
}

func TestAllYieldsEachEntryWithItsLine(t *testing.T) {
	for name, c := range map[string]struct {
		file string
		want []string
	}{
		"urlset": {`<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url>
<lastmod>2026-03-05</lastmod>
<loc>https://a.example/1</loc></url>
<url><loc>
https://a.example/2
</loc></url>
<url>
<loc/></url>
<url>
<lastmod>2026-03-05</lastmod></url>
</urlset>`, []string{"4 https://a.example/1", "6 https://a.example/2", "9 ", "10 "}},
		"index": {`<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<sitemap>
<loc>https://a.example/s.xml</loc></sitemap></sitemapindex>`, []string{"3 https://a.example/s.xml"}},
		"RSS": {`<rss version="2.0"><channel>
<link>https://a.example/</link>
<item>
<link>https://a.example/1</link></item>
<item><link>https://a.example/2</link></item>
</channel></rss>`, []string{"4 https://a.example/1", "5 https://a.example/2"}},
		"Atom": {`<feed xmlns="http://www.w3.org/2005/Atom">
<entry>
<link rel="edit" href="https://a.example/edit"/>
<link href="https://a.example/1"/></entry>
</feed>`, []string{"4 https://a.example/1"}},
		"text": {"https://a.example/1\r\n\r\nhttps://a.example/2", []string{"1 https://a.example/1", "3 https://a.example/2"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := sitemap.NewReader(strings.NewReader(c.file))
			r.Format()
			if r.Line() != 0 {
				t.Errorf("the line before the first entry is %d", r.Line())
			}
			var got []string
			last := 0
			for entry, err := range r.All() {
				if err != nil {
					t.Fatal(err)
				}
				last = r.Line()
				got = append(got, fmt.Sprintf("%d %s", last, entry.Loc))
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
			if r.Line() != last {
				t.Errorf("the line after the end is %d, want %d", r.Line(), last)
			}
		})
	}
}

func TestAllYieldsAnErrorOnceAndLast(t *testing.T) {
	broken := errors.New("broken")
	for name, c := range map[string]struct {
		src     io.Reader
		entries int
		want    error
	}{
		"HTML":           {strings.NewReader("<!doctype html><html></html>"), 0, sitemap.ErrNotSitemap},
		"XML cut short":  {strings.NewReader("<urlset><url><loc>https://a.example/</loc></url><url>"), 1, io.ErrUnexpectedEOF},
		"feed cut short": {strings.NewReader("<rss><channel><item><link>https://a.example/</link></item>"), 1, io.ErrUnexpectedEOF},
		"source":         {io.MultiReader(strings.NewReader("https://a.example/\n"), iotest.ErrReader(broken)), 1, broken},
	} {
		var got []error
		for _, err := range sitemap.NewReader(c.src).All() {
			got = append(got, err)
			if len(got) > c.entries+1 {
				break
			}
		}
		if want := append(make([]error, c.entries), c.want); !slices.EqualFunc(got, want, errors.Is) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestReadingGoesOnAfterALoopIsLeft(t *testing.T) {
	r := sitemap.NewReader(strings.NewReader("https://a.example/1\nhttps://a.example/2\n"))
	for _, err := range r.All() {
		if err != nil {
			t.Fatal(err)
		}
		break
	}
	if entry, err := r.Read(); err != nil || entry.Loc != "https://a.example/2" || r.Line() != 2 {
		t.Errorf("got %q on line %d, %v", entry.Loc, r.Line(), err)
	}
}

func TestReaderCarriesExtensions(t *testing.T) {
	got, err := sitemap.NewReader(strings.NewReader(`<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"
 xmlns:i="http://www.google.com/schemas/sitemap-image/1.1" xmlns:v="http://www.google.com/schemas/sitemap-video/1.1"
 xmlns:n="http://www.google.com/schemas/sitemap-news/0.9" xmlns:x="http://www.w3.org/1999/xhtml">
<url><loc>https://a.example/</loc><i:image><i:loc>https://a.example/1.jpg</i:loc></i:image>
<x:link rel="alternate" hreflang="es" href="https://a.example/es/"/>
<v:video><v:platform relationship="allow">web</v:platform></v:video><n:news><n:title>T</n:title></n:news></url></urlset>`)).Read()
	want := sitemap.Entry{
		Loc: "https://a.example/", Images: []string{"https://a.example/1.jpg"},
		Alternates: []sitemap.Alternate{{Hreflang: "es", Href: "https://a.example/es/"}},
		Videos: []sitemap.Element{{Name: "video", Children: []sitemap.Element{
			{Name: "platform", Text: "web", Attrs: map[string]string{"relationship": "allow"}},
		}}},
		News: &sitemap.Element{Name: "news", Children: []sitemap.Element{{Name: "title", Text: "T"}}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
}

func TestReaderNeverTakesAFailureForTheEnd(t *testing.T) {
	broken := errors.New("broken")
	for name, c := range map[string]struct {
		src  io.Reader
		want error
	}{
		"HTML":      {strings.NewReader("<!doctype html><html></html>"), sitemap.ErrNotSitemap},
		"empty":     {strings.NewReader(""), sitemap.ErrNotSitemap},
		"cut short": {strings.NewReader("<urlset><url><loc>https://a.example/"), io.ErrUnexpectedEOF},
		"source":    {io.MultiReader(strings.NewReader("https://a.example/ha"), iotest.ErrReader(broken)), broken},
	} {
		r := sitemap.NewReader(c.src)
		for range 2 {
			if _, err := r.Read(); !errors.Is(err, c.want) {
				t.Errorf("%s: got %v, want %v", name, err, c.want)
			}
		}
	}
}
