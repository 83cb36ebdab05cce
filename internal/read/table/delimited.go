package table

import (
	"io"
	"iter"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// Separator is what divides a line into cells.
type Separator string

// The separators.
const (
	Tab       Separator = "\t"
	Semicolon Separator = ";"
	Comma     Separator = ","
	Pipe      Separator = "|"
	// NoSeparator is that of a list, whose lines are one cell each.
	NoSeparator Separator = ""
	// Space comes last among the candidates, since it is far more often part of a value.
	Space Separator = " "
)

// separators are in the order in which File.Tables offers them.
var separators = [...]Separator{Tab, Semicolon, Comma, Pipe, NoSeparator, Space}

// maxColumns is that of a spreadsheet. The rest of a wider row stays in one cell.
const maxColumns = 16_384

func delimitedRows(from io.Reader, separator Separator, codePage *charmap.Charmap) iter.Seq2[*Row, error] {
	return func(yield func(*Row, error) bool) {
		reader := delimitedReader{lines: newLineReader(from), separator: separator}
		row := Row{lines: reader.lines}
		for reader.read(&row) {
			row.clean(codePage)
			if !yield(&row, nil) {
				return
			}
		}
		if err := reader.lines.err(); err != nil {
			yield(nil, err)
		}
	}
}

// delimitedReader splits lines into cells. Package csv cannot be used, because it does not
// accept a lone CR as a line end. It also refuses a quote inside a cell, and with LazyQuotes
// an unclosed quote silently swallows the rows after it.
type delimitedReader struct {
	lines     *lineReader
	separator Separator
}

// read fills row with the next cells as stored, and reports whether there were any.
func (d *delimitedReader) read(row *Row) bool {
	rest, more := d.lines.next()
	if !more {
		return false
	}
	row.Line = d.lines.number
	row.UnclosedQuote = false
	cells := row.Cells[:0]
	for more {
		if len(cells) == maxColumns {
			cells = append(cells, rest)
			break
		}
		var cell string
		if quoted, isQuoted := afterOpeningQuote(rest); isQuoted {
			var closed bool
			cell, rest, more, closed = d.cutQuoted(quoted)
			row.UnclosedQuote = row.UnclosedQuote || !closed
		} else {
			cell, rest, more = d.cut(rest)
		}
		cells = append(cells, cell)
	}
	row.Cells = cells
	return true
}

// afterOpeningQuote reports whether a cell begins with a quote, after any spaces.
func afterOpeningQuote(text string) (string, bool) {
	for text != "" && text[0] == ' ' {
		text = text[1:]
	}
	return strings.CutPrefix(text, `"`)
}

func (d *delimitedReader) cut(text string) (cell, rest string, more bool) {
	if d.separator == NoSeparator {
		return text, "", false
	}
	return strings.Cut(text, string(d.separator))
}

// cutQuoted reads a cell from after its opening quote, over as many lines as it takes.
func (d *delimitedReader) cutQuoted(text string) (cell, rest string, more, closed bool) {
	var content strings.Builder
	firstLine := d.lines.number
	for content.Len() < maxRowSize {
		before, after, hasQuote := strings.Cut(text, `"`)
		content.WriteString(before)
		if hasQuote && !strings.HasPrefix(after, `"`) {
			trailing, rest, more := d.cut(after)
			if strings.TrimSpace(trailing) == "" {
				return content.String(), rest, more, true
			}
			// Within one line, the quotes were part of the text, as in `"Roble" table`.
			return `"` + content.String() + `"` + trailing, rest, more, d.lines.number == firstLine
		}
		if hasQuote {
			content.WriteByte('"')
			text = after[1:]
			continue
		}
		if d.separator == NoSeparator {
			break
		}
		nextLine, ok := d.lines.next()
		if !ok {
			break
		}
		content.WriteByte('\n')
		text = nextLine
	}
	return content.String(), "", false, false
}
