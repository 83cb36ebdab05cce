package audit

import (
	"context"

	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/site/walk"
)

// maxStylesheets is how many different stylesheets are asked for. A site has one or two.
const maxStylesheets = 3

// checkStylesheets finds the stylesheets that do not exist. It skips a local
// file, which has no site to fetch them from.
func checkStylesheets(ctx context.Context, w *walk.Walk, files []*checks.Checked) {
	if w.Kind == walk.LocalFile {
		return
	}
	missing := map[string]bool{}
	for _, file := range files {
		address := file.Stylesheet()
		if address == nil {
			continue
		}
		if _, isAsked := missing[address.Key()]; !isAsked && len(missing) < maxStylesheets {
			missing[address.Key()] = isMissing(ctx, w.Site, *address)
		}
		if missing[address.Key()] {
			file.AddMissingStylesheet()
		}
	}
}

func isMissing(ctx context.Context, site fetch.Site, address weburl.URL) bool {
	response, err := site.Get(ctx, address, fetch.File)
	if err != nil {
		return isNotOnDisk(err)
	}
	_ = response.Body.Close()
	return fetched.IsGone(response.Status)
}
