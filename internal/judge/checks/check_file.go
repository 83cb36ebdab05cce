package checks

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/decode"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

const (
	maxEntries = entry.MaxEntries
	// oldMaxBytes was the protocol's limit until 2016.
	oldMaxBytes = 10 << 20
	nearPercent = 90
)

// checkStart judges all that stands before the first entry.
func (c *checker) checkStart() {
	c.checkEncoding()
	c.startPlace()
	format := c.File.Format
	if prolog := c.reader.Prolog(); prolog != nil {
		if !prolog.Declared && !prolog.Junk && c.reader.Root.Name != nil {
			c.flagFile(catalogue.DeclarationMissing, "missing")
		}
		// That of an HTML page before the document is part of the leading content.
		if doctype := prolog.Doctype; doctype != nil && (!prolog.Junk || !strings.EqualFold(doctype.Name, "html")) {
			c.Add(c.at(catalogue.DoctypeIgnored, "doctype", doctype.Span, doctype.Name)).Excerpt(doctype.Excerpt)
		}
	}
	if format == report.URLSet || format == report.Index {
		c.checkNamespace()
	}
	addresses := c.File.Addresses()
	if len(addresses) == 0 && format != report.UnknownFormat {
		c.flagFile(catalogue.LocationUnknown, "no-url")
	}
	if format == report.Text && len(addresses) > 0 && !slices.ContainsFunc(addresses, hasTextName) {
		c.flagFile(catalogue.TextName, "suffix").With(words.Text("url", addresses[0].Raw))
	}
}

func hasTextName(address weburl.URL) bool {
	return strings.HasSuffix(strings.TrimSuffix(strings.ToLower(address.Path()), ".gz"), ".txt")
}

func (c *checker) checkEncoding() {
	charset := &c.reader.Stream().Charset
	if charset.Wide != "" {
		c.flagFile(catalogue.EncodingUTF16, "encoded").With(words.Text("encoding", charset.Wide))
		return
	}
	if c.reader.Prolog() == nil || !c.reader.Prolog().Declared {
		return
	}
	span := xmlscan.Locate(charset.Head, charset.DeclaredAt, len(charset.Declared))
	hit := c.at(catalogue.EncodingNotUTF8, "declared", span, charset.Declared)
	switch charset.Claim {
	case decode.ClaimsUTF8:
		return
	case decode.ClaimsLegacy:
	case decode.ClaimsWide:
		hit.Rule = catalogue.EncodingUTF16
	case decode.ClaimsUnknown:
		if !xmlscan.IsEncodingName(charset.Declared) {
			return // the scanner reports the declaration
		}
		hit.Rule, hit.Cause = catalogue.XMLMalformed, "unknown-encoding"
	}
	c.Add(hit).Excerpt(xmlscan.Cut(charset.Head, charset.DeclaredAt, len(charset.Declared)))
}

func (c *checker) checkNamespace() {
	root := c.reader.Root
	if root.Space == "" && !root.Unbound {
		c.Add(c.at(catalogue.NamespaceWrong, "absent", root.Span, root.Raw)).Excerpt(root.Excerpt)
	}
}

// checkCount is called at the first entry past the limit.
func (c *checker) checkCount() {
	rule := catalogue.TooManyURLs
	if c.isIndex() {
		rule = catalogue.TooManySitemaps
	}
	c.overflow = c.flag(rule, "count", c.entry.Span, c.loc)
}

// checkEnd judges the file as a whole.
func (c *checker) checkEnd() {
	err := c.reader.Err()
	if isGarbled(err) {
		c.forgetContent()
	}
	if err != nil {
		c.checkFailure(err, c.File.Source)
	}
	c.overflow.With(words.Number("entries", c.Entries))
	c.checkSize()
	c.empty = c.Complete && c.Entries == 0 && !c.malformed
	c.endTags()
	c.endPlace()
	c.endDates()
	c.endExtensions()
}

// forgetContent drops what was found in bytes that cannot be trusted.
func (c *checker) forgetContent() {
	c.findings = slices.DeleteFunc(c.findings, func(f *Finding) bool { return f.Rule.Owner == report.Generator })
	c.costs, c.children, c.links, c.origins = costs{unknown: c.unknown, unknownRule: c.unknownRule}, nil, links{}, nil
	c.Log.reset()
}

func (c *checker) checkSize() {
	size := words.Size("size", c.Bytes)
	if c.Bytes > entry.MaxBytes {
		c.flagFile(catalogue.FileTooLarge, "size").With(size, words.Number("bytes", int(c.Bytes)))
	}
	if c.File.Format == report.Text && c.Bytes > oldMaxBytes {
		c.flagFile(catalogue.TextOver10MB, "size").With(size)
	}
}

// checkFullness waits for the end of the run, when it is known whether some index lists the file.
func (c *Checked) checkFullness() {
	switch {
	case c.empty && c.File.InIndex:
		c.Add(&Hit{Rule: catalogue.SitemapEmpty, Cause: "child", Level: report.Warning})
	case c.empty:
		c.flagFile(catalogue.SitemapEmpty, "empty")
	case !c.Complete || c.Entries > maxEntries || c.Bytes > entry.MaxBytes || c.File.Series != nil:
	case c.Entries*100 >= maxEntries*nearPercent:
		cause := "count"
		if c.File.Format == report.Index {
			cause = "index"
		}
		c.flagFile(catalogue.NearLimit, cause).With(words.Number("entries", c.Entries), words.Number("left", maxEntries-c.Entries))
	case c.Bytes*100 >= entry.MaxBytes*nearPercent:
		c.flagFile(catalogue.NearLimit, "size").With(words.Size("size", c.Bytes))
	}
}

// checkFeed waits for the end of the run, when it is known whether the site has an XML sitemap too.
func (c *Checked) checkFeed(hasXML bool) {
	hit := Hit{Rule: catalogue.FeedUnsupported, Cause: "feed"}
	switch {
	case hasXML:
		hit.Cause, hit.Level = "beside-xml", report.Note
	case c.policy.Engines == catalogue.Yandex:
		hit.Level = report.Error
	}
	c.Add(&hit)
	c.reject(catalogue.FeedUnsupported, catalogue.Yandex)
	c.flagFile(catalogue.FeedRecentOnly, "feed")
}
