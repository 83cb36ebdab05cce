package redirects

import (
	"context"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/page"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// settlePlaceholders marks the pages that are hidden behind one "coming soon" text, error or login form.
// It comes after all fetching, because it takes several pages with the same text to tell.
func (w *web) settlePlaceholders() {
	counts := page.TextCounts{}
	for _, a := range w.answers {
		if a.notice != nil {
			counts.Add(*a.notice)
		}
	}
	for _, a := range w.answers {
		// An unlisted page may rightly ask for a password. If it says "not found", it is a soft 404.
		if a.notice != nil && counts.HidesPage(*a.notice) && (a.notice.IsPlaceholder || a.isListed) {
			a.set(Lost, Placeholder)
			a.detail = nil
		}
	}
}

// settleSoft404s marks the pages that answer 200 and say "not found". It comes after
// all fetching, since it takes several pages of a site to tell.
func (w *web) settleSoft404s(ctx context.Context, starts []*answer) {
	s := &soft404s{web: w, canTell: map[*host]bool{}, catchAll: map[*host]*answer{}}
	var way []*answer
	for _, start := range starts {
		if start == nil {
			continue
		}
		way, _ = appendWay(way[:0], start)
		if last := way[len(way)-1]; last.isPage() && s.isSoft404(ctx, last, len(way) > 1) {
			last.set(Lost, Soft404)
			last.detail = nil
		}
	}
}

// settleCopiesOfHome marks the addresses such as /?p=12 whose query the new site ignores, so that they show its home page.
func (w *web) settleCopiesOfHome(ctx context.Context) {
	var suspects []*answer
	for _, a := range w.answers {
		if a.known && !a.isListed && a.isPage() && strings.Contains(a.url, "?") {
			suspects = append(suspects, a)
		}
	}
	for _, a := range suspects {
		if address := a.address(); w.site.hasPathOfHome(address) && hasPageID(address) {
			a.showsHome = w.site.isHomeAddress(a.canonical) || a.canonical == "" && w.hasTextOfHome(ctx, a)
		}
	}
}

func (w *web) hasTextOfHome(ctx context.Context, a *answer) bool {
	home := w.follow(ctx, w.site.Home)
	return home != nil && a.text != 0 && a.text == home.text
}

// soft404s remembers what each host does with an address that it does not know.
type soft404s struct {
	web     *web
	canTell map[*host]bool
	// catchAll is the page to which a host redirects such an address. It is nil if there is none.
	catchAll map[*host]*answer
}

func (s *soft404s) isSoft404(ctx context.Context, last *answer, redirected bool) bool {
	if !last.looksMissing && (!redirected || last.isListed) {
		return false
	}
	address := last.address()
	site := s.web.site
	h := s.web.hostAt(ctx, address)
	switch {
	// Some sites answer every unknown address with their home page. The home page itself is not missing.
	case site.isHome(address):
		return false
	case last.looksMissing:
		return s.tellsApart(ctx, h)
	}
	return hasErrorPageName(address) || site.owns(address.Origin) && s.isCatchAll(ctx, h, address)
}

// hasErrorPageName is true of an address such as /404.html.
func hasErrorPageName(address weburl.URL) bool { return page.Site{}.IsErrorPage(address.Path()[1:]) }

// tellsApart reports whether the host's real pages differ from its missing one. If no
// old URL has shown that, it tries a few of the listed pages.
func (s *soft404s) tellsApart(ctx context.Context, h *host) bool {
	const samples = 3
	can, known := s.canTell[h]
	if known {
		return can
	}
	pages := s.web.site.pages
	for i := 1; i <= samples && !h.pages.CanTellSoft404() && pages.Len() > 0; i++ {
		if address, _ := weburl.Parse(pages.At(i * (pages.Len() - 1) / samples).Loc); address.Origin == h.origin {
			s.web.follow(ctx, address)
		}
	}
	s.canTell[h] = h.pages.CanTellSoft404()
	return s.canTell[h]
}

// isCatchAll reports whether the host sends a made-up address to this page too, with any query.
func (s *soft404s) isCatchAll(ctx context.Context, h *host, address weburl.URL) bool {
	last, known := s.catchAll[h]
	if !known {
		if start := s.web.follow(ctx, h.pages.MadeUpAddress()); start != nil && start.next != nil {
			way, _ := appendWay(nil, start)
			last = way[len(way)-1]
		}
		s.catchAll[h] = last
	}
	if last == nil {
		return false
	}
	catchAll := last.address()
	// A script at the root serves real pages too, so there the query decides.
	if isHomePath(address.Path()) {
		return catchAll.Key() == address.Key()
	}
	return catchAll.Origin == address.Origin && catchAll.Path() == address.Path()
}
