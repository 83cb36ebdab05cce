package export

import (
	"slices"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/table"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/safetext"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// pageTable is a table of pages that has been read. Its kind is decided later, from the other tables of its download.
type pageTable struct {
	Export
	sample *sample
	layout *layout
	// byKey gives a page's place in Pages, and in facts.
	byKey map[string]int
	facts []rowFacts
	// skipped counts the rows that have no valid URL, of which the first is at firstSkipped.
	skipped      int
	firstSkipped int
	// ambiguousDate is the first date that can be read in two ways.
	ambiguousDate string
}

// rowFacts is what a row says beyond its Page.
type rowFacts struct {
	changed time.Time
	// passed says that Google checked a fix, and no longer found the issue.
	passed bool
}

func readPages(source string, s *sample, columns *layout, left *allowance) (*pageTable, error) {
	t := &pageTable{Export: Export{Source: source}, sample: s, layout: columns, byKey: map[string]int{}}
	for row, err := range s.table.Rows() {
		if err == nil {
			err = left.takeRow()
		}
		if err != nil {
			return nil, err
		}
		// The heading recurs in files that were joined.
		if row.Line < s.rows[0].Line || !row.HasData() || slices.Equal(row.Cells, s.heading.Cells) {
			continue
		}
		if err := t.addRow(row); err != nil {
			return nil, err
		}
	}
	return t, nil
}

func (t *pageTable) addRow(row *table.Row) error {
	if row.UnclosedQuote {
		return words.Fail("export.unclosed-quote", words.Number("line", row.Line))
	}
	address := row.Cell(t.sample.url)
	if !isAddress(address) {
		t.skip(row)
		return nil
	}
	page, err := t.pageIn(row)
	if err != nil {
		return err
	}
	t.Rows++
	t.Clicks += page.Clicks
	parsed, problem := weburl.Parse(address)
	if problem != weburl.None {
		t.skip(row)
		return nil
	}
	// Google counts a link to a part of a page apart from the page.
	if t.layout.shape == performanceShape {
		parsed = parsed.WithoutFragment()
	}
	page.URL, _ = weburl.Parse(parsed.String()) // Escaping leaves a URL valid.
	t.merge(page, rowFacts{changed: t.dayIn(row, t.layout.changed), passed: hasPassed(row.Cell(t.layout.validation))})
	return nil
}

func (t *pageTable) pageIn(row *table.Row) (Page, error) {
	page := Page{Line: row.Line, LastCrawl: t.dayIn(row, t.layout.lastCrawl)}
	page.Indexing, page.Reason = yandexIndexing(row.Cell(t.layout.status), row.Cell(t.layout.event))
	page.Impressions = countIn(*row, t.layout.impressions)
	cell := row.Cell(t.layout.clicks)
	clicks, ok := parseCount(cell)
	if !ok && !isEmpty(cell) {
		return Page{}, words.Fail("export.bad-clicks", words.Number("line", row.Line), words.Text("value", safetext.Head(cell, 40)))
	}
	page.Clicks = clicks
	return page, nil
}

func (t *pageTable) dayIn(row *table.Row, column int) time.Time {
	cell := row.Cell(column)
	if cell == "" {
		return time.Time{}
	}
	day, problem := parseDay(t.sample.table, cell, t.layout.dateOrder)
	if problem == date.Ambiguous && t.ambiguousDate == "" {
		t.ambiguousDate = cell
	}
	if problem != date.None || day.Placeholder() {
		return time.Time{}
	}
	return day.Time()
}

// merge adds up the clicks of a URL that recurs. Yandex puts the newest row
// first, but people sort tables, so the dates decide where they differ.
func (t *pageTable) merge(page Page, facts rowFacts) {
	key := page.URL.Key()
	at, recurs := t.byKey[key]
	if !recurs {
		t.byKey[key] = len(t.Pages)
		t.Pages = append(t.Pages, page)
		t.facts = append(t.facts, facts)
		return
	}
	kept := &t.Pages[at]
	kept.Clicks += page.Clicks
	kept.Impressions += page.Impressions
	if page.LastCrawl.After(kept.LastCrawl) {
		kept.LastCrawl = page.LastCrawl
	}
	if facts.changed.After(t.facts[at].changed) {
		kept.Indexing = page.Indexing
		kept.Reason = page.Reason
		t.facts[at] = facts
	}
}

func (t *pageTable) skip(row *table.Row) {
	if t.skipped == 0 {
		t.firstSkipped = row.Line
	}
	t.skipped++
}

func hasPassed(validation string) bool {
	return validation != "" && isOneOf(validation,
		"Passed", "Correcto", "Correcta", "Superada", "Aprobado", "Aprobada", "Aprovado", "Bestanden", "Réussi", "Superata", "Успешно", "合格")
}
