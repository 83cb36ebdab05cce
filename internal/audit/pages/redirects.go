package pages

import (
	"context"

	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// maxChainsFollowed is how many targets of redirects are fetched only to see whether they redirect again.
// One rule of the server causes many redirects, so a sample of them shows a loop.
const maxChainsFollowed = 200

// follow follows the known redirects from an address. It returns the last address or, if they never end, the loop.
func (s *answers) follow(start *weburl.URL) (*weburl.URL, *checks.Loop) {
	var loop checks.Loop
	last := start
	_, end := fetched.FollowChain(nil, requestFor(start), fetch.MaxRedirects, func(r request) (request, bool) {
		answer := s.unusable[r]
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

// followRedirects follows the redirects of the addresses to their end, within the site. It
// returns how many it did not follow because of [maxChainsFollowed].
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
