// Package urllist writes sitemap entries as data: a list of URLs, CSV or JSON
// lines. Values stay as written, except that passwords are masked and nothing
// can break a line, drive a terminal or be a formula.
package urllist

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
)

// Format is a form of the list, by its name on the command line.
type Format string

// The formats.
const (
	Text      Format = "text"
	CSV       Format = "csv"
	JSONLines Format = "jsonl"
)

// Writer writes one line for each entry. It buffers, so end with [Writer.Flush].
type Writer struct {
	out      *bufio.Writer
	table    *csv.Writer
	format   Format
	terminal bool
	sitemap  string
}

// NewWriter makes a Writer. For a terminal it also spells out invisible
// characters, which elsewhere are part of the data.
func NewWriter(w io.Writer, format Format, terminal bool) *Writer {
	list := &Writer{out: bufio.NewWriterSize(w, 64<<10), format: format, terminal: terminal}
	if format == CSV {
		list.table = csv.NewWriter(list.out) // It shares the buffer, so Flush reports its errors.
		_ = list.table.Write([]string{"loc", "lastmod", "changefreq", "priority", "sitemap", "images", "alternates", "videos", "news"})
	}
	return list
}

// Write lists an entry of the named sitemap, unless it has no URL.
func (w *Writer) Write(e entry.Entry, sitemap string) error {
	if e.Loc == "" {
		return nil
	}
	// The lines of the previous file are shown now, since this one may be slow.
	if sitemap != w.sitemap && w.sitemap != "" {
		if err := w.Flush(); err != nil {
			return err
		}
	}
	w.sitemap = sitemap
	e.Loc = weburl.Redact(e.Loc)
	if w.format == Text {
		_, _ = w.out.WriteString(w.line(e.Loc)) // The next write reports an error.
		return w.out.WriteByte('\n')
	}
	e.Extensions = masked(e.Extensions)
	sitemap = weburl.Redact(sitemap)
	if w.format == CSV {
		return w.writeRow(e, sitemap)
	}
	_, err := w.out.Write(e.AppendJSON(w.out.AvailableBuffer(), sitemap))
	return err
}

// Flush writes what is buffered.
func (w *Writer) Flush() error { return w.out.Flush() }

func (w *Writer) line(s string) string {
	if !w.terminal && isPlain(s) && !strings.Contains(s, "##") { // CI runners take "##[" for a command.
		return s
	}
	return safetext.Line(s)
}

// isPlain reports whether s has no control character, line break or invalid byte.
func isPlain(s string) bool {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' {
			return !strings.ContainsFunc(s[i:], func(r rune) bool {
				return r == unicode.ReplacementChar || unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp)
			})
		}
	}
	return true
}

func (w *Writer) writeRow(e entry.Entry, sitemap string) error {
	var alternates []string
	for _, alternate := range e.Alternates() {
		alternates = append(alternates, alternate.Hreflang+"="+alternate.Href)
	}
	var nested struct{ Videos, News json.RawMessage }
	if slices.ContainsFunc(e.Extensions, func(x entry.Element) bool { return x.Space == entry.VideoSpace || x.Space == entry.NewsSpace }) {
		if err := json.Unmarshal(e.AppendJSON(nil, ""), &nested); err != nil {
			return err
		}
	}
	row := []string{
		e.Loc, e.LastMod, e.ChangeFreq, e.Priority, sitemap,
		strings.Join(e.Images(), " "), strings.Join(alternates, " "), string(nested.Videos), string(nested.News),
	}
	for i, cell := range row {
		// Cell also spells out invisible letters, which alone are no reason to change a value.
		row[i] = safetext.Cell(cell)
		if row[i] != cell && row[i] == safetext.Line(cell) {
			row[i] = w.line(cell)
		}
	}
	return w.table.Write(row)
}

// masked copies the elements only if one of them may hold a password.
func masked(elements []entry.Element) []entry.Element {
	if !slices.ContainsFunc(elements, mayHoldPassword) {
		return elements
	}
	elements = slices.Clone(elements)
	for i := range elements {
		x := &elements[i]
		x.Text = maskedText(x.Text)
		x.Children = masked(x.Children)
		x.Attrs = slices.Clone(x.Attrs)
		for j, attr := range x.Attrs {
			x.Attrs[j].Value = maskedText(attr.Value)
		}
	}
	return elements
}

// maskedText spares prose, in which "Contact: a@example.com" is no password.
func maskedText(text string) string {
	if !strings.Contains(text, "//") {
		return text
	}
	parts := strings.Split(text, " ")
	for i, part := range parts {
		if strings.Contains(part, "//") {
			parts[i] = weburl.Redact(part)
		}
	}
	return strings.Join(parts, " ")
}

func mayHoldPassword(x entry.Element) bool {
	return strings.Contains(x.Text, "@") || slices.ContainsFunc(x.Children, mayHoldPassword) ||
		slices.ContainsFunc(x.Attrs, func(attr entry.Attr) bool { return strings.Contains(attr.Value, "@") })
}
