package repair

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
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
	// base completes paths. It is empty if the site was only guessed, and the guess is a development host.
	base weburl.Origin
	// dir begins as oldDir, and moves up as far as it must to cover every URL.
	oldDir, dir string
	stem        string
	// top is the first sitemap, and isOnlyTop says that all others are below it.
	top       *fetched.File
	isOnlyTop bool
}

// locate settles the site, and the folder and name that the old sitemap had.
func (r *repairer) locate(target string, inv *inventory.Inventory) {
	r.top, r.isOnlyTop = topFile(inv)
	top, address := r.top, r.top.URL
	name := path.Base(weburl.Unescape(address.Path()))
	anyOrigin := func(weburl.Origin) bool { return true }
	switch {
	case address.IsZero():
		name = filepath.Base(top.Source)
		address = weburl.URL{Origin: r.mostListed("", anyOrigin)}.WithRest(languageDirOf(top.Source))
	case top.Inferred && weburl.IsDevHost(address.Origin.Host()):
		// A robots.txt that was built on a developer's machine does not say where the site is.
		address.Origin = r.mostListed(address.Origin, anyOrigin)
	default:
		r.oldAddress = address.String()
		// A sitemap that redirects, or that another host's robots.txt names, may list that host's pages.
		candidates := []weburl.Origin{address.Origin, originOf(top.Source)}
		if top.NamedBy != nil {
			candidates = append(candidates, top.NamedBy.URL.Origin)
			if weburl.IsDevHost(address.Origin.Host()) {
				address.Origin = cmp.Or(top.NamedBy.URL.Origin, address.Origin)
			}
		}
		address.Origin = r.mostListed(address.Origin, func(o weburl.Origin) bool { return slices.Contains(candidates, o) })
	}
	moved, _ := tidy.Rewritten(address, r.Rewrites)
	r.oldOrigin, r.origin = address.Origin, moved.Origin
	r.oldDir, r.dir = moved.Dir(), moved.Dir()
	r.stem = stemOf(name)
	isNamedByUser := r.oldOrigin == originOf(target) || r.oldOrigin == originOf(r.Audit.URL)
	if isNamedByUser || r.origin != "" && !weburl.IsDevHost(r.origin.Host()) {
		r.base = r.oldOrigin
	}
}

// topFile is the first sitemap, or a File of which nothing is known.
func topFile(inv *inventory.Inventory) (top *fetched.File, isOnly bool) {
	count := 0
	for _, file := range inv.Files {
		if file.Format != report.UnknownFormat && file.Parent == nil {
			top = cmp.Or(top, file.File)
			count++
		}
	}
	return cmp.Or(top, &fetched.File{}), count == 1
}

// languageDirOf is "/es/" for a local file such as public/es/sitemap.xml, and "/" for any other.
func languageDirOf(source string) string {
	if dir := filepath.Base(filepath.Dir(source)); weburl.IsLanguageName(dir) {
		return "/" + dir + "/"
	}
	return "/"
}

// fileName is the old name, unless the sitemap moves up to a directory where that name is taken: by a sitemap that
// robots.txt names, or by the index of all languages. The old directory is then added to the name.
func (r *repairer) fileName() string {
	left := strings.Trim(strings.TrimPrefix(r.oldDir, r.dir), "/")
	if left == "" || !r.isOnlyTop {
		return r.stem
	}
	risen, _ := weburl.Parse(string(r.origin) + r.dir + r.stem + ".xml")
	robots := r.top.RobotsOf(r.origin)
	if !weburl.IsLanguageName(path.Base(left)) && (robots == nil || !robots.Named[risen.Key()]) {
		return r.stem
	}
	if name := r.stem + "-" + strings.ReplaceAll(left, "/", "-"); publish.ValidName(name) {
		return name
	}
	return r.stem + "-fixed"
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
