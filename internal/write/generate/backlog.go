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

// backlog holds the rows from the first date such as 05/03/2024 on, until the
// whole column has shown which number is the day. Likewise from a path on, if
// no URL has yet shown the site.
type backlog struct {
	evidence date.Evidence
	waiting  spool.Spool
	held     []heldRow
	// heldConflicts has those of the few rows that have any, by position in held.
	heldConflicts map[int][]tidy.Fault
	// undecided asks for --date-order. Skipping those rows would lose a third of the site.
	undecided words.Message
}

type heldRow struct {
	ref   spool.Ref
	place source.Place
}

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
	return problem == weburl.Relative && tidy.IsPath(row.Loc)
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
		g.heldConflicts[len(g.held)] = row.Conflicts
	}
	ref, err := g.waiting.Append(&row.Entry)
	g.held = append(g.held, heldRow{ref, row.Place})
	return err
}

func (g *generator) release() error {
	if g.held == nil {
		return nil
	}
	g.tidier.Order = cmp.Or(g.Order, g.evidence.Order())
	var row source.Row
	return g.waiting.Each(len(g.held), func(i int) spool.Ref { return g.held[i].ref }, func(i int, e *entry.Entry) error {
		row = source.Row{Entry: *e, Place: g.held[i].place, Conflicts: g.heldConflicts[i]}
		if g.tidier.Order == date.UnknownOrder && holdsDates(g.Format) && isAmbiguous(row.LastMod) {
			if g.undecided.Key == "" {
				g.undecided = words.New("generate.refusal.date-order", placeOf(row.Place), tidy.Value(row.LastMod))
			}
			row.LastMod = ""
		}
		if err := g.cancelled(); err != nil {
			return err
		}
		return g.add(&row)
	})
}
