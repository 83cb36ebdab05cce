package generate

import (
	"cmp"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/source"
	"github.com/sitemapctl/sitemapctl/internal/write/spool"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
)

// backlog holds rows that cannot be added yet. After a date such as 05/03/2024, rows wait until
// the whole column has shown which number is the day. After a path, they wait until a URL has shown the site.
type backlog struct {
	evidence date.Evidence
	waiting  spool.Spool
	held     []heldRow
	heldFrom []origin
	// heldConflicts has the Conflicts of the few rows that have any, by position in held.
	heldConflicts map[int][]tidy.Fault
	// undecided is the refusal that asks for --date-order. Skipping the unclear rows instead would lose a third of the site.
	undecided words.Message
}

type heldRow struct {
	ref spool.Ref
	// from is a position in heldFrom.
	from, line                     int32
	digest                         uint64
	hasSection, hasLanguageColumns bool
}

// origin is the source as the user named it, and the file or sheet within it.
type origin struct{ target, file string }

func (g *generator) mustWait(row *source.Row) bool {
	forSite, forOrder := g.lacksSite(row), g.lacksOrder(row)
	return g.held != nil || forSite || forOrder
}

func (g *generator) lacksSite(row *source.Row) bool {
	if g.tidier.Origin != "" {
		return false
	}
	page, problem := weburl.Parse(strings.Clone(row.Loc))
	if problem == weburl.None {
		g.publishAt(page.WithRest("/"))
	}
	return problem == weburl.Relative && weburl.IsPath(row.Loc)
}

func (g *generator) lacksOrder(row *source.Row) bool {
	if row.LastMod == "" || g.Order != date.UnknownOrder {
		return false
	}
	g.evidence.Add(row.LastMod)
	if g.evidence.Disagrees() && g.undecided.Key == "" && holdsDates(g.Format) {
		g.undecided = words.New("generate.refusal.mixed-dates", placeOf(row.Place), tidy.Value(row.LastMod))
	}
	return isAmbiguous(row.LastMod)
}

func isAmbiguous(lastMod string) bool {
	_, problem := date.Read(lastMod, date.UnknownOrder)
	return problem == date.Ambiguous
}

func (g *generator) hold(row *source.Row) error {
	if row.Conflicts != nil {
		if g.heldConflicts == nil {
			g.heldConflicts = map[int][]tidy.Fault{}
		}
		g.heldConflicts[len(g.held)] = row.Conflicts
	}
	if last := len(g.heldFrom) - 1; last < 0 || g.heldFrom[last] != (origin{g.target, row.Place.Source}) {
		g.heldFrom = append(g.heldFrom, origin{g.target, row.Place.Source})
	}
	held := heldRow{from: int32(len(g.heldFrom) - 1), line: int32(row.Place.Line), digest: row.Digest,
		hasSection: row.HasSection, hasLanguageColumns: row.HasLanguageColumns}
	// The section, key and language are stored in the spool too, as an extra tag at the end.
	if held.hasSection || held.hasLanguageColumns {
		row.Extensions = append(row.Extensions, entry.Element{Space: row.Section, Name: row.Key, Text: row.Language})
	}
	var err error
	held.ref, err = g.waiting.Append(&row.Entry)
	g.held = append(g.held, held)
	return err
}

// restore undoes hold.
func (b *backlog) restore(i int, e *entry.Entry) source.Row {
	held := &b.held[i]
	row := source.Row{Entry: *e, Place: source.Place{Source: b.heldFrom[held.from].file, Line: int(held.line)}, Conflicts: b.heldConflicts[i]}
	row.Traits = source.Traits{Digest: held.digest, HasSection: held.hasSection, HasLanguageColumns: held.hasLanguageColumns}
	if last := len(e.Extensions) - 1; held.hasSection || held.hasLanguageColumns {
		texts := e.Extensions[last]
		row.Section, row.Key, row.Language = texts.Space, texts.Name, texts.Text
		row.Extensions = e.Extensions[:last]
	}
	return row
}

// release adds the rows that wait. The order of day and month is then forgotten, since the next source may differ.
func (g *generator) release() error {
	g.tidier.Order = cmp.Or(g.Order, g.evidence.Order())
	var row source.Row
	err := g.waiting.Each(len(g.held), func(i int) spool.Ref { return g.held[i].ref }, func(i int, e *entry.Entry) error {
		row = g.restore(i, e)
		if g.tidier.Order == date.UnknownOrder && holdsDates(g.Format) && isAmbiguous(row.LastMod) {
			if g.undecided.Key == "" {
				g.undecided = words.New("generate.refusal.date-order", placeOf(row.Place), tidy.Value(row.LastMod))
			}
			row.LastMod = ""
		}
		if err := g.cancelled(); err != nil {
			return err
		}
		return g.add(&row, g.heldFrom[g.held[i].from].target)
	})
	g.waiting.Close()
	g.backlog = backlog{undecided: g.undecided}
	g.tidier.Order = g.Order
	return err
}
