package sitemap_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"reflect"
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
