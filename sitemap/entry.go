// Package sitemap reads and writes sitemaps as streams, in constant memory.
//
// A [Reader] takes every format that search engines do, and reads on after a
// fault. It judges nothing: package check does that.
package sitemap

import (
	"maps"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
)

// Entry is a page of a sitemap, or a child of an index. Values are as the file
// has them, trimmed and unescaped, and so may be invalid.
type Entry struct {
	Loc        string
	LastMod    string
	ChangeFreq string
	Priority   string
	// Images are the addresses of the page's images.
	Images []string
	// Alternates are the page's hreflang links.
	Alternates []Alternate
	// Videos are the page's video:video tags.
	Videos []Element
	// News is the page's news:news tag, or nil.
	News *Element
}

// Alternate is a version of a page for a language or region.
type Alternate struct{ Hreflang, Href string }

// Element is a tag of Google's video or news extension.
type Element struct {
	// Name is the local name, such as "thumbnail_loc".
	Name     string
	Text     string
	Attrs    map[string]string
	Children []Element
}

func publicEntry(e entry.Entry) Entry {
	public := Entry{Loc: e.Loc, LastMod: e.LastMod, ChangeFreq: e.ChangeFreq, Priority: e.Priority, Images: e.Images()}
	for _, alternate := range e.Alternates() {
		public.Alternates = append(public.Alternates, Alternate(alternate))
	}
	for _, element := range e.Extensions {
		switch {
		case element.Is(entry.VideoSpace, "video"):
			public.Videos = append(public.Videos, publicElement(element))
		case element.Is(entry.NewsSpace, "news") && public.News == nil:
			public.News = new(publicElement(element))
		}
	}
	return public
}

func publicElement(e entry.Element) Element {
	public := Element{Name: e.Name, Text: e.Text}
	for _, attr := range e.Attrs {
		if attr.Space != "" {
			continue
		}
		if public.Attrs == nil {
			public.Attrs = map[string]string{}
		}
		public.Attrs[attr.Name] = attr.Value
	}
	for _, child := range e.Children {
		if child.Space == e.Space {
			public.Children = append(public.Children, publicElement(child))
		}
	}
	return public
}

func (e Entry) internal() entry.Entry {
	inner := entry.Entry{Loc: e.Loc, LastMod: e.LastMod, ChangeFreq: e.ChangeFreq, Priority: e.Priority}
	for _, image := range e.Images {
		inner.Extensions = append(inner.Extensions, entry.Image(image))
	}
	for _, alternate := range e.Alternates {
		inner.Extensions = append(inner.Extensions, entry.Alternate(alternate).Element())
	}
	for _, video := range e.Videos {
		video.Name = "video"
		inner.Extensions = append(inner.Extensions, video.internal(entry.VideoSpace))
	}
	if e.News != nil {
		news := *e.News
		news.Name = "news"
		inner.Extensions = append(inner.Extensions, news.internal(entry.NewsSpace))
	}
	return inner
}

func (e Element) internal(space string) entry.Element {
	inner := entry.Element{Space: space, Name: e.Name, Text: e.Text}
	for _, name := range slices.Sorted(maps.Keys(e.Attrs)) {
		inner.Attrs = append(inner.Attrs, entry.Attr{Name: name, Value: e.Attrs[name]})
	}
	for _, child := range e.Children {
		inner.Children = append(inner.Children, child.internal(space))
	}
	return inner
}
