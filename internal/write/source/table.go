package source

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// table turns the rows of a list, a CSV file or a sheet into entries.
type table struct {
	*reader
	cleaner
	source string
	layout layout
	// ragged says that a cell past the header's last shifts no other, as in a sheet.
	ragged bool
	// from1904 says that day numbers count as in old Mac workbooks.
	from1904 bool
	// hiddenHandle is the Shopify product whose further rows are to be left out too.
	hiddenHandle string
	unusedImages int
	// keys remembers what the keys of JSON objects stand for.
	keys map[string]heading
}

func (t *table) read(from records) error {
	if t.layout.rivals {
		return t.unreadable(words.Fail("source.several-url-columns"))
	}
	t.describe()
	for {
		row, ok := from.next()
		if !ok {
			break
		}
		// An open quote in the header or above it may have swallowed rows of data.
		if row.line >= t.layout.firstLine || row.unclosed && t.layout.width > 1 {
			if err := t.readRow(row); err != nil {
				return err
			}
		}
	}
	if err := from.err(); err != nil {
		return t.unreadable(err)
	}
	t.note(t.sink)
	if t.unusedImages > 0 {
		t.sink.Note(words.New("source.unused-images", words.Count(t.unusedImages)))
	}
	return nil
}

// describe says what was made of the table, where that is not plain to see.
func (t *table) describe() {
	l := &t.layout
	if l.preamble > 0 {
		t.sink.Note(words.New("source.preamble", words.Count(l.preamble)))
	}
	var used []string
	for _, at := range slices.Concat(l.columns[:statusCodeColumn], l.columns[handleColumn:handleColumn+1]) {
		if at > 0 && at <= len(l.header) && l.header[at-1] != "" {
			used = append(used, l.header[at-1])
		} else if at > 0 {
			used = append(used, strconv.Itoa(at))
		}
	}
	if len(used) < l.width || l.header == nil && l.width > 1 {
		t.sink.Note(words.New("source.columns", words.Count(len(used)), words.Text("names", strings.Join(used, ", "))))
	}
}

func (t *table) readRow(row record) error {
	l := &t.layout
	loc, fault := t.address(l.cell(row.cells, locColumn))
	place := Place{t.source, row.line}
	if l.width == 1 && len(row.cells) == 1 && !row.unclosed && !l.slugs && strings.HasPrefix(loc, "http") {
		return t.emit(Row{Entry: entry.Entry{Loc: loc}, Place: place, Fault: fault})
	}
	cells := row.cells
	for i, cell := range cells {
		cells[i] = t.cleaner.text(cell)
	}
	switch {
	case row.unclosed:
		fault = words.New("source.unclosed-quote")
	case isBlank(cells) || isRemark(cells) || l.repeatsHeader(cells) || l.isTotals(cells):
		return nil
	case !t.ragged && len(cells) > l.width && !isBlank(cells[l.width:]):
		fault = words.New("source.extra-cells", words.Number("cells", len(cells)), words.Count(l.width))
	}
	if omission := t.omission(cells); omission != "" && fault.Key == "" {
		t.sink.Omit(omission)
		return nil
	}
	e := entry.Entry{Loc: loc, LastMod: t.day(l.value(cells, lastModColumn)), ChangeFreq: l.value(cells, changeFreqColumn), Priority: l.value(cells, priorityColumn)}
	if handle := l.cell(cells, handleColumn); handle != "" {
		e.Loc = "products/" + handle
	} else if l.slugs && !isNothing(loc) && !strings.ContainsAny(loc, "/:# ") {
		e.Loc = "./" + loc
	}
	e.Extensions = t.extensions(cells)
	return t.emit(Row{Entry: e, Place: place, Fault: fault})
}

func (l *layout) value(cells []string, r role) string {
	if cell := l.cell(cells, r); !isNothing(cell) {
		return cell
	}
	return ""
}

// repeatsHeader is true where several exports were joined.
func (l *layout) repeatsHeader(cells []string) bool {
	return l.header != nil && slices.Equal(cells, l.header)
}

func (l *layout) isTotals(cells []string) bool {
	label := cells[slices.IndexFunc(cells, func(cell string) bool { return cell != "" })]
	if l.header == nil || len(label) > len("total general:") || label[0] == '/' {
		return false
	}
	switch fold(label) {
	case "total", "totals", "totales", "grandtotal", "totalgeneral":
		return !isAddress(l.cell(cells, locColumn))
	}
	return false
}

// day reads a spreadsheet's day number. Its fraction is a time with no zone.
func (t *table) day(cell string) string {
	whole, fraction, _ := strings.Cut(strings.Replace(cell, ",", ".", 1), ".")
	if len(whole) != len("45356") || strings.Trim(whole+fraction, "0123456789") != "" {
		return cell
	}
	days, _ := strconv.Atoi(whole)
	if t.from1904 {
		return time.Date(1904, time.January, 1+days, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	}
	return time.Date(1899, time.December, 30+days, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
}

func (t *table) extensions(cells []string) []entry.Element {
	var elements []entry.Element
	for _, image := range splitAddresses(t.layout.value(cells, imagesColumn)) {
		if isAbsolute(image) || strings.HasPrefix(image, "/") {
			elements = append(elements, entry.Image(image))
		} else {
			t.unusedImages++ // a bare file name says nothing of where the image is served
		}
	}
	for pair := range strings.FieldsSeq(t.layout.value(cells, alternatesColumn)) {
		if code, href, found := strings.Cut(pair, "="); found {
			elements = append(elements, entry.Alternate{Hreflang: code, Href: href}.Element())
		}
	}
	for i, key := range [...]string{"videos", "news"} {
		// In anybody else's table, a column of that name holds something else.
		if cell := t.layout.cell(cells, videosColumn+role(i)); strings.Contains(cell, "{") {
			if value, err := entry.ParseJSON(cell); err == nil {
				e, _ := entry.FromJSON([]entry.Member{{Key: key, Value: value}}) // these two take any shape
				elements = append(elements, e.Extensions...)
			}
		}
	}
	return elements
}

// splitAddresses cuts only where another address begins, as a URL may hold commas and spaces itself.
func splitAddresses(cell string) []string {
	const between = " \t\n,;|"
	var addresses []string
	start := 0
	for i := 1; i <= len(cell); i++ {
		rest := cell[i:]
		if rest == "" || strings.IndexByte(between, cell[i-1]) >= 0 && (rest[0] == '/' || strings.HasPrefix(rest, "http://") || strings.HasPrefix(rest, "https://")) {
			if address := strings.Trim(cell[start:i], between); address != "" {
				addresses = append(addresses, address)
			}
			start = i
		}
	}
	return addresses
}
