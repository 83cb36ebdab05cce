// Command snabb writes a list of URLs as sitemaps and an index with
// github.com/snabb/sitemap: snabb LIST DIR URL
package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"

	"github.com/snabb/sitemap"
)

const fullSitemap = 50_000

func main() {
	if len(os.Args) != 4 {
		log.Fatal("usage: snabb LIST DIR URL")
	}
	if err := run(os.Args[1], os.Args[2], os.Args[3]); err != nil {
		log.Fatal(err)
	}
}

func run(list, dir, address string) error {
	file, err := os.Open(list)
	if err != nil {
		return err
	}
	defer file.Close()
	index, lines := sitemap.NewSitemapIndex(), bufio.NewScanner(file)
	for {
		shard := sitemap.New()
		shard.Minify = true
		for len(shard.URLs) < fullSitemap && lines.Scan() {
			shard.Add(&sitemap.URL{Loc: lines.Text()})
		}
		if len(shard.URLs) == 0 {
			return errors.Join(lines.Err(), save(filepath.Join(dir, "sitemap.xml"), index))
		}
		name := fmt.Sprintf("sitemap-%d.xml", len(index.URLs)+1)
		index.Add(&sitemap.URL{Loc: address + name})
		if err := save(filepath.Join(dir, name), shard); err != nil {
			return err
		}
	}
}

func save(path string, content io.WriterTo) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	_, err = content.WriteTo(buffered)
	return errors.Join(err, buffered.Flush(), file.Close())
}
