package consoles

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/audit"
	"github.com/sitemapctl/sitemapctl/internal/inventory"
	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Site is our own view of a site.
type Site struct {
	// Home is where the site is, after any move to https or www.
	Home     weburl.URL
	Sitemaps []Own
}

// Own is one of the site's sitemaps, as we read it.
type Own struct {
	URL  weburl.URL
	file report.File
	// final is where the URL redirects, if that is known.
	final    weburl.URL
	topLevel bool
	// unseen says that the address is only a guess, and did not answer with a sitemap.
	unseen bool
	// modified is the newest lastmod in the file, if that is known.
	modified time.Time
}

// Survey checks a site's sitemaps now.
func Survey(ctx context.Context, target string, options audit.Options) (Site, error) {
	now := options.Now()
	modified := map[string]time.Time{}
	options.OnEntry = func(e inventory.Entry) error {
		lastMod, problem := date.ParseW3C(e.LastMod)
		if problem == date.None && lastMod.Time().Before(now) && lastMod.Time().After(modified[e.File.Source]) {
			modified[e.File.Source] = lastMod.Time()
		}
		return nil
	}
	result, err := audit.Run(ctx, target, options)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return Site{}, err
	}
	site, err := SiteOf(result.Report(words.English))
	files := map[string]inventory.File{}
	for _, file := range result.Inventory.Files {
		files[file.Name()] = file
	}
	for i := range site.Sitemaps {
		own := &site.Sitemaps[i]
		file := files[own.file.Source]
		own.final = file.Final
		own.topLevel = own.topLevel && !file.InIndex
		own.unseen = file.Guessed && !file.HoldsSitemap
		own.modified = modified[file.Source]
	}
	return site, err
}

// SiteOf takes a site from the report of its check. That has no lastmod, so [Survey] explains a disagreement better.
func SiteOf(checked *report.Report) (Site, error) {
	var target string
	if len(checked.Targets) > 0 {
		target = checked.Targets[0].Target
	}
	asked, isWeb := addressOf(target)
	if !isWeb {
		return Site{}, words.Fail("consoles.not-a-site", words.Text("target", target))
	}
	var site Site
	isSitemap := map[string]bool{}
	for _, file := range checked.Files {
		address, problem := weburl.Parse(file.URL)
		if file.Format == report.Robots || problem != weburl.None {
			continue
		}
		site.Sitemaps = append(site.Sitemaps, Own{URL: address, file: file, topLevel: !isSitemap[file.Parent]})
		isSitemap[file.Source] = true
	}
	site.Home, _ = weburl.Parse(string(settledOrigin(asked.Origin, checked.Files)) + asked.Dir())
	return site, nil
}

func addressOf(target string) (weburl.URL, bool) {
	target = strings.TrimSpace(target)
	address, problem := weburl.Parse(target)
	if problem != weburl.NoScheme {
		return address, problem == weburl.None
	}
	address, problem = weburl.Parse("https://" + target)
	return address, problem == weburl.None && weburl.IsDomain(address.Origin.Host())
}

// settledOrigin is that of the robots.txt which was read, or else of the first sitemap.
func settledOrigin(asked weburl.Origin, files []report.File) weburl.Origin {
	for _, file := range files {
		address, problem := weburl.Parse(cmp.Or(file.Parent, file.URL))
		if problem == weburl.None && weburl.SameSite(asked, address.Origin) {
			return address.Origin
		}
	}
	return asked
}

// keys are those of the addresses by which a console may know the file.
func (o *Own) keys() []string {
	if o.final.IsZero() {
		return []string{o.URL.Key()}
	}
	return []string{o.URL.Key(), o.final.Key()}
}

func (s Site) own(address string) *Own {
	key := keyOf(address)
	at := slices.IndexFunc(s.Sitemaps, func(own Own) bool { return slices.Contains(own.keys(), key) })
	if at < 0 {
		return nil
	}
	return &s.Sitemaps[at]
}

// isUnder reports whether the site is at or below a URL that a console has.
func (s Site) isUnder(prefix string) bool {
	address, problem := weburl.Parse(prefix)
	return problem == weburl.None && address.Origin == s.Home.Origin &&
		strings.HasPrefix(s.Home.CleanPath(), strings.TrimSuffix(address.CleanPath(), "/")+"/")
}

// sharesHost reports whether an address is on the site, with or without https and www.
func (s Site) sharesHost(address string) bool {
	parsed, problem := weburl.Parse(address)
	return problem == weburl.None && weburl.SameSite(parsed.Origin, s.Home.Origin)
}

// notAmong explains that the site is not among the account's verified properties.
func (s Site) notAmong(verified []string, isPresent bool) *problemError {
	at := slices.IndexFunc(verified, s.sharesHost)
	switch {
	case isPresent:
		return &problemError{cause: Unverified}
	case at >= 0:
		return &problemError{cause: OtherAddress, detail: verified[at]}
	default:
		return &problemError{cause: NoSuchSite}
	}
}

func keyOf(address string) string {
	parsed, problem := weburl.Parse(address)
	if problem != weburl.None {
		return address
	}
	return parsed.Key()
}
