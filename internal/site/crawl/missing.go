package crawl

import (
	"context"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/page"
)

// madeUpName is fixed, so that runs agree and a server's log explains itself.
const madeUpName = "sitemapctl-no-such-page-7f3a9c1e"

// missingPage is the site's answer to a made-up path. A page that resembles it may be a soft 404.
type missingPage struct {
	asked bool
	// text is nil unless the site answered as if the page existed.
	text *page.Fingerprint
	// someDiffer says that some page other than the home page does not resemble it.
	someDiffer bool
}

// askForMissingPage makes its request once in the life of the crawler.
func (c *Crawler) askForMissingPage(ctx context.Context) {
	if c.missingPage.asked {
		return
	}
	c.missingPage.asked = true
	for _, name := range []string{madeUpName, madeUpName + "/"} {
		address := c.Home.WithRest(c.dir() + name)
		if c.isClosed(address) {
			return
		}
		answer := c.fetch(ctx, address, page.Options{Text: true})
		if answer == nil {
			return
		}
		// An application's empty shell looks the same at every address, real or not.
		if facts := answer.Facts; facts != nil && facts.HTML && (!facts.NeedsScript || facts.Text.SoundsMissing) {
			c.missingPage.text = facts.Text
		}
		if answer.Location == nil || answer.Location.Raw != address.Raw+"/" {
			return
		}
	}
}

func (c *Crawler) compareWithMissingPage(p *fetched.Page) {
	if p.Outcome == fetched.Found && p.Facts.HTML && !p.LooksMissing && p.URL.Key() != c.Home.Key() {
		c.missingPage.someDiffer = true
	}
}

// CanTellSoft404 reports whether [fetched.Page.LooksMissing] means anything on
// this site. It does not where all pages look alike and none sounds like an error.
func (c *Crawler) CanTellSoft404() bool {
	missing := c.missingPage
	return missing.text != nil && (missing.someDiffer || missing.text.SoundsMissing)
}
