package checks

import (
	"strings"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/robots"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

func (c *extensionCheck) checkImage(index int) {
	image := &c.entry.Tags[index]
	if !c.isRoot(catalogue.ImageInvalid, image) {
		return
	}
	c.images++
	if c.images == entry.MaxImages+1 {
		c.flagTag(catalogue.ImageInvalid, "too-many", image)
	}
	var loc *parse.Tag
	for _, tag := range c.within(index) {
		switch tag.Name.Local {
		case "loc":
			if loc != nil {
				c.flagRepeatedField(catalogue.ImageInvalid, tag)
			}
			loc = tag
		case "caption", "geo_location", "title", "license":
			c.flagRetired(tag)
		default:
			c.flagUnknownField(catalogue.ImageInvalid, tag, []string{"loc"})
		}
	}
	switch {
	case loc == nil:
		c.flagMissingField(catalogue.ImageInvalid, "loc", image)
	case loc.Text == "":
		c.flagFieldValue(catalogue.ImageInvalid, "empty", loc)
	default:
		c.checkImageAddress(loc)
	}
}

// imageHost is what is known of the origin of the last image.
type imageHost struct {
	origin weburl.Origin
	isDev  bool
	// closed has the rules that Google's image crawler obeys there. It is nil if there are none, or they are unknown.
	closed *robots.Group
}

func (c *extensionCheck) checkImageAddress(loc *parse.Tag) {
	var address weburl.URL
	if c.imageURLs.Parse(loc.Text, &address) != weburl.None {
		c.flagFieldValue(catalogue.ImageInvalid, "url", loc)
		return
	}
	host := &c.imageHost
	if origin := address.Origin; origin != host.origin {
		*host = imageHost{origin, weburl.IsDevHost(origin.Host()), rulesOf(c.file.RobotsOf(origin)).For(robots.GoogleImage)}
	}
	c.checkMediaAddress(&address, host.isDev, loc)
	if host.closed != nil {
		c.checkImageIsOpen(&address, loc)
	}
	if c.references != nil && c.hash != 0 {
		c.references.addImage(&address, c.number, loc.TextSpan, weburl.SameSite(address.Origin, c.home.Origin))
	}
}

func (c *extensionCheck) checkImageIsOpen(address *weburl.URL, loc *parse.Tag) {
	if line, isBlocked := c.imageHost.closed.Blocks(address.RequestURI()); isBlocked && !c.isPageBlockedBy(line) {
		if record := c.flagValue(catalogue.ImageBlocked, "disallowed", loc); record.IsExample() {
			record.Note("finding.note.robots-line", lineArgs(line)...)
		}
	}
}

// isPageBlockedBy reports whether the line closes the entry's own page to Google too, which has a finding of its own.
func (c *extensionCheck) isPageBlockedBy(line robots.Line) bool {
	if c.hash == 0 {
		return false
	}
	deciding, isBlocked := rulesOf(c.file.RobotsOf(c.url.Origin)).For(robots.Google).Blocks(c.url.RequestURI())
	return isBlocked && deciding == line
}

// checkMediaAddress judges the valid address of an image or a video.
func (c *extensionCheck) checkMediaAddress(address *weburl.URL, isOnDevHost bool, tag *parse.Tag) {
	cause := SuspectMedia(address)
	// Where the page is on a development host too, it is the page that has the fault, if any.
	if cause == "" && isOnDevHost && !weburl.IsDevHost(c.url.Origin.Host()) {
		cause = "dev-host"
	}
	if cause != "" {
		o := c.at(catalogue.ImageURLSuspect, cause, tag.Place(), tag.Text)
		o.Unfixable = !fixMends(address, cause)
		c.addQuoted(o)
	}
}

// fixMends is false where the right address is unknown, and for two spellings that may be meant:
// an escaped backslash can be part of a file's name, and a query can be signed as it stands.
func fixMends(address *weburl.URL, cause catalogue.Cause) bool {
	switch cause {
	case "backslash":
		return !strings.Contains(address.Path(), "%5C")
	case "double-escaped":
		return !strings.Contains(address.Query(), "%25")
	default:
		return cause == "space" || cause == "doubled-origin"
	}
}

// SuspectMedia says how the address of an image or a video looks spoilt, or "".
func SuspectMedia(u *weburl.URL) catalogue.Cause {
	if (u.Traits&weburl.Undefined != 0 || strings.IndexByte(u.Rest, '=') >= 0) && hasUndefined(u.Rest) {
		return "undefined"
	}
	if u.Traits&(weburl.Punctuation|weburl.DoubleSlash) != 0 {
		if _, isDoubled := u.WithoutDoubledOrigin(); isDoubled {
			return "doubled-origin"
		}
	}
	switch {
	case u.Traits&(weburl.Punctuation|weburl.OddEscape) != 0 && findDoubleEscape(u) != "":
		return "double-escaped"
	case strings.IndexByte(u.Rest, '\\') >= 0 && strings.Contains(u.Path(), `\`), u.Traits&weburl.OddEscape != 0 && strings.Contains(u.Path(), "%5C"):
		return "backslash"
	case u.Traits&weburl.Unsafe != 0 && strings.Contains(u.Rest, " "):
		return "space"
	}
	return ""
}

// hasUndefined finds JavaScript's word as a whole segment, file name or value. "undefined-behaviour.png" is a name like any other.
func hasUndefined(rest string) bool {
	const word = "undefined"
	before, after, found := strings.Cut(rest, word)
	if !found || before == "" {
		return false
	}
	isWhole := strings.ContainsAny(before[len(before)-1:], "/=") && (after == "" || strings.ContainsAny(after[:1], "/.?&#"))
	return isWhole || hasUndefined(after)
}
