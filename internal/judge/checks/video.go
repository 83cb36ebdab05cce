package checks

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/publicsuffix"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/parse"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
	"github.com/sitemapctl/sitemapctl/internal/text/words"
)

// Google's limits on a video.
const (
	maxDescription = 2048
	maxUploader    = 255
	maxDuration    = 28_800
	maxVideoTags   = 32
)

// videoFields begins with the three required fields. A video must also have one of the next two.
var videoFields = [...]string{"thumbnail_loc", "title", "description", "content_loc", "player_loc", "duration",
	"expiration_date", "rating", "view_count", "publication_date", "family_friendly", "restriction", "platform",
	"requires_subscription", "uploader", "live", "tag", "id"}

const requiredVideoFields, contentField, playerField = 3, 3, 4

func (c *extensionCheck) checkVideo(index int) {
	video := &c.entry.Tags[index]
	if !c.isRoot(catalogue.VideoInvalid, video) {
		return
	}
	var counts [len(videoFields)]int
	for _, tag := range c.within(index) {
		name := tag.Name.Local
		field := slices.Index(videoFields[:], name)
		if field < 0 {
			c.checkOtherVideoTag(tag)
			continue
		}
		counts[field]++
		switch {
		case name == "tag" && counts[field] == maxVideoTags+1:
			c.flagFieldValue(catalogue.VideoInvalid, "too-many", tag)
		case name == "tag" || name == "id":
		case counts[field] > 1:
			c.flagRepeatedField(catalogue.VideoInvalid, tag)
		case tag.Text == "":
			c.flagFieldValue(catalogue.VideoInvalid, "empty", tag)
		default:
			c.checkVideoField(tag)
		}
	}
	for field, name := range videoFields[:requiredVideoFields] {
		if counts[field] == 0 {
			c.flagMissingField(catalogue.VideoInvalid, name, video)
		}
	}
	if counts[contentField]+counts[playerField] == 0 {
		c.flagField(catalogue.VideoInvalid, "content_loc", "no-location", video.Span, video.Name.Raw)
	}
}

func (c *extensionCheck) checkOtherVideoTag(tag *parse.Tag) {
	switch tag.Name.Local {
	case "category", "gallery_loc", "price", "tvshow", "content_segment_loc":
		c.flagRetired(tag)
	default:
		c.flagUnknownField(catalogue.VideoInvalid, tag, videoFields[:])
	}
}

func (c *extensionCheck) checkVideoField(tag *parse.Tag) {
	value, problem := tag.Text, ""
	require := func(ok bool, otherwise string) {
		if !ok && problem == "" {
			problem = otherwise
		}
	}
	switch tag.Name.Local {
	case "thumbnail_loc", "content_loc", "player_loc":
		problem = c.videoAddressProblem(tag)
	case "description":
		require(utf8.RuneCountInString(value) <= maxDescription, "too-long")
	case "uploader":
		require(utf8.RuneCountInString(value) <= maxUploader, "too-long")
		require(tag.Attr("info") == nil || c.isOnPageDomain(tag.Attr("info").Value), "info")
	case "duration":
		seconds, err := strconv.Atoi(value)
		require(err == nil && 1 <= seconds && seconds <= maxDuration, "seconds")
	case "rating":
		require(isDecimalUpTo(value, "5"), "range")
	case "view_count":
		require(allDigits(value), "number")
	case "publication_date", "expiration_date":
		when, bad := date.ParseW3C(value)
		require(bad == date.None && (when.Precision == date.Day || when.Precision == date.Second), "date")
	case "family_friendly", "requires_subscription", "live":
		require(strings.EqualFold(value, "yes") || strings.EqualFold(value, "no"), "yes-no")
	case "restriction":
		require(hasRelationship(tag), "relationship")
		require(!slices.ContainsFunc(strings.Fields(value), func(code string) bool { return !isRegion(code) }), "countries")
	case "platform":
		require(hasRelationship(tag), "relationship")
		require(!slices.ContainsFunc(strings.Fields(value), func(p string) bool { return p != "web" && p != "mobile" && p != "tv" }), "platforms")
	}
	if problem != "" {
		limit := maxDescription
		if tag.Name.Local == "uploader" {
			limit = maxUploader
		}
		c.flagFieldValue(catalogue.VideoInvalid, problem, tag).With(words.Number("limit", limit))
	}
}

func hasRelationship(tag *parse.Tag) bool {
	attr := tag.Attr("relationship")
	return attr != nil && (attr.Value == "allow" || attr.Value == "deny")
}

func (c *extensionCheck) videoAddressProblem(tag *parse.Tag) string {
	field := tag.Name.Local
	for _, retired := range [...]string{"autoplay", "allow_embed"} {
		if attr := tag.Attr(retired); attr != nil && field == "player_loc" {
			c.flag(catalogue.ExtensionDeprecated, "video", attr.Span, retired)
		}
	}
	written := tag.Text
	rest, isFTP := strings.CutPrefix(written, "ftp://")
	if isFTP {
		written = "http://" + rest
	}
	address, problem := weburl.Parse(written)
	if problem != weburl.None {
		return "url"
	}
	c.checkMediaAddress(&address, weburl.IsDevHost(address.Origin.Host()), tag)
	blocked, _ := newRobotsGate(c.file.RobotsOf(address.Origin), catalogue.Google).blocks(&address)
	switch suffix := strings.ToLower(path.Ext(address.Path())); {
	case field != "thumbnail_loc" && address.Hash() == c.hash && !isFTP:
		return "same-as-page"
	case field == "content_loc" && (suffix == ".html" || suffix == ".htm" || suffix == ".swf"):
		return "not-video"
	case blocked != 0 && !isFTP:
		return "blocked"
	}
	return ""
}

func (c *extensionCheck) isOnPageDomain(address string) bool {
	info, problem := weburl.Parse(strings.TrimSpace(address))
	if problem != weburl.None || c.url.IsZero() {
		return problem == weburl.None
	}
	domain := func(origin weburl.Origin) string {
		if registered, err := publicsuffix.EffectiveTLDPlusOne(origin.Host()); err == nil {
			return registered
		}
		return origin.Host()
	}
	return domain(info.Origin) == domain(c.url.Origin)
}
