package source

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/table"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
)

func (t *tableReader) readRow(cells *table.Row) error {
	l := &t.layout
	loc := l.cell(cells, locColumn)
	row := &t.row
	*row = Row{}
	row.Loc = loc
	row.Place = Place{t.source, cells.Line}
	row.Fault = t.addresses.check(loc, cells.Encoding(l.columns[locColumn]-1))
	// A URL in a plain list is by far the commonest row, and needs none of the tests below.
	if t.isList() && len(cells.Cells) == 1 && !cells.UnclosedQuote && strings.HasPrefix(loc, "http") {
		return t.sink.Row(row)
	}
	if !cells.UnclosedQuote && (!cells.HasData() || l.repeatsHeader(cells) || l.isTotals(cells)) {
		return nil
	}
	if fault := t.faultOf(cells); fault.Key != "" {
		row.Fault = fault
	}
	if omission := t.omission(cells); omission != "" && row.Fault.Key == "" {
		t.sink.Omit(omission)
		return nil
	}
	row.LastMod = t.table.ConvertDayNumber(l.value(cells, lastModColumn))
	row.ChangeFreq = l.value(cells, changeFreqColumn)
	row.Priority = l.value(cells, priorityColumn)
	row.Extensions = t.extensions(cells)
	t.picks.apply(row, cells)
	handle := l.cell(cells, handleColumn)
	switch {
	case t.picks.template != nil:
		t.checkTemplateCells(row, cells)
	case handle != "":
		row.Loc = "products/" + handle
	case l.hasSlugs && !table.MeansEmpty(loc) && !strings.ContainsAny(loc, "/:# "):
		row.Loc = "./" + loc
	case l.columns[locColumn] == 0 && l.columns[handleColumn] == 0:
		return t.emitVersions(*row)
	}
	return t.sink.Row(row)
}

// faultOf says why the cells cannot be taken for what their columns promise.
func (t *tableReader) faultOf(cells *table.Row) words.Message {
	l := &t.layout
	switch isText := t.table.Sheet == ""; {
	case cells.UnclosedQuote:
		return words.New("source.unclosed-quote")
	case isText && !cells.IsBlankFrom(l.width):
		// A separator has shifted the cells.
		return words.New("source.extra-cells", words.Number("cells", len(cells.Cells)), words.Count(l.width))
	}
	if line, found := t.swallowedRow(cells); found {
		return words.New("source.swallowed-row", tidy.Value(line))
	}
	for _, position := range t.used {
		if cells.IsUncomputed(position - 1) {
			return words.New("source.uncomputed", words.Text("name", l.nameOf(position)), tidy.Value(cells.Cell(position-1)))
		}
	}
	return words.Message{}
}

// swallowedRow finds a line within a cell that looks like a row of the table. Two stray
// quotation marks, as in 32" and 40", make one cell of all between them.
func (t *tableReader) swallowedRow(cells *table.Row) (line string, found bool) {
	l, separator := &t.layout, string(t.table.Separator)
	if separator == "" || l.columns[locColumn] == 0 {
		return "", false
	}
	for _, cell := range cells.Cells {
		_, later, _ := strings.Cut(cell, "\n")
		for line := range strings.Lines(later) {
			parts := strings.Split(strings.TrimSpace(line), separator)
			if len(parts) != l.width {
				continue
			}
			if loc := parts[l.columns[locColumn]-1]; (isAbsolute(loc) || strings.HasPrefix(loc, "/")) && !isImage(loc) && !strings.Contains(loc, " ") {
				return strings.TrimSpace(line), true
			}
		}
	}
	return "", false
}

// nameOf is a column's heading or, without one, its number.
func (l *layout) nameOf(position int) string {
	if position <= len(l.header) && l.header[position-1] != "" {
		return l.header[position-1]
	}
	return strconv.Itoa(position)
}

// checkTemplateCells checks the encoding of each cell that becomes part of the address.
func (t *tableReader) checkTemplateCells(row *Row, cells *table.Row) {
	for i, position := range t.picks.template {
		cell := cells.Cell(position - 1)
		if t.Asked.Template.parts[i].isSlug {
			cell = strings.Join(strings.Fields(cell), " ")
		}
		if fault := t.addresses.check(cell, cells.Encoding(position-1)); fault.Key != "" {
			row.Fault = fault
		}
	}
}

// emitVersions is for a table with a column for each language and no other: each cell is a page.
func (t *tableReader) emitVersions(row Row) error {
	versions := slices.DeleteFunc(row.Alternates(), func(version entry.Alternate) bool { return version.Hreflang == "x-default" })
	if len(versions) == 0 || row.Fault.Key != "" {
		return t.emit(row)
	}
	for _, version := range versions {
		page := row
		page.Loc = version.Href
		page.Language = ""
		page.Extensions = slices.Clone(row.Extensions)
		if err := t.emit(page); err != nil {
			return err
		}
	}
	return nil
}
