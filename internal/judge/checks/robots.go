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
	case host.Status == http.StatusTooManyRequests, host.Status == http.StatusProxyAuthRequired:
		found.Add(&findings.Occurrence{Rule: catalogue.RobotsUnreachable, Cause: "refused", Level: report.Warning}).With(statusArg(host.Status))
	case answered && failure != nil && failure.Problem != fetched.RedirectLoop && failure.Problem != fetched.AddressRefused:
		// The server may refuse only this tool, so this is a warning.
		found.Add(&findings.Occurrence{Rule: catalogue.RobotsUnreachable, Cause: "failure", Level: report.Warning}).With(words.Nested("why", failure.Message()))
	}
	for _, line := range host.BadLines {
		checkSitemapLine(found, host, line)
	}
	for _, address := range host.Absent {
		found.AddToFile(catalogue.ChildNotRead, "robots").With(words.Text("url", address.Raw))
	}
	checkRobotsText(found, host)
	checkDiscovery(found, host, policy.Engines)
	return found
}

func checkRobotsText(found *findings.Collector, host *fetched.Robots) {
	switch {
	case host.IsUTF16:
		found.AddToFile(catalogue.RobotsIgnored, "utf-16")
	case host.TooLarge:
		found.AddToFile(catalogue.RobotsIgnored, "too-large")
	}
	for _, line := range host.Sitemaps {
		address, _ := weburl.Parse(line.Value)
		o := findings.Occurrence{Span: spanOf(line), Value: line.Value}
		switch {
		case address.Traits&weburl.NonASCIIHost != 0:
			o.Rule, o.Cause, o.Level, o.Exempt = catalogue.SitemapURLInvalid, "not-punycode", report.Warning, ^catalogue.Yandex
			found.Add(&o).Note("finding.note.write", words.Text("right", address.String()))
		// On a live site, the request for such a sitemap fails and is reported. In a folder the file
		// is found on disk whatever its host, so the line is reported here.
		case host.Source != host.URL.Raw && !address.IsZero() && weburl.IsDevHost(address.Origin.Host()) && !weburl.IsDevHost(host.URL.Origin.Host()):
			o.Rule, o.Cause = catalogue.URLDevHost, "robots-line"
			found.Add(&o).With(words.Text("host", address.Origin.HostPort()))
		}
	}
}

func checkDiscovery(found *findings.Collector, host *fetched.Robots, engines catalogue.EngineSet) {
	switch {
	case host.Discovery == fetched.FoundByGuess:
		o := findings.Occurrence{Rule: catalogue.SitemapNotInRobots, Cause: "guessed"}
		// The advice must not name an address on another site or on a development host.
		if origin := host.Guess.Origin; !weburl.SameSite(origin, host.URL.Origin) || host.Inferred && weburl.IsDevHost(origin.Host()) {
			o.Wording = "elsewhere"
		}
		found.Add(&o).With(words.Text("url", host.Guess.Raw))
	case host.Discovery != fetched.NoneFound:
	case !host.Lock.IsZero():
		found.AddToFile(catalogue.SitemapNotFound, "locked").With(words.Text("to", host.Lock.Raw))
	default:
		found.AddToFile(catalogue.SitemapNotFound, "none").With(words.Nested("why", (&fetched.Trouble{Reason: fetched.NoSitemap}).Message()),
			words.Text("tried", "/"+strings.Join(fetched.UsualNames[:], ", /")))
		if home := host.URL.WithRest("/"); closesSite(host, home, engines) {
			addIfBlocked(found, host, home, engines)
		}
	}
}

func closesSite(host *fetched.Robots, home weburl.URL, engines catalogue.EngineSet) bool {
	gate := newRobotsGate(host, engines)
	blocked, line := gate.blocks(&home)
	return blocked != 0 && gate.wordingFor(line) != ""
}

func spanOf(line robots.Line) xmlscan.Span {
	return xmlscan.Span{Line: int32(line.Number), Column: int32(line.Column)}
}

func checkSitemapLine(found *findings.Collector, host *fetched.Robots, line robots.Line) {
	_, problem := weburl.Parse(line.Value)
	record := found.Add(&findings.Occurrence{Rule: catalogue.SitemapURLInvalid, Cause: "robots-line", Span: spanOf(line), Value: line.Value})
	if at := strings.Index(line.Text, line.Value); at >= 0 {
		record.Excerpt(xmlscan.Cut(line.Text, at, len(line.Value)))
	}
	if mended, ok := weburl.Mend(line.Value, problem, host.URL); ok {
		record.Note("finding.note.write", words.Text("right", mended.Raw))
	}
}
