package render

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"github.com/sitemapctl/sitemapctl/report"
)

const jsonIndent = "  "

// WriteJSON writes document as every command does: indented, and with the `&`
// and `<` of URLs and excerpts left readable.
func WriteJSON(w io.Writer, document any) error { return newJSONEncoder(w).Encode(document) }

// WriteJSONWithList writes the object head with one more field, a list that may be too long
// to hold in memory. Each item stands on a line of its own, so that grep can find it.
func WriteJSONWithList[Item any](w io.Writer, head any, name string, length int, itemAt func(int) Item) error {
	s := newJSONStream(bufio.NewWriter(w))
	s.write(strings.TrimSuffix(string(s.encode(head)), "\n}") + ",\n" + jsonIndent + strconv.Quote(name) + ": ")
	s.indent = jsonIndent
	s.isCompact = true
	s.list(length, func(i int) { s.value(itemAt(i)) })
	s.write("\n}")
	return cmp.Or(s.end(), s.out.Flush())
}

func newJSONEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", jsonIndent)
	return encoder
}

// jsonStream writes the same bytes as [WriteJSON], one item of a long list at a time.
// The encoder alone would hold the whole document in memory, twice.
type jsonStream struct {
	out     *bufio.Writer
	encoded bytes.Buffer
	encoder *json.Encoder
	// indent is that of the value being written.
	indent string
	// isCompact puts each value on one line.
	isCompact bool
	err       error
}

func newJSONStream(out *bufio.Writer) *jsonStream {
	s := &jsonStream{out: out}
	s.encoder = newJSONEncoder(&s.encoded)
	return s
}

// encode returns a value's text, which lasts until the next call.
func (s *jsonStream) encode(value any) []byte {
	s.encoded.Reset()
	if s.isCompact {
		s.encoder.SetIndent("", "")
	} else {
		s.encoder.SetIndent(s.indent, jsonIndent)
	}
	if err := s.encoder.Encode(value); err != nil {
		s.err = err
	}
	return bytes.TrimSuffix(s.encoded.Bytes(), []byte("\n"))
}

func (s *jsonStream) write(text string) { _, _ = s.out.WriteString(text) } // Flush reports the error.

func (s *jsonStream) value(value any) { _, _ = s.out.Write(s.encode(value)) }

// list writes a list of the given length. It calls item to write each value.
func (s *jsonStream) list(length int, item func(int)) {
	if length == 0 {
		s.write("[]")
		return
	}
	outer := s.indent
	s.indent += jsonIndent
	separator := "[\n"
	for i := range length {
		s.write(separator)
		s.write(s.indent)
		item(i)
		separator = ",\n"
	}
	s.indent = outer
	s.write("\n" + outer + "]")
}

// objectWithList writes an object whose last field is a long list, and calls item to write each value of the
// list. It encodes the object with *field set to nil, and replaces the "null" at the end.
func objectWithList[T any](s *jsonStream, object any, field *[]T, item func(T)) {
	items := *field
	if len(items) == 0 {
		s.value(object)
		return
	}
	*field = nil
	outer := s.indent
	s.write(strings.TrimSuffix(string(s.encode(object)), "null\n"+outer+"}"))
	s.indent += jsonIndent
	s.list(len(items), func(i int) { item(items[i]) })
	s.indent = outer
	s.write("\n" + outer + "}")
}

func (s *jsonStream) end() error {
	s.write("\n")
	return s.err
}

func writeReportJSON(out *bufio.Writer, r report.Report) error {
	s := newJSONStream(out)
	objectWithList(s, &r, &r.Files, func(file report.File) {
		objectWithList(s, &file, &file.Findings, func(finding report.Finding) {
			objectWithList(s, &finding, &finding.Examples, func(example report.Example) { s.value(&example) })
		})
	})
	return s.end()
}
