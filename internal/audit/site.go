package audit

import (
	"errors"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/walk"
	"github.com/sitemapctl/sitemapctl/report"
)

// siteAddress is the address under which the site's pages should be listed. A redirect
// from https to http is a fault, so it does not change that address.
func siteAddress(w *walk.Walk) weburl.URL {
	if w.Asked.Scheme() == "https" && w.Home.Origin.Scheme() == "http" {
		asked, _ := weburl.Parse(string(w.Asked) + w.Home.Rest)
		return asked
	}
	return w.Home
}

func siteFacts(w *walk.Walk, inv *inventory.Inventory, home *fetched.Home, options Options) checks.Site {
	return checks.Site{Home: home, Extent: extentOf(inv, options.NoChildren), OnDisk: w.IsLocal(),
		HasPages: w.HasPagesOnDisk(), Inferred: w.Robots.Inferred, IsPreview: options.Fetch.IgnoreRobots}
}

func extentOf(inv *inventory.Inventory, noChildren bool) checks.Extent {
	dead := 0
	for _, file := range inv.Files {
		if noChildren && file.Format == report.Index {
			return checks.SomeUnread
		}
		if file.Trouble != nil && isDead(file) {
			dead++
		}
	}
	switch len(inv.Gaps) {
	case 0:
		return checks.AllRead
	case dead:
		return checks.RestDead
	default:
		return checks.SomeUnread
	}
}

// isDead reports whether a file that was not read is known to list nothing.
func isDead(file inventory.File) bool {
	trouble := file.Trouble
	return fetched.IsGone(file.Reply.Status) || trouble.Reason == fetched.HTMLPage || trouble.Reason == fetched.EmptyFile || isNotOnDisk(file.Failure)
}

func isNotOnDisk(err error) bool {
	failure, ok := errors.AsType[*fetched.Failure](err)
	return ok && failure.Problem == fetched.NotOnDisk && failure.Cause == "missing"
}
