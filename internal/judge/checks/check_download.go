package checks

import (
	"context"
	"errors"
	"mime"
	"net/http"
	"strconv"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/decode"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/site/fetch"
	"github.com/sitemapctl/sitemapctl/internal/site/walk"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// checkDownload judges how the file came, and reports whether there is a sitemap to read.
func (c *checker) checkDownload() bool {
	file := c.File
	c.checkSitemapBlocked()
	if file.Failure != nil {
		c.checkFailure(file.Failure, file.Source)
		return false
	}
	response := file.Response
	if response != nil && response.RedirectStatus != 0 && !file.Guessed {
		c.flagFile(catalogue.SitemapRedirects, "moved").With(words.Text("to", file.Final.Raw), statusArg(response.RedirectStatus))
	}
	if file.SameAs != nil {
		c.Complete = true
		return false
	}
	isSitemap := file.HoldsSitemap()
	if response != nil && response.Status != http.StatusOK {
		c.checkStatus(response.Status, isSitemap)
		return isSitemap
	}
	if !isSitemap {
		c.Bytes = c.reader.Stream().Size()
		c.checkOtherContent()
		return false
	}
	c.checkPacking()
	return true
}

func statusArg(status int) words.Arg {
	return words.Text("status", strings.TrimSpace(strconv.Itoa(status)+" "+http.StatusText(status)))
}

func (c *checker) checkStatus(status int, isSitemap bool) {
	hit := Hit{Rule: catalogue.HTTPStatus, Cause: strconv.Itoa(status), Wording: "other"}
	refused := status == http.StatusForbidden || status == http.StatusTooManyRequests
	switch {
	case refused:
		hit.Wording = "refused"
		c.GiveUp(catalogue.HTTPStatus)
	case isSitemap:
		hit.Wording = "good-body"
	case status == http.StatusNotFound || status == http.StatusGone:
		hit.Wording = "missing"
	case status == http.StatusUnauthorized:
		hit.Wording = "password"
	case status >= http.StatusInternalServerError:
		hit.Wording = "server-error"
	}
	c.Add(&hit).With(statusArg(status))
}

func (c *checker) checkOtherContent() {
	switch content := c.reader.Content; {
	case c.reader.Err() != nil:
		c.checkFailure(c.reader.Err(), c.File.Source)
	case content == parse.Nothing:
		c.flagFile(catalogue.ResponseEmpty, "empty")
	case content == parse.HTML:
		c.flagFile(catalogue.HTMLPage, "html")
	case content == parse.OtherRoot:
		root := c.reader.Root
		c.Add(c.at(catalogue.FormatUnknown, string(content), root.Span, root.Raw)).Excerpt(root.Excerpt)
	case content == parse.Prose:
		first, _, _ := strings.Cut(xmlscan.TrimSpace(c.reader.Stream().Head), "\n")
		c.flagFile(catalogue.FormatUnknown, string(content)).With(words.Text("start", head(xmlscan.TrimSpace(first), 80)))
	default:
		c.flagFile(catalogue.FormatUnknown, string(content))
	}
}

func (c *checker) checkPacking() {
	layers, response := c.reader.Stream().Layers, c.File.Response
	name := c.File.Source
	if addresses := c.File.Addresses(); len(addresses) > 0 {
		name = addresses[len(addresses)-1].Path()
	}
	switch {
	case layers > 1:
		c.flagFile(catalogue.GzipTwice, "twice").With(words.Number("layers", layers))
	case layers == 0 && strings.HasSuffix(name, ".gz") && (response == nil || !response.Encoded):
		c.flagFile(catalogue.GzipMissing, "plain")
	}
	if response != nil && response.Header.Get("Content-Type") != "" {
		if kind, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type")); kind == "text/html" {
			c.flagFile(catalogue.ContentTypeWrong, "html")
		}
	}
}

var failureRules = [...]*catalogue.Rule{
	fetch.DNSFailed: catalogue.DNSFailed, fetch.ConnectionFailed: catalogue.ConnectionFailed, fetch.TLSFailed: catalogue.TLSFailed,
	fetch.ConnectionLost: catalogue.ConnectionLost, fetch.Timeout: catalogue.FetchTimeout, fetch.InvalidResponse: catalogue.HTTPResponseInvalid,
	fetch.GzipCorrupt: catalogue.GzipCorrupt, fetch.RedirectLoop: catalogue.RedirectLoop, fetch.AddressRefused: catalogue.AddressRefused,
	fetch.TooSlow: catalogue.ReadLimit, fetch.NotOnDisk: catalogue.SitemapNotFound,
}

// checkFailure names why the file at source could not be had, or not all of it.
func (s *Sheet) checkFailure(err error, source string) {
	failure, isFailure := errors.AsType[*fetch.Failure](err)
	switch {
	case isFailure:
		rule := failureRules[failure.Problem]
		if rule == catalogue.AddressRefused || rule == catalogue.ReadLimit {
			s.GiveUp(rule)
		}
		s.Add(&Hit{Rule: rule, Cause: failure.Cause, Wording: "failure"}).With(words.Nested("why", failure.Message()))
	case errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded):
		s.GiveUp(nil)
	case errors.Is(err, walk.ErrNoURL):
		_, problem := weburl.Parse(source)
		s.flagFile(catalogue.SitemapURLInvalid, "target").With(words.Text("url", source), words.Nested("why", InvalidURL(source, problem)))
	case errors.Is(err, decode.ErrGzipCut):
		s.flagFile(catalogue.GzipCorrupt, "cut-short")
	case errors.Is(err, decode.ErrGzipChecksum):
		s.flagFile(catalogue.GzipCorrupt, "checksum")
	case errors.Is(err, decode.ErrGzipDamaged):
		s.flagFile(catalogue.GzipCorrupt, "damaged")
	case !s.checkLimit(err):
		s.flagFile(catalogue.ConnectionLost, "unreadable").With(words.Text("why", err.Error()))
	}
}

var scanLimits = [...]string{xmlscan.TokenLimit: "value", xmlscan.HoldLimit: "entry", xmlscan.DepthLimit: "nesting",
	xmlscan.NameLimit: "name", xmlscan.AttrLimit: "attributes"}

// checkLimit reports whether err is a limit of this tool.
func (s *Sheet) checkLimit(err error) bool {
	hit := Hit{Rule: catalogue.ReadLimit}
	if limit, ok := errors.AsType[*xmlscan.LimitError](err); ok {
		hit.Cause, hit.Span = scanLimits[limit.Limit], limit.Span
	} else if limit, ok := errors.AsType[*parse.TagLimitError](err); ok {
		hit.Cause, hit.Span = "tags", limit.Span
	}
	switch {
	case errors.Is(err, decode.ErrTooLarge):
		hit.Cause = "size"
	case errors.Is(err, decode.ErrTooManyLayers):
		hit.Cause = "gzip-layers"
	case hit.Cause == "":
		return false
	}
	s.Add(&hit)
	s.GiveUp(catalogue.ReadLimit)
	return true
}

// isGarbled reports whether what was read before err may not be what the file was meant to hold.
func isGarbled(err error) bool {
	failure, ok := errors.AsType[*fetch.Failure](err)
	return errors.Is(err, decode.ErrGzipChecksum) || errors.Is(err, decode.ErrGzipDamaged) ||
		ok && failure.Problem == fetch.GzipCorrupt && failure.Cause == "damaged"
}
