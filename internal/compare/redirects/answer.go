package redirects

import (
	"context"
	"net/http"
	"sync"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/page"
	"github.com/sitemapctl/sitemapctl/internal/read/robots"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// answer is how one address answers. It is the same for all the old URLs that lead to that address.
type answer struct {
	url string
	// once fills in the rest. known is false if an interruption came first.
	once  sync.Once
	known bool

	status int16
	// isListed says that the address answers with a page, and is in the new sitemap.
	isListed bool
	// next is where the address leads, or nil. refresh says that it does so without a redirect.
	next    *answer
	refresh bool
	// outcome is set if the address is a fault for every URL that ends at it.
	outcome Outcome
	cause   Cause
	detail  *words.Message
	// canonical is the other address that the page names as canonical, if any.
	canonical string
	// looksMissing says that the page resembles its site's answer to a made-up path.
	looksMissing bool
	// showsHome says that the address has a query that names a page, but that the site shows its home page.
	showsHome bool
	// text is the page's [page.Gist.Text].
	text uint64
	// notice is set if the page has only a short text that sounds like a placeholder, an error or a login form.
	notice *page.Gist
	// hidden is the rule of robots.txt that keeps some engine from seeing where the address leads, or nil.
	hidden *words.Message
}

func (a *answer) isPage() bool {
	return a.next == nil && (a.outcome == "" || a.outcome == NotIndexable)
}

func (a *answer) address() weburl.URL {
	address, _ := weburl.Parse(a.url)
	return address
}

func (a *answer) set(outcome Outcome, cause Cause) { a.outcome, a.cause = outcome, cause }

func (a *answer) explain(m words.Message) { a.detail = &m }

// ask fills in an answer.
func (w *web) ask(ctx context.Context, a *answer) {
	address := a.address()
	h := w.hostAt(ctx, address)
	if ctx.Err() != nil {
		return
	}
	line, closed := h.robots.Rules.For(robots.Self).Blocks(address.RequestURI())
	switch {
	case closed:
		a.hidden = blockingRule(h.robots.Rules, address)
		if a.hidden != nil {
			a.set(Unverified, ClosedToAll)
			a.detail = a.hidden
		} else {
			a.set(Unverified, ClosedToUs)
			a.explain(robotsLine(h.origin, line, "sitemapctl"))
		}
	case h.gaveUp():
		a.set(Unverified, GaveUp)
	default:
		p := h.pages.Get(ctx, address)
		if p == nil {
			return
		}
		h.learnFrom(p)
		w.read(a, h, p)
	}
	a.known = true
}

func (w *web) read(a *answer, h *host, p *fetched.Page) {
	a.status = int16(p.Status)
	a.isListed = p.Outcome == fetched.Found && w.site.lists(a.url)
	switch {
	case p.Failure != nil:
		a.readFailure(p.Failure)
	case p.Outcome == fetched.Refused:
		a.set(Unverified, Refused)
	case p.Outcome == fetched.Failed:
		a.set(Failed, ServerError)
		if p.Breakage != page.NotBroken {
			a.explain(p.Explanation())
		}
	case p.Status == http.StatusGone:
		a.set(Gone, "")
	case p.Outcome == fetched.Missing:
		a.set(Lost, TargetMissing)
	case p.Outcome == fetched.Redirects:
		w.leadOn(a, h, p, p.Location)
	// A listed page that refreshes after a delay, for example to end a session, still counts as a page.
	case p.Facts.LateRefresh != nil && !a.isListed:
		w.leadOn(a, h, p, p.Facts.LateRefresh)
	default:
		a.readPage(h, p)
	}
}

func (a *answer) readFailure(failure *fetched.Failure) {
	switch {
	case failure.Problem == fetched.AddressRefused:
		a.set(Failed, PrivateHop)
	case failure.IsOfProxy():
		a.set(Unverified, Refused)
	default:
		a.set(Failed, NoAnswer)
	}
	a.explain(failure.Message())
}

// leadOn records the address to which a redirect or a refresh leads.
func (w *web) leadOn(a *answer, h *host, p *fetched.Page, to *weburl.URL) {
	switch {
	case to == nil:
		a.set(Failed, BadLocation)
	case w.leadsInwards(p.URL.Origin, to.Origin):
		refused := &answer{url: to.String()}
		refused.once.Do(func() {
			refused.set(Failed, PrivateHop)
			refused.known = true
		})
		a.next = refused
	default:
		a.next = w.answerAt(*to)
	}
	a.refresh = p.Status < http.StatusMultipleChoices
	a.hidden = blockingRule(h.robots.Rules, p.URL)
}

func (a *answer) readPage(h *host, p *fetched.Page) {
	a.looksMissing, a.text = p.LooksMissing, p.Facts.Gist.Text
	if p.Facts.Gist.SoundsUnavailable {
		a.notice = new(p.Facts.Gist)
	}
	if canonical, differs := p.Facts.CanonicalOtherThan(p.URL); differs {
		a.canonical = canonical.String()
	}
	closed := blockingRule(h.robots.Rules, p.URL)
	switch {
	case p.Facts.Empty, p.Status == http.StatusNoContent:
		a.set(Lost, Soft404)
	case p.Facts.Gist.IsListing:
		a.set(Lost, Placeholder)
	case p.Facts.NoIndex != 0:
		a.set(NotIndexable, NoIndex)
		a.explain(words.New("redirects.detail.quoted", words.Text("text", p.Facts.NoIndexBy)))
	case closed != nil:
		a.set(NotIndexable, ClosedToEngine)
		a.detail = closed
	}
}
