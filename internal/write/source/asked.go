package source

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sitemapctl/sitemapctl/internal/read/table"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
)

// Asked are the columns that the user names. One value serves all the sources of a run.
type Asked struct {
	// Template is nil if the rows have their own addresses.
	Template *Template
	// Section and Key name the columns of [Row.Section] and [Row.Key], or are empty.
	Section, Key string
	// MayLack allows a source to lack those columns, as long as another source has them.
	MayLack bool

	found   [purposeCount]bool
	lacking [purposeCount]*words.Error
}

// purpose is what a column is asked for.
type purpose uint8

const (
	forTemplate purpose = iota
	forSection
	forKey
	purposeCount
)

var flagOf = [purposeCount]string{"--url-template", "--split-by", "--translation-key"}

func (a *Asked) namesFor(why purpose) []string {
	switch {
	case why == forTemplate && a.Template != nil:
		return a.Template.columns()
	case why == forSection && a.Section != "":
		return []string{a.Section}
	case why == forKey && a.Key != "":
		return []string{a.Key}
	}
	return nil
}

func (a *Asked) isEmpty() bool { return a.Template == nil && a.Section == "" && a.Key == "" }

// Verify fails for a column that none of the sources had.
func (a *Asked) Verify() error {
	for why := range purposeCount {
		names := a.namesFor(why)
		switch {
		case names == nil || a.found[why]:
		case a.lacking[why] != nil:
			return a.lacking[why]
		default:
			return lacksColumn(why, names[0], nil)
		}
	}
	return nil
}

// find gives the positions, counted from 1, of the columns for one purpose. It is nil if none were asked for.
func (a *Asked) find(why purpose, header []string) ([]int, *words.Error) {
	var positions []int
	for _, name := range a.namesFor(why) {
		position := positionOf(name, header)
		if position == 0 {
			lack := lacksColumn(why, name, header)
			if header != nil {
				a.lacking[why] = cmp.Or(a.lacking[why], lack)
			}
			return nil, lack
		}
		positions = append(positions, position)
	}
	a.found[why] = true
	return positions, nil
}

// lacksColumn has the flag and the column as its first arguments.
func lacksColumn(why purpose, name string, header []string) *words.Error {
	flag, column := words.Text("flag", flagOf[why]), words.Text("name", name)
	if header == nil {
		return &words.Error{Message: words.New("source.no-header", flag, column)}
	}
	return &words.Error{Message: words.New("source.unknown-column", flag, column, columnList(header))}
}

func columnList(header []string) words.Arg {
	const mostListed = 200
	var names []string
	for _, name := range header[:min(len(header), mostListed)] {
		if name != "" {
			names = append(names, tidy.Shown(name))
		}
	}
	return words.Text("names", strings.Join(names, ", "))
}

// positionOf counts from 1, and is 0 for a name that the header lacks. The exact spelling wins over any other.
func positionOf(name string, header []string) int {
	if at := slices.Index(header, name); at >= 0 {
		return at + 1
	}
	folded := table.Fold(name)
	for _, cut := range [...]string{"\n", "("} {
		// Without its brackets, "Name (es)" is "Name".
		at := slices.IndexFunc(header, func(heading string) bool {
			heading, _, _ = strings.Cut(heading, cut)
			return folded != "" && table.Fold(heading) == folded
		})
		if at >= 0 {
			return at + 1
		}
	}
	return 0
}

// firstPositionOf tries names that are divided by spaces.
func firstPositionOf(names string, header []string) int {
	for name := range strings.FieldsSeq(names) {
		if position := positionOf(name, header); position != 0 {
			return position
		}
	}
	return 0
}

var hreflangHeading = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^hreflang[-_ :.(\[]+(x[-_ ]?default|[a-z]{2,3}(?:[-_ ][a-z0-9]{2,4}){0,2})[)\]]?$`)
})

// languageOfHeading reads a name such as "hreflang_es" or "hreflang es-MX". It is empty for any other.
func languageOfHeading(name string) string {
	if len(name) <= len("hreflang") || !strings.EqualFold(name[:len("hreflang")], "hreflang") {
		return ""
	}
	match := hreflangHeading().FindStringSubmatch(name)
	switch {
	case match == nil || strings.EqualFold(match[1], "url"):
		return ""
	case table.Fold(match[1]) == "xdefault":
		return "x-default"
	}
	return strings.NewReplacer("_", "-", " ", "-").Replace(match[1])
}
