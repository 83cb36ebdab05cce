package generate

import (
	"maps"
	"slices"
	"strconv"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/publish"
	"github.com/sitemapctl/sitemapctl/internal/write/source"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
)

// maxNamed is how many bad rows are named one by one.
const maxNamed = 100

// tally is what there is to tell of a run.
type tally struct {
	problems, gaps, notes []words.Message
	badRows               int
	omitted               map[source.Omission]int
	changed               tidy.Counts
	untrueDates           int
	firstUntrue           words.Message
	// unheld counts the pages that lost each kind of value, by the key of its name.
	unheld map[string]int
}

// Note takes what the source says of itself.
func (t *tally) Note(m words.Message) { t.notes = append(t.notes, m) }

// Gap takes a reason why pages may be missing.
func (t *tally) Gap(m words.Message) { t.gaps = append(t.gaps, m) }

// Omit counts a page that is left out on purpose.
func (t *tally) Omit(why source.Omission) { count(&t.omitted, why) }

func count[K comparable](counts *map[K]int, key K) {
	if *counts == nil {
		*counts = map[K]int{}
	}
	(*counts)[key]++
}

func (t *tally) bad(place source.Place, why words.Message) {
	t.badRows++
	if t.badRows <= maxNamed {
		t.problems = append(t.problems, words.New("generate.bad-row", placeOf(place), words.Nested("why", why)))
	}
}

func placeOf(place source.Place) words.Arg {
	if place.Line == 0 {
		return words.Text("place", place.Source)
	}
	return words.Text("place", place.Source+":"+strconv.Itoa(place.Line))
}

// countChanges leaves out what is merely another spelling of the same value.
func (t *tally) countChanges(tidier *tidy.Tidier) {
	for _, rule := range tidier.Mended {
		if !rule.Respelling {
			t.changed.Add(rule, 1)
		}
	}
	for _, fault := range tidier.LeftOut {
		t.untrueDates++
		if t.untrueDates == 1 {
			t.firstUntrue = fault.Why
		}
	}
}

func holdsDates(format publish.Format) bool { return format != publish.Text }

// dropUnheld takes out what the format has no place for.
func (t *tally) dropUnheld(e *entry.Entry, format publish.Format) {
	if format == publish.XML {
		return
	}
	drop := func(value *string, key string) {
		if *value != "" {
			count(&t.unheld, key)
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
			count(&t.unheld, key)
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

func (t *tally) allProblems() []words.Message {
	if t.badRows > maxNamed {
		return slices.Concat(t.problems, []words.Message{words.New("generate.more-rows", words.Count(t.badRows-maxNamed))}, t.gaps)
	}
	return slices.Concat(t.problems, t.gaps)
}

func (g *generator) allNotes() []words.Message {
	notes := g.notes
	for _, why := range slices.Sorted(maps.Keys(g.omitted)) {
		notes = append(notes, words.New(string(why), words.Count(g.omitted[why])))
	}
	if g.refusal().Key != "" {
		return notes
	}
	if g.badRows > 0 {
		notes = append(notes, words.New("generate.skipped", words.Count(g.badRows)))
	}
	for rule, n := range g.changed.All() {
		if rule == catalogue.URLDuplicate {
			notes = append(notes, words.New("generate.merged", words.Count(n)))
		} else {
			notes = append(notes, words.New("generate.changed", words.Count(n), words.Nested("title", rule.Title()), words.Text("rule", rule.ID)))
		}
	}
	if g.untrueDates > 0 {
		notes = append(notes, words.New("generate.untrue-dates", words.Count(g.untrueDates), words.Nested("first", g.firstUntrue)))
	}
	for _, key := range slices.Sorted(maps.Keys(g.unheld)) {
		notes = append(notes, words.New("generate.unheld", words.Count(g.unheld[key]), words.Text("format", string(g.Format)), words.Nested("what", words.New(key))))
	}
	if g.Format == publish.Atom && g.set.Undated() > 0 {
		notes = append(notes, words.New("generate.undated", words.Count(g.set.Undated())))
	}
	if g.Format == publish.RSS || g.Format == publish.Atom {
		notes = append(notes, words.New("generate.feed"))
	}
	return notes
}
