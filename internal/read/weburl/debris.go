package weburl

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Debris is what a URL holds that shows it to be no page's address, however it is escaped.
type Debris uint8

// The kinds of debris.
const (
	NoDebris Debris = iota
	// SecondURL is another URL, glued to the end.
	SecondURL
	// Markup is a piece of a tag, a comment or a CDATA section.
	Markup
	// LineBreak is a line's end or a tab, which parts two values.
	LineBreak
	// Placeholder is a name between hashes, as in #SECTION_CODE#, which would be taken for a fragment.
	Placeholder
	// SecondValue is a date or a remark that follows the URL on its line.
	SecondValue
)

var markupSigns = []string{"</", "/>", "<br", "<b>", "<!", "<?", "]]>", "-->", "CDATA[", "loc>", "url>", "link>", "lastmod>", "item>", "entry>"}

// Debris looks at the address of a page. That of an image may well hold another, as a proxy's does.
func (u *URL) Debris() Debris {
	switch rest := u.Rest; {
	case u.Traits&(Unsafe|Bracket) != 0 && slices.ContainsFunc(markupSigns, func(sign string) bool { return strings.Contains(rest, sign) }):
		return Markup
	case u.Traits&DoubleSlash != 0 && u.hasSecondURL():
		return SecondURL
	case u.Traits&Unsafe != 0 && strings.ContainsAny(rest, "\r\n\t"):
		return LineBreak
	case u.HasPlaceholder():
		return Placeholder
	case (u.Traits&(Unsafe|Punctuation) != 0 || strings.IndexByte(rest, ',') >= 0) && secondValue().MatchString(rest):
		return SecondValue
	}
	return NoDebris
}

// secondValue takes a comma for a separator only where the path has plainly ended, since an address may hold a date.
var secondValue = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(` #( |$)|( |^[^?]*(/|\.html?|\.php)[,;|]) *"?(\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4})($|[T ,;|"])`)
})

// hasSecondURL passes over another site's URL where a segment or a value begins, as in an
// archive or an exit page, and over the site's own in a parameter that is named for one.
func (u *URL) hasSecondURL() bool {
	for rest := u.Rest; ; {
		before, after, found := strings.Cut(rest, "://")
		if !found {
			return false
		}
		rest = after
		before, isHTTP := strings.CutSuffix(strings.TrimSuffix(before, "s"), "http")
		if !isHTTP || endsInLinkParameter(before) {
			continue
		}
		host, _, _ := strings.Cut(after, "/")
		host, own := strings.TrimPrefix(strings.ToLower(host), "www."), strings.TrimPrefix(u.Origin.HostPort(), "www.")
		sameSite := strings.HasSuffix("."+host, "."+own) || strings.HasSuffix(own, "."+host)
		if sameSite || before == "" || !strings.ContainsAny(before[len(before)-1:], "/?:=") {
			return true
		}
	}
}

var linkWords = []string{"url", "uri", "link", "next", "redir", "return", "back", "ref", "continue", "to", "from", "dest", "target",
	"src", "source", "image", "img", "file", "site", "share", "path", "origin", "volver", "enlace"}

func endsInLinkParameter(text string) bool {
	name, isValueNext := strings.CutSuffix(strings.ToLower(text[strings.LastIndexAny(text, "/?&;")+1:]), "=")
	return isValueNext && (name == "u" || name == "r" || name == "q" ||
		slices.ContainsFunc(linkWords, func(word string) bool {
			return strings.HasPrefix(name, word) || len(word) > 2 && strings.Contains(name, word)
		}))
}

// HasPlaceholder finds #NAME#, as Bitrix and ColdFusion write it, and Ruby's #{name}.
func (u *URL) HasPlaceholder() bool {
	const capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	if u.Traits&(Fragment|OddEscape) == 0 {
		return false
	}
	if strings.Contains(u.Rest, "#{") {
		return true
	}
	_, rest, more := strings.Cut(strings.ReplaceAll(u.Rest, "%23", "#"), "#")
	for more {
		var name string
		name, rest, more = strings.Cut(rest, "#")
		// Escaped hashes may be a search for two hashtags, so there only the usual capitals count.
		letters := capitals
		if u.Traits&Fragment != 0 {
			letters += "abcdefghijklmnopqrstuvwxyz"
		}
		if more && len(name) > 1 && strings.Contains(letters, name[:1]) && strings.Trim(name, letters+"0123456789_.") == "" {
			return true
		}
	}
	return false
}
