package crawl

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/page"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
)

// visit is a page on its way from the goroutine that fetched it to the caller.
type visit struct {
	fetched.Page
	// file is the page's path within the folder, if the site is one.
	file string
	// newLinks are the links of the page that the crawl had not met when it was fetched.
	newLinks []weburl.URL
}

// mayHideLinks reports whether the page may have links that were not seen.
func mayHideLinks(p *fetched.Page) bool {
	return p.Outcome == fetched.Found && p.Facts.TooManyLinks || p.Outcome == fetched.Failed ||
		p.Outcome == fetched.Refused && p.Status != http.StatusUnauthorized
}

// isUnserved reports whether the server was too busy to answer, or did not answer at all.
func isUnserved(p *fetched.Page) bool {
	return fetched.IsBusy(p.Status) || p.Outcome == fetched.Failed && p.Status == 0 || p.Failure != nil && p.Failure.IsOfProxy()
}

// visit returns nil if ctx ended first.
func (c *Crawler) visit(ctx context.Context, address weburl.URL, withLinks bool) *visit {
	missing := c.missingPage.text
	v := c.fetch(ctx, address, page.Options{Links: withLinks, Text: missing != nil, Modified: c.Dates, Content: c.Content,
		Brief: c.isBrief && address.Query() == "" && address.Path() != c.Home.Path(), Now: c.Now})
	if v != nil && v.Outcome == fetched.Found {
		v.LooksMissing = address.Key() != c.Home.Key() && v.Facts.Text.Resembles(missing)
		v.Facts.Text = nil
	}
	return v
}

// exclusionOf says why a page that was found does not belong in a sitemap.
func (c *Crawler) exclusionOf(ctx context.Context, v *visit) page.Exclusion {
	if v.Status != http.StatusOK || v.IsFallback {
		return page.NotAPage
	}
	site := page.Site{Robots: c.Robots, OnDisk: v.file != "", Has: func(name string) bool { return c.hasPage(ctx, name) }}
	name := cmp.Or(v.file, weburl.Unescape(strings.TrimPrefix(v.URL.CleanPath(), c.dir())))
	if v.file == "" && v.URL.Query() != "" {
		name += "?" + v.URL.Query()
	}
	return site.ExclusionOf(name, v.URL, v.Facts)
}

func (c *Crawler) hasPage(ctx context.Context, name string) bool {
	address := c.Home.WithRest(c.dir() + name)
	if c.isClosed(address) {
		return false
	}
	v := c.visit(ctx, address, false)
	return v != nil && v.Outcome == fetched.Found && !v.LooksMissing && !v.IsFallback
}

func (c *Crawler) fetch(ctx context.Context, address weburl.URL, options page.Options) *visit {
	v := &visit{Page: fetched.Page{URL: address}}
	response, err := c.Site.Get(ctx, address, fetch.Page)
	if err == nil {
		defer func() { _ = response.Body.Close() }()
		err = v.read(response, options)
	}
	if err == nil {
		return v
	}
	if ctx.Err() != nil {
		return nil
	}
	failure, ok := errors.AsType[*fetched.Failure](err)
	if !ok { // Only the reading of a file on disk gives a plain error.
		failure = &fetched.Failure{Problem: fetched.NotOnDisk, Cause: "unreadable", URL: address.String(), Detail: v.file}
	}
	v.Failure = failure
	switch {
	case failure.Problem == fetched.NotOnDisk && failure.Cause != "unreadable":
		v.Outcome = fetched.Missing
	case failure.Problem == fetched.NotOnDisk, failure.Problem == fetched.AddressRefused, failure.IsOfProxy():
		v.Outcome = fetched.Refused
	default:
		v.Outcome = fetched.Failed
	}
	return v
}

func (v *visit) read(response *fetch.Response, options page.Options) error {
	v.Status, v.Location, v.file = response.Status, response.Location, response.Name
	v.Outcome, v.IsFallback = outcomeOf(response), response.IsFallback
	if v.Outcome == fetched.Redirects {
		v.SetsCookie = response.SetsCookie()
		v.VariesByLanguage = strings.Contains(strings.ToLower(strings.Join(response.Header.Values("Vary"), ",")), "accept-language")
	}
	if v.Outcome != fetched.Found {
		return nil
	}
	facts, err := page.Read(response.URL, response.Header, response.Body, options)
	if err != nil {
		return err
	}
	switch {
	case facts.Refresh != nil:
		v.Outcome, v.Location = fetched.Redirects, facts.Refresh
	case facts.Breakage != page.NotBroken:
		v.Outcome, v.Breakage = fetched.Failed, facts.Breakage
	default:
		v.Facts = facts
	}
	return nil
}

func outcomeOf(response *fetch.Response) fetched.Outcome {
	// Cloudflare and AWS mark their challenges, which come with 202, 405 or 503 as well.
	challenged := response.Header.Get("Cf-Mitigated") != "" || response.Header.Get("X-Amzn-Waf-Action") != ""
	switch status := response.Status; {
	case challenged, status == http.StatusUnauthorized, fetched.IsRefusal(status):
		return fetched.Refused
	case status >= http.StatusInternalServerError, status < http.StatusOK, status == http.StatusRequestTimeout:
		return fetched.Failed
	case status >= http.StatusBadRequest:
		return fetched.Missing
	case status >= http.StatusMultipleChoices:
		return fetched.Redirects
	default:
		return fetched.Found
	}
}
