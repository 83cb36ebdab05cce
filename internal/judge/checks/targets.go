package checks

import (
	"slices"
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/fetched"
	"github.com/sitemapctl/sitemapctl/internal/read/page"
	"github.com/sitemapctl/sitemapctl/internal/read/robots"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// Answer is what is remembered about an address that an image, an hreflang link or a redirect may lead
// to. The zero value stands for a page that has no fault or could not be verified.
type Answer struct {
	// Location is where the address redirects, or nil.
	Location   *weburl.URL
	SetsCookie bool
	// IsRefusal says that the server would not give an image to this tool.
	IsRefusal bool

	cause catalogue.Cause
	note  words.Message
	// isMissing says that the page does not exist. A page that fails may exist.
	isMissing bool
	// canonical is the hash of another address that the page names as canonical, or 0.
	canonical uint64
}

// AnswerOf returns a page's Answer. It reports false if that is the zero value, which need not be stored.
func AnswerOf(p *fetched.Page) (Answer, bool) {
	switch {
	case p.Outcome == fetched.Missing, p.Outcome == fetched.Failed:
		return Answer{cause: "dead", note: p.Explanation(), isMissing: p.Outcome == fetched.Missing}, true
	case p.Outcome == fetched.Redirects:
		return Answer{Location: p.Location, SetsCookie: p.SetsCookie, cause: "redirects", note: redirectNote(p)}, true
	case p.Outcome == fetched.Found && p.Facts.NoIndex.For(robots.Google):
		return Answer{cause: "noindex", note: noindexNote(p.Facts)}, true
	case p.Outcome == fetched.Found:
		if canonical, isOther := p.Facts.CanonicalOtherThan(p.URL); isOther {
			return Answer{canonical: canonical.Hash()}, true
		}
	}
	return Answer{}, false
}

// ImageAnswerOf is AnswerOf for the address of an image.
func ImageAnswerOf(p *fetched.Page) (Answer, bool) {
	switch {
	case p.Outcome == fetched.Refused:
		return Answer{IsRefusal: true}, true
	case p.Outcome != fetched.Found:
		return AnswerOf(p)
	case p.IsFallback, p.Facts.HTML && !p.Facts.Empty:
		return Answer{cause: "web-page"}, true
	}
	return Answer{}, false
}

// CheckImage counts a listed image if the answer at the end of its redirects is no image.
func (c *Checked) CheckImage(image Reference, answer Answer) {
	if answer.cause == "dead" || answer.cause == "web-page" {
		c.Findings.Add(c.occurrenceAt(image, catalogue.ImageMissing, answer.cause)).Note(answer.note.Key, answer.note.Args...)
	}
}

// CheckAlternate counts an hreflang link if its page is of no use to Google.
func (c *Checked) CheckAlternate(link Reference, answer Answer) {
	if answer.cause != "" && (answer.cause != "redirects" || !strings.EqualFold(link.Code, xDefault)) {
		c.Findings.Add(c.occurrenceAt(link, catalogue.HreflangTargetBad, answer.cause)).Note(answer.note.Key, answer.note.Args...)
	}
}

// otherAlternate is the address that a page gives for the link's language, if
// that differs from the link's address.
func otherAlternate(link Reference, onPage []page.Alternate) (other string, differs bool) {
	address, _ := weburl.Parse(link.URL)
	address = address.WithoutFragment()
	for _, alternate := range onPage {
		if !strings.EqualFold(alternate.Hreflang, link.Code) {
			continue
		}
		if alternate.URL.Key() == address.Key() {
			return "", false
		}
		other = alternate.URL.Raw
	}
	return other, other != ""
}

// Disagree reports whether a page gives some language another address than the links do.
func Disagree(links []Reference, onPage []page.Alternate) bool {
	return len(onPage) > 0 && slices.ContainsFunc(links, func(link Reference) bool {
		_, differs := otherAlternate(link, onPage)
		return differs
	})
}

// CompareAlternates counts the hreflang links of an entry that its page contradicts.
func (c *Checked) CompareAlternates(logged LoggedEntry, onPage []page.Alternate) {
	for _, link := range c.References.AlternatesOf(logged) {
		if other, differs := otherAlternate(link, onPage); differs {
			c.Findings.Add(c.occurrenceAt(link, catalogue.HreflangPageDiffers, "differs")).
				Note("pages.note.page-gives", words.Text("page", logged.URL), words.Text("code", link.Code), words.Text("url", other))
		}
	}
}

// CompareDates counts an entry whose page says that it changed over a week after the lastmod.
func (c *Checked) CompareDates(logged LoggedEntry, modified date.Value) {
	const week = 7 * 24 * 60 * 60
	if lastMod, known := c.References.dates.of(logged.Number); known && modified.Unix > lastMod.End()+week {
		c.Findings.Add(logged.occurrence(catalogue.LastmodBehindPage, "behind")).
			Note("pages.note.modified", words.Nested("lastmod", words.Date(lastMod.Time())), words.Nested("modified", words.Date(modified.Time())))
	}
}

func (c *Checked) occurrenceAt(reference Reference, rule *catalogue.Rule, cause catalogue.Cause) *findings.Occurrence {
	o := &findings.Occurrence{Rule: rule, Cause: cause, Entry: int(reference.entry), Value: reference.URL,
		Span: xmlscan.Span{Line: reference.line, Column: reference.column}}
	if o.Entry <= len(c.Log.rows) {
		o.Page = c.Log.entry(o.Entry - 1).URL
	}
	return o
}
