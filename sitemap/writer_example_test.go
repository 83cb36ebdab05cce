package sitemap_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/sitemapctl/sitemapctl/sitemap"
)

func ExampleWriter() {
	w := sitemap.NewWriter(os.Stdout)
	if err := w.Write(sitemap.Entry{Loc: "https://example.com/niño?a=1&b=2", LastMod: "2024-03-05"}); err != nil {
		log.Fatal(err)
	}
	if err := w.Close(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="http://www.google.com/schemas/sitemap-image/1.1" xmlns:video="http://www.google.com/schemas/sitemap-video/1.1" xmlns:news="http://www.google.com/schemas/sitemap-news/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
	// <url><loc>https://example.com/ni%C3%B1o?a=1&amp;b=2</loc><lastmod>2024-03-05</lastmod></url>
	// </urlset>
}

// When a file is full, the entry goes into the next, and an index names them all.
func ExampleNewIndexWriter() {
	must := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	index, files := sitemap.NewIndexWriter(os.Stdout), 0
	nextFile := func() *sitemap.Writer {
		files++
		must(index.Write(sitemap.Entry{Loc: fmt.Sprintf("https://example.com/sitemap-%d.xml", files)}))
		return sitemap.NewWriter(new(bytes.Buffer)) // in a real program, a file of that name
	}
	w := nextFile()
	for i := range 60_000 {
		page := sitemap.Entry{Loc: fmt.Sprintf("https://example.com/p/%d", i)}
		err := w.Write(page)
		if errors.Is(err, sitemap.ErrFull) {
			must(w.Close())
			w = nextFile()
			err = w.Write(page)
		}
		must(err)
	}
	must(w.Close())
	must(index.Close())
	// Output:
	// <?xml version="1.0" encoding="UTF-8"?>
	// <sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
	// <sitemap><loc>https://example.com/sitemap-1.xml</loc></sitemap>
	// <sitemap><loc>https://example.com/sitemap-2.xml</loc></sitemap>
	// </sitemapindex>
}
