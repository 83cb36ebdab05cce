package limits_test

import (
	"archive/zip"
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
)

// input writes content as it is needed, so that a gigabyte takes no memory.
type input func(io.Writer) error

func text(s string) input { return repeat(s, 1) }

func repeat(s string, times int) input {
	return func(w io.Writer) error {
		perBlock := min(times, 64*kiB/(len(s)+1)+1)
		block := []byte(strings.Repeat(s, perBlock))
		for left := times; left > 0; left -= perBlock {
			if _, err := w.Write(block[:min(left, perBlock)*len(s)]); err != nil {
				return err
			}
		}
		return nil
	}
}

// numbered repeats a format, with the numbers from 1 to count.
func numbered(format string, count int) input {
	return func(w io.Writer) error {
		buffered := bufio.NewWriterSize(w, 64*kiB)
		for i := 1; i <= count; i++ {
			if _, err := fmt.Fprintf(buffered, format, i); err != nil {
				return err
			}
		}
		return buffered.Flush()
	}
}

func join(parts ...input) input {
	return func(w io.Writer) error {
		for _, part := range parts {
			if err := part(w); err != nil {
				return err
			}
		}
		return nil
	}
}

// padded has exactly the size. Between its head and tail the filler is repeated, and spaces make up the rest.
func padded(size int, head, filler, tail string) input {
	room := size - len(head) - len(tail)
	return join(text(head), repeat(filler, room/len(filler)), repeat(" ", room%len(filler)), text(tail))
}

func gzipped(content input) input {
	return func(w io.Writer) error {
		packer, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // The level is valid.
		if err := content(packer); err != nil {
			return err
		}
		return packer.Close()
	}
}

// part is a file in a zip archive.
type part struct {
	name    string
	content input
	// isStored leaves it uncompressed.
	isStored bool
}

func zipped(parts ...part) input {
	return func(w io.Writer) error {
		archive := zip.NewWriter(w)
		archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
		for _, p := range parts {
			header := zip.FileHeader{Name: p.name, Method: zip.Deflate}
			if p.isStored {
				header.Method = zip.Store
			}
			file, err := archive.CreateHeader(&header)
			if err != nil {
				return err
			}
			if err := p.content(file); err != nil {
				return err
			}
		}
		return archive.Close()
	}
}

// workbook lists one URL. It may have more in its sheet, and further parts.
func workbook(inSheet input, others ...part) input {
	return zipped(append(workbookParts(inSheet), others...)...)
}

func workbookParts(inSheet input) []part {
	const (
		kinds  = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
		spaces = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="` + kinds + `">`
	)
	relation := func(kind, target string) input {
		return text(`<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="a" Type="` +
			kinds + "/" + kind + `" Target="` + target + `"/></Relationships>`)
	}
	row := `<row><c t="inlineStr"><is><t>` + site + `/a</t></is></c></row>`
	return []part{
		{name: "_rels/.rels", content: relation("officeDocument", "xl/workbook.xml")},
		{name: "xl/workbook.xml", content: text("<workbook" + spaces + `<sheets><sheet name="A" sheetId="1" r:id="a"/></sheets></workbook>`)},
		{name: "xl/_rels/workbook.xml.rels", content: relation("worksheet", "worksheets/sheet1.xml")},
		{name: "xl/worksheets/sheet1.xml", content: join(text("<worksheet"+spaces+"<sheetData>"+row), inSheet, text("</sheetData></worksheet>"))},
	}
}

func sizeOfParts(parts []part) (size int) {
	for _, p := range parts {
		size += sizeOf(p.content)
	}
	return size
}

type byteCounter int

func (c *byteCounter) Write(p []byte) (int, error) {
	*c += byteCounter(len(p))
	return len(p), nil
}

func sizeOf(content input) int {
	var count byteCounter
	_ = content(&count) // Counting does not fail.
	return int(count)
}

const (
	urlsetStart = `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml"` +
		` xmlns:image="http://www.google.com/schemas/sitemap-image/1.1">`
	indexStart = `<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`
)

func urlset(entries ...input) input {
	return join(text(urlsetStart), join(entries...), text("</urlset>"))
}

func index(children ...input) input {
	return join(text(indexStart), join(children...), text("</sitemapindex>"))
}

func loc(path string) string   { return "<loc>" + site + path + "</loc>" }
func entry(path string) string { return "<url>" + loc(path) + "</url>\n" }
func child(path string) string { return "<sitemap>" + loc(path) + "</sitemap>\n" }

// pathOfLength makes the site's URL so many bytes long.
func pathOfLength(size int) string { return "/" + strings.Repeat("a", size-len(site+"/")) }
