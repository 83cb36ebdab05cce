package fetched

import (
	"net/http"

	"github.com/sitemapctl/sitemapctl/internal/read/robots"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// Robots is what came of asking a host for its robots.txt.
type Robots struct {
	Source string
	// URL is the address that was asked for, and Final is the one after redirects.
	URL, Final weburl.URL
	// Status is 0 if there was a Failure.
	Status  int
	Failure error
	// Text is the content, as far as it is read. Bytes is its size.
	Text  string
	Bytes int
	// TooLarge and IsUTF16 say why engines ignore some of the file, or all.
	TooLarge, IsUTF16 bool
	// HasDirectives is false for a failure, an empty file, or a page in its place.
	HasDirectives bool
	// Rules is nil if the file has none, or if the user chose to ignore robots.txt.
	Rules *robots.File
	// Sitemaps are its Sitemap lines, and Named has the key of each valid address among them.
	Sitemaps []robots.Line
	Named    map[string]bool

	// The fields below are set only for the target's own site.

	// BadLines are the Sitemap lines that are no absolute URL.
	BadLines []robots.Line
	// Absent are the sitemaps that a folder's robots.txt names at another address.
	Absent    []weburl.URL
	Discovery Discovery
	// Guess is the address of a sitemap that was FoundByGuess.
	Guess weburl.URL
	// Lock is the page that asked for a password when a sitemap was looked for, or zero.
	Lock weburl.URL
	// Inferred says that the folder's address was taken from its own files.
	Inferred bool
}

// Discovery is how a site's sitemaps were found.
type Discovery uint8

// The ways of discovery.
const (
	NamedInRobots Discovery = iota
	FoundByGuess
	NoneFound
	// SiteUnreachable means that the Failure of robots.txt is that of the whole site.
	SiteUnreachable
)

// UsualNames are where a sitemap is looked for when robots.txt names none.
var UsualNames = [...]string{"sitemap.xml", "sitemap_index.xml", "sitemap-index.xml", "wp-sitemap.xml",
	"1_index_sitemap.xml", "media/sitemap.xml", "sitemap.xml.gz", "sitemap.txt"}

// IsUnavailable reports whether the file failed in a way that may be
// temporary. Its rules are then unknown, and so are the sitemaps that it names.
func (r *Robots) IsUnavailable() bool {
	if IsRedirectLoop(r.Failure) {
		return false
	}
	return r.Failure != nil || r.Status >= http.StatusInternalServerError || r.Status == http.StatusTooManyRequests ||
		r.Status == http.StatusProxyAuthRequired
}

// SaysNothing reports whether the reply was no robots.txt at all.
func (r *Robots) SaysNothing() bool { return len(r.Sitemaps) == 0 && !r.HasDirectives }
