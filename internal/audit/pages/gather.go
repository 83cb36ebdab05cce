package pages

import (
	"context"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/robots"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/walk"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// gather records the site's own listed pages. For each file, it returns the
// pages that may be fetched and that no earlier file lists.
func (a *auditor) gather(ctx context.Context) [][]string {
	byFile := make([][]string, len(a.files))
	var foreign, blocked int
	for i, file := range a.files {
		for logged := range file.Log.All() {
			page := pageOf(logged.URL)
			if !a.isOwnPage(file.File, page) {
				foreign++
				continue
			}
			a.answers.ownOrigins[page.Origin] = true
			request := requestFor(page)
			if a.listed.stateOf(request) != notListed {
				continue
			}
			if a.isClosed(ctx, page) {
				a.listed.set(request, closedByRobots)
				blocked++
				continue
			}
			a.listed.set(request, unchecked)
			a.claims.expect(request, file.References.AlternatesOf(logged))
			byFile[i] = append(byFile[i], page.Raw)
		}
	}
	if blocked > 0 {
		a.remark("pages.closed", words.Count(blocked))
	}
	if foreign > 0 {
		a.remark("pages.foreign", words.Count(foreign), words.Text("home", a.crawler.Home.Raw))
	}
	return byFile
}

func (a *auditor) isClosed(ctx context.Context, address *weburl.URL) bool {
	_, isClosed := a.walk.RobotsOf(ctx, address.Origin).Rules.For(robots.Self).Blocks(address.RequestURI())
	return isClosed
}

// isOwnPage reports whether a page that file lists is of the target's site.
func (a *auditor) isOwnPage(file *fetched.File, page *weburl.URL) bool {
	home := a.crawler.Home
	if a.walk.Kind == walk.LocalFolder {
		return a.crawler.Covers(*page)
	}
	return page.Origin == home.Origin ||
		weburl.SameSite(page.Origin, home.Origin) && (page.Origin == file.URL.Origin || page.Origin == file.Final.Origin)
}
