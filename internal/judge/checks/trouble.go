package checks

import (
	"cmp"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// checkTrouble reports why the file was not read whole.
func (p *pass) checkTrouble(trouble *fetched.Trouble) {
	switch {
	case trouble.Reason == fetched.BadAddress:
		_, problem := weburl.Parse(p.file.Source)
		p.AddToFile(catalogue.SitemapURLInvalid, "target").
			With(words.Text("url", p.file.Source), words.Nested("why", InvalidURL(p.file.Source, problem)))
	case trouble.Reason == fetched.OtherFormat && p.reader.Content == parse.OtherRoot:
		root := p.reader.Root
		p.Add(p.at(catalogue.FormatUnknown, catalogue.Cause(trouble.Cause), root.Span, root.Raw)).
			Excerpt(root.Excerpt).With(words.Nested("why", trouble.Message()))
	case trouble.Reason == fetched.HTMLPage && p.file.IsLocked():
		p.AddToFile(catalogue.HTMLPage, "locked").With(words.Text("to", p.file.Final.Raw))
	case trouble.Reason == fetched.HTMLPage && p.strayEnding() != "":
		p.addStray(catalogue.HTMLPage)
	default:
		addTrouble(p.Collector, trouble)
	}
}

var failureRules = [...]*catalogue.Rule{
	fetched.DNSFailed: catalogue.DNSFailed, fetched.ConnectionFailed: catalogue.ConnectionFailed,
	fetched.TLSFailed: catalogue.TLSFailed, fetched.ConnectionLost: catalogue.ConnectionLost,
	fetched.Timeout: catalogue.FetchTimeout, fetched.InvalidResponse: catalogue.HTTPResponseInvalid,
	fetched.GzipCorrupt: catalogue.GzipCorrupt, fetched.RedirectLoop: catalogue.RedirectLoop,
	fetched.AddressRefused: catalogue.AddressRefused, fetched.TooSlow: catalogue.ReadLimit,
	fetched.NotOnDisk: catalogue.SitemapNotFound,
}

// addTrouble adds the finding that a trouble stands for.
func addTrouble(found *findings.Collector, trouble *fetched.Trouble) {
	o := findings.Occurrence{Cause: catalogue.Cause(trouble.Cause), Span: trouble.Span}
	why := trouble.Message()
	switch trouble.Reason {
	case fetched.Interrupted:
		found.Ledger.GiveUp(nil)
		return
	case fetched.FetchFailed:
		failure := trouble.Failure
		o.Rule = failureRules[failure.Problem]
		o.Cause = catalogue.Cause(failure.Cause)
		o.Wording = wordingOfFailure(failure)
		why = failure.Message()
	case fetched.EmptyFile:
		o.Rule, o.Cause = catalogue.ResponseEmpty, "empty"
	case fetched.HTMLPage:
		o.Rule, o.Cause = catalogue.HTMLPage, "html"
	case fetched.ReadFailed:
		o.Rule, o.Cause = catalogue.ConnectionLost, "unreadable"
	case fetched.OtherFormat:
		o.Rule = catalogue.FormatUnknown
	case fetched.BadGzip:
		o.Rule = catalogue.GzipCorrupt
	case fetched.OverLimit:
		o.Rule = catalogue.ReadLimit
	default:
		return // The check of the status or of the XML has reported it already.
	}
	if o.Rule == catalogue.AddressRefused || o.Rule == catalogue.ReadLimit || trouble.Failure != nil && trouble.Failure.IsOfProxy() {
		found.Ledger.GiveUp(o.Rule)
	}
	found.Add(&o).With(words.Nested("why", why))
}

func wordingOfFailure(failure *fetched.Failure) string {
	switch {
	case failure.SetsCookie:
		return "cookie"
	case failure.IsOfProxy():
		return "proxy"
	case failure.Problem == fetched.TooSlow && failure.Cause == "host":
		return "host"
	default:
		return "failure"
	}
}

// adviseIfElsewhere replaces the advice for an unreadable sitemap that the site names on another host. The usual
// advice is to publish or unlock the file, which would expose a staging site and correct nothing.
func (p *pass) adviseIfElsewhere() {
	file := p.file
	origin := cmp.Or(file.Final.Origin, file.URL.Origin)
	if file.HoldsSitemap || file.IsAlias || p.home.IsZero() || origin == "" || weburl.SameSite(origin, p.home.Origin) {
		return
	}
	p.AdviseAll(func(f *findings.Finding) bool {
		return f.Rule != catalogue.SitemapBlocked && f.Rule != catalogue.AddressRefused
	},
		catalogue.TopicAddress, "finding.advice.elsewhere", words.Text("origin", string(origin)), words.Text("own", string(p.home.Origin)))
}
