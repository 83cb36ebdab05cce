package consoles

import (
	"context"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/report"
)

const googleAPI = "https://searchconsole.googleapis.com/webmasters/v3"

type google struct {
	*session
	api *endpoint
	// properties all cover the site. A sitemap may have been submitted in any of them.
	properties []googleProperty
}

type googleProperty struct {
	SiteURL         string
	PermissionLevel string
}

// hasLevel accepts the spelling of real replies, siteOwner, and that of the discovery document, SITE_OWNER.
func (p googleProperty) hasLevel(level string) bool {
	return strings.EqualFold(strings.ReplaceAll(p.PermissionLevel, "_", ""), level)
}

func (p googleProperty) covers(site Site) bool {
	domain, isDomain := strings.CutPrefix(p.SiteURL, "sc-domain:")
	if !isDomain {
		return site.isUnder(p.SiteURL)
	}
	root, problem := weburl.Parse("https://" + domain)
	return problem == weburl.None && strings.HasSuffix("."+site.Home.Origin.Host(), "."+root.Origin.Host())
}

func (p googleProperty) sitemaps() string { return "/sites/" + segment(p.SiteURL) + "/sitemaps" }

func (g *google) find(ctx context.Context, site Site) (string, error) {
	token, err := g.signIn(ctx)
	if err != nil {
		return "", err
	}
	g.api = g.connect(googleAPI, "Bearer "+token, explainGoogle)
	var reply struct{ SiteEntry []googleProperty }
	if err := g.api.get(ctx, "/sites", nil, &reply); err != nil {
		return "", err
	}
	var verified, names []string
	isPresent := false
	for _, property := range reply.SiteEntry {
		isPresent = isPresent || property.covers(site)
		if property.hasLevel("siteUnverifiedUser") {
			continue
		}
		verified = append(verified, property.SiteURL)
		if property.covers(site) {
			g.properties = append(g.properties, property)
			names = append(names, property.SiteURL)
		}
	}
	if len(names) == 0 {
		return "", site.notAmong(verified, isPresent)
	}
	return strings.Join(names, ", "), nil
}

type googleSitemap struct {
	Path            string
	IsSitemapsIndex bool
	IsPending       bool
	LastDownloaded  time.Time
	// Google writes its counts as strings.
	Errors, Warnings json.Number
	Contents         []struct {
		Type      string
		Submitted json.Number
	}
}

func (g *google) list(ctx context.Context, site Site) ([]listed, error) {
	var all []listed
	for _, property := range g.properties {
		var reply struct{ Sitemap []googleSitemap }
		if err := g.api.get(ctx, property.sitemaps(), nil, &reply); err != nil {
			return nil, err
		}
		for _, sitemap := range reply.Sitemap {
			own := site.own(sitemap.Path)
			// A domain property has the sitemaps of its other subdomains too.
			if own == nil && !site.sharesHost(sitemap.Path) {
				continue
			}
			all = append(all, sitemap.listed())
			if !sitemap.IsSitemapsIndex && (own == nil || own.file.Format != report.Index) {
				continue
			}
			var children struct{ Sitemap []googleSitemap }
			if err := g.api.get(ctx, property.sitemaps(), url.Values{"sitemapIndex": {sitemap.Path}}, &children); err != nil {
				return nil, err
			}
			for _, child := range children.Sitemap {
				all = append(all, child.listed())
			}
		}
	}
	return all, nil
}

func (s googleSitemap) listed() listed {
	record := listed{url: s.Path, lastRead: s.LastDownloaded, errors: countOf(s.Errors), warnings: countOf(s.Warnings)}
	// Google may have downloaded a file and not yet processed it. Its count of URLs is then unknown, not 0.
	if s.IsPending && len(s.Contents) == 0 && record.errors == 0 {
		record.lastRead = time.Time{}
	}
	for _, content := range s.Contents {
		// Images and videos are counted beside their pages.
		if strings.EqualFold(content.Type, "web") {
			record.urls = countOf(content.Submitted)
			break
		}
		record.urls = max(record.urls, countOf(content.Submitted))
	}
	return record
}

func countOf(number json.Number) int {
	count, _ := number.Int64() // A count that is left out is 0.
	return int(count)
}

// submit uses the first property in which the account may write. If there is
// none, it still asks, and Google's refusal is reported.
func (g *google) submit(ctx context.Context, sitemap weburl.URL) error {
	at := slices.IndexFunc(g.properties, func(p googleProperty) bool { return !p.hasLevel("siteRestrictedUser") })
	return g.api.put(ctx, g.properties[max(at, 0)].sitemaps()+"/"+segment(sitemap.String()))
}

func explainGoogle(status int, body []byte) *problemError {
	var reply struct{ Error struct{ Message string } }
	_ = json.Unmarshal(body, &reply) // The status says enough if the body is something else.
	problem := problemOfStatus(status, "", reply.Error.Message)
	// Google answers 403 to these too, and names the reason in one of two lists.
	mentions := func(reason string) bool { return strings.Contains(string(body), `"`+reason+`"`) }
	switch {
	case mentions("accessNotConfigured") || mentions("SERVICE_DISABLED"):
		problem.cause = APIDisabled
	case mentions("quotaExceeded") || mentions("rateLimitExceeded") || mentions("userRateLimitExceeded"):
		problem.cause = Throttled
	}
	return problem
}
