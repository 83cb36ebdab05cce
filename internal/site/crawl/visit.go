package crawl

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/read/page"
	"github.com/sitemapctl/sitemapctl/internal/read/robots"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// pageTime ends a page that drips. It counts from the page's headers, and a longer timeout replaces it.
const pageTime = 30 * time.Second

// Outcome is what became of a request for a page.
type Outcome uint8

// The outcomes.
const (
	Found     Outcome = iota
	Redirects         // a 3xx, or an instant refresh
	Missing           // a 4xx that is no refusal, or no such file
	Refused           // 401, 403, a lasting 429 or a bot challenge, which say nothing of the page
	Failed            // 5xx, or no answer
)

// Page is the result of a visit.
type Page struct {
	URL     weburl.URL
	Outcome Outcome
	// Status is 0 if there was no reply.
	Status  int
	Failure *fetch.Failure
	// Location is where the page redirects. Its Origin is empty if that is no valid address.
	Location weburl.URL
	// Facts is set if the page was Found.
	Facts *page.Facts
	// LooksMissing says that the page resembles the site's answer to a made-up
	// path. It counts only if, in the end, [Crawler.SpotsMissing].
	LooksMissing bool
	// Referrer is a page that links here, if a crawl came by a link.
	Referrer string

	leads []weburl.URL
}

// Indexable reports whether this is an HTML page that every engine may index at this address.
func (p *Page) Indexable() bool {
	if p.Outcome != Found || p.Status != http.StatusOK || !p.Facts.HTML || p.Facts.Empty {
		return false
	}
	_, elsewhere := p.Facts.CanonicalOtherThan(p.URL)
	return !elsewhere && !p.NoIndex()
}

// NoIndex reports whether the page was Found and keeps some engine out.
func (p *Page) NoIndex() bool {
	return p.Facts != nil && p.Facts.NoIndex&^(1<<robots.Self) != 0
}

// Trouble says why a page is Missing, Refused or Failed, as a clause.
func (p *Page) Trouble() words.Message {
	if p.Failure != nil {
		return p.Failure.Message()
	}
	status := strings.TrimSpace(strconv.Itoa(p.Status) + " " + http.StatusText(p.Status))
	return words.New("crawl.status", words.Text("status", status))
}

// hides reports whether the page may have links that were not seen.
func (p *Page) hides() bool {
	return p.Outcome == Found && p.Facts.TooManyLinks || p.Outcome == Failed || p.Outcome == Refused && p.Status != http.StatusUnauthorized
}

func (p *Page) isRebuff() bool {
	return p.Status == http.StatusTooManyRequests || p.Status == http.StatusServiceUnavailable ||
		p.Outcome == Failed && p.Status == 0
}

// visit returns nil if ctx ended first.
func (c *Crawler) visit(ctx context.Context, address weburl.URL, withLinks bool) *Page {
	p := c.fetch(ctx, address, page.Options{Links: withLinks, Text: c.decoy.text != nil, Modified: c.Dates, Now: c.Now})
	if p != nil && p.Outcome == Found {
		p.LooksMissing = address.Key() != c.Home.Key() && p.Facts.Text.Resembles(c.decoy.text)
		p.Facts.Text = nil
	}
	return p
}

func (c *Crawler) fetch(ctx context.Context, address weburl.URL, options page.Options) *Page {
	request, cancel := context.WithCancel(ctx)
	defer cancel()
	p, patience := &Page{URL: address}, max(pageTime, c.Options.Timeout)
	response, err := c.Site.Get(request, address, fetch.Page)
	if err == nil {
		deadline := time.AfterFunc(patience, cancel)
		err = p.read(response, options)
		deadline.Stop()
		_ = response.Body.Close()
	}
	if err == nil {
		return p
	}
	if ctx.Err() != nil {
		return nil
	}
	failure, ok := errors.AsType[*fetch.Failure](err)
	if !ok {
		failure = &fetch.Failure{Problem: fetch.TooSlow, Cause: "page", URL: address.String(), Detail: patience.String()}
	}
	p.Failure = failure
	switch {
	case failure.Problem == fetch.NotOnDisk && failure.Cause != "unreadable":
		p.Outcome = Missing
	case failure.Problem == fetch.NotOnDisk, failure.Problem == fetch.AddressRefused:
		p.Outcome = Refused
	default:
		p.Outcome = Failed
	}
	return p
}

func (p *Page) read(response *fetch.Response, options page.Options) error {
	p.Status, p.Location = response.Status, response.Location
	p.Outcome = outcomeOf(response)
	if p.Outcome != Found {
		return nil
	}
	facts, err := page.Read(response.URL, response.Header, response.Body, options)
	if err != nil {
		return err
	}
	if facts.Refresh.Origin != "" {
		p.Outcome, p.Location = Redirects, facts.Refresh
	} else {
		p.Facts = facts
	}
	return nil
}

func outcomeOf(response *fetch.Response) Outcome {
	// Cloudflare and AWS mark their challenges, which come with 202, 405 or 503 as well.
	challenged := response.Header.Get("Cf-Mitigated") != "" || response.Header.Get("X-Amzn-Waf-Action") != ""
	switch status := response.Status; {
	case challenged, status == http.StatusUnauthorized, status == http.StatusForbidden, status == http.StatusTooManyRequests:
		return Refused
	case status >= http.StatusInternalServerError, status < http.StatusOK:
		return Failed
	case status >= http.StatusBadRequest:
		return Missing
	case status >= http.StatusMultipleChoices:
		return Redirects
	default:
		return Found
	}
}
