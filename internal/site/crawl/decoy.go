package crawl

import (
	"context"

	"github.com/sitemapctl/sitemapctl/internal/read/page"
)

// decoyName is fixed, so that runs agree and a server's log explains itself.
const decoyName = "sitemapctl-no-such-page-7f3a9c1e"

// decoy is the site's answer to a made-up path, by which soft 404s are guessed.
type decoy struct {
	asked bool
	// text is nil unless the site answered as if the page existed.
	text *page.Fingerprint
	// unlike says that some page other than the home page differs from it.
	unlike bool
	home   string
}

func (d *decoy) learn(ctx context.Context, c *Crawler) {
	if d.asked {
		return
	}
	d.asked, d.home = true, c.Home.Key()
	for _, name := range []string{decoyName, decoyName + "/"} {
		address := c.Home.WithRest(c.dir() + name)
		if c.closed(address) {
			return
		}
		answer := c.fetch(ctx, address, page.Options{Text: true})
		if answer == nil {
			return
		}
		// An application's empty shell looks the same at every address, real or not.
		if facts := answer.Facts; facts != nil && facts.HTML && (!facts.NeedsScript || facts.Text.SoundsMissing) {
			d.text = facts.Text
		}
		if answer.Location.Raw != address.Raw+"/" {
			return
		}
	}
}

func (d *decoy) tally(p *Page) {
	d.unlike = d.unlike || p.Outcome == Found && p.Facts.HTML && !p.LooksMissing && p.URL.Key() != d.home
}

// SpotsMissing reports whether [Page.LooksMissing] means anything on this site.
// It does not where all pages look alike and none sounds like an error.
func (c *Crawler) SpotsMissing() bool {
	return c.decoy.text != nil && (c.decoy.unlike || c.decoy.text.SoundsMissing)
}
