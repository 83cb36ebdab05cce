package redirects

import (
	"cmp"
	"path"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// lastName is the last part of an address, with its query and without its extension.
func lastName(address string) string {
	name := path.Base(address)
	if strings.Contains(name, "?") {
		return name
	}
	name = strings.TrimSuffix(name, extensionOf(name))
	if name == "index" {
		return path.Base(path.Dir(address))
	}
	return name
}

// isRenamed is a quick first test. Most migrations keep their slugs, and then need no index of the pages.
func isRenamed(u *URL) bool { return lastName(u.URL) != lastName(u.Final()) }

func mayMissItsPage(u URL) bool {
	return u.Expected == "" && (u.Outcome == Gone || u.Outcome == Moved && isRenamed(&u))
}

// isStillListed reports whether the new sitemap lists a URL that redirects, as a page other than the one at which it ends.
func (s *suggester) isStillListed(u *URL) bool {
	position := s.site.pages.Find(u.URL)
	return position != inventory.Absent && position != s.site.positionOf(u.Final())
}

// noteSameName marks a URL that is gone or redirects to a page with another name, although a listed page has its name.
func (s *suggester) noteSameName(u *URL) {
	if u.Outcome == Moved && s.isStillListed(u) {
		u.Cause = StillListed
		return
	}
	old, _ := weburl.Parse(u.URL)
	final := s.site.positionOf(u.Final())
	if u.Outcome == Moved && s.index.Names(old, final) {
		return
	}
	if match, found := s.find(old); found && match.Position != final && s.index.Names(old, match.Position) {
		u.Cause = SameName
		u.Detail = cmp.Or(u.Detail, new(words.New("redirects.detail.same-name", words.Text("url", s.site.pages.At(match.Position).Loc))))
	}
}
