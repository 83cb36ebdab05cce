package source

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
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
		if row.cells = cells; !isBlank(cells) && !isRemark(cells) {
			sample = append(sample, row)
		}
	}
	return sample
}

// namedLayout finds the row that names the most columns, one of which holds addresses.
func namedLayout(sample []record) (best layout, found bool) {
	for i, row := range sample[:min(len(sample), maxPreamble)] {
		l, ok := layoutUnder(row, sample[i+1:])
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

func layoutUnder(header record, below []record) (layout, bool) {
	l := layout{header: header.cells, firstLine: header.line + 1, width: len(header.cells)}
	var ranks [roleCount]int
	for i, name := range header.cells {
		h, known := headingOf(name)
		switch {
		case isAbsolute(name):
			return l, false
		case !known, l.columns[h.role] != 0 && ranks[h.role] <= h.rank:
		case h.role == locColumn && len(below) > 0 && !slices.ContainsFunc(below, func(row record) bool { return isAddress(at(row, i)) }):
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
		l.columns[locColumn] = addressColumn(below, l.columns[imagesColumn])
	}
	return l, l.columns[locColumn] != 0 || l.columns[handleColumn] != 0
}

// hasPagesAbove tells data from the details that an export puts first, such as "Site,https://example.com".
func hasPagesAbove(l *layout, above []record) bool {
	pages := 0
	for _, row := range above {
		if isAddress(l.cell(row.cells, locColumn)) {
			if pages++; pages > 2 || l.columns[locColumn] == 1 {
				return true
			}
		}
	}
	return false
}

// bareLayout goes by content, for a table whose columns have no names or unknown ones.
func bareLayout(sample []record) (layout, bool) {
	var l layout
	if l.columns[locColumn] = addressColumn(sample, 0); l.columns[locColumn] == 0 {
		return l, false
	}
	l.preamble = slices.IndexFunc(sample, func(row record) bool { return isAddress(l.cell(row.cells, locColumn)) })
	rows := sample[l.preamble:]
	l.firstLine, l.width = rows[0].line, commonWidth(rows)
	if l.preamble > 0 && len(sample[l.preamble-1].cells) > 1 {
		// Under a name that is not known, a date could be that of anything.
		l.header, l.preamble = sample[l.preamble-1].cells, l.preamble-1
		l.width = max(l.width, len(l.header))
		return l, true
	}
	l.columns[lastModColumn] = onlyColumn(rows, l.width, isDate)
	l.columns[changeFreqColumn] = onlyColumn(rows, l.width, isChangeFreq)
	l.columns[priorityColumn] = onlyColumn(rows, l.width, isPriority)
	return l, true
}

// addressColumn is the first column, but for one, in which most rows have an address.
func addressColumn(rows []record, except int) int {
	for _, test := range []func(string) bool{isAbsolute, isAddress} {
		for i := range commonWidth(rows) {
			count := 0
			for _, row := range rows {
				if test(at(row, i)) {
					count++
				}
			}
			if i+1 != except && 2*count >= len(rows) {
				return i + 1
			}
		}
	}
	return 0
}

// onlyColumn is the one column whose values all pass the test, or 0.
func onlyColumn(rows []record, width int, test func(string) bool) int {
	only := 0
	for i := range width {
		passes := slices.ContainsFunc(rows, func(row record) bool { return at(row, i) != "" }) &&
			!slices.ContainsFunc(rows, func(row record) bool { return !isNothing(at(row, i)) && !test(at(row, i)) })
		if passes && only != 0 {
			return 0
		} else if passes {
			only = i + 1
		}
	}
	return only
}

func commonWidth(rows []record) int {
	counts, common := map[int]int{}, 0
	for _, row := range rows {
		width := len(row.cells)
		if counts[width]++; counts[width] > counts[common] || counts[width] == counts[common] && width > common {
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

func isAbsolute(cell string) bool {
	_, problem := weburl.Parse(cell)
	return problem == weburl.None
}

// isAddress reports whether a cell is a URL or a path, or tries to be.
func isAddress(cell string) bool {
	switch _, problem := weburl.Parse(cell); problem {
	case weburl.None, weburl.NoScheme, weburl.SchemeTypo, weburl.NoHost, weburl.BadHost, weburl.BadPort:
		return true
	case weburl.Relative:
		return tidy.IsPath(cell) && !isDate(cell)
	default:
		return false
	}
}

func isDate(cell string) bool {
	_, problem := date.Read(cell, date.UnknownOrder)
	return (problem == date.None || problem == date.Ambiguous) && strings.ContainsAny(cell, "-/. ")
}

func isChangeFreq(cell string) bool {
	_, ok := tidy.ChangeFreq(cell)
	return ok
}

// isPriority asks for a decimal point, since a column of ones could be anything.
func isPriority(cell string) bool {
	_, ok := tidy.Priority(cell)
	return ok && len(cell) > 2 && strings.ContainsAny(cell, ".,")
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" })
}

// isRemark knows comments, code fences and the line that tells Excel the separator.
func isRemark(cells []string) bool {
	first := cells[0]
	if first == "" || first[0] == 'h' {
		return false
	}
	return (first == "#" || strings.HasPrefix(first, "# ") || strings.HasPrefix(first, "##") || strings.HasPrefix(first, "// ")) && isBlank(cells[1:]) ||
		strings.HasPrefix(first, "```") || strings.HasPrefix(first, "sep=") && len(first) <= len("sep=;")
}

// isNothing knows how databases and people write an empty cell.
func isNothing(cell string) bool {
	if len(cell) > len("undefined") {
		return false
	}
	switch strings.ToLower(cell) {
	case "", "-", "—", "–", "null", `\n`, "none", "nan", "nat", "n/a", "na", "n/d", "nd", "undefined":
		return true
	}
	return false
}
