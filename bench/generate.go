package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// npmSitemap is the version of the peer, which is installed on first use.
const npmSitemap = "sitemap@10.0.0"

func generateScenarios() []scenario {
	return []scenario{
		{name: "generate-list", about: "1,000,000 URLs from a list into an empty folder, as 20 files and an index.", mostRuns: 9,
			prepare: func(b *bench) ([]contender, error) { return b.generators(false) }},
		{name: "generate-gzip", about: "The same, compressed.", mostRuns: 3,
			prepare: func(b *bench) ([]contender, error) { return b.generators(true) }},
		{name: "generate-scale", about: "Ten times the URLs.", mostRuns: 3, prepare: func(b *bench) ([]contender, error) {
			small, _, smallErr := b.generating("1,000,000 URLs", 1_000_000)
			large, _, largeErr := b.generating("10,000,000 URLs", 10_000_000)
			return []contender{small, large}, errors.Join(smallErr, largeErr)
		}},
		{name: "generate-shop", about: "A shop's table, one language after another, into 4 languages with x-default and 12 sections; then ten times the rows.",
			mostRuns: 3, prepare: func(b *bench) ([]contender, error) {
				small, smallErr := b.generatingShop("1,000,000 rows", 1_000_000)
				large, largeErr := b.generatingShop("10,000,000 rows", 10_000_000)
				return []contender{small, large}, errors.Join(smallErr, largeErr)
			}},
		diffScenario(),
		{name: "generate-merge", about: "Rows that all give one URL another image; then ten times the rows.", prepare: func(b *bench) ([]contender, error) {
			small, smallErr := b.merging("20,000 rows", 20_000)
			large, largeErr := b.merging("200,000 rows", 200_000)
			return []contender{small, large}, errors.Join(smallErr, largeErr)
		}},
	}
}

// generatingShop has the translations of a product far apart, as exports that were made one language at a time.
func (b *bench) generatingShop(name string, rows int) (contender, error) {
	languages := [...]string{"es", "en", "fr", "de"}
	sections := [...]string{"Salón", "Cocina", "Baño", "Jardín", "Niños y bebés", "Oficina", "Iluminación", "Textil", "Dormitorio", "Decoración", "Mascotas", "Ofertas"}
	dir, err := b.input(fmt.Sprintf("shop-%d", rows), func(dir string) error {
		return writeFile(filepath.Join(dir, "products.csv"), func(w *bufio.Writer) {
			fmt.Fprintln(w, "SKU;Idioma;URL;Categoría;Última modificación;Precio")
			for _, language := range languages {
				for n := range rows / len(languages) {
					fmt.Fprintf(w, "REF-%07d;%s;%s/%s%s.html;%s;%s;%d,95\n", n, language, origin, language, productPath(n), sections[n*31%len(sections)], lastModOf(n), n%400)
				}
			}
		})
	})
	c := b.writing(name, rows, b.sitemapctl, "generate", filepath.Join(dir, "products.csv"), "--out", b.outDir(),
		"--split-by", "Categoría", "--translation-key", "SKU", "--x-default", "es")
	c.says = strings.TrimSuffix(name, "rows") + "pages have hreflang links"
	return c, err
}

func (b *bench) merging(name string, rows int) (contender, error) {
	dir, err := b.input(fmt.Sprintf("repeats-%d", rows), func(dir string) error {
		return writeFile(filepath.Join(dir, "images.csv"), func(w *bufio.Writer) {
			fmt.Fprintln(w, "url,image")
			for n := range rows {
				fmt.Fprintf(w, "%s/gallery,%s/img%s.jpg\n", origin, origin, productPath(n))
			}
		})
	})
	return contender{
		name: name, command: []string{b.sitemapctl, "generate", filepath.Join(dir, "images.csv"), "--out", b.outDir()},
		before: func() error { return os.RemoveAll(b.outDir()) }, says: "may list only 1,000",
	}, err
}

func (b *bench) outDir() string { return filepath.Join(b.dir, "generated") }

// writing is a program that must fill an empty folder with that many URLs.
func (b *bench) writing(name string, urls int, command ...string) contender {
	out := b.outDir()
	b.cleanup(func() { _ = os.RemoveAll(out) })
	return contender{
		name: name, command: command,
		before: func() error { return errors.Join(os.RemoveAll(out), os.Mkdir(out, 0o777)) },
		after: func([]byte) error {
			written, err := countURLs(out)
			if err == nil && written != urls {
				err = fmt.Errorf("it wrote %d URLs of %d", written, urls)
			}
			return err
		},
	}
}

func (b *bench) generating(name string, urls int) (c contender, list string, err error) {
	dir, err := b.input(fmt.Sprintf("list-%d", urls), func(dir string) error {
		return writeFile(filepath.Join(dir, "urls.txt"), func(w *bufio.Writer) {
			for n := range urls {
				_, _ = w.WriteString(origin + productPath(n) + "\n") // the error stays for Flush
			}
		})
	})
	list = filepath.Join(dir, "urls.txt")
	return b.writing(name, urls, b.sitemapctl, "generate", list, "--out", b.outDir()), list, err
}

// generators sets generate against peers that neither look for duplicates nor wait for the disk.
func (b *bench) generators(compressed bool) ([]contender, error) {
	const urls = 1_000_000
	ours, list, err := b.generating("sitemapctl generate", urls)
	if err != nil {
		return nil, err
	}
	modules, err := b.input(npmSitemap, func(dir string) error {
		install := exec.Command("npm", "install", "--prefix", dir, "--ignore-scripts", "--no-audit", "--no-fund", "--silent", npmSitemap)
		install.Stderr = os.Stderr
		return install.Run()
	})
	if err != nil {
		return nil, err
	}
	// It writes shards into its working directory, and the index to standard output.
	npm := b.writing("npm sitemap --index", urls, "sh", "-c", `cd "$0" && list=$1 && shift && exec "$@" <"$list" >sitemap.index`, b.outDir(), list,
		filepath.Join(modules, "node_modules", ".bin", "sitemap"), "--index", "--index-base-url", origin+"/", "--limit", fmt.Sprint(fullSitemap))
	if compressed {
		ours.command, npm.command = append(ours.command, "--gzip"), append(npm.command, "--gzip")
		return []contender{ours, npm}, nil
	}
	snabb, err := b.buildIn(".", "./peers/snabb")
	return []contender{ours, npm, b.writing("snabb/sitemap", urls, snabb, list, b.outDir(), origin+"/")}, err
}

func countURLs(dir string) (int, error) {
	shards, err := filepath.Glob(filepath.Join(dir, "sitemap-*"))
	count := 0
	for _, shard := range shards {
		data, err := os.ReadFile(shard)
		if unzipped, notZipped := gzip.NewReader(bytes.NewReader(data)); notZipped == nil {
			data, err = io.ReadAll(unzipped)
		}
		if err != nil {
			return 0, err
		}
		count += bytes.Count(data, []byte("<url>"))
	}
	return count, err
}
