package page

import (
	"cmp"
	"strings"
)

func (d *document) meta(a attributes) {
	d.charset = cmp.Or(d.charset, a.charset)
	switch strings.ToLower(strings.TrimSpace(a.httpEquiv)) {
	case "content-type":
		d.charset = cmp.Or(d.charset, charsetOf(a.content))
	case "refresh":
		if d.noscript == 0 { // Search engines run scripts, so they ignore what is inside <noscript>.
			d.readRefresh(a.content)
		}
	}
	d.robots.readMeta(a.name, a.content)
	switch strings.ToLower(cmp.Or(a.property, a.name, a.itemprop)) {
	case "article:modified_time", "og:updated_time", "dcterms.modified", "last-modified":
		d.dates.inMeta = cmp.Or(d.dates.inMeta, a.content)
	case "datemodified":
		d.dates.inMarkup.add(a.content)
	case "generator":
		d.keep(&d.facts.Generators, a.content)
	}
}

func (d *document) link(a attributes) {
	switch {
	// Google takes a canonical only from the head, and none that is meant for one language or medium.
	case d.pastHead:
	case hasWord(a.rel, "canonical"):
		if a.hreflang+a.lang+a.media+a.mediaType == "" {
			d.keep(&d.canonicals, a.href)
		}
	case hasWord(a.rel, "alternate") && a.hreflang != "":
		if d.keep(&d.related, a.href) {
			d.alternates = append(d.alternates, writtenAlternate{strings.TrimSpace(a.hreflang), a.href})
		}
	case hasWord(a.rel, "next"), hasWord(a.rel, "prev"):
		d.keep(&d.related, a.href)
	}
}

// readRefresh takes the address of a refresh such as "0; url=/a", unless that only reloads.
func (d *document) readRefresh(content string) {
	content = strings.TrimLeft(content, space)
	rest := strings.TrimLeft(content, "0123456789.")
	seconds, _, _ := strings.Cut(content[:len(content)-len(rest)], ".")
	if rest == content {
		return
	}
	rest = strings.TrimLeft(rest, space+";,")
	if name, value, found := strings.Cut(rest, "="); found && strings.EqualFold(strings.TrimSpace(name), "url") {
		rest = strings.TrimLeft(value, space)
	}
	if rest != "" && (rest[0] == '"' || rest[0] == '\'') {
		rest, _, _ = strings.Cut(rest[1:], rest[:1])
	}
	if strings.Trim(seconds, "0") == "" {
		d.refresh = cmp.Or(d.refresh, rest)
	} else {
		d.lateRefresh = cmp.Or(d.lateRefresh, rest)
	}
}

func hasWord(list, word string) bool {
	for each := range strings.FieldsSeq(list) {
		if strings.EqualFold(each, word) {
			return true
		}
	}
	return false
}
