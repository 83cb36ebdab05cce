package tidy

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Doubt says why it is not known which page an entry of a sitemap stands for.
func Doubt(listed *audit.Listed) *Fault {
	switch locs := valuesOf(listed, parse.Loc); {
	case listed.Loose:
		return fault(catalogue.TagUnexpected, listed.Loc, "tidy.loose-url")
	case locs != nil:
		return fault(catalogue.TagRepeated, strings.Join(locs, " "), "tidy.several-urls")
	case listed.EmptyLoc:
		return fault(catalogue.TagEmpty, "", "tidy.no-url")
	case listed.TagInLoc != "":
		return &Fault{catalogue.TagNested, listed.Loc, words.New("tidy.tag-in-url", Value(listed.Loc), words.Text("tag", Shown(listed.TagInLoc)))}
	case listed.Guessed && listed.Format == report.Text:
		return fault(catalogue.EncodingNotUTF8, listed.Loc, "tidy.guessed")
	case listed.Guessed && strings.Contains(listed.Loc, "&") && strings.Contains(listed.Loc, ";"):
		return fault(catalogue.XMLUndefinedEntity, listed.Loc, "tidy.guessed")
	case listed.Guessed:
		return fault(catalogue.XMLInvalidBytes, listed.Loc, "tidy.guessed")
	}
	return nil
}

// DropDisputed takes out each optional value that a repeated tag contradicts.
func DropDisputed(listed *audit.Listed) (leftOut []Fault) {
	for role := parse.LastMod; role <= parse.Priority; role++ {
		if values := valuesOf(listed, role); values != nil {
			*parse.FieldOf(&listed.Entry, role) = ""
			why := words.New("tidy.disputed", Value(values[0]), words.Text("other", Shown(values[1])), words.Text("tag", parse.FieldNames[role]))
			leftOut = append(leftOut, Fault{catalogue.TagRepeated, strings.Join(values, " "), why})
		}
	}
	return leftOut
}

// valuesOf is nil unless the field has several that differ.
func valuesOf(listed *audit.Listed, role parse.Role) (values []string) {
	for _, rival := range listed.Rivals {
		if rival.Role != role {
			continue
		}
		if values == nil {
			values = []string{*parse.FieldOf(&listed.Entry, role)}
		}
		values = append(values, rival.Text)
	}
	return values
}

// UndoMislabel reads again the values that are UTF-8 in a file that says it is Latin-1, where "año" came out as "aÃ±o".
func UndoMislabel(listed *audit.Listed) {
	if listed.Western {
		listed.Loc = asUTF8(listed.Loc)
		elementsAsUTF8(listed.Extensions)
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

// asUTF8 relies on Western words never being valid UTF-8 from end to end.
func asUTF8(text string) string {
	if original, err := charmap.Windows1252.NewEncoder().String(text); err == nil && utf8.ValidString(original) {
		return original
	}
	return text
}
