package table

import (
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
}

// Cell is empty for a column that the row does not have.
func (r *Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Encoding tells how the file stored a cell, for a caller to whom every letter matters.
func (r *Row) Encoding(column int) Encoding {
	if column < 0 || column >= len(r.stored) {
		return PlainASCII
	}
	return EncodingOf(r.stored[column])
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
