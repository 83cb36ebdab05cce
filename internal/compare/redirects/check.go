// Package redirects checks a site migration. It follows each old URL to its end, and
// judges that end against the new site's sitemap and a map of old and new addresses.
//
// It first fetches, side by side, and then judges from what was fetched, so that no outcome depends on timing.
package redirects

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// Options are what a check takes besides the two sites.
type Options struct {
	// Map may be nil.
	Map *Map
	// Now judges a page's unavailable_after.
	Now time.Time
	// OnProgress may be nil, and may be called from several goroutines at once.
	OnProgress func(fetched.Progress)
}

// Check follows every URL of old, and empties old. If ctx ends early, the result has the URLs that were followed until then.
func Check(ctx context.Context, old *Old, site *Site, options Options) *Result {
	// This is a separate step, so that the answers can be freed before the index for suggestions is built.
	result, faulty := followAll(ctx, old, site, options)
	compareNames(result, site, faulty)
	markSiteWide(result.URLs)
	return result
}

// followAll also says which of the site's pages, by position, were seen to be at fault.
func followAll(ctx context.Context, old *Old, site *Site, options Options) (result *Result, faulty []bool) {
	result = &Result{Home: site.Home.Raw, HasClicks: old.hasClicks, Remarks: old.remarks, HasCaveat: old.skippedRows, URLs: old.take()}
	survey := surveyOf(result.URLs, site)
	web := newWeb(site, survey, options.Now)
	defer web.close()

	starts := make([]*answer, len(result.URLs))
	var done atomic.Int64
	inParallel(ctx, len(starts), site.options.Concurrency, func(i int) {
		if address, problem := weburl.Parse(result.URLs[i].URL); problem == weburl.None {
			starts[i] = web.follow(ctx, address)
		} else {
			starts[i] = &answer{outcome: Unverified, cause: InvalidAddress}
		}
		if options.OnProgress != nil {
			options.OnProgress(fetched.Progress{Pages: int(done.Add(1)), TotalPages: len(starts)})
		}
	})
	web.settlePlaceholders()
	web.settleSoft404s(ctx, starts)
	web.settleCopiesOfHome(ctx)

	j := &judge{site: site, survey: survey, expected: options.Map.match(result.URLs, site)}
	j.decideAll(result.URLs, starts)
	result.URLs = slices.DeleteFunc(result.URLs, func(u URL) bool { return u.Outcome == "" })
	result.Unchecked = len(starts) - len(result.URLs)
	j.remark(result, web)
	if site.options.IgnoreRobots {
		result.remarkOnIgnoredRobots(ctx, site)
	}
	return result, web.faultyPages()
}
