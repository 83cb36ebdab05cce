package page

import (
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/robots"
)

// Agents is a set of robots.
type Agents uint8

const everyone Agents = 1<<robots.Anyone | 1<<robots.Yandex | 1<<robots.Google | 1<<robots.Bing | 1<<robots.Self

// For reports whether agent is in the set.
func (s Agents) For(agent robots.Agent) bool { return s&(1<<agent) != 0 }

// directive is a robots meta tag or an X-Robots-Tag header.
type directive struct {
	inHeader bool
	text     string
}

// robotsTags adds up the directives of one page.
type robotsTags struct {
	now               time.Time
	noIndex, noFollow Agents
	// yandexMayIndex records a meta tag that allows indexing. Only for Yandex does
	// that override a tag that forbids it.
	yandexMayIndex bool
	first          string
}

func agentsNamed(name string) Agents {
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "robots", "*":
		return everyone
	case "googlebot":
		return 1 << robots.Google
	case "yandex", "yandexbot":
		return 1 << robots.Yandex
	case "bingbot", "msnbot":
		return 1 << robots.Bing
	case "sitemapctl":
		return 1 << robots.Self
	default:
		return 0
	}
}

func (t *robotsTags) readMeta(name, content string) {
	if agents := agentsNamed(name); agents != 0 {
		t.read(agents, content, directive{text: `<meta name="` + name + `" content="` + content + `">`})
	}
}

func (t *robotsTags) readHeader(value string) {
	t.read(everyone, value, directive{inHeader: true, text: "X-Robots-Tag: " + value})
}

// read takes a list of rules. In a header, "name:" addresses the rest to one robot.
func (t *robotsTags) read(agents Agents, list string, source directive) {
	for list != "" {
		whole := list
		var item string
		item, list, _ = strings.Cut(list, ",")
		name, _, hasValue := strings.Cut(item, ":")
		name = strings.ToLower(strings.TrimSpace(name))
		switch {
		case !hasValue:
			for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == ';' || r <= ' ' }) {
				t.obey(agents, word, source)
			}
		case name == "unavailable_after":
			if _, date, _ := strings.Cut(whole, ":"); agents.For(robots.Google) && hasPassed(date, t.now) {
				t.forbid(1<<robots.Google, source)
			}
		// The rest of a date has colons too, and spaces.
		case source.inHeader && !strings.HasPrefix(name, "max-") && !strings.Contains(name, " "):
			agents = agentsNamed(name)
			_, list, _ = strings.Cut(whole, ":")
		}
	}
}

func (t *robotsTags) obey(agents Agents, word string, source directive) {
	if word == "noindex" || word == "none" {
		t.forbid(agents, source)
	}
	if word == "nofollow" || word == "none" {
		t.noFollow |= agents
	}
	if (word == "index" || word == "all") && !source.inHeader && agents.For(robots.Yandex) {
		t.yandexMayIndex = true
	}
}

func (t *robotsTags) forbid(agents Agents, source directive) {
	if t.noIndex == 0 && agents != 0 {
		t.first = source.text
	}
	t.noIndex |= agents
}

func (t *robotsTags) result() (noIndex, noFollow Agents, by string) {
	if t.yandexMayIndex {
		t.noIndex &^= 1 << robots.Yandex
	}
	return t.noIndex, t.noFollow, t.first
}
