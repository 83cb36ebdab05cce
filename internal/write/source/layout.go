package source

import (
	"slices"
)

// The header must be among the first maxPreamble rows, and the rows up to sampleRows confirm it.
const maxPreamble, sampleRows = 100, 200

// layout says where a table has what.
type layout struct {
	// columns are positions counted from 1; 0 means that the table lacks the role.
	columns [roleCount]int
	// header is nil if the table has none.
	header []string
	// firstLine is that of the first row of data.
	firstLine int
	// preamble counts the rows of text above the header, or above the data if there is none.
	preamble int
	width    int
	// named counts the columns that were found by their name.
	named int
	// rivals says that the URLs were found by their look, and that another column has it too.
	rivals bool
	// slugs says that the URL column's name promises paths, so that a bare word is one.
	slugs bool
}

func (l *layout) cell(row []string, r role) string {
	if at := l.columns[r]; at > 0 && at <= len(row) {
		return row[at-1]
	}
	return ""
}

// sampleOf cleans the first rows that say anything.
func sampleOf(from records, c *cleaner) []record {
	var sample []record
	for len(sample) < sampleRows {
		row, ok := from.next()
		if !ok {
			break
		}
		cells := make([]string, len(row.cells))
		for i, cell := range row.cells {
			cells[i] = c.text(cell)
		}
		row.cells = cells
		if !isBlank(cells) && !isRemark(cells) {
			sample = append(sample, row)
		}
	}
	return sample
}

// namedLayout finds the row that names the most columns, one of which holds values that pass the test.
func namedLayout(sample []record, isLoc func(string) bool) (best layout, found bool) {
	for i, row := range sample[:min(len(sample), maxPreamble)] {
		l, ok := layoutUnder(row, sample[i+1:], isLoc)
		if !ok || hasPagesAbove(&l, sample[:i]) {
			continue
		}
		// On a tie the later row wins, since the earlier is then a title such as "Pages".
		if !found || l.named >= best.named {
			l.preamble = i
			best, found = l, true
		}
	}
	return best, found
}

func layoutUnder(header record, below []record, isLoc func(string) bool) (layout, bool) {
	l := layout{header: header.cells, firstLine: header.line + 1, width: len(header.cells)}
	var ranks [roleCount]int
	for i, name := range header.cells {
		h, known := headingOf(name)
		switch {
		case isAbsolute(name):
			return l, false
		case !known, l.columns[h.role] != 0 && ranks[h.role] <= h.rank:
		case h.role == locColumn && len(below) > 0 && count(below, i, isLoc) == 0:
		default:
			l.columns[h.role], ranks[h.role] = i+1, h.rank
		}
	}
	if l.columns[locColumn] != 0 || l.columns[variantColumn] == 0 {
		l.columns[handleColumn] = 0 // it is an address only in Shopify's export
	}
	for _, at := range l.columns {
		l.named += min(at, 1)
	}
	if l.columns[locColumn] == 0 && l.columns[handleColumn] == 0 && l.named > 0 && l.width > 1 {
		l.columns[locColumn] = l.addressColumn(below)
	}
	l.slugs = slices.Contains([]string{"slug", "path", "paths", "ruta", "rutas"}, fold(l.cell(header.cells, locColumn)))
	return l, l.columns[locColumn] != 0 || l.columns[handleColumn] != 0
}

// isAnything lets a header stand whose column has no address, so that its rows are told as bad.
func isAnything(cell string) bool { return cell != "" }

// hasPagesAbove tells data from the details that an export puts first, such as "Site,https://example.com".
func hasPagesAbove(l *layout, above []record) bool {
	pages := 0
	for _, row := range above {
		if isAddress(l.cell(row.cells, locColumn)) {
			pages++
			if pages > 2 || l.columns[locColumn] == 1 {
				return true
			}
		}
	}
	return false
}

// bareLayout goes by content, for a table whose columns have no names or unknown ones.
func bareLayout(sample []record) (layout, bool) {
	var l layout
	l.columns[locColumn] = l.addressColumn(sample)
	if l.columns[locColumn] == 0 {
		return l, false
	}
	l.preamble = slices.IndexFunc(sample, func(row record) bool { return isAddress(l.cell(row.cells, locColumn)) })
	rows := sample[l.preamble:]
	l.firstLine, l.width = rows[0].line, commonWidth(rows)
	if l.preamble > 0 && l.width > 1 && len(sample[l.preamble-1].cells) > 1 {
		// Under a name that is not known, a date could be that of anything.
		l.header, l.preamble = sample[l.preamble-1].cells, l.preamble-1
		l.width = max(l.width, len(l.header))
		h, _ := headingOf(l.cell(l.header, locColumn))
		return l, h.role != externalColumn
	}
	l.columns[lastModColumn] = onlyColumn(rows, l.width, isDate)
	l.columns[changeFreqColumn] = onlyColumn(rows, l.width, isChangeFreq)
	l.columns[priorityColumn] = onlyColumn(rows, l.width, isPriority)
	return l, true
}

// addressColumn is the first column in which most rows have the address of a page, or 0.
func (l *layout) addressColumn(rows []record) int {
	var found []int
	for _, test := range []func(string) bool{isAbsolute, isAddress} {
		for i := range commonWidth(rows) {
			if i+1 != l.columns[imagesColumn] && i+1 != l.columns[externalColumn] && 2*count(rows, i, func(cell string) bool { return test(cell) && !isImage(cell) }) >= len(rows) {
				found = append(found, i+1)
			}
		}
		if found != nil {
			l.rivals = len(found) > 1
			return found[0]
		}
	}
	return 0
}

// onlyColumn is the one column in which most values pass the test, or 0. The others will be bad rows.
func onlyColumn(rows []record, width int, test func(string) bool) int {
	only := 0
	for i := range width {
		passing := count(rows, i, test)
		if passing == 0 || 2*passing < len(rows)-count(rows, i, isNothing) {
			continue
		}
		if only != 0 {
			return 0
		}
		only = i + 1
	}
	return only
}

func count(rows []record, column int, test func(string) bool) int {
	n := 0
	for _, row := range rows {
		if test(at(row, column)) {
			n++
		}
	}
	return n
}

func commonWidth(rows []record) int {
	counts, common := map[int]int{}, 0
	for _, row := range rows {
		width := len(row.cells)
		counts[width]++
		if counts[width] > counts[common] || counts[width] == counts[common] && width > common {
			common = width
		}
	}
	return common
}

func at(row record, i int) string {
	if i < len(row.cells) {
		return row.cells[i]
	}
	return ""
}
