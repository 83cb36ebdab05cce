package checks

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/robots"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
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

// rulesOf is nil if the host is, or has no rules.
func rulesOf(host *fetched.Robots) *robots.File {
	if host == nil {
		return nil
	}
	return host.Rules
}

var closureWordings = [...]string{robots.SiteOpen: "", robots.SiteClosedButSome: "site-closed-but", robots.SiteClosed: "site-closed"}

// wordingFor names the message for a line that blocks the whole site. For any other line it is empty.
func (g robotsGate) wordingFor(deciding robots.Line) string {
	for _, group := range g {
		if closure, line := group.Closure(); line == deciding {
			return closureWordings[closure]
		}
	}
	return ""
}

func (p *pass) checkSitemapBlocked() {
	for _, address := range p.file.Addresses() {
		if addIfBlocked(p.Collector, p.file.RobotsOf(address.Origin), address, p.policy.Engines) {
			return
		}
	}
}

// addIfBlocked reports whether host closes the address of a sitemap to some engine.
func addIfBlocked(found *findings.Collector, host *fetched.Robots, address weburl.URL, engines catalogue.EngineSet) bool {
	gate := newRobotsGate(host, engines)
	blocked, line := gate.blocks(&address)
	if blocked != 0 {
		o := findings.Occurrence{Rule: catalogue.SitemapBlocked, Cause: "disallowed", Wording: gate.wordingFor(line), Exempt: ^blocked}
		if o.Wording != "" && blocked == catalogue.Protocol && engines != catalogue.Protocol {
			o.Wording = "closed-to-others"
		}
		record := found.Add(&o).With(lineArgs(line)...).With(words.Text("robots", host.Source), words.Text("path", address.RequestURI()))
		adviseIfJoined(record, line)
	}
	return blocked != 0
}

// adviseIfJoined explains a line that its author meant for another robot, and so must not be removed.
func adviseIfJoined(record findings.Record, line robots.Line) {
	if line.JoinedAt > 0 {
		record.Advise(catalogue.TopicRobots, "finding.advice.joined-groups", words.Number("line", line.Number), words.Number("agent", line.JoinedAt))
	}
}

func (c *locationCheck) checkURLBlocked(span xmlscan.Span) {
	if blocked, line := c.gate.blocks(&c.url); blocked != 0 {
		o := c.at(catalogue.URLBlocked, causeOfEngines(blocked, c.policy.Engines&^catalogue.Protocol), span, c.loc)
		o.Exempt = ^blocked
		if len(line.Value) <= len("/*") {
			o.Wording = c.gate.wordingFor(line)
		}
		if record := c.addQuoted(o); record.IsShown() {
			adviseIfJoined(record.With(lineArgs(line)...).Note("finding.note.robots-line", lineArgs(line)...), line)
		}
	}
}

func (c *locationCheck) checkCleanParam(loc *parse.Tag) {
	if name, line, isCleaned := c.robots.CleanedParam(&c.url); isCleaned {
		if record := c.flagValue(catalogue.URLCleanParam, "folded", loc); record.IsShown() {
			record.With(words.Text("name", name)).Note("finding.note.robots-line", lineArgs(line)...)
		}
	}
}
