package robots

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Agent is a reader of robots.txt.
type Agent uint8

// The agents.
const (
	Anyone Agent = iota // the `*` group, by the RFC alone
	Yandex
	Google
	Bing
	Self // this tool
	GoogleImage
	agentCount
)

// ownName is what robots.txt calls this tool.
const ownName = "sitemapctl"

// dialect is how an agent departs from the RFC.
type dialect struct {
	// names are the groups that it looks for, best first, before `*`.
	names []string
	// forgiving obeys a directive even if its name is misspelt or its colon is missing.
	forgiving bool
	// wholeName compares the whole value of User-agent, so a name followed by a version does not match.
	wholeName bool
	// asciiOnly ignores a rule with raw non-ASCII letters.
	asciiOnly bool
	// emptyAllows reads an empty Disallow as "Allow: /".
	emptyAllows bool
	// indexAllows lets "Allow: /dir/index.html" allow "/dir/" too.
	indexAllows bool
	// splitsGroups begins a new group at a User-agent line that does not directly follow another.
	splitsGroups bool
	// voidsOversize obeys nothing in a file that is too large.
	voidsOversize bool
}

func (a Agent) dialect() dialect {
	switch a {
	case Yandex:
		return dialect{names: []string{"yandexbot", "yandex"}, wholeName: true, asciiOnly: true, emptyAllows: true,
			splitsGroups: true, voidsOversize: true}
	case Google:
		return dialect{names: []string{"googlebot"}, forgiving: true, indexAllows: true}
	case GoogleImage:
		return dialect{names: []string{"googlebot-image", "googlebot"}, forgiving: true, indexAllows: true}
	case Bing:
		return dialect{names: []string{"bingbot", "msnbot"}}
	case Self: // keeps out of whatever the author meant to close
		return dialect{names: []string{ownName}, forgiving: true}
	default:
		return dialect{}
	}
}

// rules merges all the groups for the first of the agent's names that the file has.
func (d dialect) rules(directives []directive) []*rule {
	for _, name := range slices.Concat(d.names, []string{"*"}) {
		if rules, found := d.rulesFor(name, directives); found {
			return rules
		}
	}
	return nil
}

func (d dialect) rulesFor(name string, directives []directive) (rules []*rule, found bool) {
	var ours, pastNames bool
	joinedAt := 0
	for i := range directives {
		line := &directives[i]
		switch {
		case line.sloppy && !d.forgiving, line.field == sitemap, line.field == cleanParam:
		case line.field == userAgent:
			joinsGroup := !pastNames && (line.followsAgent || !d.splitsGroups)
			namesUs := strings.EqualFold(d.productToken(line.Value), name)
			switch {
			case namesUs || !joinsGroup:
				joinedAt = 0
			case ours && !line.followsAgent:
				joinedAt = line.Number
			}
			ours = ours && joinsGroup || namesUs
			found = found || ours
			pastNames = false
		default:
			pastNames = true
			if ours {
				rules = d.appendRules(rules, line, joinedAt)
			}
		}
	}
	return rules, found
}

func (d dialect) productToken(value string) string {
	if d.wholeName {
		return value
	}
	if strings.HasPrefix(value, "* ") || strings.HasPrefix(value, "*\t") {
		return "*"
	}
	end := strings.IndexFunc(value, func(r rune) bool { return (r|0x20 < 'a' || r|0x20 > 'z') && r != '-' && r != '_' })
	if end <= 0 {
		return value
	}
	return value[:end]
}

func (d dialect) appendRules(rules []*rule, line *directive, joinedAt int) []*rule {
	pattern, written := line.Value, line.Line
	written.JoinedAt = joinedAt
	switch {
	case pattern == "" && line.field == disallow && d.emptyAllows:
		return append(rules, newRule("/", true, written))
	case pattern == "", pattern[0] != '/' && pattern[0] != '*':
		return rules
	case d.asciiOnly && strings.ContainsFunc(pattern, func(r rune) bool { return r >= utf8.RuneSelf }):
		return rules
	}
	if slash := strings.LastIndexByte(pattern, '/'); d.indexAllows && line.field == allow && slash >= 0 &&
		strings.HasPrefix(pattern[slash:], "/index.htm") {
		rules = append(rules, newRule(pattern[:slash]+"/$", true, written))
	}
	if line.rule == nil || line.rule.line.JoinedAt != joinedAt {
		line.rule = newRule(pattern, line.field == allow, written)
	}
	return append(rules, line.rule)
}
