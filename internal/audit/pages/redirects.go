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

// judgeDestinations looks at where the pages' redirects and canonicals lead. That shows
// loops, redirects to a missing page, and a redirect and a canonical that contradict each other.
func (a *auditor) judgeDestinations(ctx context.Context) {
	var starts []string
	for _, listed := range a.answers.leadElsewhere {
		starts = append(starts, a.startOfChain(listed))
	}
	if leftOut := a.followRedirects(ctx, starts, checks.AnswerOf); leftOut > 0 {
		a.remark("pages.redirects-left", words.Count(leftOut))
	}
	// Not every chain is followed, so a contradiction is judged for all the pages of a finding, by majority.
	votes := map[string]int{}
	for n, listed := range a.answers.leadElsewhere {
		page := pageOf(listed)
		request := requestFor(page)
		end, loop := a.answers.follow(pageOf(starts[n]))
		switch {
		case loop != nil && starts[n] == listed:
			a.faults[request] = []checks.PageFault{loop.Fault()}
		case loop == nil && a.isFetched(end):
			for i := range a.faults[request] {
				a.judgeDestination(&a.faults[request][i], page, end, votes)
			}
		}
	}
	for _, listed := range a.answers.leadElsewhere {
		faults := a.faults[requestFor(pageOf(listed))]
		for i := range faults {
			if votes[faults[i].Pattern()] > 0 {
				faults[i].MarkContradicted()
			}
		}
	}
}

// startOfChain is the listed page if it redirects, and otherwise its canonical.
func (a *auditor) startOfChain(listed string) string {
	request := requestFor(pageOf(listed))
	if a.answers.unusable[request].Location == nil {
		for _, fault := range a.faults[request] {
			if _, problem := weburl.Parse(fault.Instead); problem == weburl.None {
				return fault.Instead
			}
		}
	}
	return listed
}

// judgeDestination takes a fault of a listed page, and the address at which its chain of redirects ends.
func (a *auditor) judgeDestination(fault *checks.PageFault, listed, end *weburl.URL, votes map[string]int) {
	answer := a.answers.unusable[requestFor(end)]
	fault.MarkIfDeadEnd(end, answer)
	switch {
	case !fault.IsRespelling():
	case end.Hash() == listed.Hash(), answer.HasCanonical(listed):
		votes[fault.Pattern()]++
	default:
		votes[fault.Pattern()]--
	}
}
