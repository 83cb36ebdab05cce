// Package entry is one sitemap entry as the commands pass it around.
package entry

// The namespaces of the protocol and of Google's extensions.
const (
	SitemapSpace = "http://www.sitemaps.org/schemas/sitemap/0.9"
	ImageSpace   = "http://www.google.com/schemas/sitemap-image/1.1"
	VideoSpace   = "http://www.google.com/schemas/sitemap-video/1.1"
	NewsSpace    = "http://www.google.com/schemas/sitemap-news/0.9"
	XHTMLSpace   = "http://www.w3.org/1999/xhtml"
)

// The protocol's limits for one file.
const (
	MaxEntries = 50_000
	MaxBytes   = 52_428_800
)

// SafeBytes is the size at which a file is split when writing: "50 MB" read the strict way.
const SafeBytes = 50_000_000

// The longest URL in characters: as written and, for Yandex, after percent-decoding.
const (
	MaxURL        = 2047
	MaxDecodedURL = 1024
)

// Google's limits: images in one entry, and news entries in one file.
const (
	MaxImages = 1000
	MaxNews   = 1000
)

// Entry holds values as written, trimmed and unescaped. They may be invalid.
type Entry struct {
	Loc        string
	LastMod    string
	ChangeFreq string
	Priority   string
	// Extensions are the entry's tags of other namespaces, in file order.
	Extensions []Element
}

// Element is an extension tag with all that it holds.
type Element struct {
	// Space is the namespace. A reader puts the right one where a known
	// extension's was misspelt or undeclared.
	Space string `json:"namespace"`
	// Prefix is the one that the file used, a hint for writing.
	Prefix   string    `json:"prefix,omitempty"`
	Name     string    `json:"name"`
	Attrs    []Attr    `json:"attributes,omitempty"`
	Text     string    `json:"text,omitempty"`
	Children []Element `json:"children,omitempty"`
}

// Attr is an attribute. Space and Prefix are empty for the usual, unprefixed kind.
type Attr struct {
	Space  string `json:"namespace,omitempty"`
	Prefix string `json:"prefix,omitempty"`
	Name   string `json:"name"`
	Value  string `json:"value"`
}

// Attr returns the value of the unprefixed attribute called name.
func (e Element) Attr(name string) string {
	for _, attr := range e.Attrs {
		if attr.Space == "" && attr.Name == name {
			return attr.Value
		}
	}
	return ""
}
