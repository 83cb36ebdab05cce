package cli

import (
	"cmp"
	"context"
	"math"
	"os"

	"github.com/sitemapctl/sitemapctl/internal/compare/redirects"
	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/internal/write/source"
)

// openNewSite reads NEW's sitemap completely, or names the files that it could not read.
func (a *app) openNewSite(ctx context.Context, target string, options inventory.Options) (*redirects.Site, error) {
	update, stop := a.showProgress()
	options.OnProgress = update
	site, gaps, err := redirects.OpenSite(ctx, target, options)
	stop()
	a.nameGaps(gaps)
	return site, redirects.ExplainOpening(target, gaps, err)
}

// readOld reads OLD completely, or names the files and rows that it could not read.
func (a *app) readOld(ctx context.Context, target string, site *redirects.Site, options inventory.Options) (*redirects.Old, error) {
	update, stop := a.showProgress()
	options.OnProgress = update
	options.Fetch = site.OptionsForOld(target)
	old := new(redirects.Old)
	notes, problems, err := source.OldURLs(ctx, target, source.ListOptions{Options: options, Site: site.Home}, old, math.MaxInt)
	stop()
	if err != nil && len(problems) == 0 && a.readOldFromMap(old, target, options.URL, site) {
		return old, nil
	}
	for _, note := range notes {
		a.warn(source.Place{Source: target}.Problem(note))
	}
	for _, problem := range problems {
		a.warn(problem)
	}
	return old, err
}

// readOldFromMap takes the old column of a file that is a map, and reports whether it is one.
func (a *app) readOldFromMap(old *redirects.Old, target, oldURL string, site *redirects.Site) bool {
	if info, err := os.Stat(target); err != nil || !info.Mode().IsRegular() {
		return false
	}
	base, problem := weburl.Parse(cmp.Or(oldURL, site.Home.Raw))
	m, err := a.readMap(target, site)
	if err != nil || problem != weburl.None {
		return false
	}
	old.AddMap(m, base.WithRest(base.Dir()))
	return old.Len() > 0
}

// readMap returns nil if no file is named.
func (a *app) readMap(name string, site *redirects.Site) (*redirects.Map, error) {
	if name == "" {
		return nil, nil
	}
	from := a.stdin
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, words.Wrap(err, "redirects.map.unreadable", words.Text("file", name))
		}
		defer file.Close()
		from = file
	}
	m, err := redirects.ReadMap(from, site.Home)
	if err != nil {
		return nil, words.Wrap(err, "redirects.map.unreadable", words.Text("file", name))
	}
	return m, nil
}
