package page

import (
	"path"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/robots"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// Exclusion is why a page does not belong in a sitemap.
type Exclusion uint8

// The exclusions.
const (
	NotExcluded Exclusion = iota
	// NotAPage is an empty file, a server's list of files, a file that is not HTML, a hidden one, or a proof of ownership.
	NotAPage
	// ErrorPage has the name of an error page, or of an application's shell.
	ErrorPage
	// Refreshes is a page that sends its visitor to another, at once or after a delay.
	Refreshes
	NoIndex
	NotCanonical
	// Blocked is a page that robots.txt closes to some search engine.
	Blocked
)

// IsWithheld reports whether the page is an ordinary one that the site asks search engines to leave out.
func (e Exclusion) IsWithheld() bool { return e == NoIndex || e == NotCanonical || e == Blocked }

// Site is what must be known of a site to tell which of its pages belong in a sitemap.
type Site struct {
	// Robots may be nil.
	Robots *robots.File
	// OnDisk says that the site is a folder, so that pages are named by their files.
	OnDisk bool
	// Has reports whether the site has a page of the given name. If it is nil, the site is taken to have no other page.
	Has func(name string) bool
}

// ExclusionOf defines "belongs in a sitemap" for every command. The name is the
// page's file in a folder, or else its path and query within the site. It has no slash at its start.
func (s Site) ExclusionOf(name string, address weburl.URL, facts *Facts) Exclusion {
	_, canonicalElsewhere := facts.CanonicalOtherThan(address)
	switch {
	case !facts.HTML, isOwnershipProof(name), s.OnDisk && !isPublishedHTML(name):
		return NotAPage
	case s.IsErrorPage(name):
		return ErrorPage
	case facts.Empty, facts.Gist.IsListing:
		return NotAPage
	case facts.Refresh != nil, facts.LateRefresh != nil:
		return Refreshes
	case facts.NoIndex != 0:
		return NoIndex
	case canonicalElsewhere:
		return NotCanonical
	}
	if engines, _ := s.Robots.BlockedEngines(address.RequestURI()); len(engines) > 0 {
		return Blocked
	}
	return NotExcluded
}

func isPublishedHTML(file string) bool {
	return IsHTMLName(file) && !slices.ContainsFunc(strings.Split(file, "/"), IsHiddenName)
}

// IsHTMLName reports whether a file of that name is served as HTML.
func IsHTMLName(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".html" || extension == ".htm" || extension == ".xhtml"
}

// IsHiddenName reports whether a file or folder of that name is no part of a built site.
func IsHiddenName(name string) bool { return strings.HasPrefix(name, ".") || name == "node_modules" }

// isOwnershipProof knows the files by which Google and Yandex verify a site.
func isOwnershipProof(name string) bool {
	for _, prefix := range [...]string{"google", "yandex_"} {
		if token, found := strings.CutPrefix(strings.TrimSuffix(name, ".html"), prefix); found && len(token) == 16 && strings.Trim(token, "0123456789abcdef") == "" {
			return true
		}
	}
	return false
}
