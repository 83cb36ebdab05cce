package table

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// Row is one row of a table. Its columns are counted from 0.
type Row struct {
	// Cells are composed UTF-8, without spaces or invisible characters around them.
	Cells []string
	// Line is where the row begins, counted from 1.
	Line int
	// UnclosedQuote says that a quote opens a cell and nothing properly closes
	// it, so the cell may have swallowed the rows after it.
	UnclosedQuote bool

	// stored are the cells as the file has them. It is empty if all are plain ASCII.
	stored []string
	extras []cellExtra
	// lines is nil for a row of a sheet.
	lines *lineReader
}

// Cell is empty for a column that the row does not have.
func (r *Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// OfferNextLines calls take with some of the text that follows the row. The text is not
// cleaned, but every line ends in LF. take may remove whole lines from its start, and those
// do not become rows. For a sheet, OfferNextLines does nothing.
func (r *Row) OfferNextLines(take func(text string) (rest string, err error)) error {
	if r.lines == nil {
		return nil
	}
	rest, err := take(r.lines.unread)
	r.lines.number += strings.Count(r.lines.unread[:len(r.lines.unread)-len(rest)], "\n")
	r.lines.unread = rest
	return err
}

// Encoding tells how the file stored a cell, for a caller to whom every letter matters.
func (r *Row) Encoding(column int) Encoding {
	if column < 0 || column >= len(r.stored) {
		return PlainASCII
	}
	return EncodingOf(r.stored[column])
}

// Address is the cell for a caller who expects a URL: its hyperlink, unless its
// text is a URL or a path itself. A link often stays behind when the text is edited.
func (r *Row) Address(column int) string {
	cell := r.Cell(column)
	for _, extra := range r.extras {
		isShortened := strings.HasSuffix(cell, "…") || strings.HasSuffix(cell, "...")
		if extra.column == column && extra.link != "" && (!isWebAddress(cell) && !strings.HasPrefix(cell, "/") || isShortened) {
			return extra.link
		}
	}
	return cell
}

// IsUncomputed reports whether a cell has a formula and no stored result. Its text is then the formula.
func (r *Row) IsUncomputed(column int) bool {
	return slices.ContainsFunc(r.extras, func(extra cellExtra) bool { return extra.column == column && extra.formula != "" })
}

// setExtras fills the cells that would read as blank, so that their row is not lost.
func (r *Row) setExtras(extras []cellExtra) {
	r.extras = extras
	for _, extra := range extras {
		if extra.column >= len(r.Cells) {
			r.Cells = append(r.Cells, make([]string, extra.column+1-len(r.Cells))...)
		}
		r.Cells[extra.column] = cmp.Or(r.Cells[extra.column], extra.formula, extra.link)
	}
}

// HasData is false for a blank row and for a remark.
func (r *Row) HasData() bool { return !isBlank(r.Cells) && !isRemark(r.Cells) }

// IsBlankFrom reports whether the row has nothing in the column or after it.
func (r *Row) IsBlankFrom(column int) bool {
	return column >= len(r.Cells) || isBlank(r.Cells[column:])
}

// CommonWidth is the number of cells that most rows have. The wider wins a tie.
func CommonWidth(rows []Row) int {
	rowsByWidth := map[int]int{}
	common := 0
	for _, row := range rows {
		width := len(row.Cells)
		rowsByWidth[width]++
		if rowsByWidth[width] > rowsByWidth[common] || rowsByWidth[width] == rowsByWidth[common] && width > common {
			common = width
		}
	}
	return common
}

// clean replaces the cells as stored with their clean text.
func (r *Row) clean(codePage *charmap.Charmap) {
	r.stored = r.stored[:0]
	for i, cell := range r.Cells {
		if isPlainASCII(cell) {
			continue
		}
		if len(r.stored) == 0 {
			r.stored = append(r.stored, r.Cells...)
		}
		r.Cells[i] = cleanText(cell, codePage)
	}
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" })
}

// isRemark recognises comments, code fences and the line that tells Excel the separator.
func isRemark(cells []string) bool {
	first := cells[0]
	if first == "" {
		return false
	}
	switch first[0] {
	case '#':
		return (first == "#" || strings.HasPrefix(first, "# ") || strings.HasPrefix(first, "##")) && isBlank(cells[1:])
	case '/':
		return strings.HasPrefix(first, "// ") && isBlank(cells[1:])
	default:
		return strings.HasPrefix(first, "```") || strings.HasPrefix(first, "sep=") && len(first) <= len("sep=;")
	}
}
