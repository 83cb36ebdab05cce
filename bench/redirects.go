package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

const largeMigration = 100_000

func redirectScenarios() []scenario {
	const setting = "5,000 old URLs from nginx on loopback over plain HTTP, each with a 301 to a page of 6 KB, 16 connections. curl does not read the pages. "
	return []scenario{
		{name: "redirects-distinct", about: setting + "Each leads to a page of its own.", prepare: besideCurl(shopPages)},
		{name: "redirects-shared", about: setting + "Ten lead to each page.", prepare: besideCurl(shopPages / 10)},
		{name: "redirects-many", about: "100,000 old URLs against 100,000 new ones, for the peak of memory. In the second row all are lost, and each gets a suggestion.", mostRuns: 1, prepare: manyRedirects},
	}
}

func (b *bench) following(name, list, server, says string, status int) contender {
	return contender{name: name, says: says, status: status, command: []string{
		b.sitemapctl, "redirects", list, origin, "--remap", origin + "=" + server, "--concurrency", connections, "--format", "json",
	}}
}

func besideCurl(pages int) func(*bench) ([]contender, error) {
	return func(b *bench) ([]contender, error) {
		server, err := b.serveShop(`location ~ "^/old/\d+/(\d+)\.html$" { return 301 /p/$1/; }`)
		if err != nil {
			return nil, err
		}
		var list, config strings.Builder
		for n := range shopPages {
			path := fmt.Sprintf("/old/%d/%d.html", n, max(n%pages, 1))
			list.WriteString(origin + path + "\n")
			fmt.Fprintf(&config, "url = %q\noutput = %q\n", server+path, os.DevNull)
		}
		listFile, configFile := filepath.Join(b.dir, "old.txt"), filepath.Join(b.dir, "curl.conf")
		curl := contender{name: "curl --parallel --location", says: strings.Repeat("200 1\n", shopPages), command: []string{
			"curl", "--parallel", "--parallel-max", connections, "--location", "--no-progress-meter",
			"--write-out", `%{http_code} %{num_redirects}\n`, "--config", configFile,
		}}
		return []contender{b.following("sitemapctl redirects", listFile, server, `"moved": 5000`, 0), curl},
			errors.Join(os.WriteFile(listFile, []byte(list.String()), 0o666), os.WriteFile(configFile, []byte(config.String()), 0o666))
	}
}

// productName draws on few words, as a shop does, so that no word picks out a product.
func productName(n int) string {
	var name []string
	for _, words := range [][]string{
		{"mesa", "silla", "armario", "estanteria", "cama", "banco", "aparador", "escritorio", "taburete", "vitrina"},
		{"roble", "pino", "nogal", "haya", "acero", "ratan", "teca", "cristal", "bambu", "marmol"},
		{"salon", "cocina", "jardin", "oficina", "terraza", "comedor", "recibidor", "dormitorio", "estudio", "porche"},
		{"blanco", "negro", "gris", "verde", "azul", "rojo", "natural", "crema", "ocre", "antracita"},
		{"oslo", "bergen", "lisboa", "toscana", "kioto", "dakar", "quito", "viena", "creta", "nepal"},
	} {
		name = append(name, words[n%10])
		n /= 10
	}
	return strings.Join(name, "-")
}

func writeMigration(dir string) error {
	const perFile = 25_000
	// Every other product has lost its id, and can be found only by its words.
	entry := func(n int) string {
		id := ""
		if n%2 == 0 {
			id = "-" + strconv.Itoa(10_000+n)
		}
		return "<url><loc>" + origin + "/muebles/" + productName(n) + id + "/</loc></url>\n"
	}
	var robots, moved, lost []byte
	for first := 0; first < largeMigration; first += perFile {
		name := fmt.Sprintf("sitemap-%d.xml", first/perFile+1)
		if err := (urlset{first: first, count: perFile, entry: entry}).write(filepath.Join(dir, name)); err != nil {
			return err
		}
		robots = fmt.Appendf(robots, "Sitemap: %s/%s\n", origin, name)
	}
	for n := range largeMigration {
		_, slug, _ := strings.Cut(strings.TrimSuffix(entry(n), "/</loc></url>\n"), "/muebles/")
		moved = fmt.Appendf(moved, "%s/tienda/%s.html\n", origin, slug)
		lost = fmt.Appendf(lost, "%s/productos/%d-%s.html\n", origin, 10_000+n, strings.Replace(productName(n), "-", "_de_", 1))
	}
	const slug = `<!--# echo var="slug" -->`
	var failures []error
	for name, content := range map[string][]byte{
		"robots.txt": robots, "moved.txt": moved, "lost.txt": lost, "product.html": shopPage(slug, "/muebles/"+slug+"/", pagePath),
	} {
		failures = append(failures, os.WriteFile(filepath.Join(dir, name), content, 0o666))
	}
	return errors.Join(failures...)
}

func manyRedirects(b *bench) ([]contender, error) {
	root, err := b.input("migration", writeMigration)
	if err != nil {
		return nil, err
	}
	server, err := b.serve(root, `ssi on; sendfile off;
		location ~ "^/tienda/(.+)\.html$" { return 301 /muebles/$1/; }
		location ~ "^/muebles/(?<slug>.+)/$" { try_files /product.html =404; }`)
	lost := b.following("all lost", filepath.Join(root, "lost.txt"), server, `"lost": 100000`, 1)
	lost.after = func(output []byte) error {
		if count := strings.Count(string(output), `"suggestion"`); count != largeMigration {
			return fmt.Errorf("%d suggestions", count)
		}
		return nil
	}
	return []contender{b.following("all moved", filepath.Join(root, "moved.txt"), server, `"moved": 100000`, 0), lost}, err
}
