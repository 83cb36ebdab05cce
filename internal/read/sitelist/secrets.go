package sitelist

import (
	"strings"
	"unicode"

	"github.com/sitemapctl/sitemapctl/internal/read/table"
)

// A client's sheet often has the site's password beside its address, and a site's name is shown to the client.

// secretHeading matches the folded heading of a column of user names or passwords.
var secretHeading = lazyPattern(`contrasen|passw|clave|usuario|credencial|credential|token|secret|^(?:wp|ftp)?(?:user|username|login|pass|pwd|pin|key|apikey|acceso)(?:wp|ftp)?$`)

// secretColumns are the columns that a line of headings gives to user names and passwords.
func (l *line) secretColumns() (columns []int) {
	for i, cell := range l.cells {
		if len(l.cells) > 1 && len(strings.Fields(cell)) <= maxNameWords/2 && secretHeading().MatchString(table.Fold(cell)) {
			columns = append(columns, i)
		}
	}
	return columns
}

// withoutColumns empties some cells of a row, so that they are taken for no name or address, and are not shown.
func withoutColumns(text string, columns []int) string {
	if len(columns) == 0 {
		return text
	}
	cells := splitCells(text)
	if len(cells) == 1 {
		return text
	}
	for _, column := range columns {
		if column < len(cells) {
			cells[column] = ""
		}
	}
	return strings.Join(cells, "\t")
}

// looksLikePassword is for a sheet with no headings. It also drops a name such as
// "Muebles2000", but that does less harm than showing a password.
func looksLikePassword(cell string) bool {
	const shortest = 8
	return len(cell) >= shortest && !strings.Contains(cell, " ") && strings.ContainsFunc(cell, unicode.IsDigit)
}
