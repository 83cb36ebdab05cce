package source

import (
	"context"

	"github.com/sitemapctl/sitemapctl/internal/compare/redirects"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// OldURLs adds the URLs of a target, a list or a console's export to old. If a part cannot be read, that
// is an error, and problems names the files and rows. The reading stops once old has more than limit URLs.
func OldURLs(ctx context.Context, target string, options ListOptions, old *redirects.Old, limit int) (notes, problems []words.Message, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	added := 0
	listing, exports, err := ListOrExport(ctx, target, options, func(page Listed) {
		added++
		if old.Len() > limit {
			stop()
			return
		}
		old.Add(page.Loc)
	})
	for _, e := range exports {
		added += len(e.Pages)
		old.AddExport(e)
	}
	if listing != nil && err == nil {
		notes, problems = listing.Notes, listing.Problems
	}
	switch {
	case old.Len() > limit:
		return nil, nil, words.Fail("tools.redirects.too-many", words.Count(limit))
	case err != nil:
		err = words.Wrap(err, "redirects.old-unreadable")
	case listing != nil && !listing.Complete():
		err = words.Fail("redirects.old-not-whole", words.Text("target", target))
	case added == 0:
		err = words.Fail("redirects.old-is-empty", words.Text("target", target))
	}
	return notes, problems, err
}
