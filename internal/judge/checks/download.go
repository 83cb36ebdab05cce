package checks

import (
	"mime"
	"net/http"
	"strconv"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// checkDownload judges how the file came. Why it could not be read is left to checkTrouble.
func (p *pass) checkDownload() {
	file := p.file
	p.checkSitemapBlocked()
	if file.Failure != nil {
		return
	}
	if status := file.Reply.RedirectStatus; status != 0 && !file.Guessed {
		p.AddToFile(catalogue.SitemapRedirects, "moved").With(words.Text("to", file.Final.Raw), statusArg(status))
	}
	switch {
	case file.IsAlias:
	case file.Reply.HasBadStatus():
		p.checkStatus(file.Reply.Status)
	case file.HoldsSitemap:
		p.checkPacking()
	}
}

func statusArg(status int) words.Arg { return words.Text("status", fetched.StatusText(status)) }

func (p *pass) checkStatus(status int) {
	o := findings.Occurrence{Rule: catalogue.HTTPStatus, Cause: catalogue.Cause(strconv.Itoa(status)), Wording: "other"}
	switch {
	case status == http.StatusForbidden || status == http.StatusTooManyRequests:
		o.Wording = "refused"
		p.Ledger.GiveUp(catalogue.HTTPStatus)
	case p.file.HoldsSitemap:
		o.Wording = "good-body"
	case status == http.StatusNotFound || status == http.StatusGone:
		o.Wording = "missing"
	case status == http.StatusUnauthorized:
		o.Wording = "password"
	case status >= http.StatusInternalServerError:
		o.Wording = "server-error"
	}
	p.Add(&o).With(statusArg(status))
}

func (p *pass) checkPacking() {
	layers := p.reader.Stream().Layers
	name := p.file.Source
	if addresses := p.file.Addresses(); len(addresses) > 0 {
		name = addresses[len(addresses)-1].Path()
	}
	switch {
	case layers > 1:
		p.AddToFile(catalogue.GzipTwice, "twice").With(words.Number("layers", layers))
	case layers == 0 && strings.HasSuffix(name, ".gz") && !p.file.Reply.Encoded:
		p.AddToFile(catalogue.GzipMissing, "plain")
	}
	if kind, _, _ := mime.ParseMediaType(p.file.Reply.ContentType); kind == "text/html" {
		p.AddToFile(catalogue.ContentTypeWrong, "html")
	}
}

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
		o.Wording = "failure"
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
	if o.Rule == catalogue.AddressRefused || o.Rule == catalogue.ReadLimit {
		found.Ledger.GiveUp(o.Rule)
	}
	found.Add(&o).With(words.Nested("why", why))
}
