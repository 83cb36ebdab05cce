package tidy

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
	"github.com/sitemapctl/sitemapctl/internal/judge/checks"
	"github.com/sitemapctl/sitemapctl/internal/read/date"
	"github.com/sitemapctl/sitemapctl/internal/read/entry"
	"github.com/sitemapctl/sitemapctl/internal/read/weburl"
)

// mendTree mends every value in the element, and reports whether one was wrong and not merely unusual.
func (t *Tidier) mendTree(e *entry.Element, page *weburl.URL) (repaired bool) {
	for i := range e.Children {
		if e.Children[i].Space == e.Space && t.mendTree(&e.Children[i], page) {
			repaired = true
		}
	}
	if e.Is(entry.XHTMLSpace, "link") {
		return t.mendAlternate(e)
	}
	written := e.Text
	switch e.Name {
	case "loc", "thumbnail_loc", "content_loc", "player_loc":
		return t.mendMedia(&e.Text, page)
	case "publication_date", "expiration_date":
		if w3c, ok := date.Mend(written, t.Order); ok {
			e.Text = w3c
		}
	case "family_friendly", "requires_subscription", "live":
		e.Text = yesOrNo(written)
	case "duration":
		e.Text = seconds(written)
	case "rating":
		e.Text = strings.Replace(written, ",", ".", 1)
	case "language":
		e.Text = newsLanguage(written)
	}
	return repaired || e.Text != written
}

func (t *Tidier) mendAlternate(link *entry.Element) (repaired bool) {
	if link.Attr("hreflang") != "" && !slices.ContainsFunc(link.Attrs, func(a entry.Attr) bool { return a.Space == "" && a.Name == "rel" }) {
		link.Attrs = slices.Insert(link.Attrs, 0, entry.Attr{Name: "rel", Value: "alternate"})
		repaired = true
	}
	for i := range link.Attrs {
		attr := &link.Attrs[i]
		switch {
		case attr.Space != "":
		case attr.Name == "href":
			// The link is repaired as <loc> is, so that a page's link to itself still matches its <loc>.
			repaired = t.mendLink(&attr.Value) || repaired
		case attr.Name == "hreflang" && !t.validCodes[attr.Value]:
			if code, ok := checks.MendHreflang(attr.Value); ok {
				attr.Value, repaired = code, repaired || code != attr.Value
				t.rememberCode(code)
			}
		}
	}
	return repaired
}

func (t *Tidier) rememberCode(code string) {
	const maxCodes = 1000
	if t.validCodes == nil || len(t.validCodes) == maxCodes {
		t.validCodes = map[string]bool{}
	}
	t.validCodes[strings.Clone(code)] = true
}

// mendLink repairs a link's address. One that it cannot read is left as it is, and the rules then refuse it.
func (t *Tidier) mendLink(address *string) (repaired bool) {
	var u weburl.URL
	before := len(t.Mended)
	if *address != "" && t.parse(*address, "", &u) == nil && !u.HasPlaceholder() {
		t.cleanPage(&u)
		*address = u.Raw
		repaired = slices.Contains(t.Mended[before:], catalogue.URLInvalid) || slices.Contains(t.Mended[before:], catalogue.URLUnescaped)
	}
	t.Mended = t.Mended[:before] // The repairs of a link are not counted, because their rules are about pages.
	return repaired
}

func yesOrNo(written string) string {
	switch strings.ToLower(written) {
	case "true", "1", "sí", "si":
		return "yes"
	case "false", "0":
		return "no"
	}
	return written
}

// seconds reads "PT2M30S", "0:02:30", "2:30" and "150.0".
func seconds(written string) string {
	span, isISO := strings.CutPrefix(strings.ToLower(written), "pt")
	if !isISO && strings.Trim(written, "0123456789") == "" {
		return written
	}
	if !isISO {
		span = strings.Replace(strings.Replace(written, ":", "h", strings.Count(written, ":")/2), ":", "m", 1) + "s"
	}
	if d, err := time.ParseDuration(span); err == nil && d > 0 {
		return strconv.Itoa(int(d.Round(time.Second).Seconds()))
	}
	return written
}

// newsLanguage drops the region, which Google takes only for Chinese.
func newsLanguage(written string) string {
	code := strings.ToLower(strings.ReplaceAll(written, "_", "-"))
	language, _, hasRegion := strings.Cut(code, "-")
	switch {
	case !hasRegion || strings.EqualFold(written, "zh-cn") || strings.EqualFold(written, "zh-tw"):
		return written
	case language == "zh":
		return code
	}
	return language
}
