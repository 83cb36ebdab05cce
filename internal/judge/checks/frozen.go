package checks

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/platform"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
)

// checkFrozenCopy finds a file of ours that is served at an address of WordPress's own sitemap. Other
// platforms use common names such as sitemap.xml, where such a file may be the site's only sitemap.
func (p *pass) checkFrozenCopy() {
	isOurs := func(comment xmlscan.Comment) bool { return strings.Contains(comment.Text, entry.Signature) }
	isServed := p.file.Source == p.file.URL.Raw // The source of a file on disk is its path.
	if isServed && slices.ContainsFunc(p.reader.Imprint().Comments, isOurs) && platform.Lookup("wordpress").Writes(p.file.Final.Rest) {
		p.AddToFile(catalogue.SitemapFrozen, "wordpress")
	}
}
