package generate

import (
	"maps"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/publish"
	"github.com/sitemapctl/sitemapctl/internal/write/source"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
)

// maxNamed is how many bad rows are named one by one.
const maxNamed = 100

// maxSameAddress is how many rows are named if a template gives them the address of an earlier row.
const maxSameAddress = 10

// notebook gathers what the user will be told of a run.
type notebook struct {
	problems, gaps, notes []words.Message
	badRows               int
	omitted               map[source.Omission]int
	changed               tidy.Counts
	impossibleDates       int
	firstImpossibleDate   words.Message
	conflicts             int
	firstConflict         words.Message
	sameAddress           []words.Message
	// unsupported counts the pages that lost each kind of value, by the key of its name.
	unsupported map[string]int
}

// Note takes what the source says of itself.
func (n *notebook) Note(m words.Message) { n.notes = append(n.notes, m) }

// noteCount adds no note for a count of zero.
func (n *notebook) noteCount(key string, count int) {
	if count > 0 {
		n.Note(words.New(key, words.Count(count)))
	}
}

// Gap takes a reason why pages may be missing.
func (n *notebook) Gap(m words.Message) { n.gaps = append(n.gaps, m) }

// Omit counts a page that is left out on purpose.
func (n *notebook) Omit(why source.Omission) { count(&n.omitted, why) }

func count[K comparable](counts *map[K]int, key K) {
	if *counts == nil {
		*counts = map[K]int{}
	}
	(*counts)[key]++
}

func (n *notebook) bad(place source.Place, why words.Message) {
	n.badRows++
	if n.badRows <= maxNamed {
		n.problems = append(n.problems, place.Problem(why))
	}
}

func placeOf(place source.Place) words.Arg { return words.Text("place", place.String()) }

// countChanges leaves out what is merely another spelling of the same value.
func (n *notebook) countChanges(tidier *tidy.Tidier) {
	for _, rule := range tidier.Mended {
		if !rule.RepairKeepsMeaning {
			n.changed.Add(rule, 1)
		}
	}
	for _, fault := range tidier.LeftOut {
		n.impossibleDates++
		if n.impossibleDates == 1 {
			n.firstImpossibleDate = fault.Why
		}
	}
}

func (n *notebook) countConflicts(conflicts []tidy.Fault) {
	if n.conflicts == 0 && len(conflicts) > 0 {
		n.firstConflict = conflicts[0].Why
	}
	n.conflicts += len(conflicts)
}

func holdsDates(format publish.Format) bool { return format != publish.Text }

// dropUnsupported takes out what the format has no place for.
func (n *notebook) dropUnsupported(row *source.Row, format publish.Format) {
	if format == publish.XML {
		return
	}
	e := &row.Entry
	if row.Key != "" {
		e.Extensions = append(e.Extensions, entry.Alternate{}.Element())
	}
	drop := func(value *string, key string) {
		if *value != "" {
			count(&n.unsupported, key)
		}
		*value = ""
	}
	if !holdsDates(format) {
		drop(&e.LastMod, "generate.value.lastmod")
	}
	drop(&e.ChangeFreq, "generate.value.changefreq")
	drop(&e.Priority, "generate.value.priority")
	var seen []string
	for _, element := range e.Extensions {
		if key := extensionKey(element.Space); !slices.Contains(seen, key) {
			seen = append(seen, key)
			count(&n.unsupported, key)
		}
	}
	e.Extensions = nil
}

func extensionKey(space string) string {
	switch space {
	case entry.ImageSpace:
		return "generate.value.images"
	case entry.VideoSpace:
		return "generate.value.videos"
	case entry.NewsSpace:
		return "generate.value.news"
	case entry.XHTMLSpace:
		return "generate.value.hreflang"
	}
	return "generate.value.extensions"
}

func (n *notebook) allProblems() []words.Message {
	if n.badRows > maxNamed {
		return slices.Concat(n.problems, []words.Message{words.New("generate.more-rows", words.Count(n.badRows-maxNamed))}, n.gaps)
	}
	return slices.Concat(n.problems, n.gaps)
}

// sourceNotes say how the sources were read.
func (g *generator) sourceNotes() []words.Message {
	notes := g.notes
	for _, why := range slices.Sorted(maps.Keys(g.omitted)) {
		notes = append(notes, words.New(string(why), words.Count(g.omitted[why])))
	}
	return notes
}

// changeNotes say how what is written differs from the rows.
func (g *generator) changeNotes() (notes []words.Message) {
	if g.badRows > 0 {
		notes = append(notes, words.New("generate.skipped", words.Count(g.badRows)))
	}
	for rule, times := range g.changed.All() {
		if rule == catalogue.URLDuplicate {
			notes = append(notes, words.New("generate.merged", words.Count(times)))
		} else {
			notes = append(notes, words.New("generate.changed", words.Count(times), words.Nested("title", rule.Title()), words.Text("rule", rule.ID)))
		}
	}
	if g.sameAddress != nil {
		notes = append(append(notes, g.sameAddress...), words.New("generate.template.missing"))
	}
	if g.Template != nil && g.Template.MakesSlugs() {
		notes = append(notes, words.New("generate.template.guess"))
	}
	if g.impossibleDates > 0 {
		notes = append(notes, words.New("generate.impossible-dates", words.Count(g.impossibleDates), words.Nested("first", g.firstImpossibleDate)))
	}
	if g.conflicts > 0 {
		notes = append(notes, words.New("generate.conflicts", words.Count(g.conflicts), words.Nested("first", g.firstConflict)))
	}
	return notes
}

func (g *generator) formatNotes() (notes []words.Message) {
	for _, key := range slices.Sorted(maps.Keys(g.unsupported)) {
		notes = append(notes, words.New("generate.unsupported", words.Count(g.unsupported[key]), words.Text("format", string(g.Format)), words.Nested("what", words.New(key))))
	}
	if g.Format == publish.Atom && g.set.Undated() > 0 {
		notes = append(notes, words.New("generate.undated", words.Count(g.set.Undated())))
	}
	if g.Format == publish.RSS || g.Format == publish.Atom {
		notes = append(notes, words.New("generate.feed"))
	}
	return notes
}
