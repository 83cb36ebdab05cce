package coverage

import (
	"context"

	"github.com/sitemapctl/sitemapctl/internal/engines/crawlers"
	"github.com/sitemapctl/sitemapctl/internal/read/accesslog"
)

// maxWaiting is how many requests may wait for DNS while reading goes on.
const maxWaiting = 50_000

// ledger counts the crawlers' requests. For some requests, only the whole log shows whether they came
// from the engine and were for this site. So each kind of request is counted in an account of its own.
type ledger struct {
	site     *site
	verifier *crawlers.Verifier
	clients  clients
	accounts map[accountKey]*account
	// usual are the accounts that each engine's last request went to.
	usual   [accesslog.Engines]*account
	waiting []waitingRequest
}

type accountKey struct {
	engine   accesslog.Engine
	standing crawlers.Standing
	doubt    doubt
}

// isInDoubt reports whether the account's visits may yet be left out.
func (k accountKey) isInDoubt() bool {
	return k.doubt != noDoubt || k.standing == crawlers.Forwarded || isForeign(k.standing)
}

func isForeign(s crawlers.Standing) bool { return s == crawlers.Foreign || s == crawlers.MaskedForeign }

type account struct {
	key accountKey
	// requests counts those of all the engine's robots.
	requests, unanswered, overLimit int
	visitsByDay                     map[int]int
	// held has the visits that are in doubt. Others go straight to their page.
	held map[row]Crawl
}

type waitingRequest struct {
	claim crawlers.Claim
	key   accountKey
	at    row
	crawl Crawl
	// client is the hash of the address that the requests came from. See [clientOf].
	client uint64
}

func newLedger(s *site, verifier *crawlers.Verifier) *ledger {
	l := &ledger{site: s, verifier: verifier, accounts: map[accountKey]*account{}}
	for engine := range accesslog.Engines {
		if verifier.Checks(engine) {
			l.clients.kinds = map[uint64]clientKinds{}
		}
	}
	return l
}

func (l *ledger) enter(ctx context.Context, r *accesslog.Request, at row, hostDoubt doubt) {
	request := waitingRequest{
		claim: l.verifier.Check(ctx, r.Robot.Engine, r.Address, r.Forwarded),
		key:   accountKey{engine: r.Robot.Engine, doubt: hostDoubt},
		at:    at,
		crawl: Crawl{lastMilli: r.UnixMilli, hits: 1, status: int16(r.Status)},
	}
	if l.clients.areNoted() {
		request.client = clientOf(r)
	}
	if !request.claim.NeedsDNS() {
		l.settle(request)
		return
	}
	l.waiting = append(l.waiting, request)
	if len(l.waiting) == maxWaiting {
		l.settleWaiting()
	}
}

func (l *ledger) settleWaiting() {
	for _, request := range l.waiting {
		l.settle(request)
	}
	l.waiting = l.waiting[:0]
}

func (l *ledger) settle(request waitingRequest) {
	key := request.key
	key.standing = request.claim.Standing()
	if isForeign(key.standing) {
		l.clients.noteForeign(request.client)
	}
	a := l.accountOf(key)
	a.requests++
	switch {
	case request.at == noVisit:
		return
	case request.at == unanswered:
		a.unanswered++
		return
	case request.at == overLimit:
		a.overLimit++
	case request.at == asset:
	case key.isInDoubt():
		crawl := a.held[request.at]
		crawl.add(request.crawl)
		a.held[request.at] = crawl
	default:
		l.site.pages[request.at].Crawls[key.engine].add(request.crawl)
	}
	a.visitsByDay[accesslog.DayOf(request.crawl.lastMilli)]++
}

func (l *ledger) accountOf(key accountKey) *account {
	if a := l.usual[key.engine]; a != nil && a.key == key {
		return a
	}
	a := l.accounts[key]
	if a == nil {
		a = &account{key: key, visitsByDay: map[int]int{}, held: map[row]Crawl{}}
		l.accounts[key] = a
	}
	l.usual[key.engine] = a
	return a
}

// close adds the visits of the valid accounts to their pages, and makes the result's Engines.
// isSites says, for each doubt about a host, whether those lines have turned out to be the site's.
func (l *ledger) close(result *Result, options Options, isSites [doubts]bool) {
	var requests [accesslog.Engines]standings
	for key, a := range l.accounts {
		if !isSites[key.doubt] {
			delete(l.accounts, key)
			continue
		}
		requests[key.engine][key.standing] += a.requests
	}
	trust := decideTrust(requests, l.clients.areForeignShared())
	for engine := range accesslog.Engines {
		e := Engine{Engine: engine, VisitsByDay: make([]int, result.Logs.Days())}
		trust.judge(&e, requests[engine], options, result)
		unansweredRequests := 0
		for key, a := range l.accounts {
			if key.engine == engine && !trust.isFake(key.standing) {
				l.credit(a, &e, accesslog.DayOf(result.Logs.From.UnixMilli()))
				unansweredRequests += a.unanswered
			}
		}
		result.remarkOnRequests(&e, unansweredRequests)
		result.Engines = append(result.Engines, e)
	}
}

func (l *ledger) credit(a *account, e *Engine, firstDay int) {
	for at, crawl := range a.held {
		l.site.pages[at].Crawls[e.Engine].add(crawl)
	}
	for day, visits := range a.visitsByDay {
		e.VisitsByDay[day-firstDay] += visits
		e.Visits += visits
	}
	e.UnlistedVisits += a.overLimit
	e.UnlistedIsPartial = e.UnlistedIsPartial || a.overLimit > 0
}
