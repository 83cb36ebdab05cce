// Package robots reads robots.txt by RFC 9309, with the ways in which each
// search engine departs from it, and names the line that decides.
package robots

import (
	"cmp"
	"slices"
	"strings"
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
	// JoinedAt is set for a rule that seems to be only for other robots but also applies to
	// this one. It is the number of the User-agent line that seems to begin a new group. That
	// line does not, because the group before it has no rule yet.
	JoinedAt int
}

// File is a parsed robots.txt. A nil File allows everything.
type File struct {
	// Sitemaps are the Sitemap lines that name something, in order.
	Sitemaps []Line
	// TooLarge says that the file is over 500 KiB. IsUTF16 says that it is in an encoding that no engine reads.
	TooLarge, IsUTF16 bool
	// HasDirectives is false for an empty file, or a page in its place.
	HasDirectives bool

	groups        [agentCount]*Group
	cleanParams   map[string][]*rule
	namesThisTool bool
}

// Parse reads a file. Any bytes will do: what is no directive is skipped.
func Parse(data []byte) *File {
	oversize := len(data) > sizeLimit
	text := string(data[:min(len(data), sizeLimit)])
	if oversize { // half a rule would match more than the whole one
		text = text[:strings.LastIndexAny(text, "\r\n")+1]
	}
	directives := readDirectives(text)

	file := &File{TooLarge: oversize, IsUTF16: isUTF16(text),
		HasDirectives: slices.ContainsFunc(directives, func(d directive) bool { return !d.sloppy })}
	for _, d := range directives {
		switch {
		case d.field == sitemap && d.Value != "":
			file.Sitemaps = append(file.Sitemaps, d.Line)
		case d.field == cleanParam && !d.sloppy && !oversize:
			file.addCleanParam(d.Line)
		}
	}
	_, file.namesThisTool = Self.dialect().rulesFor(ownName, directives)
	for agent := range agentCount {
		dialect := agent.dialect()
		if !oversize || !dialect.voidsOversize {
			file.groups[agent] = file.groupOf(dialect.rules(directives))
		}
	}
	return file
}

// isUTF16 recognises the encoding by its byte order mark, or by a zero in every other byte.
func isUTF16(text string) bool {
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		return len(text) > 2
	}
	return len(text) >= 4 && (text[0] == 0) != (text[1] == 0) && (text[0] == 0) == (text[2] == 0) && (text[1] == 0) == (text[3] == 0)
}

// NamesThisTool reports whether some group is addressed to sitemapctl.
func (f *File) NamesThisTool() bool { return f != nil && f.namesThisTool }

// For returns the rules that agent obeys, or nil if they disallow nothing.
// Agents that obey the same lines in the same way get the same pointer.
func (f *File) For(agent Agent) *Group {
	if f == nil {
		return nil
	}
	return f.groups[agent]
}

// BlockedEngines lists the search engines that may not fetch a path and query, with the line that blocks the first of them.
func (f *File) BlockedEngines(requestURI string) (engines []Agent, first Line) {
	for _, engine := range [...]Agent{Google, Bing, Yandex} {
		if line, isBlocked := f.For(engine).Blocks(requestURI); isBlocked {
			engines = append(engines, engine)
			first = cmp.Or(first, line)
		}
	}
	return engines, first
}

func (f *File) groupOf(rules []*rule) *Group {
	if !slices.ContainsFunc(rules, func(r *rule) bool { return !r.allow }) {
		return nil
	}
	for _, group := range f.groups {
		if group != nil && slices.EqualFunc(group.rules, rules, sameRule) {
			return group
		}
	}
	return newGroup(rules)
}
