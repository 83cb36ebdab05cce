package audit_test

import (
	"bytes"
	"context"
	"fmt"
	"testing"

	"github.com/sitemapctl/sitemapctl/internal/audit"
)

// These are for profiling. The figures against other tools come from bench/.

const extensions = ` xmlns:image="http://www.google.com/schemas/sitemap-image/1.1" xmlns:xhtml="http://www.w3.org/1999/xhtml"`

func plainEntry(i int) string {
	return fmt.Sprintf("<url><loc>https://shop.example/mesas/roble-%d</loc><lastmod>2024-03-%02d</lastmod>"+
		"<changefreq>weekly</changefreq><priority>0.%d</priority></url>\n", i, i%28+1, i%10)
}

func richEntry(i int) string {
	languages := []string{"es", "en", "fr", "de", "pt-BR"}
	address := func(language string) string {
		return fmt.Sprintf("https://shop.example/%s/roble-%d", language, i/len(languages))
	}
	entry := "<url>\n  <loc>" + address(languages[i%len(languages)]) + "</loc>\n  <lastmod>2024-03-05T10:00:00+01:00</lastmod>\n"
	for _, language := range languages {
		entry += `  <xhtml:link rel="alternate" hreflang="` + language + `" href="` + address(language) + "\"/>\n"
	}
	for n := range 2 {
		entry += fmt.Sprintf("  <image:image><image:loc>https://cdn.shop.example/%d-%d.jpg</image:loc></image:image>\n", i, n)
	}
	return entry + "</url>\n"
}

func faultyEntry(i int) string {
	return fmt.Sprintf("<url><loc>https://shop.example/mesa de roble?id=%d&color=1</loc><lastmod>2024-03-05 10:00:00</lastmod>"+
		"<changefreq>Weekly</changefreq><priority>0,5</priority></url>\n", i)
}

func accentedEntry(i int) string {
	return fmt.Sprintf("<url><loc>https://shop.example/ni%%C3%%B1os/cunas?id=%d&amp;color=1</loc><lastmod>2024-03-05</lastmod></url>\n", i)
}

func document(count int, entry func(int) string) []byte {
	data := []byte(`<?xml version="1.0" encoding="UTF-8"?>` + "\n" + `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"` + extensions + ">\n")
	for i := range count {
		data = append(data, entry(i)...)
	}
	return append(data, "</urlset>\n"...)
}

// runner is a test, a benchmark or a property.
type runner interface {
	Helper()
	Context() context.Context
	Fatal(...any)
}

func runOn(tb runner, data []byte) *audit.Result {
	tb.Helper()
	options := audit.Defaults()
	options.URL, options.Stdin = "https://shop.example/sitemap.xml", bytes.NewReader(data)
	result, err := audit.Run(tb.Context(), "-", options)
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

func BenchmarkRun(b *testing.B) {
	for _, shape := range []struct {
		name  string
		entry func(int) string
	}{{"plain", plainEntry}, {"rich", richEntry}, {"accented", accentedEntry}, {"faulty", faultyEntry}} {
		b.Run(shape.name, func(b *testing.B) {
			data := document(50_000, shape.entry)
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				runOn(b, data)
			}
		})
	}
}

func TestACleanEntryAllocatesNothing(t *testing.T) {
	const few, many = 1000, 21_000
	for name, entry := range map[string]func(int) string{"plain": plainEntry, "rich": richEntry, "accented": accentedEntry} {
		allocations := func(count int) float64 {
			data := document(count, entry)
			return testing.AllocsPerRun(2, func() { runOn(t, data) })
		}
		// What little is left is the doubling of tables.
		if each := (allocations(many) - allocations(few)) / (many - few); each > 0.05 {
			t.Errorf("%s: %.2f allocations an entry", name, each)
		}
	}
}
