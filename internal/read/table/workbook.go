package table

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// maxUnpacked bounds the sum of a workbook's parts, which are all held in memory.
const maxUnpacked = 1 << 30

func openWorkbook(from io.Reader) (*excelize.File, error) {
	data, err := readAll(from)
	if err != nil {
		return nil, err
	}
	if err := verifyWorkbook(data); err != nil {
		return nil, err
	}
	// Past UnzipXMLSizeLimit excelize would read each shared string from a temporary file.
	workbook, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
	if err != nil {
		return nil, words.Wrap(err, "table.damaged-workbook")
	}
	return workbook, nil
}

// verifyWorkbook reads the sheets to their end, because excelize takes a fault in one for its last row.
func verifyWorkbook(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return words.Wrap(err, "table.damaged-workbook")
	}
	var unpacked uint64
	for _, part := range archive.File {
		unpacked += min(part.UncompressedSize64, maxUnpacked+1)
		if unpacked > maxUnpacked {
			return words.Fail("table.too-large", words.Size("limit", maxUnpacked))
		}
	}
	sheets := slices.DeleteFunc(archive.File, func(part *zip.File) bool {
		name := strings.ToLower(part.Name)
		return !strings.Contains(name, "worksheets") || !strings.HasSuffix(name, ".xml")
	})
	if len(sheets) == 0 {
		return words.Fail("table.not-a-workbook")
	}
	for _, part := range sheets {
		if err := verifyXML(part); err != nil {
			return words.Wrap(err, "table.damaged-workbook")
		}
	}
	return nil
}

func verifyXML(part *zip.File) error {
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	for decoder := xml.NewDecoder(content); err == nil; {
		_, err = decoder.Token()
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
