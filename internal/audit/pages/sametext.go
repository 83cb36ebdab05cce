package pages

import (
	"slices"

	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/page"
)

// sameText finds the listed pages that have one text, whatever their titles. The
// site then shows something else in their place, or a script fills them in.
type sameText struct {
	counts page.TextCounts
	pages  []pageWithGist
	// home is the text of the home page, or 0.
	home uint64
}

type pageWithGist struct {
	request request
	gist    page.Gist
	isHome  bool
}

// note takes a page that was found, with the faults that it has by itself.
func (s *sameText) note(p *fetched.Page, faults []checks.PageFault, isHome bool) {
	gist := p.Facts.Gist
	if isHome {
		s.home = gist.Text
	}
	// A copy of the home page has the home page's canonical too.
	if len(faults) == 0 || len(faults) == 1 && faults[0].NamesHomeAsCanonical() {
		s.pages = append(s.pages, pageWithGist{requestFor(&p.URL), gist, isHome})
		if !isHome {
			s.counts.Add(gist)
		}
	}
}

func (a *auditor) judgeSameText() {
	s := &a.sameText
	for _, p := range s.pages {
		namesHome := slices.ContainsFunc(a.faults[p.request], checks.PageFault.NamesHomeAsCanonical)
		switch {
		case !s.counts.IsRepeated(p.gist):
		case s.counts.HidesPage(p.gist):
			a.faults[p.request] = []checks.PageFault{checks.HoldingPage()}
		case p.isHome:
		// If no page at all differs from the home page, the site may be an application that runs in the browser.
		case p.gist.Text == s.home && (namesHome || len(s.counts) > 1):
			a.faults[p.request] = []checks.PageFault{checks.CopyOfHome()}
		case len(a.faults[p.request]) == 0:
			a.faults[p.request] = []checks.PageFault{checks.AllAlike()}
		}
	}
}
