package source

import "strings"

// maxColumns is that of a spreadsheet. The rest of a wider row stays in one cell.
const maxColumns = 16_384

// record is a row of a table. Its cells last until the next is read.
type record struct {
	cells []string
	line  int
	// unclosed says that a quote opens a cell and nothing properly closes it.
	unclosed bool
}

// records are the rows of a text or a sheet.
type records interface {
	next() (record, bool)
	err() error
}

// delimited splits lines into cells. Package csv would not do: it knows no lone
// CR, and either refuses a quote inside a cell or, if told to be lazy, lets one
// that is never closed swallow the rows after it in silence.
type delimited struct {
	*lines
	// separator is empty for a list, whose lines are one cell each.
	separator string
	cells     []string
}

func (d *delimited) next() (record, bool) {
	rest, more := d.nextLine()
	if !more {
		return record{}, false
	}
	row := record{cells: d.cells[:0], line: d.number}
	for more {
		var cell string
		if len(row.cells) == maxColumns {
			cell, more = rest, false
		} else if quoted, found := strings.CutPrefix(strings.TrimLeft(rest, " "), `"`); found {
			var closed bool
			cell, rest, more, closed = d.cutQuoted(quoted)
			row.unclosed = row.unclosed || !closed
		} else {
			cell, rest, more = d.cut(rest)
		}
		row.cells = append(row.cells, cell)
	}
	d.cells = row.cells
	return row, true
}

func (d *delimited) cut(s string) (cell, rest string, more bool) {
	if d.separator == "" {
		return s, "", false
	}
	return strings.Cut(s, d.separator)
}

// cutQuoted reads a cell from after its opening quote, over as many lines as it takes.
func (d *delimited) cutQuoted(s string) (cell, rest string, more, closed bool) {
	var text strings.Builder
	for first := d.number; text.Len() < maxRow; {
		before, after, found := strings.Cut(s, `"`)
		text.WriteString(before)
		if found && !strings.HasPrefix(after, `"`) {
			trailing, rest, more := d.cut(after)
			if strings.TrimSpace(trailing) == "" {
				return text.String(), rest, more, true
			}
			// Within a line, the quotes were part of the text: "Roble" table.
			return `"` + text.String() + `"` + trailing, rest, more, d.number == first
		}
		if found {
			text.WriteByte('"')
			s = after[1:]
			continue
		}
		if d.separator == "" {
			break
		}
		s, found = d.nextLine()
		if !found {
			break
		}
		text.WriteByte('\n')
	}
	return text.String(), "", false, false
}
