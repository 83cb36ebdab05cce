package table

import (
	"archive/zip"
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/flate"
	"github.com/xuri/excelize/v2"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

const (
	// maxUnpacked bounds the sum of a workbook's parts, which are all held in memory.
	maxUnpacked = 1 << 30
	// A workbook may unpack to maxGrowth times its size, or to alwaysUnpacked. Real ones grow tenfold or so.
	maxGrowth      = 100
	alwaysUnpacked = 32 << 20
)

// workbook is an open XLSX file.
type workbook struct {
	*excelize.File
	// extras has those of each sheet, by its name.
	extras map[string]*sheetExtras
}

func openWorkbook(from io.Reader) (*workbook, error) {
	data, err := readAll(from)
	if err != nil {
		return nil, err
	}
	archive, err := openArchive(data)
	if err != nil {
		return nil, err
	}
	isPadded, err := measure(archive.File, len(data))
	if err != nil {
		return nil, err
	}
	if isPadded {
		data, err = withoutPadding(archive.File)
		if err != nil {
			return nil, damaged(err)
		}
		archive, err = openArchive(data)
		if err != nil {
			return nil, err
		}
	}
	extras, err := readExtras(archive)
	if err != nil {
		return nil, damaged(err)
	}
	// Past UnzipXMLSizeLimit excelize would read each shared string from a temporary file.
	file, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
	if err != nil {
		return nil, damaged(err)
	}
	return &workbook{file, extras}, nil
}

func damaged(cause error) error { return words.Wrap(cause, "table.damaged-workbook") }

// openArchive refuses what its list of parts shows to be too large, or no workbook.
func openArchive(data []byte) (*zip.Reader, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged(err)
	}
	archive.RegisterDecompressor(zip.Deflate, flate.NewReader)
	var unpacked uint64
	for _, part := range archive.File {
		unpacked += min(part.UncompressedSize64, maxUnpacked+1)
		if unpacked > maxUnpacked {
			return nil, words.Fail("table.too-large", words.Size("limit", maxUnpacked))
		}
	}
	if !slices.ContainsFunc(archive.File, isSheet) {
		return nil, words.Fail("table.not-a-workbook")
	}
	return archive, nil
}

func isSheet(part *zip.File) bool {
	name := strings.ToLower(part.Name)
	return strings.Contains(name, "worksheets") && strings.HasSuffix(name, ".xml")
}

// measure reports whether the parts are padded with white space. It refuses parts that unpack to too much even without that.
func measure(parts []*zip.File, packedSize int) (isPadded bool, err error) {
	const harmlessPadding = 1 << 20
	room := max(alwaysUnpacked, maxGrowth*int64(packedSize))
	var padding int64
	for _, part := range parts {
		kept, dropped, err := copyUnpadded(io.Discard, part, room+1)
		if err != nil {
			return false, damaged(err)
		}
		padding += dropped
		room -= kept
		if room < 0 {
			return false, words.Fail("table.swollen-workbook", words.Number("times", maxGrowth))
		}
	}
	return padding > harmlessPadding, nil
}
