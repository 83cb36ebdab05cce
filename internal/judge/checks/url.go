package checks

import (
	"strings"
	"unicode/utf8"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/read/xmlscan"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
	"github.com/sitemapctl/sitemapctl/report"
)

var problemCauses = [...]catalogue.Cause{weburl.Relative: "relative", weburl.NoScheme: "no-scheme", weburl.SchemeTypo: "scheme-typo",
	weburl.OtherScheme: "other-scheme", weburl.Null: "null", weburl.NotURL: "not-url", weburl.NoHost: "no-host",
	weburl.BadHost: "bad-host", weburl.BadPort: "bad-port"}

// InvalidURL says, as a clause, why raw is no URL.
func InvalidURL(raw string, problem weburl.Problem) words.Message {
	return words.New("finding.problem."+string(problemCauses[problem]), words.Text("value", findings.Short(raw)))
}

// urlCheck judges the address of an entry.
type urlCheck struct {
	*pass
	parser weburl.Parser
}

// checkURL judges the entry's URL by itself, and reports whether it is valid.
func (c *urlCheck) checkURL(loc *parse.Tag) bool {
	if loc.Flaws&xmlscan.Mended != 0 && c.file.Format == report.Text {
		c.flagValue(catalogue.EncodingNotUTF8, "bytes", loc)
	}
	if c.url.IsZero() { // The forecast of fix may have parsed it already.
		if problem := c.parser.Parse(loc.Text, &c.url); problem != weburl.None {
			c.checkInvalidURL(loc, problem)
			return false
		}
	}
	if len(loc.Text) > entry.MaxDecodedURL {
		c.checkLength(loc)
	}
	if c.url.Traits&(weburl.Unsafe|weburl.OddEscape|weburl.NonASCII) != 0 {
		c.checkEscapes(loc)
	}
	if c.url.Traits&suspiciousTraits != 0 {
		for _, suspicion := range suspicions {
			if cause := suspicion.find(&c.url); cause != "" {
				o := c.at(suspicion.rule, cause, loc.Place(), loc.Text)
				o.Unfixable = cause == routeCause
				c.addQuoted(o)
			}
		}
	}
	return true
}

func (c *urlCheck) checkInvalidURL(loc *parse.Tag, problem weburl.Problem) {
	o := c.at(catalogue.URLInvalid, problemCauses[problem], loc.TextSpan, loc.Text)
	if problem == weburl.NotURL && c.file.Format == report.Text {
		o.Cause = "text-line"
	}
	if record := c.addQuoted(o); record.IsExample() {
		if mended, ok := weburl.Mend(loc.Text, problem, c.file.URL); ok {
			record.Note("finding.note.write", words.Text("right", mended.Raw))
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

func (c *urlCheck) checkLength(loc *parse.Tag) {
	engines := TooLong(loc.Text)
	o := c.at(catalogue.URLTooLong, "encoded", loc.TextSpan, loc.Text)
	o.Exempt = ^engines
	switch engines {
	case 0:
		return
	case catalogue.Yandex:
		o.Cause = "yandex"
	case catalogue.AllEngines:
		o.Cause = "all"
	}
	c.addQuoted(o).Note("finding.note.length", words.Number("length", utf8.RuneCountInString(loc.Text)))
}

func (c *urlCheck) checkEscapes(loc *parse.Tag) {
	var record findings.Record
	var cause catalogue.Cause
	// Accented letters need no escaping. The control characters past ASCII do, and they all begin with the byte 0xc2.
	if c.url.Traits&(weburl.Unsafe|weburl.OddEscape) != 0 || strings.IndexByte(c.url.Rest, 0xc2) >= 0 {
		cause = unescapedCause(c.url.RequestURI(), loc.Flaws)
	}
	switch {
	case cause == "control": // A control character is seldom meant, so we do not advise escaping it.
		c.flagValue(catalogue.URLUnescaped, cause, loc)
	case cause != "":
		record = c.flagValue(catalogue.URLUnescaped, cause, loc)
	case c.url.Traits&weburl.NonASCII != 0 && loc.Flaws == 0:
		record = c.flagValue(catalogue.URLNotASCII, "raw", loc)
	}
	if record.IsExample() && c.url.Debris() == weburl.NoDebris {
		record.Note("finding.note.write", words.Text("right", c.url.String()))
	}
}

func unescapedCause(request string, flaws xmlscan.Flaws) catalogue.Cause {
	for i := range len(request) {
		switch char := request[i]; {
		case char == ' ':
			return "space"
		case char < ' ' || char == 0x7f || char == 0xc2 && i+1 < len(request) && request[i+1] < 0xa0: // The last test is for U+0080 to U+009F.
			return "control"
		case char == '"' || (char == '<' || char == '>') && flaws == 0: // With flaws, an XML fault has reported it already.
			return "delimiter"
		}
	}
	if weburl.HasStrayPercent(request) {
		return "percent"
	}
	return ""
}
