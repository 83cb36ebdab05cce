package publish

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/xml"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
)

const site = "https://example.com/"

// tester is a test or a property.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func pages(numbers ...int) []entry.Entry {
	entries := make([]entry.Entry, len(numbers))
	for i, n := range numbers {
		entries[i].Loc = site + strconv.Itoa(n)
	}
	return entries
}

func upTo(n int) []entry.Entry {
	var entries []entry.Entry
	for i := range n {
		entries = append(entries, pages(i)...)
	}
	return entries
}

func newPublisher(format Format, options Options, entries []entry.Entry) *publisher {
	options.URL, options.Name = site, "sitemap"
	p := &publisher{Options: options, set: NewSet(format)}
	for _, e := range entries {
		position, _, err := p.set.Add(&e)
		must(position, err)
	}
	return p
}

func publish(format Format, options Options, entries []entry.Entry) *Result {
	p := newPublisher(format, options, entries)
	defer p.set.Close()
	return must(p.run(context.Background()))
}

func content(dir, name string) string {
	data := must(os.ReadFile(filepath.Join(dir, name)))
	if strings.HasSuffix(name, ".gz") {
		data = must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(data)))))
	}
	return string(data)
}

// live reads the folder as an engine would, with another parser. It gives each page's file.
func live(t tester, dir, name string) map[string]string {
	t.Helper()
	var file struct {
		Pages    []string `xml:"url>loc"`
		Children []string `xml:"sitemap>loc"`
	}
	if strings.Contains(name, ".txt") {
		file.Pages = strings.Fields(content(dir, name))
	} else if err := xml.Unmarshal([]byte(content(dir, name)), &file); err != nil || len(file.Pages)+len(file.Children) == 0 {
		t.Fatalf("%s is no sitemap: %v", name, err)
	}
	fileOf := map[string]string{}
	for _, page := range file.Pages {
		fileOf[page] = name
	}
	for _, child := range file.Children {
		maps.Copy(fileOf, live(t, dir, path.Base(child)))
	}
	return fileOf
}

func names(dir string) string {
	var all []string
	for _, item := range must(os.ReadDir(dir)) {
		all = append(all, item.Name())
	}
	return strings.Join(all, " ")
}

func changed(result *Result) string {
	var all []string
	for _, file := range result.Files {
		if file.Changed {
			all = append(all, file.Name)
		}
	}
	return strings.Join(all, " ")
}

func put(dir, name, text string) {
	must(0, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
}

func same[T comparable](t tester, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("got  %v\nwant %v", got, want)
	}
}
