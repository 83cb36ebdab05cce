package source

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/table"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// pageTable is a table that was found to hold pages, with what its columns mean.
type pageTable struct {
	table  *table.Table
	layout layout
}

// tableReader turns the rows of a list, a CSV file or a sheet into entries.
type tableReader struct {
	*reader
	pageTable
	// source names the file, and the sheet if there are several.
	source string
	picks  picks
	// used has the position of every column that is read, counted from 1.
	used      []int
	addresses addressChecker
	// unpublishedHandle is the Shopify product whose further rows are to be left out too.
	unpublishedHandle string
	unusedImages      int
}

// readTable reads all the rows. With mayLack, the table may lack a column that the user named.
func (r *reader) readTable(pages pageTable, source string, mayLack bool) error {
	if pages.layout.hasSeveralURLColumns {
		return r.unreadable(words.Fail("source.several-url-columns"))
	}
	t := &tableReader{reader: r, pageTable: pages, source: source, addresses: addressChecker{codePage: pages.table.CodePage}}
	if name, dropped := t.layout.dropVisitDates(); dropped {
		r.sink.Note(words.New("source.visit-dates", words.Text("name", name)))
	}
	if err := t.pickColumns(mayLack); err != nil {
		return r.unreadable(err)
	}
	r.isPlainList = t.layout.header == nil && t.layout.width == 1 && t.table.Sheet == ""
	t.noteLayout()
	for row, err := range t.table.Rows() {
		if err != nil {
			if err := r.interrupted(err); err != nil {
				return err
			}
			break
		}
		// An open quote in the header or above it may have swallowed rows of data.
		if row.Line >= t.layout.firstDataLine || row.UnclosedQuote && t.layout.width > 1 {
			if err := t.readRow(row); err != nil {
				return err
			}
			if t.isList() {
				if err := row.OfferNextLines(t.sink.PlainLines); err != nil {
					return err
				}
			}
		}
	}
	t.addresses.noteConversions(r.sink)
	if t.unusedImages > 0 {
		r.sink.Note(words.New("source.unused-images", words.Count(t.unusedImages)))
	}
	return nil
}

// isList reports whether the table has one column, which is read for nothing but its addresses.
func (t *tableReader) isList() bool {
	return len(t.used) == 1 && t.layout.width == 1 && !t.layout.hasSlugs
}

func (t *tableReader) pickColumns(mayLack bool) error {
	l := &t.layout
	var lacks []*words.Error
	t.picks, lacks = t.picksFor(l.header)
	for _, lack := range lacks {
		if !mayLack {
			return lack
		}
		if l.header != nil {
			t.sink.Note(words.New("source.lacking", lack.Message.Args[:2]...))
		}
	}
	if t.picks.key != 0 && t.picks.language == 0 {
		return words.Fail("source.no-language-column", columnList(l.header))
	}
	if t.Dates == ContentDates {
		t.picks.wantDigests(l.header, l.width, l.columns[:imagesColumn]...)
	}
	t.used = slices.DeleteFunc(slices.Concat(l.columns[:], t.picks.positions()), func(position int) bool { return position == 0 })
	return nil
}

// noteLayout says which rows and columns were used, unless all of them were.
func (t *tableReader) noteLayout() {
	l := &t.layout
	if l.preambleRows > 0 {
		t.sink.Note(words.New("source.preamble", words.Count(l.preambleRows)))
	}
	var used []string
	positions := slices.Concat(t.picks.template, l.columns[:statusCodeColumn], l.columns[handleColumn:handleColumn+1], t.picks.positions())
	for i, position := range positions {
		if position != 0 && !slices.Contains(positions[:i], position) {
			used = append(used, l.nameOf(position))
		}
	}
	if len(used) < l.width || l.header == nil && l.width > 1 {
		t.sink.Note(words.New("source.columns", words.Count(len(used)), words.Text("names", strings.Join(used, ", "))))
	}
}

// repeatsHeader is true where several exports were joined.
func (l *layout) repeatsHeader(row *table.Row) bool {
	return l.header != nil && slices.Equal(row.Cells, l.header)
}

// isTotals recognises the row of sums under a table. The row must not be blank.
func (l *layout) isTotals(row *table.Row) bool {
	label := row.Cells[slices.IndexFunc(row.Cells, isFilled)]
	if l.header == nil || len(label) > len("total general:") || label[0] == '/' {
		return false
	}
	switch table.Fold(label) {
	case "total", "totals", "totales", "grandtotal", "totalgeneral":
		return !isAddress(l.cell(row, locColumn))
	}
	return false
}
