package pages

import (
	"context"

	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/walk"
)

// answers remembers how the site answered at the addresses that were fetched, listed or not.
type answers struct {
	// unusable has the addresses that do not exist, fail, redirect, are noindex or have another canonical.
	unusable map[request]checks.Answer
	// extra has the addresses that were fetched although they are not among the checked pages.
	extra map[request]bool
	// leadElsewhere are the checked pages that redirect, or whose canonical is another spelling of their address.
	leadElsewhere []string
	// ownOrigins are the origins under which the sitemaps list the site's own pages.
	ownOrigins map[weburl.Origin]bool
}

func newAnswers() answers {
	return answers{unusable: map[request]checks.Answer{}, extra: map[request]bool{}, ownOrigins: map[weburl.Origin]bool{}}
}

// answerOf is [checks.AnswerOf] or [checks.ImageAnswerOf].
type answerOf func(*fetched.Page) (checks.Answer, bool)

func (s *answers) note(p *fetched.Page, of answerOf, isExtra bool) {
	request := requestFor(&p.URL)
	if answer, isUnusable := of(p); isUnusable {
		s.unusable[request] = answer
	}
	if isExtra {
		s.extra[request] = true
	}
}

func (a *auditor) isFetched(address *weburl.URL) bool {
	request := requestFor(address)
	return a.answers.extra[request] || a.listed.stateOf(request) == checked
}

// mayFetch reports whether an address belongs to the site, and robots.txt lets this tool fetch it.
func (a *auditor) mayFetch(ctx context.Context, address *weburl.URL) bool {
	if a.walk.Kind == walk.LocalFolder && !a.crawler.Covers(*address) {
		return false
	}
	return (address.Origin == a.crawler.Home.Origin || a.answers.ownOrigins[address.Origin]) && !a.isClosed(ctx, address)
}

// stillToFetch returns, once each, the addresses that have not been fetched and may be.
// It also counts those that may not.
func (a *auditor) stillToFetch(ctx context.Context, addresses []string) (due []string, forbidden int) {
	seen := map[request]bool{}
	for _, text := range addresses {
		address := pageOf(text)
		request := requestFor(address)
		switch {
		case seen[request], a.isFetched(address):
		case a.mayFetch(ctx, address):
			due = append(due, address.Raw)
		default:
			forbidden++
		}
		seen[request] = true
	}
	return due, forbidden
}

func (a *auditor) probe(ctx context.Context, due []string, of answerOf) {
	total := a.progress.Pages + len(due)
	a.crawler.Probe(ctx, due, func(p *fetched.Page) {
		a.answers.note(p, of, true)
		a.progress.Pages++
		a.showProgress(total)
	})
}
