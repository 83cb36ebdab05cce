package checks

import (
	"mime"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// checkDownload checks the server's reply. If the file could not be read, checkTrouble reports why.
func (p *pass) checkDownload() {
	file := p.file
	p.checkSitemapBlocked()
	if file.Failure != nil {
		return
	}
	if file.Reply.RedirectStatus != 0 && !file.Guessed {
		p.checkRedirect()
	}
	switch {
	case file.IsAlias:
	case file.Reply.HasBadStatus():
		p.checkStatus(file.Reply.Status)
	case file.HoldsSitemap:
		p.checkPacking()
		p.checkCache()
	}
}

// checkRedirect reports a redirect. Its advice is to publish the new address
// only if that is the site's own sitemap.
func (p *pass) checkRedirect() {
	file := p.file
	o := findings.Occurrence{Rule: catalogue.SitemapRedirects, Cause: "moved"}
	switch {
	case file.IsLocked():
		o.Cause = "locked"
	case !file.HoldsSitemap && !file.IsAlias:
		o.Wording = "dead-end"
	case !weburl.SameSite(file.URL.Origin, file.Final.Origin):
		o.Wording = "other-site"
	case file.URL.Origin.Scheme() == "https" && file.Final.Origin.Scheme() == "http":
		o.Wording = "to-http"
	case file.URL.Origin != file.Final.Origin:
		o.Wording = "other-origin"
	}
	p.Add(&o).With(words.Text("to", file.Final.Raw), statusArg(file.Reply.RedirectStatus))
}

func (p *pass) checkCache() {
	const day = 24 * time.Hour
	reply := p.file.Reply
	if reply.CacheAge > 7*day {
		p.AddToFile(catalogue.SitemapCached, "old").With(words.Number("days", int(reply.CacheAge/day)))
	}
	if reply.UnaskedEncoding != "" {
		p.AddToFile(catalogue.SitemapCached, "encoding").With(words.Text("encoding", reply.UnaskedEncoding))
	}
}

// strayEnding is the punctuation that ends the Sitemap line which named the file, or "".
func (p *pass) strayEnding() string {
	if p.file.NamedBy == nil {
		return ""
	}
	address := p.file.URL.Raw
	return address[len(strings.TrimRight(address, `"'”’»>)],;.\`)):]
}

func statusArg(status int) words.Arg { return words.Text("status", fetched.StatusText(status)) }

func (p *pass) checkStatus(status int) {
	o := findings.Occurrence{Rule: catalogue.HTTPStatus, Cause: catalogue.Cause(strconv.Itoa(status)), Wording: "other"}
	switch {
	case status == http.StatusProxyAuthRequired:
		o.Wording = "proxy"
		p.Ledger.GiveUp(catalogue.HTTPStatus)
	case fetched.IsRefusal(status):
		o.Wording = "refused"
		p.Ledger.GiveUp(catalogue.HTTPStatus)
	case p.file.HoldsSitemap:
		o.Wording = "good-body"
	case status < http.StatusInternalServerError && p.strayEnding() != "":
		p.addStray(catalogue.HTTPStatus).With(statusArg(status))
		return
	case fetched.IsGone(status):
		o.Wording = "missing"
	case status == http.StatusUnauthorized:
		o.Wording = "password"
	case status >= http.StatusInternalServerError:
		o.Wording = "server-error"
	}
	p.Add(&o).With(statusArg(status))
}

func (p *pass) addStray(rule *catalogue.Rule) findings.Record {
	stray := p.strayEnding()
	return p.AddToFile(rule, "stray").
		With(words.Text("stray", stray), words.Text("right", strings.TrimSuffix(p.file.URL.Raw, stray)))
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
