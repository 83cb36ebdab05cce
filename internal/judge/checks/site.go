package checks

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Site is what is known of a site or a built folder beyond its sitemaps.
type Site struct {
	// Home is nil if the home page was not asked for.
	Home   *fetched.Home
	Extent Extent
	// OnDisk says that the site is a folder, and Inferred that its address was taken from its own files.
	OnDisk, Inferred bool
	// HasPages says that a folder has HTML files, and not only sitemaps.
	HasPages bool
	// IsPreview says that the site is meant to be closed to the engines.
	IsPreview bool
}

// Extent is how much of a site's sitemaps was read.
type Extent uint8

// The extents.
const (
	// SomeUnread means that a file that was not read may list pages.
	SomeUnread Extent = iota
	// RestDead means that the files that were not read are gone, or are no sitemaps.
	RestDead
	AllRead
)

// CheckSite adds the faults of the site as a whole to found. Call it after End.
func (r *Run) CheckSite(found *findings.Collector, site Site) {
	isUnlisted := r.checkListing(found, site)
	if site.Home == nil {
		return
	}
	if !site.IsPreview {
		r.checkHomeIndexable(found, site.Home)
	}
	// The home page's answer and canonical are not reported if site-unlisted or
	// the audit of the pages says the same.
	if !isUnlisted {
		r.checkHomeAnswer(found, site)
	}
	if !isUnlisted && !r.auditsPages {
		r.checkHomeCanonical(found, site.Home)
	}
}

// checkListing reports whether the sitemaps list only pages that are not the site's own.
func (r *Run) checkListing(found *findings.Collector, site Site) bool {
	var all listing
	for _, c := range r.files {
		all.merge(&c.listing)
	}
	o, listed := r.judgeListing(&all, site)
	switch {
	case o == nil:
		return false
	case site.Extent == AllRead:
	case o.Cause != "other-site" && o.Cause != "dev-host":
		return false
	default:
		// Not every file was read, so site-unlisted does not apply. But an old sitemap that
		// is gone must not hide that all the others list another host.
		o = &findings.Occurrence{Rule: catalogue.URLOtherHost, Cause: "whole-site", Level: report.Warning, Value: o.Value}
		if site.Extent == RestDead {
			o.Level = report.Error
			found.Ledger.LoseSite(o.Rule, catalogue.AllEngines)
		}
	}
	found.Add(o).With(words.Text("listed", string(listed)), words.Text("own", string(r.home.Origin)), words.Text("home", r.home.Raw))
	return true
}

// judgeListing gives the fault, or nil, and the origin at which the pages are listed.
func (r *Run) judgeListing(all *listing, site Site) (o *findings.Occurrence, listed weburl.Origin) {
	first, _ := weburl.Parse(all.first)
	o, listed = &findings.Occurrence{Rule: catalogue.SiteUnlisted, Value: all.first}, first.Origin
	switch {
	case all.first == "":
		return nil, ""
	case site.Inferred && !all.onPublicHost:
		o.Cause, o.Wording = "dev-host", "dev-build"
	// A development host in a folder's robots.txt does not say which site the folder is.
	case all.underHome, site.Inferred && weburl.IsDevHost(r.home.Origin.Host()):
		return nil, ""
	case len(all.variants) > 0:
		if slices.ContainsFunc(all.variants, func(origin weburl.Origin) bool { return r.homeLeadsTo(site.Home, origin) }) {
			return nil, ""
		}
		listed = all.variants[0]
		o.Cause, o.Level = "www", report.Warning
		if listed.HostPort() == r.home.Origin.HostPort() || r.isDowngrade(listed) {
			o.Cause = catalogue.Cause(listed.Scheme())
		}
	case all.onOwnOrigin:
		if r.homeLeavesItsPath(site.Home) {
			return nil, ""
		}
		o.Cause = "path"
	case !all.onPublicHost:
		o.Cause = "dev-host"
	case weburl.IsDevHost(r.home.Origin.Host()):
		o.Cause = "preview"
	default:
		o.Cause = "other-site"
	}
	return o, listed
}

func (r *Run) isDowngrade(to weburl.Origin) bool {
	return r.home.Origin.Scheme() == "https" && to.Scheme() == "http"
}

// homeLeadsTo reports whether the home page says that the site is at origin, by a redirect or its canonical.
func (r *Run) homeLeadsTo(home *fetched.Home, origin weburl.Origin) bool {
	if home == nil || r.isDowngrade(origin) {
		return false
	}
	isThere := func(address weburl.URL) bool { return address.Origin == origin }
	return isThere(home.URL) || home.Location != nil && isThere(*home.Location) ||
		home.Facts != nil && slices.ContainsFunc(home.Facts.Canonicals, isThere)
}

// homeLeavesItsPath reports whether the target's address, such as /en/,
// redirects to another path of the same host.
func (r *Run) homeLeavesItsPath(home *fetched.Home) bool {
	return home != nil && home.Outcome == fetched.Found && weburl.CommonDir(r.home.Dir(), home.URL.CleanPath()) != r.home.Dir()
}
