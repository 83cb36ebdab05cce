package source

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
)

// listedRows is the sink of a list or table for [List]. It holds the rows until
// the last one, since any of them may show the site or the order of day and month.
type listedRows struct {
	*lister
	rows     []Listed
	site     weburl.URL
	evidence date.Evidence
	omitted  map[Omission]int
	// ambiguousDate is the first date such as 05/03/2024 that the other dates do not explain.
	ambiguousDate string
}

func (s *listedRows) Row(row *Row) error {
	if row.Fault.Key != "" {
		s.problem(row.Place.Problem(row.Fault))
		return nil
	}
	if s.site.IsZero() {
		if page, problem := weburl.Parse(row.Loc); problem == weburl.None {
			s.site = page.WithRest("/")
		}
	}
	if row.LastMod != "" {
		s.evidence.Add(row.LastMod)
	}
	s.rows = append(s.rows, Listed{row.Loc, row.LastMod, row.Place})
	return nil
}

func (s *listedRows) PlainLines(text string) (string, error) { return text, nil }

func (s *listedRows) Omit(why Omission) {
	if s.omitted == nil {
		s.omitted = map[Omission]int{}
	}
	s.omitted[why]++
}

func (s *listedRows) Note(m words.Message)  { s.Notes = append(s.Notes, m) }
func (s *listedRows) Gap(m words.Message)   { s.problem(m) }
func (s *listedRows) BlindSpots(BlindSpots) {}
func (s *listedRows) Withhold(Withheld)     {}

// finish hands over the rows. A plain list is a text sitemap, whose lines stand as they are written.
func (s *listedRows) finish(target string, isPlainList bool) error {
	if given, problem := weburl.Parse(s.URL); problem == weburl.None {
		s.site = given
	} else if s.URL != "" {
		return words.Fail("target.bad-url", words.Text("url", s.URL))
	}
	if s.site.IsZero() {
		s.site = s.Site
	}
	tidier := tidy.Tidier{Origin: s.site.Origin, Dir: s.site.Dir(), Order: s.evidence.Order(), Now: time.Now()}
	s.Undated = !isPlainList
	pages := 0
	var page weburl.URL
	for _, row := range s.rows {
		fault := tidier.Loc(row.Loc, &page)
		switch {
		case fault == nil:
			pages++
			row.Loc = s.spelling(row.Loc, &page, isPlainList)
			row.LastMod = s.dateOf(row, &page, &tidier)
		case !isPlainList || s.site.IsZero():
			s.problem(row.Place.Problem(fault.Why))
			continue
		}
		s.each(row)
	}
	if s.ambiguousDate != "" && s.AsGenerated {
		s.Undated = true
		s.Note(words.New("source.ambiguous-dates", tidy.Value(s.ambiguousDate)))
	}
	if pages == 0 && s.problemCount == 0 {
		s.problem(words.New("source.no-pages", words.Text("source", target)))
	}
	for _, why := range slices.Sorted(maps.Keys(s.omitted)) {
		s.Note(words.New(string(why), words.Count(s.omitted[why])))
	}
	return nil
}

// spelling chooses between an address as it was written and as generate would publish it.
func (s *listedRows) spelling(written string, page *weburl.URL, isPlainList bool) string {
	switch {
	case s.AsGenerated && !isPlainList:
		return page.Raw
	case isAbsolute(written):
		return written
	case strings.HasPrefix(written, "/") && !strings.HasPrefix(written, "//"):
		return string(s.site.Origin) + written
	default:
		return page.Raw
	}
}

// dateOf is the row's date in W3C form, or empty. One that cannot be read matters only where dates are compared.
func (s *listedRows) dateOf(row Listed, page *weburl.URL, tidier *tidy.Tidier) string {
	if row.LastMod == "" {
		return ""
	}
	s.Undated = false
	if _, problem := date.Read(row.LastMod, tidier.Order); problem == date.Ambiguous {
		s.ambiguousDate = cmp.Or(s.ambiguousDate, row.LastMod)
		return ""
	}
	e := entry.Entry{LastMod: row.LastMod}
	tidier.Values(&e, page)
	if s.AsGenerated && len(tidier.LeftOut) > 0 && !tidier.LeftOut[0].IsImpossibleDate() {
		s.problem(row.Place.Problem(tidier.LeftOut[0].Why))
	}
	return e.LastMod
}
