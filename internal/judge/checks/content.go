package checks

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/decode"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

// oldMaxBytes was the protocol's limit until 2016.
const oldMaxBytes = 10 << 20

// contentCheck judges what concerns a file as a whole: its prolog, encoding, name and size.
type contentCheck struct {
	*pass
	// overflow is the first entry past the limit.
	overflow findings.Record
	forecast *fixForecast
}

// checkStart judges all that stands before the first entry.
func (c *contentCheck) checkStart() {
	c.forecast = newFixForecast(c.pass)
	c.FixKeeps = c.forecast.keeps
	c.checkEncoding()
	format := c.file.Format
	if prolog := c.reader.Prolog(); prolog != nil {
		if !prolog.Declared && !prolog.Junk && c.reader.Root.Name != nil {
			c.AddToFile(catalogue.DeclarationMissing, "missing")
		}
		// The DOCTYPE of an HTML page that comes before the XML is reported as leading content.
		if doctype := prolog.Doctype; doctype != nil && (!prolog.Junk || !strings.EqualFold(doctype.Name, "html")) {
			c.Add(c.at(catalogue.DoctypeIgnored, "doctype", doctype.Span, doctype.Name)).Excerpt(doctype.Excerpt)
		}
	}
	if format == report.URLSet || format == report.Index {
		c.checkNamespace()
	}
	addresses := c.file.Addresses()
	if len(addresses) == 0 && format != report.UnknownFormat {
		c.AddToFile(catalogue.LocationUnknown, "no-url")
	}
	if format == report.Text && len(addresses) > 0 && !slices.ContainsFunc(addresses, hasTextName) {
		c.AddToFile(catalogue.TextName, "suffix").With(words.Text("url", addresses[0].Raw))
	}
}

func hasTextName(address weburl.URL) bool {
	return strings.HasSuffix(strings.TrimSuffix(strings.ToLower(address.Path()), ".gz"), ".txt")
}

func (c *contentCheck) checkEncoding() {
	charset := &c.reader.Stream().Charset
	if charset.Wide != "" {
		c.AddToFile(catalogue.EncodingUTF16, "encoded").With(words.Text("encoding", charset.Wide))
		return
	}
	if c.reader.Prolog() == nil || !c.reader.Prolog().Declared {
		return
	}
	span := xmlscan.Locate(charset.Head, charset.DeclaredAt, len(charset.Declared))
	o := c.at(catalogue.EncodingNotUTF8, "declared", span, charset.Declared)
	switch charset.Claim {
	case decode.ClaimsUTF8:
		return
	case decode.ClaimsLegacy:
	case decode.ClaimsWide:
		o.Rule = catalogue.EncodingUTF16
	case decode.ClaimsUnknown:
		if !xmlscan.IsEncodingName(charset.Declared) {
			return // the scanner reports the declaration
		}
		o.Rule, o.Cause = catalogue.XMLMalformed, "unknown-encoding"
	}
	c.Add(o).Excerpt(xmlscan.Cut(charset.Head, charset.DeclaredAt, len(charset.Declared)))
}

func (c *contentCheck) checkNamespace() {
	root := c.reader.Root
	if root.Space == "" && !root.Unbound {
		c.Add(c.at(catalogue.NamespaceWrong, "absent", root.Span, root.Raw)).Excerpt(root.Excerpt)
	}
}

// checkCount is called at the first entry past the limit.
func (c *contentCheck) checkCount() {
	rule := catalogue.TooManyURLs
	if c.isIndex() {
		rule = catalogue.TooManySitemaps
	}
	c.overflow = c.flag(rule, "count", c.entry.Span, c.loc)
}

func (c *contentCheck) end(content fetched.Content) {
	c.forecast.end()
	c.overflow.With(words.Number("entries", content.Entries))
	size := words.Size("size", content.Bytes)
	if content.Bytes > entry.MaxBytes {
		c.AddToFile(catalogue.FileTooLarge, "size").With(size, words.Number("bytes", int(content.Bytes)))
	}
	if c.file.Format == report.Text && content.Bytes > oldMaxBytes {
		c.AddToFile(catalogue.TextOver10MB, "size").With(size)
	}
}
