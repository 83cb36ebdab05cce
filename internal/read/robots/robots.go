// Package robots reads robots.txt by RFC 9309, with the ways in which each
// search engine departs from it, and names the line that decides.
package robots

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// sizeLimit is what RFC 9309 asks a crawler to parse, and all that Google does.
const sizeLimit = 500 << 10

// MaxBytes is how much of a file to hand to [Parse]: enough to tell that it is too large.
const MaxBytes = sizeLimit + 1

// Line is one directive.
type Line struct {
	// Column is where Value starts, in characters from 1.
	Number, Column int
	// Text is the whole line as written.
	Text, Value string
}

// File is a parsed robots.txt. A nil File allows everything.
type File struct {
	// Sitemaps are the Sitemap lines that name something, in order.
	Sitemaps []Line
	groups   [agentCount]*Group
}

// Parse reads a file. Any bytes will do: what is no directive is skipped.
func Parse(data []byte) *File {
	oversize := len(data) > sizeLimit
	text := string(data[:min(len(data), sizeLimit)])
	if oversize { // half a rule would match more than the whole one
		text = text[:strings.LastIndexAny(text, "\r\n")+1]
	}
	directives := readDirectives(text)

	file := new(File)
	for _, d := range directives {
		if d.field == sitemap && d.Value != "" {
			file.Sitemaps = append(file.Sitemaps, d.Line)
		}
	}
	for agent := range agentCount {
		dialect := agent.dialect()
		if !oversize || !dialect.voidsOversize {
			file.groups[agent] = file.groupOf(dialect.rules(directives))
		}
	}
	return file
}

// For returns the rules that agent obeys, or nil if they disallow nothing.
// Agents that obey the same lines in the same way get the same pointer.
func (f *File) For(agent Agent) *Group {
	if f == nil {
		return nil
	}
	return f.groups[agent]
}

func (f *File) groupOf(rules []rule) *Group {
	if !slices.ContainsFunc(rules, func(r rule) bool { return !r.allow }) {
		return nil
	}
	slices.SortStableFunc(rules, byPrecedence)
	for _, group := range f.groups {
		if group != nil && slices.EqualFunc(group.rules, rules, sameRule) {
			return group
		}
	}
	return newGroup(rules)
}

type field uint8

const (
	unknown field = iota
	userAgent
	allow
	disallow
	sitemap
)

type directive struct {
	Line
	field field
	// sloppy says that the name is misspelt or the colon is missing.
	sloppy bool
}

const blank = " \t"

func readDirectives(text string) []directive {
	// A byte order mark is skipped even if it is cut short, as Google does.
	for _, b := range []string{"\xef", "\xbb", "\xbf"} {
		var found bool
		text, found = strings.CutPrefix(text, b)
		if !found {
			break
		}
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)

	var directives []directive
	number := 0
	for line := range strings.SplitSeq(text, "\n") {
		number++
		if d := readDirective(line); d.field != unknown {
			d.Number = number
			directives = append(directives, d)
		}
	}
	return directives
}

func readDirective(line string) directive {
	content, _, _ := strings.Cut(line, "#")
	content = strings.TrimRight(content, blank)
	name, value, hasColon := strings.Cut(content, ":")
	if !hasColon {
		words := strings.Fields(content)
		if len(words) != 2 || !strings.HasSuffix(content, words[1]) {
			return directive{}
		}
		name, value = words[0], words[1]
	}
	value = strings.TrimLeft(value, blank)
	field, exact := fieldNamed(strings.ToLower(strings.Trim(name, blank)))
	column := utf8.RuneCountInString(content[:len(content)-len(value)]) + 1
	return directive{Line{Column: column, Text: line, Value: value}, field, !exact || !hasColon}
}

// spellings are those that Google accepts, the right one first.
var spellings = [...][]string{
	userAgent: {"user-agent", "useragent", "user agent"},
	allow:     {"allow"},
	disallow:  {"disallow", "dissallow", "dissalow", "disalow", "diasllow", "disallaw"},
	sitemap:   {"sitemap", "site-map"},
}

func fieldNamed(name string) (f field, exact bool) {
	for f, names := range spellings {
		if i := slices.Index(names, name); i >= 0 {
			return field(f), i == 0
		}
	}
	return unknown, false
}
