package redirects

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// judge gives outcomes from what was fetched. It does no I/O.
type judge struct {
	site     *Site
	survey   *survey
	expected *expectations
	// hidden has, for each URL, the rule of robots.txt that blocks some search engine from a hop before its last page, or nil.
	hidden []*words.Message
}

// decideAll gives each URL its outcome. A URL that was not fetched because of an interruption gets none.
func (j *judge) decideAll(urls []URL, starts []*answer) {
	j.hidden = make([]*words.Message, len(urls))
	onEveryCore(len(urls), func(i int) {
		if starts[i] != nil {
			j.hidden[i] = j.decide(&urls[i], starts[i])
		}
	})
}

// appendWay adds the answers from start to the last one. If there is no last one, the cause says why.
func appendWay(way []*answer, start *answer) ([]*answer, Cause) {
	way, end := fetched.FollowChain(way, start, fetch.MaxRedirects, func(a *answer) (*answer, bool) { return a.next, a.next != nil })
	switch end {
	case fetched.ChainLoops:
		return way, Circle
	case fetched.ChainTooLong:
		return way, TooManyHops
	}
	return way, ""
}

func (j *judge) decide(u *URL, start *answer) (hidden *words.Message) {
	if start.cause == InvalidAddress {
		u.Outcome, u.Cause = start.outcome, start.cause
		return nil
	}
	way, endless := appendWay(nil, start)
	u.Hops = make([]Hop, len(way))
	for i, a := range way {
		u.Hops[i] = Hop{URL: a.url, Status: int(a.status), Refresh: a.refresh}
	}
	if len(j.expected.rows) > 0 {
		u.Expected = j.expected.of(start.address())
	}
	if endless != "" {
		u.Outcome, u.Cause = Loop, endless
		return nil
	}
	last := way[len(way)-1]
	u.Outcome, u.Cause = j.outcomeOf(way, u.Expected)
	if u.Outcome == last.outcome || u.Cause == PrivateURL {
		u.Detail = last.detail
	}
	if u.Cause == NotCanonical || u.Cause == CanonicalHome || u.Cause == CanonicalElsewhere {
		u.Detail = new(words.New("redirects.detail.canonical", words.Text("url", last.canonical)))
	}
	if at := slices.IndexFunc(way, func(a *answer) bool { return a.hidden != nil }); at >= 0 {
		hidden = way[at].hidden
	}
	u.Detail = cmp.Or(u.Detail, hidden)
	return hidden
}

// outcomeOf tries the outcomes in their order.
func (j *judge) outcomeOf(way []*answer, expected string) (Outcome, Cause) {
	hops, last := way[:len(way)-1], way[len(way)-1]
	switch {
	// An old URL at a private address may be sound for those who can reach it.
	case last.cause == PrivateHop && len(hops) == 0:
		return Unverified, PrivateURL
	case isRemoval(expected) && (last.outcome == Gone || last.status == http.StatusNotFound):
		return Gone, Planned
	case last.outcome == Gone && expected != "":
		return Gone, AgainstMap
	case last.cause == TargetMissing && len(hops) == 0:
		return Lost, NoRedirect
	case !last.isPage():
		return last.outcome, last.cause
	case last.showsHome && len(hops) == 0:
		return Lost, ShowsHome
	case expected != "" && !j.expected.accepts(way, expected):
		return WrongTarget, ""
	case expected == "" && j.isSentHome(way):
		return ToHome, ""
	case last.outcome == NotIndexable:
		return last.outcome, last.cause
	}
	// The usual advice for a slow way is to go straight to its end. That would do harm if the end is wrong.
	unlisted, astray := j.whyUnlisted(way, expected), Cause("")
	if unlisted.IsAstray() {
		astray = unlisted
	}
	switch {
	case slices.ContainsFunc(hops, func(a *answer) bool { return a.refresh }):
		return Temporary, cmp.Or(astray, Refresh)
	case slices.ContainsFunc(hops, isTemporary):
		return Temporary, cmp.Or(astray, TemporaryStatus)
	case len(hops) > 1:
		return Chain, astray
	case unlisted != "":
		return Unlisted, unlisted
	case len(hops) == 1:
		return Moved, ""
	}
	return Kept, ""
}

// whyUnlisted is empty if the last page is in the sitemap, and is its own canonical.
func (j *judge) whyUnlisted(way []*answer, expected string) Cause {
	last := way[len(way)-1]
	if last.isListed && last.canonical == "" {
		return ""
	}
	address := last.address()
	canonical, _ := weburl.Parse(last.canonical)
	isOwn, plain := j.site.owns(address.Origin), address.WithoutTracking()
	switch {
	case !isOwn && len(way) == 1:
		return LeftBehind
	case !isOwn && expected == "":
		return OtherSite
	// A redirect should keep a campaign's parameters. They do not make it another page.
	case plain.Raw != address.Raw && j.site.lists(plain.Raw) && (canonical.IsZero() || canonical.Key() == plain.Key()):
		return ""
	case canonical.IsZero():
		return NotInSitemap
	case !weburl.SameSite(canonical.Origin, address.Origin):
		return CanonicalElsewhere
	case j.site.isHome(canonical) && !j.site.hasPathOfHome(address):
		return CanonicalHome
	}
	return NotCanonical
}

func isTemporary(a *answer) bool {
	return a.status != http.StatusMovedPermanently && a.status != http.StatusPermanentRedirect
}

// isSentHome also sees a home page that leads on to a language or a landing page.
func (j *judge) isSentHome(way []*answer) bool {
	if len(way) == 1 {
		return false
	}
	old := way[0].address()
	return slices.ContainsFunc(way[1:], func(a *answer) bool {
		address := a.address()
		staysOnOldHost := a.next == nil && weburl.SameSite(address.Origin, old.Origin)
		return j.site.isHome(address) || staysOnOldHost && isHomeBelow("/", address) || j.isHomeWithQuery(old, address, a)
	}) && !j.survey.isHome(old)
}

// isHomeWithQuery recognises the home page behind a query that it ignores, such as the
// one that a rewrite rule has carried over from the old URL.
func (j *judge) isHomeWithQuery(old, address weburl.URL, a *answer) bool {
	if a.next != nil || address.Query() == "" || !j.site.hasPathOfHome(address) || a.isListed {
		return false
	}
	if a.showsHome {
		return true
	}
	if a.canonical != "" {
		return j.site.isHomeAddress(a.canonical)
	}
	return !isHomePath(old.Path()) || !strings.EqualFold(address.Query(), old.Query())
}
