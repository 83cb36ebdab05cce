package pages

import (
	"sync/atomic"

	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
)

// sameText finds a site whose listed pages all show one text, even if a missing page gets a 404. On any
// other site two pages soon differ, and the text of the later pages need not be read.
type sameText struct {
	differ        atomic.Bool
	digest        uint64
	soundsMissing bool
	pages         []request
}

// note records a page that has no other fault.
func (s *sameText) note(p *fetched.Page) {
	switch {
	case s.differ.Load():
	case p.TextDigest == 0, len(s.pages) > 0 && p.TextDigest != s.digest:
		s.differ.Store(true)
		s.pages = nil
	default:
		s.digest, s.soundsMissing = p.TextDigest, p.SoundsMissing
		s.pages = append(s.pages, requestFor(&p.URL))
	}
}

func (a *auditor) judgeSameText() {
	if len(a.sameText.pages) < leastPages {
		return
	}
	fault := checks.AllAlike()
	if a.sameText.soundsMissing {
		fault = checks.HoldingPage()
	}
	for _, page := range a.sameText.pages {
		a.faults[page] = []checks.PageFault{fault}
	}
}
