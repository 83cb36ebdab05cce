package redirects

import (
	"github.com/sitemapctl/sitemapctl/internal/read/page"
	"github.com/sitemapctl/sitemapctl/report"
)

// Level is usually that of the outcome. It is empty for a safe URL.
func (u *URL) Level() report.Severity {
	switch {
	case u.Cause == Planned:
		return ""
	case u.isSiteWide:
		return report.Error
	case u.Outcome == Moved && u.Cause != "":
		return report.Note
	}
	return u.Outcome.level()
}

// mayLoseTheSite is true of a warning that can be right for a few pages, but loses a site's traffic if most pages have it.
func mayLoseTheSite(u *URL) bool {
	switch u.Cause {
	case ClosedToAll, AgainstMap, LeftBehind:
		return true
	}
	return u.Cause.IsAstray() || u.Outcome == Gone && u.Cause == SameName
}

// markSiteWide makes such warnings errors if at least half of the URLs have one.
func markSiteWide(urls []URL) {
	count := 0
	for i := range urls {
		if mayLoseTheSite(&urls[i]) {
			count++
		}
	}
	if count < page.LeastCopies || 2*count < len(urls) {
		return
	}
	for i := range urls {
		urls[i].isSiteWide = mayLoseTheSite(&urls[i])
	}
}
