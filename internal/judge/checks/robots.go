package checks

import (
	"errors"
	"net/http"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/robots"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// agents has the reader of robots.txt for each of [Engines].
var agents = [len(catalogue.Engines)]robots.Agent{robots.Anyone, robots.Yandex, robots.Google, robots.Bing}

// robotsGate is one host's robots.txt, with each distinct group once.
type robotsGate []gateGroup

type gateGroup struct {
	*robots.Group
	engines catalogue.EngineSet
}

func newRobotsGate(host *fetched.Robots, engines catalogue.EngineSet) robotsGate {
	var g robotsGate
next:
	for i, agent := range agents {
		if host == nil || engines&(1<<i) == 0 || host.Rules.For(agent) == nil {
			continue
		}
		group := host.Rules.For(agent)
		for j := range g {
			if g[j].Group == group {
				g[j].engines |= 1 << i
				continue next
			}
		}
		g = append(g, gateGroup{group, 1 << i})
	}
	return g
}

// blocks gives the engines that may not fetch u, and the first deciding line.
func (g robotsGate) blocks(u *weburl.URL) (blocked catalogue.EngineSet, deciding robots.Line) {
	for _, group := range g {
		if line, ok := group.Blocks(u.RequestURI()); ok {
			if blocked == 0 {
				deciding = line
			}
			blocked |= group.engines
		}
	}
	return blocked, deciding
}

func lineArgs(line robots.Line) []words.Arg {
	return []words.Arg{words.Number("line", line.Number), words.Text("text", strings.TrimSpace(line.Text))}
}

// causeOfEngines names the engines as a finding's cause: "all", or "google-bing".
func causeOfEngines(s, all catalogue.EngineSet) catalogue.Cause {
	if s&all == all {
		return "all"
	}
	return engineCauses[s&catalogue.AllEngines]
}

var engineCauses = [...]catalogue.Cause{"", "protocol", "yandex", "protocol-yandex", "google", "protocol-google", "yandex-google",
	"protocol-yandex-google", "bing", "protocol-bing", "yandex-bing", "protocol-yandex-bing", "google-bing",
	"protocol-google-bing", "yandex-google-bing", "all"}

func (p *pass) checkSitemapBlocked() {
	for _, address := range p.file.Addresses() {
		host := p.file.RobotsOf(address.Origin)
		if blocked, line := newRobotsGate(host, p.policy.Engines).blocks(&address); blocked != 0 {
			p.Add(&findings.Occurrence{Rule: catalogue.SitemapBlocked, Cause: "disallowed", Exempt: ^blocked}).
				With(lineArgs(line)...).With(words.Text("robots", host.Source), words.Text("path", address.RequestURI()))
			return
		}
	}
}

// CheckRobots judges a host's robots.txt and, for the target's own, how its
// sitemaps were found. answered says that some sitemap came from the host.
func CheckRobots(host *fetched.Robots, policy *findings.Policy, answered bool) *findings.Collector {
	found := findings.NewCollector(policy, host.URL)
	failure, _ := errors.AsType[*fetched.Failure](host.Failure)
	switch {
	case host.Discovery == fetched.SiteUnreachable:
		addTrouble(found, fetched.TroubleOfError(host.Failure))
	case host.Status >= http.StatusInternalServerError:
		found.AddToFile(catalogue.RobotsUnreachable, "server-error").With(statusArg(host.Status))
	case host.Status == http.StatusTooManyRequests:
		found.Add(&findings.Occurrence{Rule: catalogue.RobotsUnreachable, Cause: "refused", Level: report.Warning}).With(statusArg(host.Status))
	case answered && failure != nil && failure.Problem != fetched.RedirectLoop && failure.Problem != fetched.AddressRefused:
		// It may be only this tool that the server hangs up on.
		found.Add(&findings.Occurrence{Rule: catalogue.RobotsUnreachable, Cause: "failure", Level: report.Warning}).With(words.Nested("why", failure.Message()))
	}
	for _, line := range host.BadLines {
		checkSitemapLine(found, host, line)
	}
	for _, address := range host.Absent {
		found.AddToFile(catalogue.ChildNotRead, "robots").With(words.Text("url", address.Raw))
	}
	switch host.Discovery {
	case fetched.FoundByGuess:
		found.AddToFile(catalogue.SitemapNotInRobots, "guessed").With(words.Text("url", host.Guess.Raw))
	case fetched.NoneFound:
		found.AddToFile(catalogue.SitemapNotFound, "none").With(words.Nested("why", (&fetched.Trouble{Reason: fetched.NoSitemap}).Message()),
			words.Text("tried", "/"+strings.Join(fetched.UsualNames[:], ", /")))
	default:
	}
	return found
}

func checkSitemapLine(found *findings.Collector, host *fetched.Robots, line robots.Line) {
	span := xmlscan.Span{Line: int32(line.Number), Column: int32(line.Column)}
	_, problem := weburl.Parse(line.Value)
	record := found.Add(&findings.Occurrence{Rule: catalogue.SitemapURLInvalid, Cause: "robots-line", Span: span, Value: line.Value})
	if at := strings.Index(line.Text, line.Value); at >= 0 {
		record.Excerpt(xmlscan.Cut(line.Text, at, len(line.Value)))
	}
	if mended, ok := weburl.Mend(line.Value, problem, host.URL); ok {
		record.Note("finding.note.write", words.Text("right", mended.Raw))
	}
}
