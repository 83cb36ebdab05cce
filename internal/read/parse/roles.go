package parse

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
)

// extensions are Google's, with what tells a misspelt namespace of each.
var extensions = [...]struct {
	role                Role
	prefix, hint, space string
}{
	{Image, "image", "sitemap-image", entry.ImageSpace},
	{Video, "video", "sitemap-video", entry.VideoSpace},
	{News, "news", "sitemap-news", entry.NewsSpace},
	{XHTML, "xhtml", "xhtml", entry.XHTMLSpace},
}

// Space is the right namespace of one of Google's extensions, or else empty.
func (r Role) Space() string {
	for _, extension := range extensions {
		if extension.role == r {
			return extension.space
		}
	}
	return ""
}

// ExtensionOf is the extension that a namespace is meant for, or Foreign.
func ExtensionOf(space string) Role {
	space = strings.ToLower(space)
	for _, extension := range extensions {
		if strings.Contains(space, extension.hint) {
			return extension.role
		}
	}
	return Foreign
}

// UsualExtension is the extension that a prefix usually stands for, or Foreign.
func UsualExtension(prefix string) Role {
	for _, extension := range extensions {
		if prefix == extension.prefix {
			return extension.role
		}
	}
	return Foreign
}

// FieldNames are the names of the four fields, by Role.
var FieldNames = [...]string{Loc: "loc", LastMod: "lastmod", ChangeFreq: "changefreq", Priority: "priority"}

func fieldRole(local string) Role {
	for role := Loc; role <= Priority; role++ {
		if FieldNames[role] == local {
			return role
		}
	}
	return Unknown
}

func (p *sitemapParser) roleOf(name *xmlscan.Name) Role {
	if name.Mark == 0 {
		name.Mark = uint8(p.classify(name))
	}
	return Role(name.Mark)
}

// classify treats the root's namespace as the sitemap's, even if it is wrong, so
// that a wrong one is a single fault.
func (p *sitemapParser) classify(name *xmlscan.Name) Role {
	own := name.Space == p.root.Space || name.Space == entry.SitemapSpace || name.Space == ""
	role := fieldRole(name.Local)
	switch {
	case name.Unbound && name.Prefix != p.root.Prefix:
		return UsualExtension(name.Prefix)
	case !own:
		// A tag with no prefix, in any namespace of sitemaps.org, can only be meant as one of the sitemap's.
		if name.Prefix != "" || !strings.Contains(name.Space, "sitemaps.org") {
			return ExtensionOf(name.Space)
		}
	}
	switch {
	case name.Local == p.itemName:
		return Item
	case p.itemName == "sitemap" && role > LastMod:
		return Unknown
	}
	return role
}
