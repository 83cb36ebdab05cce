package redirects

import (
	"context"
	"maps"
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/site/walk"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// Site is the new site, whose sitemap has been read whole.
type Site struct {
	// Home ends in a slash, and has no password.
	Home weburl.URL

	pages *inventory.URLSet
	// origins are those of Home and of the listed pages.
	origins map[weburl.Origin]bool
	// listsOnlyOthers says that the site's sitemap has only pages of other hosts, as after a build for the preview.
	listsOnlyOthers bool
	options         fetch.Options
	// client is the only one that sends the user's headers.
	client fetch.Site
	// robots is the robots.txt of Home, if it is known already.
	robots *fetched.Robots
}

// OpenSite reads the sitemap of the new site. The target is the site, the URL of its sitemap, or a
// copy of that on disk. If there are gaps there is no site. Close the site after use.
func OpenSite(ctx context.Context, target string, options inventory.Options) (*Site, []inventory.Gap, error) {
	w, err := inventory.Start(ctx, target, options)
	if err != nil {
		return nil, nil, err
	}
	site, gaps, err := readSite(ctx, w, target, options)
	if site == nil || w.IsLocal() {
		w.Close()
	}
	return site, gaps, err
}

// ExplainOpening turns the gaps or the error of [OpenSite] into an error for people. It is nil if the site was opened.
func ExplainOpening(name string, gaps []inventory.Gap, err error) error {
	switch {
	case err != nil:
		return words.Wrap(err, "redirects.new-unreadable")
	case len(gaps) == 0:
		return nil
	case gaps[0].Reason == fetched.NoSitemap:
		return words.Fail("redirects.new-has-no-sitemap", words.Text("target", name))
	}
	return words.Fail("redirects.new-not-whole", words.Text("target", name))
}

func readSite(ctx context.Context, w *walk.Walk, target string, options inventory.Options) (*Site, []inventory.Gap, error) {
	named := words.Text("target", weburl.Redact(target))
	if w.Kind == walk.LocalFolder {
		return nil, nil, words.Fail("redirects.new-is-folder", named)
	}
	s := &Site{Home: w.Home, origins: map[weburl.Origin]bool{}, options: options.Fetch, client: w.Site}
	var pages inventory.URLSetBuilder
	var parser weburl.Parser
	options.OnEntry = func(e inventory.Entry) error {
		var address weburl.URL
		if parser.Parse(e.Loc, &address) == weburl.None {
			pages.Add(address.WithoutFragment().Raw, "")
			s.origins[address.Origin] = true
			if s.Home.IsZero() {
				s.Home = address.WithRest("/")
			}
		}
		return nil
	}
	inv, err := inventory.Take(ctx, w, options, nil)
	switch {
	case ctx.Err() != nil:
		return nil, nil, ctx.Err()
	case err != nil:
		return nil, nil, err
	case !inv.Complete():
		return nil, inv.Gaps, nil
	case s.Home.IsZero():
		return nil, nil, words.Fail("redirects.new-is-empty", named)
	}
	s.pages = pages.Build()
	isHomeOrigin := func(origin weburl.Origin) bool { return weburl.SameSite(origin, s.Home.Origin) }
	s.listsOnlyOthers = w.Kind == walk.WebSite && s.pages.Len() > 0 && !slices.ContainsFunc(slices.Collect(maps.Keys(s.origins)), isHomeOrigin)
	s.origins[s.Home.Origin] = true
	if w.IsLocal() {
		s.client = fetch.NewClient(s.Home, options.Fetch)
	} else {
		s.robots = inv.Robots
	}
	return s, nil, nil
}

// Close drops the site's connections.
func (s *Site) Close() { _ = s.client.Close() }

func (s *Site) lists(address string) bool { return s.pages.Find(address) != inventory.Absent }

// positionOf finds a page with or without the parameters of a campaign.
func (s *Site) positionOf(loc string) int {
	if position := s.pages.Find(loc); position != inventory.Absent {
		return position
	}
	address, _ := weburl.Parse(loc)
	return s.pages.Find(address.WithoutTracking().Raw)
}

// owns reports whether an origin is the site's, in any form with or without https and "www.".
func (s *Site) owns(origin weburl.Origin) bool {
	return s.origins[origin] || weburl.SameSite(origin, s.Home.Origin)
}

// OptionsForOld are the options with which to read the old target. The user's headers are
// for the new site, so they stay only if the old target is an address there.
func (s *Site) OptionsForOld(target string) fetch.Options {
	options := s.options
	address, problem := weburl.Parse(target)
	if problem == weburl.NoScheme {
		address, _ = weburl.Parse("https://" + target)
	}
	if address.Origin != s.Home.Origin {
		options.Header = nil
	}
	return options
}
