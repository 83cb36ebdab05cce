package fetched

import (
	"net/http"

	"github.com/sitemapctl/sitemapctl/internal/read/page"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// Outcome is what became of a request for a page.
type Outcome uint8

// The outcomes.
const (
	Found     Outcome = iota
	Redirects         // a 3xx, or an instant refresh
	Missing           // a 4xx that is no refusal, or no such file
	Refused           // 401, 403, 407, a lasting 429 or a bot challenge, which say nothing of the page
	Failed            // 5xx, 408, no answer, or a Breakage
)

// Page is what came of asking for a page.
type Page struct {
	URL     weburl.URL
	Outcome Outcome
	// Status is 0 if there was no reply.
	Status  int
	Failure *Failure
	// Breakage is why a page Failed although its status says that it was found.
	Breakage page.Breakage
	// Location is where the page redirects. It is nil if that is no valid address.
	Location *weburl.URL
	// Facts is set if the page was Found.
	Facts *page.Facts
	// LooksMissing says that the page resembles the site's answer to a made-up
	// path. That means nothing on a site where all pages look alike.
	LooksMissing bool
	// SetsCookie and VariesByLanguage are what the headers of a redirect say.
	SetsCookie, VariesByLanguage bool
	// IsFallback says that a folder has no file for the page, and gave its fallback page.
	IsFallback bool

	// The fields below are set only when links are followed.

	// Referrer is a page that links here. It is empty for the home page.
	Referrer string
	// Exclusion says why a page that was Found does not belong in a sitemap.
	Exclusion page.Exclusion
}

// Explanation says why a page is Missing, Refused or Failed, as a clause.
func (p *Page) Explanation() words.Message {
	if p.Failure != nil {
		return p.Failure.Message()
	}
	if p.Breakage != page.NotBroken {
		return words.New("crawl.broken." + string(p.Breakage))
	}
	return words.New("crawl.status", words.Text("status", StatusText(p.Status)))
}

// Home is the page at which a site's address ends, after its redirects within the site.
type Home struct {
	Page
	// Header and Markup are as they were served. They are nil if there was no reply.
	Header http.Header
	Markup []byte
	// IsLoop says that the redirects go round in a circle, or are too many.
	IsLoop bool
}
