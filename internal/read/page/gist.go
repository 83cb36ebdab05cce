package page

import (
	"bytes"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/net/html/atom"
)

// Gist sums up the text that a visitor sees, without scripts, menus and footers. It shows whether two
// pages are the same. It is rougher than [Content], and quick enough for every page.
type Gist struct {
	// Text is a hash of that text. It is 0 for a page that has none. Title is a hash of the title.
	Text, Title uint64
	// IsPlaceholder says that the text is short and has a phrase such as "coming soon".
	IsPlaceholder bool
	// SoundsUnavailable is like IsPlaceholder, for weaker signs too, such as "not found" and "log in". Healthy
	// pages have those words as well, so it counts only if many pages have the same Text.
	SoundsUnavailable bool
	// IsListing says that the page is the server's list of the files in a folder.
	IsListing bool
}

// LeastCopies is how many pages must have one text before that is taken for a fault of the site.
const LeastCopies = 5

// TextCounts counts the pages of a site that have each [Gist.Text].
type TextCounts map[uint64]int32

// Add counts a page. Call it once for each address.
func (c TextCounts) Add(g Gist) {
	if g.Text != 0 {
		c[g.Text]++
	}
}

// IsRepeated reports whether many pages have g's text.
func (c TextCounts) IsRepeated(g Gist) bool { return c[g.Text] >= LeastCopies }

// HidesPage reports whether g is a placeholder, an error or a login form that the site shows instead of many pages.
func (c TextCounts) HidesPage(g Gist) bool { return g.SoundsUnavailable && c.IsRepeated(g) }

// longestNotice is the most text that a placeholder or an error page is expected to have, in bytes.
const longestNotice = 800

// gistReader looks only at the names of tags, which is many times quicker than an HTML tokenizer.
type gistReader struct {
	gist Gist
	// start has the text as far as just past longestNotice, and headings has the part of that which is in <h1>.
	start, headings []byte
	hasScript       bool
	// These count the open <h1> elements, and the open elements that every page repeats, such as menus.
	heading, furniture int
}

var noticeBuffers = sync.Pool{New: func() any { return new([longestNotice + 1]byte) }}

// gistOf reads a page's Gist. With onlyIfShort, it stops as soon as the text is longer than longestNotice, and then gives no Text.
func gistOf(markup []byte, onlyIfShort bool) Gist {
	room, _ := noticeBuffers.Get().(*[longestNotice + 1]byte)
	defer noticeBuffers.Put(room)
	r := gistReader{start: room[:0]}
	for len(markup) > 0 {
		text, rest := cutAtByte(markup, '<')
		r.readText(text)
		if onlyIfShort && len(r.start) > longestNotice {
			r.gist.Text = 0
			break
		}
		markup = r.readTag(rest)
	}
	if len(r.start) <= longestNotice {
		lower := strings.ToLower(string(r.start))
		r.gist.IsPlaceholder = hasPhrase(lower, placeholderPhrases)
		// The frame of an application, whose content comes from a script, may have a link such as "Log in".
		if r.hasScript {
			lower = strings.ToLower(string(r.headings))
		}
		r.gist.SoundsUnavailable = r.gist.IsPlaceholder || hasPhrase(lower, missingPhrases) || hasPhrase(lower, loginPhrases)
	}
	return r.gist
}

func (r *gistReader) readText(text []byte) {
	text = bytes.TrimSpace(text)
	if len(text) == 0 || r.furniture > 0 && r.heading == 0 {
		return
	}
	r.gist.Text = r.gist.Text*31 + xxhash.Sum64(text)
	if room := longestNotice - len(r.start); room >= 0 {
		text = text[:min(len(text), room)]
		r.start = append(append(r.start, text...), ' ')
		if r.heading > 0 {
			r.headings = append(append(r.headings, text...), ' ')
		}
	}
}

// readTag takes what follows a "<", and returns what follows the tag.
func (r *gistReader) readTag(markup []byte) []byte {
	if comment, isComment := bytes.CutPrefix(markup, []byte("!--")); isComment {
		_, rest, _ := bytes.Cut(comment, []byte("-->"))
		return rest
	}
	name, isEnd := bytes.CutPrefix(markup, []byte("/"))
	attributes, rest := cutAtByte(name, '>')
	if !mayMatterToGist(attributes) {
		return rest
	}
	step := 1
	if isEnd {
		step = -1
	}
	switch tag := tagOf(name); tag {
	case atom.H1:
		r.heading = max(r.heading+step, 0)
	case atom.Nav, atom.Header, atom.Footer, atom.Aside:
		r.furniture = max(r.furniture+step, 0)
	case atom.Script, atom.Style, atom.Noscript, atom.Title:
		r.hasScript = r.hasScript || tag == atom.Script
		if isEnd || bytes.HasSuffix(attributes, []byte("/")) {
			break
		}
		end := endTagAt(rest, tag)
		if tag == atom.Title && r.gist.Title == 0 {
			r.readTitle(bytes.TrimSpace(rest[:end]))
		}
		return rest[end:]
	default:
	}
	return rest
}

// mayMatterToGist rules out the commonest tags, such as <a>, <div> and <li>, by their first letters.
// It must be true of every tag that readTag names.
func mayMatterToGist(tag []byte) bool {
	if len(tag) < len("h1") {
		return false
	}
	switch tag[0] | 0x20 {
	case 'h', 'n', 'f', 's', 't':
		return true
	}
	return tag[0]|0x20 == 'a' && tag[1]|0x20 == 's'
}

// cutAtByte is a quicker [bytes.Cut].
func cutAtByte(text []byte, separator byte) (before, after []byte) {
	at := bytes.IndexByte(text, separator)
	if at < 0 {
		return text, nil
	}
	return text[:at], text[at+1:]
}

func (r *gistReader) readTitle(title []byte) {
	r.gist.Title = xxhash.Sum64(title)
	r.gist.IsListing = bytes.HasPrefix(title, []byte("Index of /")) || bytes.HasPrefix(title, []byte("Directory listing for /"))
}

// endTagAt is the offset of the element's end tag, or the length of markup if there is none.
func endTagAt(markup []byte, tag atom.Atom) int {
	for at := 0; ; at += len("</") {
		skipped := bytes.Index(markup[at:], []byte("</"))
		if skipped < 0 {
			return len(markup)
		}
		at += skipped
		if tagOf(markup[at+len("</"):]) == tag {
			return at
		}
	}
}
