package checks

import (
	"strings"
	"unicode/utf8"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/site/walk"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

var problemCauses = [...]string{weburl.Relative: "relative", weburl.NoScheme: "no-scheme", weburl.SchemeTypo: "scheme-typo",
	weburl.OtherScheme: "other-scheme", weburl.Null: "null", weburl.NotURL: "not-url", weburl.NoHost: "no-host",
	weburl.BadHost: "bad-host", weburl.BadPort: "bad-port"}

// InvalidURL says, as a clause, why raw is no URL.
func InvalidURL(raw string, problem weburl.Problem) words.Message {
	return words.New("finding.problem."+problemCauses[problem], words.Text("value", keepShort(raw)))
}

// checkURL judges the entry's URL by itself, and reports whether it is valid.
func (c *checker) checkURL(loc *parse.Tag) bool {
	if loc.Flaws != 0 && c.File.Format == report.Text {
		c.flagValue(catalogue.EncodingNotUTF8, "bytes", loc)
	}
	if problem := c.urls.Parse(loc.Text, &c.url); problem != weburl.None {
		c.checkInvalidURL(loc, problem)
		return false
	}
	if len(loc.Text) > entry.MaxDecodedURL {
		c.checkLength(loc)
	}
	if c.url.Traits&(weburl.Unsafe|weburl.OddEscape|weburl.NonASCII) != 0 {
		c.checkEscapes(loc)
	}
	if c.url.Traits&suspiciousTraits != 0 || strings.Contains(c.url.Rest, undefinedSegment) {
		for _, suspicion := range suspicions {
			if cause := suspicion.find(&c.url); cause != "" {
				hit := c.at(suspicion.rule, cause, loc.Place(), loc.Text)
				hit.NoRepair = cause == routeCause
				c.raise(hit)
			}
		}
	}
	return true
}

func (c *checker) checkInvalidURL(loc *parse.Tag, problem weburl.Problem) {
	hit := c.at(catalogue.URLInvalid, problemCauses[problem], loc.TextSpan, loc.Text)
	if problem == weburl.NotURL && c.File.Format == report.Text {
		hit.Cause = "text-line"
	}
	hit.NoRepair = problem != weburl.Relative && problem != weburl.NoScheme && problem != weburl.SchemeTypo
	if added := c.raise(hit); added.example != nil || c.isIndex() {
		mended, ok := walk.Mend(strings.Clone(loc.Text), problem, c.File.URL)
		if ok {
			added.Note("finding.note.write", words.Text("right", mended.Raw))
		}
		if ok && c.isIndex() {
			c.addChild(walk.Child{URL: mended, Mended: true}, loc)
		}
	}
}

// TooLong gives the engines for which a URL is too long.
func TooLong(raw string) catalogue.EngineSet {
	var engines catalogue.EngineSet
	if len(raw) > entry.MaxDecodedURL && utf8.RuneCountInString(weburl.Unescape(raw)) > entry.MaxDecodedURL {
		engines = catalogue.Yandex
	}
	if len(raw) > entry.MaxURL && utf8.RuneCountInString(raw) > entry.MaxURL {
		engines |= catalogue.AllEngines &^ catalogue.Yandex
	}
	return engines
}

func (c *checker) checkLength(loc *parse.Tag) {
	engines := TooLong(loc.Text)
	hit := c.at(catalogue.URLTooLong, "encoded", loc.TextSpan, loc.Text)
	hit.Spares = ^engines
	switch engines {
	case 0:
		return
	case catalogue.Yandex:
		hit.Cause = "yandex"
	case catalogue.AllEngines:
		hit.Cause = "all"
	}
	c.raise(hit).Note("finding.note.length", words.Number("length", utf8.RuneCountInString(loc.Text)))
}

func (c *checker) checkEscapes(loc *parse.Tag) {
	request := c.url.RequestURI()
	var added Added
	switch cause := unescapedCause(request, loc.Flaws); {
	case cause == "control": // seldom meant, so its escape is no good advice
		c.flagValue(catalogue.URLUnescaped, cause, loc)
	case cause != "":
		added = c.flagValue(catalogue.URLUnescaped, cause, loc)
	case c.url.Traits&weburl.NonASCII != 0 && loc.Flaws == 0:
		added = c.flagValue(catalogue.URLNotASCII, "raw", loc)
	}
	if added.example != nil {
		added.Note("finding.note.write", words.Text("right", c.url.String()))
	}
}

func unescapedCause(request string, flaws xmlscan.Flaws) string {
	for i := range len(request) {
		switch char := request[i]; {
		case char == ' ':
			return "space"
		case char < ' ' || char == 0x7f || char == 0xc2 && i+1 < len(request) && request[i+1] < 0xa0: // to U+009F
			return "control"
		case char == '"' || (char == '<' || char == '>') && flaws == 0: // else an XML fault has told of it
			return "delimiter"
		}
	}
	if weburl.HasStrayPercent(request) {
		return "percent"
	}
	return ""
}
