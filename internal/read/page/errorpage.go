package page

import (
	"path"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// IsErrorPage reports whether a name is that of an error page such as 404.html, or of an application's
// shell such as 200.html. Those are at the root or in a language's folder. Elsewhere, or beside other
// numbered pages, such a name is that of an article or a page of results.
func (s Site) IsErrorPage(name string) bool {
	dir, stem, extension := SplitName(name)
	neighbour := "399"
	switch stem {
	case "_not-found", "__spa-fallback", "offline-plugin-app-shell-fallback", "dev-404-page":
		return true
	case "404":
	case "200":
		if !IsHTMLName(extension) {
			return false
		}
		neighbour = "199"
	case "50x", "400", "401", "403", "410", "500", "502", "503", "504":
		// On a live site, /500 or /50x with no extension is more likely a product.
		if !s.OnDisk && extension == "" {
			return false
		}
	default:
		return false
	}
	if stem == "50x" {
		return true
	}
	if !IsTopFolder(dir) && path.Base(name) != "404.html" {
		return false
	}
	return s.Has == nil || !s.Has(dir+neighbour+name[len(dir)+len(stem):])
}

// SplitName cuts "es/404.html" into "es/", "404" and ".html". A folder's index page has the name of the folder.
func SplitName(name string) (dir, stem, extension string) {
	asFile := strings.TrimSuffix(strings.TrimSuffix(name, "/index.html"), "/")
	extension = path.Ext(asFile)
	dir, stem = path.Split(strings.TrimSuffix(asFile, extension))
	return dir, stem, extension
}

// IsTopFolder reports whether dir is one where frameworks put error pages. It has no slash at its start.
func IsTopFolder(dir string) bool {
	return dir == "" || dir == "errors/" || dir == "error/" || weburl.IsLanguageName(strings.TrimSuffix(dir, "/"))
}
