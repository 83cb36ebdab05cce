package publish

import (
	"html"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
)

// Format is a kind of sitemap, by its file extension.
type Format string

// The formats.
const (
	XML  Format = "xml"
	Text Format = "txt"
	RSS  Format = "rss"
	Atom Format = "atom"
)

// Formats lists every format.
var Formats = [...]Format{XML, Text, RSS, Atom}

// maxBytes is the size at which a file is split. Text keeps to the older limit, as some engines do.
func (f Format) maxBytes() int {
	if f == Text {
		return 10_000_000
	}
	return entry.SafeBytes
}

// heading is what a file says before its entries.
type heading struct {
	// mark is a comment by which a later run knows the file as its own.
	mark string
	// folder is the address that the file covers, and self is the file's own address.
	folder, self string
	spaces       entry.Spaces
	newest       string
}

func (f Format) appendHead(dst []byte, h heading) []byte {
	if f == Text {
		return dst
	}
	dst = append(append(dst, entry.Declaration...), h.mark...)
	_, title, _ := strings.Cut(strings.TrimSuffix(h.folder, "/"), "://")
	switch f {
	case RSS:
		dst = entry.AppendTag(append(dst, `<rss version="2.0"><channel>`...), "title", title)
		dst = entry.AppendTag(entry.AppendTag(dst, "link", h.folder), "description", title)
		return append(dst, '\n')
	case Atom:
		dst = entry.AppendTag(append(dst, `<feed xmlns="http://www.w3.org/2005/Atom">`...), "title", title)
		dst = entry.AppendTag(entry.AppendTag(dst, "id", h.self), "updated", reformat(h.newest, time.RFC3339))
		dst = append(entry.AppendTag(append(dst, "<author>"...), "name", title), "</author>"...)
		return append(appendAtomLink(appendAtomLink(dst, "self", h.self), "alternate", h.folder), '\n')
	default:
		return entry.AppendURLSetStart(dst, h.spaces)
	}
}

// appendEntry appends exactly one line.
func (f Format) appendEntry(dst []byte, e *entry.Entry) []byte {
	switch f {
	case Text:
		return append(append(dst, e.Loc...), '\n')
	case RSS:
		dst = entry.AppendTag(entry.AppendTag(append(dst, "<item>"...), "title", e.Loc), "link", e.Loc)
		dst = entry.AppendTag(entry.AppendTag(dst, "guid", e.Loc), "pubDate", reformat(e.LastMod, time.RFC1123Z))
		return append(dst, "</item>\n"...)
	case Atom:
		dst = appendAtomLink(entry.AppendTag(append(dst, "<entry>"...), "title", e.Loc), "alternate", e.Loc)
		dst = entry.AppendTag(entry.AppendTag(dst, "id", e.Loc), "updated", reformat(e.LastMod, time.RFC3339))
		return append(dst, "</entry>\n"...)
	default:
		return e.AppendXML(dst)
	}
}

// locOf reads the address from the start of what appendEntry wrote, and reports whether its end was there.
func (f Format) locOf(written string) (loc string, isWhole bool) {
	if f == Text {
		loc, _, isWhole = strings.Cut(written, "\n")
		return loc, isWhole
	}
	// In every other format the address is the first text of an entry.
	tagsAndLoc, _, isWhole := strings.Cut(written, "</")
	return html.UnescapeString(tagsAndLoc[strings.LastIndexByte(tagsAndLoc, '>')+1:]), isWhole
}

func (f Format) tail() string {
	switch f {
	case Text:
		return ""
	case RSS:
		return "</channel></rss>\n"
	case Atom:
		return "</feed>\n"
	default:
		return entry.URLSetEnd
	}
}

func appendAtomLink(dst []byte, rel, href string) []byte {
	dst = append(append(append(dst, `<link rel="`...), rel...), `" href="`...)
	return append(entry.AppendEscaped(dst, href), `"/>`...)
}

// reformat spells a W3C date for a feed, which needs a time: a day begins at midnight UTC.
func reformat(lastMod, layout string) string {
	value, problem := date.ParseW3C(lastMod)
	if problem != date.None {
		return ""
	}
	if zoned, err := time.Parse(time.RFC3339, lastMod); err == nil {
		return zoned.Format(layout)
	}
	return value.Time().Format(layout)
}

// child is a file that an index names.
type child struct{ address, newest string }

func appendIndex(dst []byte, children []child) []byte {
	dst = append(dst, entry.Declaration+ownMark+entry.IndexStart...)
	for _, c := range children {
		dst = entry.AppendChild(dst, c.address, c.newest)
	}
	return append(dst, entry.IndexEnd...)
}
