package source

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/table"
)

// maxPreambleRows is how far down a header is looked for. The rest of the sample confirms it.
const maxPreambleRows = 100

// layout says where a table has what.
type layout struct {
	// columns are positions counted from 1; 0 means that the table lacks the role.
	columns [roleCount]int
	// header is nil if the table has none.
	header        []string
	firstDataLine int
	// preambleRows counts the rows of text above the header, or above the data if there is none.
	preambleRows int
	width        int
	// namedColumns counts the columns that were found by their name.
	namedColumns int
	// hasSeveralURLColumns says that the URLs were found by their content, and that another column fits too.
	hasSeveralURLColumns bool
	// hasSlugs says that the URL column's name promises paths, so that a bare word is one.
	hasSlugs bool
	// alternateColumns are the positions of those such as "hreflang_es".
	alternateColumns []int
}

func (l *layout) cell(row *table.Row, r role) string {
	if r == locColumn || r == imagesColumn {
		return row.Address(l.columns[r] - 1)
	}
	return row.Cell(l.columns[r] - 1)
}

// value is the cell, or nothing if the cell only says that there is no value.
func (l *layout) value(row *table.Row, r role) string {
	if cell := l.cell(row, r); !table.MeansEmpty(cell) {
		return cell
	}
	return ""
}

// layoutByNames finds the row that names the most columns, one of which holds values that pass isLoc.
func layoutByNames(sample []table.Row, isLoc func(string) bool) (best layout, found bool) {
	for i := range min(len(sample), maxPreambleRows) {
		l, ok := layoutUnder(&sample[i], sample[i+1:], isLoc)
		if !ok || hasPagesAbove(&l, sample[:i]) {
			continue
		}
		// On a tie the later row wins, since the earlier is then a title such as "Pages".
		if !found || l.namedColumns >= best.namedColumns {
			best = l
			best.preambleRows = i
			found = true
		}
	}
	return best, found
}

// rolesUnder gives each role the column whose name suits it best.
func rolesUnder(header *table.Row, below []table.Row, isLoc func(string) bool) layout {
	l := layout{header: header.Cells, firstDataLine: header.Line + 1, width: len(header.Cells)}
	var ranks [roleCount]int
	for i, name := range header.Cells {
		if languageOfHeading(name) != "" {
			l.alternateColumns = append(l.alternateColumns, i+1)
		}
		h, known := headingOf(name)
		if !known || l.columns[h.role] != 0 && ranks[h.role] <= h.rank {
			continue
		}
		if h.role == locColumn && len(below) > 0 && countAddresses(below, i, isLoc) == 0 {
			continue
		}
		l.columns[h.role] = i + 1
		ranks[h.role] = h.rank
	}
	return l
}

func layoutUnder(header *table.Row, below []table.Row, isLoc func(string) bool) (layout, bool) {
	if slices.ContainsFunc(header.Cells, isAbsolute) {
		return layout{}, false
	}
	l := rolesUnder(header, below, isLoc)
	l.namedColumns = len(l.alternateColumns)
	if l.columns[locColumn] != 0 || l.columns[variantColumn] == 0 {
		l.columns[handleColumn] = 0 // A handle is an address only in Shopify's export.
	}
	for _, position := range l.columns {
		if position != 0 {
			l.namedColumns++
		}
	}
	if l.columns[locColumn] == 0 && l.columns[handleColumn] == 0 && l.namedColumns > 0 && l.width > 1 {
		l.findURLColumn(below)
	}
	l.hasSlugs = slices.Contains([]string{"slug", "path", "paths", "ruta", "rutas"}, table.Fold(l.cell(header, locColumn)))
	return l, l.columns[locColumn] != 0 || l.columns[handleColumn] != 0 || len(l.alternateColumns) > 1
}

// hasPagesAbove reports whether the rows above a possible header are data. It is false of the details that an export puts first,
// such as "Site,https://example.com".
func hasPagesAbove(l *layout, above []table.Row) bool {
	pages := countCells(above, l.columns[locColumn]-1, isAddress)
	return pages > 2 || pages > 0 && l.columns[locColumn] == 1
}

// layoutByContent is for a table whose columns have no names, or unknown ones.
func layoutByContent(sample []table.Row) (layout, bool) {
	var l layout
	l.findURLColumn(sample)
	if l.columns[locColumn] == 0 {
		return l, false
	}
	l.preambleRows = slices.IndexFunc(sample, func(row table.Row) bool {
		return isAddress(l.cell(&row, locColumn)) || row.IsUncomputed(l.columns[locColumn]-1)
	})
	rows := sample[l.preambleRows:]
	l.firstDataLine = rows[0].Line
	l.width = table.CommonWidth(rows)
	if l.preambleRows > 0 && l.width > 1 && len(sample[l.preambleRows-1].Cells) > 1 {
		// No other column is used, since a date under an unknown name could be that of anything.
		l.preambleRows--
		header := &sample[l.preambleRows]
		l.header = header.Cells
		l.width = max(l.width, len(l.header))
		h, _ := headingOf(l.cell(header, locColumn))
		return l, h.role != externalColumn
	}
	l.columns[lastModColumn] = onlyColumn(rows, l.width, isDate)
	l.columns[changeFreqColumn] = onlyColumn(rows, l.width, isChangeFreq)
	l.columns[priorityColumn] = onlyColumn(rows, l.width, isPriority)
	return l, true
}

// findURLColumn takes the first column in which most rows have the address of a page. Whole URLs
// win over paths, and those over the hyperlinks of a workbook.
func (l *layout) findURLColumn(rows []table.Row) {
	l.findURLColumnBy(rows, countCells)
	if l.columns[locColumn] == 0 {
		l.findURLColumnBy(rows, countAddresses)
	}
}

func (l *layout) findURLColumnBy(rows []table.Row, count func([]table.Row, int, func(string) bool) int) {
	for _, isLoc := range []func(string) bool{isAbsolute, isAddress} {
		isPage := func(cell string) bool { return isLoc(cell) && !isImage(cell) && !strings.HasSuffix(cell, `"`) }
		var positions []int
		for column := range table.CommonWidth(rows) {
			position := column + 1
			hasOtherRole := position == l.columns[imagesColumn] || position == l.columns[externalColumn] || slices.Contains(l.alternateColumns, position)
			if !hasOtherRole && 2*count(rows, column, isPage) >= len(rows) {
				positions = append(positions, position)
			}
		}
		if len(positions) > 0 {
			l.columns[locColumn] = positions[0]
			l.hasSeveralURLColumns = len(positions) > 1
			return
		}
	}
}
