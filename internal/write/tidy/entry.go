package tidy

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Admit prepares an entry of a sitemap to be tidied, in the same way for fix and
// generate. It returns why the entry must be rejected, or nil, and the values that it took out.
func Admit(e *inventory.Entry) (rejection *Fault, leftOut []Fault) {
	undoMislabel(e)
	rejection = unclearLoc(e)
	leftOut = dropConflicts(e)
	if e.File.Format == report.RSS {
		convertFeedDate(e)
	}
	return rejection, leftOut
}

// convertFeedDate respells an RFC 822 date, which is valid in a feed, so the change does not count as a repair.
func convertFeedDate(e *inventory.Entry) {
	if _, problem := date.ParseRFC822(e.LastMod); problem != date.None {
		return
	}
	if w3c, ok := date.Mend(e.LastMod, date.UnknownOrder); ok {
		e.LastMod = w3c
	}
}

// unclearLoc says why it is not known which page an entry of a sitemap stands for.
func unclearLoc(e *inventory.Entry) *Fault {
	if locs := valuesOf(e, parse.Loc); locs != nil {
		return fault(catalogue.TagRepeated, strings.Join(locs, " "), "tidy.several-urls")
	}
	switch e.Doubt {
	case parse.NoDoubt, parse.Unclosed:
		return nil
	case parse.NoAddress, parse.EmptyAddress:
		return missingLoc(e)
	case parse.TagInAddress:
		return &Fault{catalogue.TagNested, e.Loc, words.New("tidy.tag-in-url", Value(e.Loc), words.Text("tag", Shown(e.TagInLoc)))}
	case parse.BrokenOff:
		if e.File.Format == report.Text {
			return fault(catalogue.URLInvalid, e.Loc, "tidy.after-markup")
		}
		if slices.ContainsFunc(e.Mentioned, func(url string) bool { return url != e.Loc }) {
			return fault(catalogue.XMLMalformed, strings.Join(e.Mentioned, " "), "tidy.url-mentioned")
		}
		return BrokenOff(e.Loc)
	case parse.RanOn:
		loc, _, _ := strings.Cut(e.Loc, "</")
		return fault(catalogue.XMLMalformed, loc, "tidy.ran-on")
	case parse.GuessedAddress:
		return fault(ruleOfGuess(e), e.Loc, "tidy.guessed")
	case parse.Swallowed:
		return fault(catalogue.XMLMalformed, e.Loc, "tidy.swallowed")
	case parse.CutOff:
		return fault(catalogue.XMLTruncated, e.Loc, "tidy.cut-off")
	}
	if e.File.Format == report.RSS || e.File.Format == report.Atom {
		return fault(catalogue.TagUnexpected, e.Loc, "tidy.loose-link")
	}
	return fault(catalogue.TagUnexpected, e.Loc, "tidy.loose-url")
}

// BrokenOff is the fault of an address that lacks its end tag, and may be only the start of a URL.
func BrokenOff(loc string) *Fault { return fault(catalogue.XMLMalformed, loc, "tidy.broken-off") }

// Wrapped is the fault of a URL in a text sitemap that seems to go on in the next line.
func Wrapped(loc, nextLine string) *Fault {
	return &Fault{catalogue.URLInvalid, loc, words.New("tidy.wrapped", Value(loc), words.Text("other", Shown(nextLine)))}
}

func missingLoc(e *inventory.Entry) *Fault {
	rule := catalogue.TagMissing
	if e.Doubt == parse.EmptyAddress {
		rule = catalogue.TagEmpty
	}
	if len(e.Mentioned) > 0 {
		return fault(rule, strings.Join(e.Mentioned, " "), "tidy.url-mentioned")
	}
	return fault(rule, "", "tidy.no-url")
}

func ruleOfGuess(e *inventory.Entry) *catalogue.Rule {
	switch {
	case e.File.Format == report.Text:
		return catalogue.EncodingNotUTF8
	case strings.Contains(e.Loc, "&") && strings.Contains(e.Loc, ";"):
		return catalogue.XMLUndefinedEntity
	}
	return catalogue.XMLInvalidBytes
}

// dropConflicts takes out each optional value that a repeated tag contradicts.
func dropConflicts(e *inventory.Entry) (leftOut []Fault) {
	for role := parse.LastMod; role <= parse.Priority; role++ {
		if values := valuesOf(e, role); values != nil {
			*parse.FieldOf(&e.Entry, role) = ""
			why := words.New("tidy.disputed", Value(values[0]), words.Text("other", Shown(values[1])), words.Text("tag", parse.FieldNames[role]))
			leftOut = append(leftOut, Fault{catalogue.TagRepeated, strings.Join(values, " "), why})
		}
	}
	return leftOut
}

// valuesOf is nil unless the field has several that differ.
func valuesOf(e *inventory.Entry, role parse.Role) (values []string) {
	for _, conflict := range e.Conflicts {
		if conflict.Role != role {
			continue
		}
		if values == nil {
			values = []string{*parse.FieldOf(&e.Entry, role)}
		}
		values = append(values, conflict.Text)
	}
	return values
}

// undoMislabel reads again the values that are UTF-8 in a file that says it is Latin-1, where "año" came out as "aÃ±o".
func undoMislabel(e *inventory.Entry) {
	if e.ReadAsLatin1 {
		e.Loc = asUTF8(e.Loc)
		elementsAsUTF8(e.Extensions)
	}
}

func elementsAsUTF8(elements []entry.Element) {
	for i := range elements {
		e := &elements[i]
		e.Text = asUTF8(e.Text)
		for j := range e.Attrs {
			e.Attrs[j].Value = asUTF8(e.Attrs[j].Value)
		}
		elementsAsUTF8(e.Children)
	}
}

// asUTF8 is safe because real Latin-1 text with accents is almost never valid UTF-8.
func asUTF8(text string) string {
	if original, err := charmap.Windows1252.NewEncoder().String(text); err == nil && utf8.ValidString(original) {
		return original
	}
	return text
}
