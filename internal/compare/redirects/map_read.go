package redirects

import (
	"io"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/table"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// ReadMap reads a table of old and new addresses, as people save it. A new address
// that is only a path is on the host of home.
func ReadMap(from io.Reader, home weburl.URL) (*Map, error) {
	file, err := table.Open(from)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	candidates, err := file.Tables()
	if err != nil {
		return nil, err
	}
	layouts, err := chooseLayouts(candidates, file.Kind() == table.WorkbookFile)
	if err != nil {
		return nil, err
	}
	m := &Map{byPath: map[string][]int32{}}
	for _, l := range layouts {
		if err := m.read(l, home); err != nil {
			return nil, err
		}
	}
	return m, nil
}

func (m *Map) read(l layout, home weburl.URL) error {
	for row, err := range l.table.Rows() {
		if err != nil {
			return err
		}
		if row.Line < l.firstLine || !row.HasData() || strings.HasPrefix(row.Cells[0], "#") {
			continue
		}
		at := place{l.table.Sheet, row.Line}
		if row.UnclosedQuote {
			return words.Fail("redirects.map.open-quote", words.Nested("place", at.message()))
		}
		if err := m.readRow(l, l.cellsOf(row), at, home); err != nil {
			return err
		}
	}
	return nil
}

func (m *Map) readRow(l layout, cells []string, at place, home weburl.URL) error {
	// The old address is copied, so that keeping it does not keep the rest of the file in memory.
	fromText, toText := strings.Clone(cellAt(cells, l.from)), cellAt(cells, l.to)
	if len(cells) == 1 && holdsTwoAddresses(cells[0]) {
		return words.Fail("redirects.map.other-separator", words.Nested("place", at.message()))
	}
	if saysNothing(fromText) || l.isHeader(cells) {
		return nil
	}
	row := mapRow{place: at, from: weburl.Redact(fromText), to: toText}
	if saysNothing(toText) {
		// A title or a total between the rows is no address.
		if isAddress(fromText) {
			m.undecided = append(m.undecided, row)
		}
		return nil
	}
	noAddress := func(cell string) error {
		return words.Fail("redirects.map.no-address", words.Nested("place", at.message()), words.Text("value", weburl.Redact(cell)))
	}
	from, isPath, valid := readAddress(fromText, home)
	if !valid {
		return noAddress(fromText)
	}
	if !isPath {
		row.origin = from.Origin
	}
	if !isRemoval(toText) {
		to, _, valid := readAddress(toText, home)
		// Beside a proper address, a bare word such as "TBD" is a note and no path.
		if !valid || isAddress(fromText) && !strings.ContainsAny(toText, "/.-") {
			return noAddress(toText)
		}
		row.to = to.String()
	}
	return m.add(row, from)
}

func cellAt(cells []string, column int) string {
	if column >= len(cells) {
		return ""
	}
	return cells[column]
}

// saysNothing reports whether a cell gives no new address, as when someone has left it for later.
func saysNothing(cell string) bool {
	return table.MeansEmpty(cell) || cell == "?"
}

// holdsTwoAddresses recognises a row that has another separator than the rest of its file.
func holdsTwoAddresses(cell string) bool {
	parts := strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(",;\t| ", r) })
	return len(parts) > 1 && isAddress(parts[0]) && isAddress(parts[1])
}

// isAddress is true of a cell that can hardly be anything else.
func isAddress(cell string) bool {
	_, problem := weburl.Parse(cell)
	return problem == weburl.None || problem == weburl.SchemeTypo || strings.HasPrefix(cell, "/") || hasBareHost(cell)
}

// hasBareHost is true of example.com/a, and false of a.html.
func hasBareHost(cell string) bool {
	host, _, hasPath := strings.Cut(cell, "/")
	return (hasPath || strings.HasPrefix(host, "www.")) && weburl.IsDomain(host)
}

// unguard takes out the apostrophes with which [safetext.Cell] keeps a spreadsheet from seeing a formula.
var unguard = strings.NewReplacer(";'=", ";=", ";'+", ";+", ";'-", ";-", ";'@", ";@")

// readAddress reads a URL or a path, which it puts on the host of home.
func readAddress(cell string, home weburl.URL) (address weburl.URL, isPath, valid bool) {
	cell = unguard.Replace(cell)
	address, problem := weburl.Parse(cell)
	switch {
	case problem == weburl.None:
		return address, false, true
	case problem == weburl.SchemeTypo, strings.HasPrefix(cell, "//"), hasBareHost(cell):
		address, valid = weburl.Mend(cell, problem, home)
		return address, false, valid
	case strings.HasPrefix(cell, "/"):
		return home.WithRest(cell), true, true
	case strings.ContainsAny(cell, " :#"):
		return address, false, false
	}
	return home.WithRest(home.Path() + cell), true, true
}
