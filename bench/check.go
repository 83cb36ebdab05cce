package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// checkInput is a sitemap.xml, perhaps with children, and what check must say of it.
type checkInput struct {
	name, label string
	fill        func(dir string) error
	// says shows that all was read.
	says   string
	status int
	// isFolder has the whole folder checked as a built site.
	isFolder bool
}

func fileInput(name, label string, u urlset) checkInput {
	u.count = fullSitemap
	return checkInput{name: name, label: label, says: "50,000", fill: func(dir string) error {
		return u.write(filepath.Join(dir, "sitemap.xml"))
	}}
}

func indexInput(urls string, children, urlsEach int, extension string) checkInput {
	return checkInput{
		name: fmt.Sprintf("index-%d-of-%d", children, urlsEach), label: fmt.Sprintf("%s URLs in %d files", urls, children), says: urls,
		fill: func(dir string) error { return writeIndex(dir, children, urlsEach, extension) },
	}
}

// faultyEntry has a bare ampersand and a space in its URL, and three wrong values.
func faultyEntry(n int) string {
	return fmt.Sprintf("<url><loc>%s%s?a=1&b=2 3</loc><lastmod>%s 10:00</lastmod><changefreq>often</changefreq><priority>1.%d</priority></url>\n",
		origin, productPath(n), lastModOf(n), 1+n%9)
}

func checkScenarios() []scenario {
	plain := fileInput("plain", "the usual file", urlset{entry: plainEntry})
	rich := fileInput("rich", "", urlset{entry: richEntry, namespaces: richSpaces})
	oneLine := fileInput("one-line", "a single line", urlset{entry: plainEntry, oneLine: true})
	faulty := fileInput("faulty", "five faults in every entry", urlset{entry: faultyEntry})
	faulty.status = 1
	million := indexInput("1,000,000", 20, fullSitemap, "xml.gz")
	return []scenario{
		{name: "check-plain", about: "50,000 URLs with lastmod, changefreq and priority.", prepare: besideParsers(plain)},
		{name: "check-rich", about: "50,000 URLs with 5 hreflang links and 2 images each.", prepare: besideParsers(rich)},
		{name: "check-by-language", about: "The same, sorted by language.",
			prepare: besideParsers(fileInput("by-language", "", urlset{entry: byLanguageEntry, namespaces: richSpaces}))},
		{name: "check-escaped", about: "The same again, with &amp; in each image's address.",
			prepare: besideParsers(fileInput("escaped", "", urlset{entry: escapedEntry, namespaces: richSpaces}))},
		{name: "check-prestashop", about: "50,000 products as PrestaShop writes them: CDATA, tabs, CRLF and raw accents.",
			prepare: besideParsers(fileInput("prestashop", "", urlset{entry: prestaShopEntry, namespaces: richSpaces}))},
		{name: "check-index", about: "An index of 20 gzip files, 1,000,000 URLs. The peers read each file from `gzip -dc`.", mostRuns: 9,
			prepare: besideParsers(million)},
		{name: "scale-urls", about: "Ten times the URLs.", mostRuns: 3,
			prepare: besideItself(nil, million, indexInput("10,000,000", 200, fullSitemap, "xml.gz"))},
		{name: "scale-shapes", about: "50,000 URLs in awkward shapes. Ratios are per byte.", prepare: besideItself(bytesIn, plain, faulty, oneLine)},
		{name: "scale-children", about: "An index of 50,000 children with 10 URLs each. Ratios are per file.", mostRuns: 5,
			prepare: besideItself(filesIn, indexInput("10,000", 1_000, 10, "xml"), indexInput("500,000", 50_000, 10, "xml"))},
		robotsScenario(),
	}
}

// checking runs check with every rule on: --url lets it judge locations too.
func (b *bench) checking(in checkInput) (contender, string, error) {
	dir, err := b.input(in.name, in.fill)
	command := []string{b.sitemapctl, "check", filepath.Join(dir, "sitemap.xml"), "--url", origin + "/sitemap.xml"}
	if in.isFolder {
		command = []string{b.sitemapctl, "check", dir, "--url", origin}
	}
	return contender{name: "sitemapctl check", command: command, says: in.says, status: in.status}, dir, err
}

// besideParsers sets check against a validating parser and one that checks only well-formedness.
func besideParsers(in checkInput) func(*bench) ([]contender, error) {
	return func(b *bench) ([]contender, error) {
		schema, err := b.laxSchema()
		if err != nil {
			return nil, err
		}
		ours, dir, err := b.checking(in)
		if err != nil {
			return nil, err
		}
		zipped, err := filepath.Glob(filepath.Join(dir, "*.gz"))
		xmllint, xmlwf := []string{"xmllint", "--noout", "--stream", "--schema", schema}, []string{"xmlwf"}
		if len(zipped) == 0 {
			file := filepath.Join(dir, "sitemap.xml")
			xmllint, xmlwf = append(xmllint, file), append(xmlwf, file)
		} else {
			unzip := []string{"sh", "-c", `for f in "$0"/*.gz; do gzip -dc "$f" | "$@" || exit; done`, dir}
			xmllint, xmlwf = slices.Concat(unzip, xmllint, []string{"-"}), slices.Concat(unzip, xmlwf)
		}
		return []contender{ours, {name: "xmllint --stream --schema", command: xmllint, says: "validates"}, {name: "xmlwf", command: xmlwf}}, err
	}
}

// besideItself sets check on the first input against check on the others.
func besideItself(work func(dir string) (float64, error), inputs ...checkInput) func(*bench) ([]contender, error) {
	return func(b *bench) ([]contender, error) {
		var contenders []contender
		for _, in := range inputs {
			c, dir, err := b.checking(in)
			if err == nil && work != nil {
				c.work, err = work(dir)
			}
			if err != nil {
				return nil, err
			}
			c.name = in.label
			contenders = append(contenders, c)
		}
		return contenders, nil
	}
}

func bytesIn(dir string) (float64, error) {
	info, err := os.Stat(filepath.Join(dir, "sitemap.xml"))
	if err != nil {
		return 0, err
	}
	return float64(info.Size()), nil
}

func filesIn(dir string) (float64, error) {
	files, err := os.ReadDir(dir)
	return float64(len(files)), err
}

// laxSchema copies the XSD, changed to let in extensions whose schemas it does not have.
func (b *bench) laxSchema() (string, error) {
	if b.xsd == "" {
		return "", errors.New("xmllint needs -xsd, a copy of https://www.sitemaps.org/schemas/sitemap/0.9/sitemap.xsd")
	}
	strict, err := os.ReadFile(b.xsd)
	if err != nil {
		return "", err
	}
	path := filepath.Join(b.dir, "lax.xsd")
	return path, os.WriteFile(path, bytes.ReplaceAll(strict, []byte(`processContents="strict"`), []byte(`processContents="lax"`)), 0o666)
}
