package repair

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/write/publish"
	"github.com/sitemapctl/sitemapctl/internal/write/tidy"
	"github.com/sitemapctl/sitemapctl/report"
)

// location is where the old sitemap was, and where the new one belongs.
type location struct {
	// oldAddress is empty if it is not known.
	oldAddress string
	// oldOrigin is the site's before any rewrite, and origin after.
	oldOrigin, origin weburl.Origin
	// dir rises as far as it must to cover every URL.
	dir string
}

// locate settles the site, and the name of the files if none was given.
func (r *repairer) locate(found *report.Report) {
	top := topFile(found)
	address, problem := weburl.Parse(top.URL)
	name := path.Base(weburl.Unescape(address.Path()))
	if problem == weburl.None {
		r.oldAddress = address.String()
		// A sitemap that redirects, or that another host's robots.txt names, may list that host's pages.
		candidates := []weburl.Origin{address.Origin, originOf(top.Source), originOf(top.Parent)}
		address.Origin = r.mostListed(address.Origin, func(o weburl.Origin) bool { return slices.Contains(candidates, o) })
	} else {
		name = filepath.Base(top.Source)
		address = weburl.URL{Origin: r.mostListed("", func(weburl.Origin) bool { return true })}.WithRest("/")
	}
	moved, _ := tidy.Rewritten(address, r.Rewrites)
	r.oldOrigin = address.Origin
	r.origin = moved.Origin
	r.dir = moved.Dir()
	r.Name = cmp.Or(r.Name, stemOf(name))
}

func originOf(address string) weburl.Origin {
	u, _ := weburl.Parse(address)
	return u.Origin
}

// mostListed is the allowed origin that has the most entries. A tie goes to the preferred one, then to the first.
func (in *intake) mostListed(preferred weburl.Origin, allowed func(weburl.Origin) bool) weburl.Origin {
	best := originCount{origin: preferred}
	for _, o := range in.origins {
		if allowed(o.origin) && (o.count > best.count || o.count == best.count && o.origin == preferred) {
			best = o
		}
	}
	return best.origin
}

func stemOf(name string) string {
	name = strings.TrimSuffix(name, ".gz")
	if stem := strings.TrimSuffix(name, path.Ext(name)); stem != "-" && publish.ValidName(stem) {
		return stem
	}
	return "sitemap"
}
