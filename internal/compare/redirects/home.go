package redirects

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/compare/suggest"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// isHomePath is true of a site's root, of a language's, and of the usual names for either.
func isHomePath(path string) bool {
	rest, _ := suggest.CutLanguage(path)
	name, extension, _ := strings.Cut(strings.ToLower(strings.Trim(rest, "/")), ".")
	switch name {
	case "":
		return extension == ""
	case "index", "default":
		return !strings.Contains(extension, "/")
	}
	return false
}

// isHomeBelow reports whether address is the home page of a site whose root is dir.
func isHomeBelow(dir string, address weburl.URL) bool {
	rest, inside := strings.CutPrefix(address.Path(), strings.TrimSuffix(dir, "/"))
	return inside && (rest == "" || rest[0] == '/') && isHomePath(rest) && !namesAPage(address)
}

// namesAPage reports whether the query may choose a page, as in /?p=12.
func namesAPage(address weburl.URL) bool {
	for parameter := range strings.SplitSeq(address.WithoutTracking().Query(), "&") {
		switch name, _, _ := strings.Cut(parameter, "="); name {
		case "", "lang", "hl", "id_lang":
		default:
			return true
		}
	}
	return false
}

// hasPageID is stricter than namesAPage. The query must have a parameter by which a CMS chooses a page.
func hasPageID(address weburl.URL) bool {
	for parameter := range strings.SplitSeq(strings.ToLower(address.Query()), "&") {
		switch name, _, _ := strings.Cut(parameter, "="); name {
		case "p", "id", "page_id", "pagename", "attachment_id", "cat", "category_name", "tag", "author", "product", "product_cat", // WordPress
			"id_product", "id_category", "id_cms", "controller", "route", "product_id", "option", "itemid": // PrestaShop, OpenCart and Joomla
			return true
		}
	}
	return false
}

// hasPathOfHome reports whether an address would be the home page without its query.
func (s *Site) hasPathOfHome(address weburl.URL) bool {
	return s.isHome(address.WithRest(address.Path()))
}

func (s *Site) isHomeAddress(loc string) bool {
	address, problem := weburl.Parse(loc)
	return problem == weburl.None && s.isHome(address)
}

func (s *Site) isHome(address weburl.URL) bool {
	return s.owns(address.Origin) && (isHomeBelow("/", address) || isHomeBelow(s.Home.Path(), address))
}

// survey is what the old URLs say of the old site as a whole.
type survey struct {
	// dirs has, for each origin, the deepest folder that holds all of its URLs.
	dirs   map[weburl.Origin]string
	counts map[weburl.Origin]int
	site   *Site
}

func surveyOf(urls []URL, site *Site) *survey {
	s := &survey{dirs: map[weburl.Origin]string{}, counts: map[weburl.Origin]int{}, site: site}
	var parser weburl.Parser
	var address weburl.URL
	for i := range urls {
		if parser.Parse(urls[i].URL, &address) != weburl.None {
			continue
		}
		dir, known := s.dirs[address.Origin]
		if !known {
			dir = address.Dir()
		}
		s.dirs[address.Origin] = weburl.CommonDir(dir, address.Path())
		s.counts[address.Origin]++
	}
	return s
}

func (s *survey) hasOrigin(origin weburl.Origin) bool { return s.counts[origin] > 0 }

// isHome reports whether an old URL was a home page. A site that has left a folder of another
// host, such as a blog, had its home in that folder.
func (s *survey) isHome(address weburl.URL) bool {
	if isHomeBelow("/", address) || s.site.isHome(address) {
		return true
	}
	rest, _ := suggest.CutLanguage(address.Path())
	switch name, _, _ := strings.Cut(strings.ToLower(strings.Trim(rest, "/")), "."); name {
	case "home", "inicio":
		return !namesAPage(address)
	}
	return !s.site.owns(address.Origin) && s.counts[address.Origin] > 1 && isHomeBelow(s.dirs[address.Origin], address)
}
