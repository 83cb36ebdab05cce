// Package table reads tables as people save them: lists, text with any usual
// separator and encoding, and XLSX workbooks, each of them plain or in gzip. It
// turns bytes into rows of clean text, and leaves their meaning to its caller.
//
// A file seldom says which separator or sheet holds its data. So [File.Tables]
// offers every candidate with a sample, and the caller reads the one it chooses:
//
//	file, err := table.Open(stream)
//	defer file.Close()
//	candidates, err := file.Tables()
//	for _, candidate := range candidates {
//		if fits(candidate.Sample) {
//			for row, err := range candidate.Rows() { … }
//			break
//		}
//	}
package table

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding"

	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

const (
	// headSize is how much of a file decides its kind and encoding, and gives the samples of a text.
	headSize = 1 << 20
	// maxInMemory bounds a file that cannot be read as a stream.
	maxInMemory = 256 << 20
)

const (
	gzipMagic = "\x1f\x8b"
	zipMagic  = "PK\x03\x04"
	// oleMagic begins both an .xls workbook and an .xlsx one that has a password.
	oleMagic = "\xd0\xcf\x11\xe0"
	pdfMagic = "%PDF-"
)

// Kind is what the first bytes of a file show it to be.
type Kind uint8

// The kinds.
const (
	// TextFile is any text. It need not be a table.
	TextFile Kind = iota
	// WorkbookFile is a zip archive. Tables refuses one that is no XLSX workbook.
	WorkbookFile
	// BinaryFile is anything else.
	BinaryFile
)

// File is a stream whose first bytes have been looked at. Its content can be
// taken once, through one of Tables, Text and Unpacked.
type File struct {
	kind    Kind
	content *bufio.Reader
	head    []byte
	// wide is nil unless the content is UTF-16 or UTF-32.
	wide encoding.Encoding
	// workbook is nil until Tables has opened it.
	workbook *workbook
}

// Open unpacks gzip and tells the kind of what is inside. It refuses an .xls workbook.
func Open(from io.Reader) (*File, error) {
	content, head, err := unpack(from)
	switch {
	case err != nil:
		return nil, err
	case bytes.HasPrefix(head, []byte(zipMagic)):
		return &File{kind: WorkbookFile, content: content}, nil
	case bytes.HasPrefix(head, []byte(oleMagic)):
		return nil, words.Fail("table.old-workbook")
	}
	f := &File{kind: TextFile, content: content, wide: wideEncoding(head)}
	if f.wide != nil {
		head, _ = f.wide.NewDecoder().Bytes(head) // Damage becomes U+FFFD, and is no error.
	}
	f.head = bytes.TrimLeft(head, byteOrderMark+" \t\r\n")
	if isBinary(f.head) {
		f.kind = BinaryFile
	}
	return f, nil
}

func (f *File) Kind() Kind { return f.kind }

// Head lets a caller recognise a format of its own. It is the start of the content,
// converted from UTF-16 or UTF-32 and without leading space, and is empty for a
// workbook. It is valid until the content is taken.
func (f *File) Head() []byte { return f.head }

// Unpacked is the whole content in its own encoding, for a reader of another format.
func (f *File) Unpacked() io.Reader { return f.content }

// Tables are the candidates in the file: each visible sheet of a workbook, or a
// text under each separator. Only one candidate of a text can be read, and only
// once. A binary file has none.
func (f *File) Tables() ([]*Table, error) {
	switch f.kind {
	case WorkbookFile:
		workbook, err := openWorkbook(f.content)
		if err != nil {
			return nil, err
		}
		f.workbook = workbook
		return visibleSheets(workbook)
	case TextFile:
		text, err := f.Text()
		if err != nil {
			return nil, err
		}
		return text.tables(), nil
	default:
		return nil, nil
	}
}

// SheetCount includes hidden sheets and charts. It is 0 until Tables has opened a workbook.
func (f *File) SheetCount() int {
	if f.workbook == nil {
		return 0
	}
	return len(f.workbook.GetSheetList())
}

// Close frees a workbook. It does not close the stream.
func (f *File) Close() error {
	if f.workbook == nil {
		return nil
	}
	return f.workbook.Close()
}

func unpack(from io.Reader) (content *bufio.Reader, head []byte, err error) {
	content, head, err = peekHead(from)
	if err != nil || !bytes.HasPrefix(head, []byte(gzipMagic)) {
		return content, head, err
	}
	unpacked, err := gzip.NewReader(content)
	if err != nil {
		return nil, nil, err
	}
	return peekHead(&cutReader{from: unpacked})
}

// peekHead returns a reader of all the content, and a head that is valid until that is read.
func peekHead(from io.Reader) (content *bufio.Reader, head []byte, err error) {
	content = bufio.NewReaderSize(from, headSize)
	head, err = content.Peek(headSize)
	// If the file is cut short, the error comes again when the content has been read up to the cut.
	if errors.Is(err, io.EOF) || errors.Is(err, ErrCut) && len(head) > 0 {
		err = nil
	}
	return content, head, err
}

func readAll(from io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(from, maxInMemory+1))
	if len(data) > maxInMemory {
		return nil, words.Fail("table.too-large", words.Size("limit", maxInMemory))
	}
	return data, err
}

// isBinary allows a few control characters, since a text may have stray ones.
func isBinary(head []byte) bool {
	const examined = 4096
	start := head[:min(len(head), examined)]
	controls := 0
	for _, c := range start {
		if c < ' ' && c != '\t' && c != '\n' && c != '\r' && c != 0 {
			controls++
		}
	}
	return controls > 8 && controls*20 > len(start) || bytes.HasPrefix(head, []byte(pdfMagic))
}
