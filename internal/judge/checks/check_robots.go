package checks

import (
	"errors"
	"net/http"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/robots"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/site/walk"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// Agents has the reader of robots.txt for each of [Engines].
var Agents = [len(catalogue.Engines)]robots.Agent{robots.Anyone, robots.Yandex, robots.Google, robots.Bing}

// gate is one host's robots.txt, with each distinct group once.
type gate []gateGroup

type gateGroup struct {
	*robots.Group
	engines catalogue.EngineSet
}

func newGate(host *walk.Robots, engines catalogue.EngineSet) gate {
	var g gate
next:
	for i, agent := range Agents {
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
func (g gate) blocks(u *weburl.URL) (blocked catalogue.EngineSet, deciding robots.Line) {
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
func causeOfEngines(s, all catalogue.EngineSet) string {
	if s&all == all {
		return "all"
	}
	return engineCauses[s&catalogue.AllEngines]
}

var engineCauses = [...]string{"", "protocol", "yandex", "protocol-yandex", "google", "protocol-google", "yandex-google",
	"protocol-yandex-google", "bing", "protocol-bing", "yandex-bing", "protocol-yandex-bing", "google-bing",
	"protocol-google-bing", "yandex-google-bing", "all"}

func (c *checker) checkSitemapBlocked() {
	for _, address := range c.File.Addresses() {
		host := c.File.RobotsOf(address.Origin)
		if blocked, line := newGate(host, c.policy.Engines).blocks(&address); blocked != 0 {
			c.Add(&Hit{Rule: catalogue.SitemapBlocked, Cause: "disallowed", Spares: ^blocked}).
				With(lineArgs(line)...).With(words.Text("robots", host.Source), words.Text("path", address.RequestURI()))
			return
		}
	}
}

func (c *checker) checkURLBlocked(span xmlscan.Span) {
	if blocked, line := c.gate.blocks(&c.url); blocked != 0 {
		hit := c.at(catalogue.URLBlocked, causeOfEngines(blocked, c.policy.Engines&^catalogue.Protocol), span, c.loc)
		hit.Spares = ^blocked
		if added := c.raise(hit); added.Shown() {
			added.With(lineArgs(line)...).Note("finding.note.robots-line", lineArgs(line)...)
		}
	}
}

// CheckRobots judges a host's robots.txt and, for the target's own, how its
// sitemaps were found. answered says that some sitemap came from the host.
func CheckRobots(host *walk.Robots, policy *Policy, answered bool) *Sheet {
	s := NewSheet(policy, host.URL)
	failure, _ := errors.AsType[*fetch.Failure](host.Failure)
	switch {
	case host.Outcome == walk.Unreachable:
		s.checkFailure(host.Failure, host.Source)
	case host.Status >= http.StatusInternalServerError:
		s.flagFile(catalogue.RobotsUnreachable, "server-error").With(statusArg(host.Status))
	case host.Status == http.StatusTooManyRequests:
		s.Add(&Hit{Rule: catalogue.RobotsUnreachable, Cause: "refused", Level: report.Warning}).With(statusArg(host.Status))
	case answered && failure != nil && failure.Problem != fetch.RedirectLoop && failure.Problem != fetch.AddressRefused:
		// It may be only this tool that the server hangs up on.
		s.Add(&Hit{Rule: catalogue.RobotsUnreachable, Cause: "failure", Level: report.Warning}).With(words.Nested("why", failure.Message()))
	}
	for _, line := range host.BadLines {
		s.checkSitemapLine(host, line)
	}
	for _, address := range host.Absent {
		s.flagFile(catalogue.ChildNotRead, "robots").With(words.Text("url", address.Raw))
	}
	switch host.Outcome {
	case walk.Guessed:
		s.flagFile(catalogue.SitemapNotInRobots, "guessed").With(words.Text("url", host.Found.Raw))
	case walk.NotFound:
		s.flagFile(catalogue.SitemapNotFound, "none").With(words.Text("tried", "/"+strings.Join(walk.UsualNames[:], ", /")))
	default:
	}
	return s
}

func (s *Sheet) checkSitemapLine(host *walk.Robots, line robots.Line) {
	span := xmlscan.Span{Line: int32(line.Number), Column: int32(line.Column)}
	_, problem := weburl.Parse(line.Value)
	added := s.Add(&Hit{Rule: catalogue.SitemapURLInvalid, Cause: "robots-line", Span: span, Value: line.Value})
	if at := strings.Index(line.Text, line.Value); at >= 0 {
		added.Excerpt(xmlscan.Cut(line.Text, at, len(line.Value)))
	}
	if mended, ok := walk.Mend(line.Value, problem, host.URL); ok {
		added.Note("finding.note.write", words.Text("right", mended.Raw))
	}
}
