package pages

import (
	"context"

	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// maxChainsFollowed is how many redirects are followed to an address that is fetched for no other reason.
// One rule of the server is behind many redirects, so a loop shows in a part of them.
const maxChainsFollowed = 200

// follow follows the known redirects from an address. It returns the last address or, if they never end, the loop.
func (s *answers) follow(start *weburl.URL) (*weburl.URL, *checks.Loop) {
	var loop checks.Loop
	last := start
	_, end := fetched.FollowChain(nil, requestFor(start), fetch.MaxRedirects, func(r request) (request, bool) {
		answer := s.unsound[r]
		if answer.Location == nil {
			return r, false
		}
		loop.SetsCookie = loop.SetsCookie || answer.SetsCookie
		last = answer.Location
		return requestFor(last), true
	})
	switch end {
	case fetched.ChainEnds:
		return last, nil
	case fetched.ChainLoops:
		loop.BackTo = last.Raw
	case fetched.ChainTooLong:
	}
	return nil, &loop
}

// followRedirects fetches on from the addresses, within the site, until their redirects end.
// It returns how many ends it left out, past [maxChainsFollowed].
func (a *auditor) followRedirects(ctx context.Context, starts []string, of answerOf) (leftOut int) {
	for range fetch.MaxRedirects {
		var ends []string
		for _, start := range starts {
			if end, _ := a.answers.follow(pageOf(start)); end != nil {
				ends = append(ends, end.Raw)
			}
		}
		all, _ := a.stillToFetch(ctx, ends)
		if len(all) == 0 {
			break
		}
		starts = spread(all, maxChainsFollowed)
		leftOut += len(all) - len(starts)
		a.probe(ctx, starts, of)
	}
	return leftOut
}

// findLoops replaces the fault of each page whose redirects never end.
func (a *auditor) findLoops(ctx context.Context) {
	if leftOut := a.followRedirects(ctx, a.answers.redirected, checks.AnswerOf); leftOut > 0 {
		a.remark("pages.redirects-left", words.Count(leftOut))
	}
	for _, listed := range a.answers.redirected {
		page := pageOf(listed)
		if _, loop := a.answers.follow(page); loop != nil {
			a.faults[requestFor(page)] = []checks.PageFault{loop.Fault()}
		}
	}
}
