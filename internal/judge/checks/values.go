package checks

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/findings"
	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// sameDateLeast is how many URLs it takes for one shared date to look like the time of the build.
const sameDateLeast = 20

// maxOptionalBytes is Yandex's limit on lastmod, changefreq and priority.
const maxOptionalBytes = 100

// valueCheck judges lastmod, changefreq and priority.
type valueCheck struct {
	*pass
	firstDate date.Value
	firstText string
	sameDates int
}

func (c *valueCheck) checkValue(tag *parse.Tag) {
	if len(tag.Text) > maxOptionalBytes && c.entry.Name != nil {
		c.flagTooLong(tag)
	}
	switch {
	case tag.Role == parse.LastMod:
		c.checkLastMod(tag)
	case tag.Role == parse.ChangeFreq && !ValidChangeFreq(tag.Text):
		c.flagChangeFreq(tag)
	case tag.Role == parse.Priority && !ValidPriority(tag.Text):
		c.flagPriority(tag)
	}
}

func (c *valueCheck) flagTooLong(tag *parse.Tag) {
	c.addQuoted(c.atField(catalogue.TagTooLong, tag, tag.TextSpan, tag.Text)).With(words.Text("tag", tag.Name.Raw))
}

func (c *valueCheck) flagChangeFreq(tag *parse.Tag) {
	if word := strings.ToLower(tag.Text); len(word) == len(tag.Text) && ValidChangeFreq(word) {
		c.flagValue(catalogue.ChangefreqInvalid, "case", tag).Note("finding.note.write", words.Text("right", word))
	} else {
		c.flagValue(catalogue.ChangefreqInvalid, "word", tag)
	}
}

func (c *valueCheck) flagPriority(tag *parse.Tag) {
	whole, fraction, hasComma := strings.Cut(tag.Text, ",")
	if _, _, isDecimal := splitDecimal(tag.Text); isDecimal {
		c.flagValue(catalogue.PriorityInvalid, "range", tag)
	} else if !hasComma || !ValidPriority(whole+"."+fraction) {
		c.flagValue(catalogue.PriorityInvalid, "not-decimal", tag)
	} else if record := c.flagValue(catalogue.PriorityInvalid, "comma", tag); record.IsShown() {
		record.Note("finding.note.write", words.Text("right", whole+"."+fraction))
	}
}

// ValidChangeFreq reports whether value is one of the seven words.
func ValidChangeFreq(value string) bool {
	switch value {
	case "always", "hourly", "daily", "weekly", "monthly", "yearly", "never":
		return true
	}
	return false
}

// ValidPriority reports whether value is a decimal from 0.0 to 1.0.
func ValidPriority(value string) bool {
	if len(value) == len("0.5") && value[0] == '0' && value[1] == '.' && isDigit(value[2]) {
		return true
	}
	return isDecimalUpTo(value, "1")
}

// isDecimalUpTo compares digits, since 1.00000000000000001 is too much and a float cannot tell. most is one digit.
func isDecimalUpTo(value, most string) bool {
	whole, fraction, ok := splitDecimal(value)
	if strings.HasPrefix(value, "-") {
		most = ""
	}
	return ok && len(whole) <= 1 && (whole < most || whole == most && fraction == "")
}

// splitDecimal reads an xsd:decimal, and drops its sign and its needless zeros.
func splitDecimal(value string) (whole, fraction string, ok bool) {
	if value != "" && (value[0] == '+' || value[0] == '-') {
		value = value[1:]
	}
	whole, fraction, _ = strings.Cut(value, ".")
	ok = len(whole)+len(fraction) > 0 && allDigits(whole) && allDigits(fraction)
	return strings.TrimLeft(whole, "0"), strings.TrimRight(fraction, "0"), ok
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func allDigits(s string) bool {
	for i := range len(s) {
		if !isDigit(s[i]) {
			return false
		}
	}
	return true
}

var dateCauses = [...]catalogue.Cause{date.NoZone: "no-zone", date.SpaceForT: "space", date.ZoneFormat: "zone-format",
	date.Unreal: "unreal", date.Zero: "zero", date.Timestamp: "timestamp", date.OtherFormat: "format"}

func (c *valueCheck) checkLastMod(tag *parse.Tag) {
	var value date.Value
	var problem date.Problem
	if c.entry.RFC822 {
		value, problem = date.ParseRFC822(tag.Text)
	} else {
		value, problem = date.ParseW3C(tag.Text)
	}
	if problem == date.None {
		c.summary.addToDigest(uint64(value.Unix))
	} else {
		c.summary.addTextToDigest(tag.Text)
	}
	switch {
	case problem != date.None && c.entry.RFC822:
		c.flagValue(catalogue.LastmodInvalid, "rfc822", tag)
	case problem != date.None:
		if record := c.flagValue(catalogue.LastmodInvalid, dateCauses[problem], tag); record.IsExample() {
			suggestDate(record, tag.Text)
		}
	case value.Future(c.policy.Now):
		c.flagValue(catalogue.LastmodFuture, "future", tag)
	case value.Placeholder():
		c.flagValue(catalogue.LastmodPlaceholder, "unset", tag)
	default:
		c.noteDate(value)
		c.countIfSame(value, tag.Text)
	}
}

func (c *valueCheck) countIfSame(value date.Value, text string) {
	switch {
	case c.number == 1:
		c.firstDate = value
		c.firstText = strings.Clone(text)
		c.sameDates = 1
	case value == c.firstDate:
		c.sameDates++
	}
}

func suggestDate(record findings.Record, text string) {
	mended, problem := date.Read(text, date.UnknownOrder)
	switch value, _ := date.ParseW3C(mended); {
	case problem == date.Ambiguous:
		record.Note("finding.note.ambiguous")
	case problem != date.None:
	case value.Placeholder():
		record.Note("finding.note.unset")
	case strings.Contains(text, ":") && !strings.Contains(mended, ":"):
		record.Note("finding.note.add-zone", words.Text("right", mended))
	default:
		record.Note("finding.note.write", words.Text("right", mended))
	}
}

func (c *valueCheck) end() {
	if c.sameDates == c.entries && c.entries >= sameDateLeast && !c.isIndex() {
		c.AddToFile(catalogue.LastmodAllSame, "same").With(words.Number("entries", c.entries), words.Text("date", c.firstText))
	}
}
